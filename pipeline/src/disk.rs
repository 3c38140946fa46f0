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
