//! Bringing a folder up to date, in an order that keeps it true at every moment.

use std::collections::BTreeSet;
use std::panic::UnwindSafe;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use pipmill_rules::{DailyGame, Date, Month};
use rayon::prelude::*;
use serde::Serialize;

use crate::documents::{CollectionBrief, CollectionIndex, Corrections, Document, Index, Manifest};
use crate::month::{Brief, list_month};
use crate::sharing::{PIPFOLD_PICTURE, feed, picture_path};
use crate::tables::TABLES;
use crate::{
    Address, File, FileError, Folder, Picture, Site, SiteUrl, is_same_page, listed_month, sha256,
};

/// How many pictures are held in memory at once.
const PICTURES_AT_ONCE: usize = 64;

/// How many files an export dealt with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Tally {
    /// New or changed.
    pub written: usize,
    /// Already right, and not touched.
    pub unchanged: usize,
    /// Ours, but no longer part of the bundle.
    pub removed: usize,
}

/// Why a bundle could not be written.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "each message says what its error is")]
pub enum WriteError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error("{} was not written by pipmill, and the bundle has a file of that name: \
        move it, export to another folder, or pass --json-only", .0.display())]
    NotOurs(PathBuf),
    #[error("the bytes stored for {0} are damaged: {1}")]
    Damaged(Address, serde_json::Error),
}

/// Ten years' manifest takes a while to read, and a check may never need it.
type ReadManifest = Box<dyn FnOnce() -> Option<Manifest> + Send + Sync + UnwindSafe>;

/// Writes one bundle: first the assets and the months, in any order, and then [`Self::finish`].
pub struct BundleWriter<'a> {
    folder: &'a Folder,
    dry_run: bool,
    /// What the last export wrote, if the folder still says.
    before: LazyLock<Option<Manifest>, ReadManifest>,
    /// The paths and hashes of the pages that runs since then wrote, before they were cut short.
    begun: BTreeSet<(String, String)>,
    manifest: Manifest,
    /// The days written so far.
    days: Vec<Brief>,
    tally: Tally,
}

impl<'a> BundleWriter<'a> {
    /// Starts on `folder`. A dry run counts what it would do, and touches nothing.
    pub fn new(folder: &'a Folder, dry_run: bool) -> Result<Self, WriteError> {
        let before = folder.read(&Address::Manifest.to_string())?;
        let before: ReadManifest = Box::new(|| Manifest::from_json(before?).ok());
        Ok(Self {
            folder,
            dry_run,
            before: LazyLock::new(before),
            begun: folder.begun(),
            manifest: Manifest::default(),
            days: Vec::new(),
            tally: Tally::default(),
        })
    }

    /// The path and the hash of each file that we are known to have written here.
    fn written(&self) -> impl Iterator<Item = (&String, &String)> {
        let listed = self.before.iter().flat_map(|before| &before.files);
        listed.chain(self.begun.iter().map(|(path, hash)| (path, hash)))
    }

    /// The hashes with which we are known to have written `path`.
    fn hashes_of(&self, path: &str) -> Vec<&String> {
        let begun = self.begun.iter().filter(|it| it.0 == path).map(|it| &it.1);
        self.before.iter().filter_map(|before| before.files.get(path)).chain(begun).collect()
    }

    /// Refuses if one of `files` would replace someone else's, such as their own `index.html`.
    pub fn make_way_for(&self, files: &[File]) -> Result<(), WriteError> {
        // A bundle that has lost its manifest is still a bundle, and is mended.
        let has_lost_it = || self.before.is_none() && self.folder.root().join("v1/schema").is_dir();
        let ours = |path: &str| !self.hashes_of(path).is_empty() || has_lost_it();
        for file in files {
            if let Some(path) = self.folder.obstacles(&file.path)?.iter().find(|path| !ours(path)) {
                return Err(WriteError::NotOurs(self.folder.root().join(path)));
            }
            let differs =
                |found: Option<Vec<u8>>| found.is_some_and(|it| !is_same_page(&it, &file.bytes));
            // Only a file that differs, or cannot be read, is worth reading the manifest for.
            let differs = self.folder.read(&file.path).map(differs);
            if !matches!(differs, Ok(false)) && !ours(&file.path) && differs? {
                return Err(WriteError::NotOurs(self.folder.root().join(&file.path)));
            }
        }
        Ok(())
    }

