//! What a calendar has seen of the world, noted in a file beside it. That file outlasts the loss or
//! replacement of the database, and a job that leaves the database alone can still add to it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use pipmill_data::Sighting;
use pipmill_publisher::Folder;
use pipmill_rules::CollectionName;
use serde::{Deserialize, Serialize};

use crate::disk::{self, LAST_RUN};
use crate::files::disk::{LAST_BACKUP, SEEN};
use crate::files::paths::name_from;
use crate::{
    Calendar, Mill, Private, Reach, Result, absolute, beside, home, is_released_bundle, lock,
};

/// Collections, each at the latest revision that players have of it.
pub(crate) type Revisions = BTreeMap<CollectionName, u32>;

/// The contents of `pipmill.db.seen`.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Seen {
    /// Where bundles were exported or adopted, as [`name_from`] names them.
    folders: BTreeSet<String>,
    /// Files that players have, by the calendar's id. A database that lacks one is out of date.
    pub(crate) sightings: BTreeMap<String, BTreeSet<Sighting>>,
    /// The collections that players have, likewise.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(crate) collections: BTreeMap<String, Revisions>,
    /// The fingerprints of seeds that were replaced.
    pub(crate) retired_seeds: BTreeSet<String>,
    /// The id of the calendar whose releases are noted here, and the fingerprint of its seed. Each is
    /// empty if unknown, and missing in a note of version 0.1.1, which vouches for any.
    pub(crate) calendar: Option<String>,
    pub(crate) seed: Option<String>,
}

impl Seen {
    /// A note that is missing or damaged knows nothing, and so vouches for nothing.
    pub(crate) fn read(mill: &Mill) -> Self {
        let note = disk::read_note(&beside(&mill.database, SEEN)).unwrap_or_default();
        note.unwrap_or_else(|| Self::knowing(String::new(), String::new()))
    }

    fn knowing(calendar: String, seed: String) -> Self {
        let (folders, sightings, collections, retired_seeds) = Default::default();
        Self {
            folders,
            sightings,
            collections,
            retired_seeds,
            calendar: Some(calendar),
            seed: Some(seed),
        }
    }

    /// Notes that players have at least these revisions, from the calendar with this `id`.
    pub(crate) fn note_collections(&mut self, id: &str, revisions: &Revisions) {
        for (&name, &revision) in revisions {
            let known = self.collections.entry(id.to_owned()).or_default().entry(name).or_default();
            *known = revision.max(*known);
        }
    }

    pub(crate) fn vouches_for_calendar(&self, id: &str) -> bool {
        self.calendar.as_ref().is_none_or(|known| known == id)
    }

    pub(crate) fn vouches_for_seed(&self, fingerprint: &str) -> bool {
        self.seed.as_ref().is_none_or(|known| known == fingerprint)
    }

    /// Changes the note. The file is not touched if nothing differs.
    pub(crate) fn update(mill: &Mill, mut change: impl FnMut(&mut Self)) -> Result<()> {
        let mut changed = || {
            let before = Self::read(mill);
            let mut after = before.clone();
            change(&mut after);
            Some(after).filter(|after| *after != before)
        };
        if mill.dry_run || changed().is_none() {
            return Ok(());
        }
        // Not the calendar's own lock, since `status` must not wait for a night.
        let _turn = lock::folder(mill, &Folder::new(home(&mill.database)))?;
        let path = beside(&mill.database, SEEN);
        changed().map_or(Ok(()), |after| disk::write_note(&path, &mill.database, &after))
    }

    /// Starts afresh for a new calendar, since the notes at its path may be an earlier one's.
    pub(crate) fn begin(calendar: &Calendar) -> Result<()> {
        let (mill, id) = (&calendar.mill, calendar.header()?.id);
        let fresh = Self::knowing(id, calendar.seed_fingerprint()?);
        [LAST_RUN, LAST_BACKUP]
            .iter()
            .try_for_each(|it| disk::remove(&beside(&mill.database, it)))?;
        Self::update(mill, |seen| seen.clone_from(&fresh))
    }

    /// Notes that `folder` now holds a bundle, and forgets the folders that no longer do.
    pub fn note_folder(mill: &Mill, folder: &Path) -> Result<()> {
        let home = home(&mill.database);
        Self::update(mill, |seen| {
            seen.folders.retain(|known| is_released_bundle(&home.join(known)));
            seen.folders.insert(name_from(&home, folder));
        })
    }

    /// The folders that were exported to, adopted or set, and that hold a bundle.
    pub fn folders(mill: &Mill) -> Vec<PathBuf> {
        let home = home(&mill.database);
        let mut known = Self::read(mill).folders;
        // 0.1.0 noted none, so until the first export its usual folder stands in.
        known.extend(known.is_empty().then(|| "public".to_owned()));
        let set = mill.publishing.out.as_deref().map(absolute);
        let folders = BTreeSet::from_iter(known.into_iter().map(|it| home.join(it)).chain(set));
        folders.into_iter().filter(|folder| is_released_bundle(folder)).collect()
    }

    /// All that the calendar's known bundles lead to, through any links.
    pub fn bundles(mill: &Mill) -> Vec<Reach> {
        Self::folders(mill).iter().map(|folder| Reach::of(folder)).collect()
    }

    /// Refuses a path for a new private file if it is in a bundle, or would replace a calendar.
    pub fn check_private(mill: &Mill, what: Private, path: &Path) -> Result<()> {
        disk::check_output(path)?;
        what.check_outside_site(mill, path)?;
        // The settings' folder is served, even before it holds a bundle.
        let unwritten = mill.publishing.out.as_deref().filter(|it| !is_released_bundle(it));
        let bundles = Self::bundles(mill).into_iter().chain(unwritten.map(Reach::of));
        what.check(path, &Vec::from_iter(bundles))
    }
}
