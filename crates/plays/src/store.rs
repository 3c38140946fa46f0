//! The file of plays beside the calendar, and the key by which it knows players.
//!
//! The key has a file of its own, so that the plays alone let nobody test a guess at a name.

use std::fs;
use std::path::{Path, PathBuf};

use pipmill_calendar::disk::{self, KEY_MARK, PLAYS, PLAYS_KEY};
use pipmill_calendar::lock::{self, Lock};
use pipmill_calendar::{Error, Mill, Private, Result, beside, home, random_secret};
use pipmill_data::{DataError, Plays};
use pipmill_publisher::{FileError, Folder};
use pipmill_rules::Quoted;
use ring::hmac;

use crate::logs::table::player_name;

/// One calendar's plays.
pub(crate) struct PlaysFile {
    path: PathBuf,
    plays: Plays,
}

impl PlaysFile {
    /// The plays of the calendar with this id, unless there are none.
    pub(crate) fn open(mill: &Mill, calendar: &str) -> Result<Option<Self>> {
        let path = beside(&mill.database, PLAYS);
        if !disk::exists(&path)? {
            return Ok(None);
        }
        let plays = Plays::open(&path, mill.max_wait).map_err(|why| failure(&path, why))?;
        let plays = plays.ok_or_else(|| unusable(&path, "it is some other file. Move it away"))?;
        let file = Self { path, plays };
        let (theirs, _) = file.ask(Plays::about)?;
        if theirs != calendar {
            let why = format!("they are of another calendar ({theirs}). Move the file away");
            return Err(unusable(&file.path, why));
        }
        Ok(Some(file))
    }

    /// Asks something of the plays. Any error names their file.
    pub(crate) fn ask<'a, T>(
        &'a self,
        question: impl FnOnce(&'a Plays) -> Result<T, DataError>,
    ) -> Result<T> {
        question(&self.plays).map_err(|why| failure(&self.path, why))
    }

    /// The error for a stored board or tray that cannot be read.
    pub(crate) fn damaged(&self, content: &str) -> Error {
        unusable(&self.path, format!("the stored puzzle {} is damaged", Quoted::new(content)))
    }
}

fn unusable(path: &Path, cause: impl ToString) -> Error {
    Error::Plays { path: path.to_owned(), cause: cause.to_string() }
}

fn failure(path: &Path, error: DataError) -> Error {
    match error {
        DataError::Sqlite(cause) if !error.is_busy() => unusable(path, cause),
        other => other.into(),
    }
}

/// The secret by which names become hashes.
pub(crate) struct Key(hmac::Key);

impl Key {
    fn new(text: &str) -> Self {
        Self(hmac::Key::new(hmac::HMAC_SHA256, text.trim().as_bytes()))
    }

    /// 64 bits: among ten million players, the odds that any two share a hash are 1 in 370,000.
    pub(crate) fn hash(&self, text: &str) -> i64 {
        let tag = hmac::sign(&self.0, text.as_bytes());
        i64::from_be_bytes(*tag.as_ref().first_chunk().expect("a tag has 32 bytes"))
    }

    pub(crate) fn player(&self, typed: &str) -> i64 {
        self.hash(&player_name(typed))
    }

    /// No player has the empty name.
    fn check(&self) -> i64 {
        self.hash("")
    }
}

/// Plays that are open for change. If there were none, they have no file until they are saved.
pub(crate) struct PlaysWriter {
    pub(crate) file: PlaysFile,
    pub(crate) key: Key,
    /// The key's text, and the turn to create the files.
    unsaved: Option<(String, Option<Lock>)>,
}

impl PlaysWriter {
    pub(crate) fn open(mill: &Mill, calendar: &str) -> Result<Self> {
        let (path, key_path) = (beside(&mill.database, PLAYS), beside(&mill.database, PLAYS_KEY));
        Private::Plays.check(&path, &[])?;
        // Two first imports must not make two keys. The folder is the lock, so a refusal leaves no file.
        let home = Folder::new(home(&mill.database));
        let turn = if disk::exists(&path)? { None } else { lock::folder(mill, &home)? };
        let kept =
            read_key(&mill.database)?.map(|bytes| String::from_utf8_lossy(&bytes).into_owned());

        let Some(file) = PlaysFile::open(mill, calendar)? else {
            let text = kept.filter(|text| text.starts_with(KEY_MARK)).map_or_else(new_key, Ok)?;
            let key = Key::new(&text);
            let file = PlaysFile { plays: Plays::create(calendar, key.check())?, path };
            return Ok(Self { file, key, unsaved: Some((text, turn)) });
        };
        let (_, check) = file.ask(Plays::about)?;
        let key = kept.map(|text| Key::new(&text)).filter(|key| key.check() == check);
        let lost = format!(
            "{} is missing or is not their key, so no player can be recognised. Put it back, or move \
             the plays away and import the logs again; \
             whoever was forgotten must then be forgotten anew",
            key_path.display()
        );
        Ok(Self { key: key.ok_or_else(|| unusable(&path, lost))?, file, unsaved: None })
    }

    /// Gives new plays their files.
    pub(crate) fn save(self, mill: &Mill) -> Result<()> {
        let Some((key, _turn)) = self.unsaved.filter(|_| !mill.dry_run) else { return Ok(()) };
        disk::write_plays(&mill.database, &mill.database, &self.file.plays, Some(key.as_bytes()))
    }
}

/// Copies the plays beside `from`'s calendar, if it has any, and their key, to lie beside `file`. They
/// are for the owner of `database`.
pub fn copy_plays(from: &Mill, calendar: &str, file: &Path, database: &Path) -> Result<()> {
    let Some(found) = PlaysFile::open(from, calendar)? else { return Ok(()) };
    disk::write_plays(file, database, &found.plays, read_key(&from.database)?.as_deref())
}

fn read_key(database: &Path) -> Result<Option<Vec<u8>>> {
    let path = beside(database, PLAYS_KEY);
    Ok(disk::exists(&path)?
        .then(|| fs::read(&path))
        .transpose()
        .map_err(FileError::of("read", &path))?)
}

fn new_key() -> Result<String> {
    Ok(format!("{KEY_MARK}{}\n", random_secret()?))
}