    /// Writes those of `files` that differ from what is there, and lists them all in the manifest.
    pub fn add(&mut self, files: &[File]) -> Result<(), WriteError> {
        let hashes = files.par_iter().map(|file| (file.path.clone(), sha256(&file.bytes)));
        let hashes: Vec<_> = hashes.collect();
        self.manifest.files.extend(hashes);
        self.write(files)
    }

    /// Like [`Self::add`], but a page that someone has replaced since the last export is left as
    /// it is. Gives the paths of those. A page that is merely cut short is mended.
    pub fn add_sparing(&mut self, files: &[File]) -> Result<Vec<String>, WriteError> {
        let (mut ours, mut replaced) = (Vec::new(), Vec::new());
        for file in files {
            // A file of the last export's may have to make way for a folder, or the other way round.
            for path in self.folder.obstacles(&file.path)?.iter().filter(|_| !self.dry_run) {
                if !self.hashes_of(path).is_empty() {
                    self.folder.remove(path)?;
                }
            }
            let theirs = |found: Vec<u8>| {
                !file.bytes.starts_with(&found)
                    && !self.hashes_of(&file.path).contains(&&sha256(&found))
                    && !is_same_page(&found, &file.bytes)
            };
            // A table is named after its bytes, so any other bytes under that name are damage.
            let is_page = !file.path.starts_with("v1/") && !file.path.starts_with(TABLES);
            if is_page && self.folder.read(&file.path)?.is_some_and(theirs) {
                self.manifest.files.insert(file.path.clone(), sha256(&file.bytes));
                replaced.push(file.path.clone());
            } else {
                ours.push(file.clone());
            }
        }
        if !self.dry_run {
            let is_new = |file: &&File| !self.hashes_of(&file.path).contains(&&sha256(&file.bytes));
            self.folder.note_begun(&Vec::from_iter(ours.iter().filter(is_new)))?;
        }
        self.add(&ours)?;
        Ok(replaced)
    }

    /// Writes each month's day files and solutions, and then its archive and its pack.
    pub fn add_months(&mut self, months: &[(Month, &[File])]) -> Result<(), WriteError> {
        let folder = self.folder;
        let compare = |&(month, files): &(Month, &[File])| {
            let (days, listings) = list_month(month, files)
                .map_err(|(address, why)| WriteError::Damaged(address, why))?;
            let all = || files.iter().chain(&listings);
            let hashes = Vec::from_iter(all().map(|file| (file.path.clone(), sha256(&file.bytes))));
            let changed = Vec::from_iter(all().filter(|file| !folder.holds(file)).cloned());
            Ok((days, hashes, changed))
        };
        let compared: Result<Vec<_>, WriteError> =
            months.par_iter().with_max_len(1).map(compare).collect();
        for (days, hashes, changed) in compared? {
            self.tally.unchanged += hashes.len() - changed.len();
            self.days.extend(days);
            self.manifest.files.extend(hashes);
            // A listing must not name a day whose files are still to come.
            let (listings, files): (Vec<_>, Vec<_>) =
                changed.iter().partition(|file| listed_month(&file.path).is_some());
            self.replace(&files)?;
            self.replace(&listings)?;
        }
        Ok(())
    }

    /// Writes the collections' files, and then their index.
    pub fn add_collections(&mut self, files: &[File]) -> Result<(), WriteError> {
        let brief = |file: &File| {
            let address = Address::of(&file.path).unwrap_or(Address::Collections);
            CollectionBrief::of_file(&file.bytes).map_err(|why| WriteError::Damaged(address, why))
        };
        let index =
            CollectionIndex { collections: files.iter().map(brief).collect::<Result<_, _>>()? };
        self.add(files)?;
        self.add(&[File::new(Address::Collections, index.to_json())])
    }

    /// After the months, writes the picture of each day that has begun by `today`, and then the
    /// feed. Gives the feed's path if someone else's is there, which is left as it is.
    pub fn add_feed(
        &mut self,
        url: &SiteUrl,
        site: &Site,
        index: &Index,
        today: Date,
    ) -> Result<Vec<String>, WriteError> {
        let (mut days, look) = (std::mem::take(&mut self.days), site.look());
        days.retain(|(day, _)| day.date <= today);
        days.sort_by_key(|(day, _)| day.date);
        let kept: Vec<_> = days.par_iter().map(|(day, _)| self.kept_picture(day.date)).collect();
        let lacking =
            days.iter().zip(&kept).filter_map(|(day, kept)| kept.is_none().then_some(day));
        for days in Vec::from_iter(lacking).chunks(PICTURES_AT_ONCE) {
            let draw = |(day, code): &&Brief| {
                let png = Picture::of_day(&code.parse().ok()?, day.number, day.pipstep.par, &look)
                    .png()?;
                Some(File::new(picture_path(day.date), png))
            };
            self.add(&days.par_iter().filter_map(draw).collect::<Vec<_>>())?;
        }
        self.tally.unchanged += kept.iter().flatten().count();
        self.manifest.files.extend(kept.into_iter().flatten());
        let days = Vec::from_iter(days.into_iter().map(|(day, _)| day));
        self.add_sparing(&[feed(url, site, &index.calendar, &days, today)])
    }

