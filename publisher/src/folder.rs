//! A bundle's folder on disk. Whatever happens, a file in it is either the old one or the new.

use std::collections::BTreeSet;
use std::fs;
use std::io::{self, ErrorKind, Read, Write};
use std::os::unix::fs::{DirBuilderExt, OpenOptionsExt, PermissionsExt};
use std::path::{Component, Path, PathBuf};

use libc::O_NONBLOCK;
use pipmill_rules::{CollectionName, DailyGame, Date};
use tempfile::NamedTempFile;
use walkdir::{DirEntry, WalkDir};

use crate::{Address, File, sha256};

/// Files are written here, where only we can read them, and moved into place once whole.
const STAGING: &str = ".pipmill-staging";

/// In that folder, the pages that unfinished runs set out to write: a hash and a path on each line.
const BEGUN: &str = "begun";

/// Far above any real file of a bundle: a century's manifest is 15 MB.
const LARGEST_FILE: u64 = 64 << 20;

/// A file or folder that could not be read or written.
#[derive(Debug, thiserror::Error)]
#[error("could not {action} {}: {cause}", path.display())]
pub struct FileError {
    action: &'static str,
    path: PathBuf,
    cause: io::Error,
}

impl FileError {
    /// Makes an I/O error say what was being done, and to what.
    pub fn of(action: &'static str, path: &Path) -> impl Fn(io::Error) -> Self + use<> {
        let path = path.to_owned();
        move |cause| Self { action, path: path.clone(), cause }
    }
}

/// A folder that holds a bundle, or will.
#[derive(Clone, Debug)]
pub struct Folder(PathBuf);

impl Folder {
    /// The folder at `root`, which need not exist yet.
    pub fn new(root: impl Into<PathBuf>) -> Self {
        Self(root.into())
    }

    /// Where it is.
    pub fn root(&self) -> &Path {
        &self.0
    }

    /// What the file at `path` holds. A path that leads out of the folder names no file.
    pub fn read(&self, path: &str) -> Result<Option<Vec<u8>>, FileError> {
        if !Path::new(path).components().all(|part| matches!(part, Component::Normal(_))) {
            return Ok(None);
        }
        let path = self.0.join(path);
        let read = || {
            // Opening a pipe would wait for ever.
            let metadata = fs::metadata(&path)?;
            if !metadata.is_file() {
                return Ok(None);
            }
            let mut bytes = Vec::with_capacity(metadata.len().min(LARGEST_FILE) as usize + 1);
            fs::File::open(&path)?.take(LARGEST_FILE).read_to_end(&mut bytes)?;
            Ok(Some(bytes))
        };
        absent_is_none(read()).map(Option::flatten).map_err(FileError::of("read", &path))
    }

    /// The paths of all the files in it, in order, through links but not in hidden folders. A
    /// folder of someone else's that cannot be read, such as `lost+found`, is passed over.
    pub fn list(&self) -> Result<Vec<String>, FileError> {
        let hidden = |entry: &DirEntry| {
            entry.file_type().is_dir() && entry.file_name().as_encoded_bytes().starts_with(b".")
        };
        let walk = WalkDir::new(&self.0).follow_links(true).min_depth(1);
        let mut files = Vec::new();
        for entry in walk.into_iter().filter_entry(|entry| !hidden(entry)) {
            match entry {
                Ok(entry) if entry.file_type().is_dir() => {}
                Ok(entry) => {
                    let path = entry.path().strip_prefix(&self.0).unwrap_or(entry.path());
                    files.push(path.to_string_lossy().into_owned());
                }
                Err(error) => {
                    let path = error.path().unwrap_or(&self.0).to_owned();
                    let ours = error.depth() == 0 || path.starts_with(self.0.join("v1"));
                    if let Some(cause) = error.into_io_error().filter(|_| ours) {
                        absent_is_none::<()>(Err(cause)).map_err(FileError::of("list", &path))?;
                    }
                }
            }
        }
        files.sort_unstable();
        Ok(files)
    }

    /// The game and day of each solution in it, whatever its index and its manifest say.
    pub fn solutions(&self) -> Result<Vec<(DailyGame, Date)>, FileError> {
        let mut found = Vec::new();
        for game in DailyGame::ALL {
            let within = format!("v1/{game}/solutions");
            let names = Self::new(self.0.join(&within)).list()?;
            found.extend(
                names.iter().filter_map(|name| Address::of(&format!("{within}/{name}"))?.day()),
            );
        }
        Ok(found)
    }

    /// The collections that have a file in it, whatever its listings say.
    pub fn collections(&self) -> Result<Vec<CollectionName>, FileError> {
        const WITHIN: &str = "v1/collections";
        let names = Self::new(self.0.join(WITHIN)).list()?;
        Ok(names
            .iter()
            .filter_map(|name| Address::collection_at(&format!("{WITHIN}/{name}")))
            .collect())
    }

    /// What keeps any file from being at `path`: a file where it needs a folder, or a folder there
    /// and all that is in it.
    pub(crate) fn obstacles(&self, path: &str) -> Result<Vec<String>, FileError> {
        if self.0.join(path).is_dir() {
            let within = Self::new(self.0.join(path)).list()?;
            let within = Vec::from_iter(within.iter().map(|name| format!("{path}/{name}")));
            return Ok(if within.is_empty() { vec![path.to_owned()] } else { within });
        }
        let folders = path.match_indices('/').map(|(end, _)| &path[..end]);
        Ok(folders.filter(|folder| self.0.join(folder).is_file()).map(str::to_owned).collect())
    }

