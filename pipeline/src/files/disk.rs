//! Files outside the bundle. Each appears whole or not at all.

use std::fs::{self, File, OpenOptions, Permissions};
use std::io::Write;
use std::os::unix::fs::{OpenOptionsExt, PermissionsExt};
use std::path::{Path, PathBuf};

use pipmill_data::Store;
use pipmill_publisher::FileError;

use crate::Result;

/// Who may read a file.
#[derive(Clone, Copy)]
pub(crate) enum Readers {
    Owner = 0o600,
    Anyone = 0o644,
}

/// Options for writing a file that only its owner can read.
pub(crate) fn private() -> OpenOptions {
    let mut options = OpenOptions::new();
    options.write(true).mode(Readers::Owner as u32);
    options
}

/// `path` from the root, through any links.
pub(crate) fn absolute(path: &Path) -> PathBuf {
    path.canonicalize().or_else(|_| std::path::absolute(path)).unwrap_or_else(|_| path.to_owned())
}

pub(crate) fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

/// The path of `file`, through any links, with `suffix` added.
pub(crate) fn beside(file: &Path, suffix: &str) -> PathBuf {
    with_suffix(&absolute(file), suffix)
}

pub(crate) fn exists(path: &Path) -> Result<bool> {
    Ok(path.try_exists().map_err(FileError::of("look for", path))?)
}

/// The first name of the form `path.replaced-N` that is free.
pub(crate) fn name_for_replaced(path: &Path) -> PathBuf {
    let mut names =
        (1_u64..).map(|number| with_suffix(&absolute(path), &format!(".replaced-{number}")));
    names.find(|name| name.symlink_metadata().is_err()).expect("there is no end of names")
}

/// Gives a file a second name, under which it outlasts being replaced.
pub(crate) fn keep_as(path: &Path, aside: &Path) -> Result<()> {
    let kept = fs::hard_link(absolute(path), aside).or_else(|_| fs::copy(path, aside).map(drop));
    Ok(kept.map_err(FileError::of("keep the old file as", aside))?)
}

/// Puts `bytes` at `path`.
pub(crate) fn write(path: &Path, bytes: &[u8], readers: Readers) -> Result<()> {
    // A device or a pipe, such as /dev/stdout, must be written to and not replaced.
    if path.metadata().is_ok_and(|found| !found.is_file()) {
        return Ok(fs::write(path, bytes).map_err(FileError::of("write", path))?);
    }
    replace(path, readers, |mut file, _| {
        Ok(file.write_all(bytes).map_err(FileError::of("write", path))?)
    })
}

/// Puts a copy of `store` at `path`. It holds the seed, so only its owner can read it.
pub(crate) fn write_calendar(path: &Path, store: &Store) -> Result<()> {
    replace(path, Readers::Owner, |_, partial| Ok(store.copy_to(partial)?))
}

fn replace(
    path: &Path,
    readers: Readers,
    fill: impl FnOnce(&File, &Path) -> Result<()>,
) -> Result<()> {
    let (target, failed) = (absolute(path), FileError::of("write", path));
    let partial = with_suffix(&target, ".partial");
    // Whatever a killed run left here is worthless, and its journal would be played into ours.
    let clear =
        || ["", "-journal"].map(|suffix| fs::remove_file(with_suffix(&partial, suffix)).ok());
    clear();
    let file = private().create_new(true).open(&partial).map_err(&failed)?;
    let done = fill(&file, &partial).and_then(|()| {
        let finish = || {
            file.set_permissions(Permissions::from_mode(readers as u32))?;
            file.sync_all()?;
            fs::rename(&partial, &target)?;
            target.parent().map_or(Ok(()), |folder| File::open(folder)?.sync_all())
        };
        Ok(finish().map_err(&failed)?)
    });
    clear();
    done
}
