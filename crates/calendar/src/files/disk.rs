//! Files outside the bundle. Each appears whole or not at all, and none replaces a calendar.

use std::fs::{self, File, OpenOptions, Permissions};
use std::io::{self, Read, Write};
use std::os::unix::fs::{MetadataExt, OpenOptionsExt, PermissionsExt, fchown};
use std::path::{Path, PathBuf};
use std::time::Duration;

use pipmill_data::{Plays, Store};
use pipmill_publisher::FileError;
use serde::Serialize;
use serde::de::DeserializeOwned;
use tempfile::NamedTempFile;

use super::paths::{absolute, beside, with_suffix};
use crate::{Error, Result};

/// What is added to the database's name for each of our files beside it.
pub const LOCK: &str = ".lock";
/// Ends the name of the note of the last night.
pub const LAST_RUN: &str = ".last-run";
pub(crate) const LAST_BACKUP: &str = ".last-backup";
pub(crate) const SEEN: &str = ".seen";
/// Ends the name of the list of those who may use the desk.
pub const EDITORS: &str = ".editors";
/// Ends the name of the plays' file.
pub const PLAYS: &str = ".plays";
/// Ends the name of the plays' key.
pub const PLAYS_KEY: &str = ".plays-key";
/// SQLite's own. They belong to one file, and would ruin another that took its name.
const SQLITE_FILES: [&str; 3] = ["-journal", "-wal", "-shm"];

/// How the file of the plays' key begins.
pub const KEY_MARK: &str = "pipmill plays key ";

/// How the name of a file begins while it is being written.
const PARTIAL: &str = ".pipmill-partial-";

/// Who may read a file.
#[derive(Clone, Copy)]
pub enum Readers {
    /// Its owner alone.
    Owner = 0o600,
    /// Every user of the machine.
    Anyone = 0o644,
}

/// Options for writing a file that only its owner can read.
pub(crate) fn private() -> OpenOptions {
    let mut options = OpenOptions::new();
    options.write(true).mode(Readers::Owner as u32);
    options
}

/// Whether there is anything at `path`. Not being able to tell is an error.
pub fn exists(path: &Path) -> Result<bool> {
    Ok(path.try_exists().map_err(FileError::of("look for", path))?)
}

/// Enough of a file's first bytes to tell what it is. A pipe or a folder has none.
pub fn start_of(path: &Path) -> Vec<u8> {
    let mut start = Vec::with_capacity(512);
    if path.metadata().is_ok_and(|found| found.is_file() && found.len() > 0) {
        File::open(path).and_then(|file| file.take(512).read_to_end(&mut start)).ok();
    }
    start
}

/// Refuses to write over a calendar, a backup of one, plays, or a file that belongs beside one.
pub fn check_output(path: &Path) -> Result<()> {
    let (target, is_calendar) = (absolute(path), |path: &Path| Store::is_calendar(&start_of(path)));
    if is_calendar(&target) || Plays::is_plays(&start_of(&target)) {
        return Err(Error::Exists(path.to_owned()));
    }
    let name = target.to_string_lossy();
    let suffixes = [LOCK, LAST_RUN, LAST_BACKUP, SEEN, EDITORS, PLAYS, PLAYS_KEY, ".plays-journal"]
        .into_iter()
        .chain(SQLITE_FILES);
    match suffixes
        .filter_map(|suffix| name.strip_suffix(suffix))
        .find(|stem| is_calendar(stem.as_ref()))
    {
        Some(calendar) => Err(Error::Input(format!(
            "the name {} belongs to the calendar {calendar}: choose another",
            path.display()
        ))),
        None => Ok(()),
    }
}

/// The first of `names` that is free, with SQLite's files beside it.
fn first_free(mut names: impl Iterator<Item = PathBuf>) -> PathBuf {
    let is_free = |name: &PathBuf| {
        let mut all = [""].into_iter().chain(SQLITE_FILES);
        all.all(|suffix| with_suffix(name, suffix).symlink_metadata().is_err())
    };
    names.find(is_free).expect("there is no end of names")
}

/// The first name of the form `path.replaced-N` that is free.
pub(crate) fn name_for_replaced(path: &Path) -> PathBuf {
    first_free((1_u64..).map(|number| beside(path, &format!(".replaced-{number}"))))
}

