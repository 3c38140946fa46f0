//! What a calendar has seen of the world, noted in a file beside it. That file outlasts the loss or
//! replacement of the database, and a job that leaves the database alone can still add to it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use pipmill_data::Sighting;
use serde::{Deserialize, Serialize};

use crate::files::disk::{self, SEEN};
use crate::files::paths::{absolute, beside};
use crate::files::privacy::{Private, Reach, is_released_bundle};
use crate::{Mill, Result};

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Seen {
    /// Where bundles were exported or adopted. One under the database's folder is named from there, so that
    /// the two can move together.
    folders: BTreeSet<String>,
    /// What players have that the database lacked, by the calendar's id.
    pub(super) sightings: BTreeMap<String, BTreeSet<Sighting>>,
    /// The hashes of seeds that were replaced.
    pub(super) retired_seeds: BTreeSet<String>,
}

fn home(mill: &Mill) -> PathBuf {
    absolute(&mill.database).parent().map(Path::to_owned).unwrap_or_default()
}

impl Seen {
    pub(crate) fn read(mill: &Mill) -> Self {
        let bytes = std::fs::read(beside(&mill.database, SEEN)).unwrap_or_default();
        serde_json::from_slice(&bytes).unwrap_or_default()
    }

    /// Changes the note. The file is not touched if nothing differs.
    pub(super) fn update(mill: &Mill, change: impl FnOnce(&mut Self)) -> Result<()> {
        let before = Self::read(mill);
        let mut after = before.clone();
        change(&mut after);
        if mill.dry_run || after == before {
            return Ok(());
        }
        disk::write_beside(
            &mill.database,
            SEEN,
            &serde_json::to_vec(&after).expect("it is plain data"),
        )
    }

    /// Notes that `folder` now holds a bundle, and forgets the folders that no longer do.
    pub(crate) fn note_folder(mill: &Mill, folder: &Path) -> Result<()> {
        let (home, folder) = (home(mill), absolute(folder));
        Self::update(mill, |seen| {
            seen.folders.retain(|known| is_released_bundle(&home.join(known)));
            let name = folder.strip_prefix(&home).unwrap_or(&folder);
            seen.folders.extend(name.to_str().map(str::to_owned));
        })
    }

    /// The folders that were exported to or adopted, and still hold a bundle.
    pub(crate) fn folders(mill: &Mill) -> Vec<PathBuf> {
        let home = home(mill);
        let mut known = Self::read(mill).folders;
        // 0.1.0 noted none, so until the first export its usual folder stands in.
        known.extend(known.is_empty().then(|| "public".to_owned()));
        let folders = known.into_iter().map(|folder| home.join(folder));
        folders.filter(|folder| is_released_bundle(folder)).collect()
    }

    /// All that those folders lead to.
    pub(crate) fn bundles(mill: &Mill) -> Vec<Reach> {
        Self::folders(mill).iter().map(|folder| Reach::of(folder)).collect()
    }

    /// Refuses a path for a new private file if it is in a bundle, or would replace a calendar.
    pub(crate) fn check_private(mill: &Mill, what: Private, path: &Path) -> Result<()> {
        disk::check_output(path)?;
        what.check(path, &Self::bundles(mill))
    }
}