    /// Creates the folder if it is not there, open to all readers.
    pub fn create(&self) -> Result<(), FileError> {
        create_public_folder(&self.0).map_err(FileError::of("create", &self.0))
    }

    /// Creates the folder if it is not there, for its owner alone.
    pub fn create_private(&self) -> Result<(), FileError> {
        let made = fs::DirBuilder::new().recursive(true).mode(0o700).create(&self.0);
        made.map_err(FileError::of("create", &self.0))
    }

    /// Whether `file` is already there, whole and readable by a web server.
    pub(crate) fn holds(&self, file: &File) -> bool {
        self.served(&file.path).is_some_and(|bytes| bytes == *file.bytes)
    }

    /// The file at `path`, if a web server could read it. Every night asks this of the whole archive,
    /// so it makes as few system calls as it can.
    pub(crate) fn served(&self, path: &str) -> Option<Vec<u8>> {
        // Without that flag, opening a pipe would wait for ever.
        let mut options = fs::File::options();
        let mut found = options.read(true).custom_flags(O_NONBLOCK).open(self.0.join(path)).ok()?;
        let fits = |it: &fs::Metadata| it.is_file() && it.len() <= LARGEST_FILE && is_public(it);
        let mut bytes = vec![0; found.metadata().ok().filter(fits)?.len() as usize];
        found.read_exact(&mut bytes).ok().map(|()| bytes)
    }

    fn staging(&self) -> io::Result<PathBuf> {
        let staging = self.0.join(STAGING);
        create_public_folder(&self.0)?;
        fs::create_dir_all(&staging)?;
        set_mode(&staging, 0o700).map(|()| staging)
    }

    /// Notes that `files` are about to be written, so that they are known for ours even if no
    /// manifest comes to list them.
    pub(crate) fn note_begun(&self, files: &[&File]) -> Result<(), FileError> {
        let lines = files.iter().map(|file| format!("\n{} {}", sha256(&file.bytes), file.path));
        let note = || {
            let path = self.staging()?.join(BEGUN);
            let mut note = fs::File::options().create(true).append(true).open(path)?;
            note.write_all(String::from_iter(lines).as_bytes()).and_then(|()| note.sync_all())
        };
        if files.is_empty() { Ok(()) } else { note().map_err(FileError::of("write in", &self.0)) }
    }

    /// The path and the hash of each file that has been noted so since the last whole export.
    pub(crate) fn begun(&self) -> BTreeSet<(String, String)> {
        let note = fs::read(self.0.join(STAGING).join(BEGUN)).unwrap_or_default();
        let entry = |(hash, path): (&str, &str)| (path.to_owned(), hash.to_owned());
        String::from_utf8_lossy(&note)
            .lines()
            .filter_map(|line| line.split_once(' '))
            .map(entry)
            .collect()
    }

    /// Puts `file` in place all at once. [`Folder::sync`] then makes that last.
    pub(crate) fn write(&self, file: &File) -> Result<(), FileError> {
        let target = self.0.join(&file.path);
        let write = || {
            create_public_folder(target.parent().unwrap_or(&self.0))?;
            let staged = NamedTempFile::new_in(self.staging()?)?;
            staged.as_file().write_all(&file.bytes)?;
            set_mode(staged.path(), 0o644)?;
            staged.as_file().sync_all()?;
            staged.persist(&target).map(drop).map_err(io::Error::from)
        };
        write().map_err(FileError::of("write", &target))
    }

    /// Makes the renames in the subfolder `path` survive a power cut.
    pub(crate) fn sync(&self, path: &Path) -> Result<(), FileError> {
        let folder = self.0.join(path);
        sync_folder(&folder).map_err(FileError::of("sync", &folder))
    }

    /// Deletes a file, and any folders that this leaves empty.
    pub(crate) fn remove(&self, path: &str) -> Result<(), FileError> {
        let target = self.0.join(path);
        fs::remove_file(&target).map_err(FileError::of("delete", &target))?;
        let mut parents = target.ancestors().skip(1).take_while(|&parent| parent != self.0);
        parents.find(|parent| fs::remove_dir(parent).is_err());
        Ok(())
    }

    /// Clears away whatever this run, or one that was killed, left half written.
    pub(crate) fn tidy(&self) -> Result<(), FileError> {
        let staging = self.0.join(STAGING);
        absent_is_none(fs::remove_dir_all(&staging))
            .map(drop)
            .map_err(FileError::of("delete", &staging))
    }
}

fn absent_is_none<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            Ok(None)
        }
        other => other.map(Some),
    }
}

/// Like `create_dir_all`, but a strict umask does not shut the web server out.
fn create_public_folder(folder: &Path) -> io::Result<()> {
    if folder.as_os_str().is_empty() || folder.is_dir() {
        return Ok(());
    }
    let parent = folder.parent().unwrap_or(Path::new(""));
    create_public_folder(parent)?;
    fs::create_dir_all(folder)?;
    set_mode(folder, 0o755)?;
    sync_folder(&Path::new(".").join(parent))
}

fn set_mode(path: &Path, mode: u32) -> io::Result<()> {
    fs::set_permissions(path, fs::Permissions::from_mode(mode))
}

fn is_public(metadata: &fs::Metadata) -> bool {
    metadata.permissions().mode() & 0o444 == 0o444
}

fn sync_folder(folder: &Path) -> io::Result<()> {
    fs::File::open(folder)?.sync_all()
}