/// Gives a file a second name, under which it outlasts being replaced.
fn keep_as(path: &Path, aside: &Path) -> Result<()> {
    let kept = fs::hard_link(absolute(path), aside).or_else(|_| fs::copy(path, aside).map(drop));
    Ok(kept.map_err(FileError::of("keep the old file as", aside))?)
}

/// Gives `file` the owner and group of `model`, as far as we are allowed to. Otherwise one run by
/// root would lock the service out.
pub(crate) fn own_like(file: &File, model: &Path) {
    let (Ok(model), Ok(own)) = (model.metadata(), file.metadata()) else { return };
    if (model.uid(), model.gid()) != (own.uid(), own.gid()) {
        let group = Some(model.gid());
        fchown(file, Some(model.uid()), group).or_else(|_| fchown(file, None, group)).ok();
    }
}

/// Gives the file or folder at `path` the owner of `database`, as far as we are allowed to.
pub fn give_to_owner(path: &Path, database: &Path) {
    File::open(path).iter().for_each(|file| own_like(file, &model_for(database)));
}

/// Puts `bytes` at a path that the user named.
pub fn write(path: &Path, bytes: &[u8], readers: Readers) -> Result<()> {
    check_output(path)?;
    // A device or a pipe, such as /dev/stdout, must be written to and not replaced.
    if path.metadata().is_ok_and(|found| !found.is_file()) {
        return Ok(fs::write(path, bytes).map_err(FileError::of("write", path))?);
    }
    Partial::holding(path, bytes)?.finish(readers as u32)
}

/// Puts private `bytes` at a path that the user named. A file that is in the way is kept under the
/// name that this gives, unless it `is_spent`.
pub fn replace(
    path: &Path,
    bytes: &[u8],
    is_spent: impl FnOnce() -> bool,
    dry_run: bool,
) -> Result<Option<String>> {
    let in_the_way = path.metadata().is_ok_and(|found| found.is_file() && found.len() > 0);
    let aside = (in_the_way && !is_spent()).then(|| name_for_replaced(path));
    if !dry_run {
        aside.iter().try_for_each(|aside| keep_as(path, aside))?;
        write(path, bytes, Readers::Owner)?;
    }
    Ok(aside.map(|aside| aside.display().to_string()))
}

/// Puts `bytes` at `path`, for whoever may use `database`.
pub fn write_like(path: &Path, database: &Path, bytes: &[u8]) -> Result<()> {
    let partial = Partial::holding(path, bytes)?;
    own_like(partial.file.as_file(), &model_for(database));
    partial.finish(mode_like(database))
}

/// Writes one of our small JSON files, for whoever may use `database`.
pub fn write_note(path: &Path, database: &Path, note: &impl Serialize) -> Result<()> {
    write_like(path, database, &serde_json::to_vec(note).expect("it is plain data"))
}

/// Reads one, if there is any. One that is damaged is an error.
pub fn read_note<T: DeserializeOwned>(path: &Path) -> Result<Option<T>> {
    let read = || match fs::read(path) {
        Err(none) if none.kind() == io::ErrorKind::NotFound => Ok(None),
        bytes => serde_json::from_slice(&bytes?).map_err(|_| io::Error::other("it is damaged")),
    };
    Ok(read().map_err(FileError::of("read", path))?)
}

/// Deletes the file at `path`, if there is one.
pub fn remove(path: &Path) -> Result<()> {
    match fs::remove_file(path) {
        Err(none) if none.kind() == io::ErrorKind::NotFound => Ok(()),
        removed => Ok(removed.map_err(FileError::of("delete", path))?),
    }
}

/// Puts a database at `path`, by having `fill` write to an empty file.
pub(crate) fn write_database(
    path: &Path,
    readers: Readers,
    fill: impl FnOnce(&Path) -> Result<()>,
) -> Result<()> {
    let partial = Partial::new(path)?;
    fill(partial.file.path())?;
    partial.finish(readers as u32)
}

/// What shows whose `database` is. With the file lost, its folder is the best guide.
fn model_for(database: &Path) -> PathBuf {
    let database = absolute(database);
    database.ancestors().find(|path| path.exists()).unwrap_or(&database).to_owned()
}

/// Access for a group alone was someone's choice. Access for everyone was a slip.
fn mode_like(database: &Path) -> u32 {
    let mode = database.metadata().map_or(0, |found| found.mode());
    Readers::Owner as u32 | if mode & 0o007 == 0 { mode & 0o060 } else { 0 }
}