    /// The path and hash of the last export's picture of a day. Drawing is slow, so that serves for
    /// as long as it is whole, and the day and the site's look are unchanged.
    fn kept_picture(&self, date: Date) -> Option<(String, String)> {
        let (path, board) =
            (picture_path(date), Address::Day(DailyGame::Pipstep, date).to_string());
        let before = &self.before.as_ref()?.files;
        let is_unchanged = |path: &str| before.get(path) == self.manifest.files.get(path);
        let listed =
            before.get(&path).filter(|_| is_unchanged(&board) && is_unchanged(PIPFOLD_PICTURE))?;
        (sha256(self.folder.served(&path)?) == *listed).then(|| (path, listed.clone()))
    }

    /// Writes `index` ahead of the rest, so that even a half-written preview says what it is.
    pub fn announce(&mut self, index: &Index) -> Result<(), WriteError> {
        let file = File::new(Address::Index, index.to_json());
        if !self.dry_run && !self.folder.holds(&file) {
            self.folder.write(&file)?;
        }
        Ok(())
    }

    /// Writes the corrections, the manifest and the index, and deletes what has left the bundle.
    pub fn finish(mut self, index: &Index, corrections: &Corrections) -> Result<Tally, WriteError> {
        self.add(&[File::new(Address::Corrections, corrections.to_json())])?;
        let index_file = [File::new(Address::Index, index.to_json())];
        self.manifest.files.insert(index_file[0].path.clone(), sha256(&index_file[0].bytes));
        let (manifest, stale) = rayon::join(|| self.manifest.to_json(), || self.stale(index));
        let (manifest, stale) = ([File::new(Address::Manifest, manifest)], stale?);
        if stale.is_empty() {
            self.write(&manifest)?;
            self.write(&index_file)?;
        } else {
            // The index must stop naming old days before they go, and the old manifest must
            // outlast them, since it is what tells the next run that they are ours.
            self.write(&index_file)?;
            self.tally.removed = stale.len();
            stale.iter().filter(|_| !self.dry_run).try_for_each(|path| self.folder.remove(path))?;
            self.write(&manifest)?;
        }
        if !self.dry_run {
            self.folder.tidy()?;
        }
        Ok(self.tally)
    }

    /// The files that the last export wrote, that nobody has changed, and that this one does not.
    /// Also any solution that is not due, since a run that was killed may have listed it nowhere.
    fn stale(&self, index: &Index) -> Result<BTreeSet<String>, WriteError> {
        let mut stale = BTreeSet::new();
        for (path, hash) in self.written() {
            if !self.manifest.files.contains_key(path)
                && self.folder.read(path)?.is_some_and(|bytes| sha256(bytes) == *hash)
            {
                stale.insert(path.clone());
            }
        }
        let early =
            self.folder.solutions()?.into_iter().filter(|&(_, date)| !index.has_solutions(date));
        stale.extend(early.map(|(game, date)| Address::Solution(game, date).to_string()));
        Ok(stale)
    }

    fn write(&mut self, files: &[File]) -> Result<(), WriteError> {
        let folder = self.folder;
        let changed: Vec<&File> = files.par_iter().filter(|file| !folder.holds(file)).collect();
        self.tally.unchanged += files.len() - changed.len();
        self.replace(&changed)
    }

    fn replace(&mut self, changed: &[&File]) -> Result<(), WriteError> {
        let folder = self.folder;
        self.tally.written += changed.len();
        if !self.dry_run {
            changed.par_iter().try_for_each(|file| folder.write(file))?;
            let parents: BTreeSet<_> =
                changed.iter().filter_map(|file| Path::new(&file.path).parent()).collect();
            parents.into_iter().try_for_each(|parent| folder.sync(parent))?;
        }
        Ok(())
    }
}