/// Puts `key` beside the calendar `file`, and then a checked copy of `plays`, which are no use without
/// it. Both are for the owner of `database` alone.
pub fn write_plays(file: &Path, database: &Path, plays: &Plays, key: Option<&[u8]>) -> Result<()> {
    let (path, model) = (beside(file, PLAYS), model_for(database));
    let partial = Partial::new(&path)?;
    if let Some(cause) = plays.copy_to(partial.file.path())?.integrity_fault()? {
        return Err(Error::Plays { path, cause: format!("their copy is damaged: {cause}") });
    }
    let key = key.map(|key| Partial::holding(&beside(file, PLAYS_KEY), key)).transpose()?;
    key.into_iter().chain([partial]).try_for_each(|partial| {
        own_like(partial.file.as_file(), &model);
        partial.finish(Readers::Owner as u32)
    })
}

/// Keeps a copy of `store` beside its file `database`, named after its format. Says where.
pub(crate) fn keep_format(database: &Path, store: &Store) -> Result<PathBuf> {
    let plain = beside(database, &format!(".format-{}", store.format()?));
    let numbered = (2_u64..).map(|number| with_suffix(&plain, &format!("-{number}")));
    let path = first_free([plain.clone()].into_iter().chain(numbered));
    let partial = Partial::copy_of(&path, store)?;
    own_like(partial.file.as_file(), database);
    partial.finish(Readers::Owner as u32).map(|()| path)
}

/// Makes `database` a copy of `store`, for the same owner. A file that is there is kept as
/// `aside`, and there is no moment without a calendar.
pub(crate) fn install(database: &Path, store: &Store, aside: &Path) -> Result<()> {
    let partial = Partial::copy_of(database, store)?;
    own_like(partial.file.as_file(), &model_for(database));
    let mode = mode_like(database);
    if database.exists() {
        keep_as(database, aside)?;
    }
    for suffix in SQLITE_FILES {
        let (from, to) = (beside(database, suffix), with_suffix(aside, suffix));
        if exists(&from)? {
            fs::rename(&from, to).map_err(FileError::of("set aside", &from))?;
        }
    }
    partial.finish(mode)
}

/// A file that is being written under another name, and vanishes unless it is finished.
struct Partial {
    file: NamedTempFile,
    path: PathBuf,
}

impl Partial {
    fn new(path: &Path) -> Result<Self> {
        let target = absolute(path);
        let folder = target.parent().unwrap_or(&target);
        sweep(folder);
        let file = tempfile::Builder::new().prefix(PARTIAL).tempfile_in(folder);
        // The cause alone, since the name that we made up would only confuse.
        let cause = |why: io::Error| match why.kind() {
            kind @ io::ErrorKind::NotFound => io::Error::new(kind, "its folder does not exist"),
            kind => kind.into(),
        };
        let file = file.map_err(cause).map_err(FileError::of("write", path))?;
        Ok(Self { file, path: path.to_owned() })
    }

    fn holding(path: &Path, bytes: &[u8]) -> Result<Self> {
        let partial = Self::new(path)?;
        partial.file.as_file().write_all(bytes).map_err(FileError::of("write", path))?;
        Ok(partial)
    }

    fn copy_of(path: &Path, store: &Store) -> Result<Self> {
        let partial = Self::new(path)?;
        store.copy_to(partial.file.path())?;
        Ok(partial)
    }

    fn finish(self, mode: u32) -> Result<()> {
        let Self { file, path } = self;
        let finish = || -> io::Result<()> {
            let target = absolute(&path);
            file.as_file().set_permissions(Permissions::from_mode(mode))?;
            file.as_file().sync_all()?;
            file.persist(&target)?;
            target.parent().map_or(Ok(()), |folder| File::open(folder)?.sync_all())
        };
        Ok(finish().map_err(FileError::of("write", &path))?)
    }
}

/// Deletes what killed runs left half written in `folder`, once no run can still be at work on it.
fn sweep(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let age = || entry.metadata().ok()?.modified().ok()?.elapsed().ok();
        if entry.file_name().to_string_lossy().starts_with(PARTIAL)
            && age() > Some(Duration::from_secs(86_400))
        {
            fs::remove_file(entry.path()).ok();
        }
    }
}
