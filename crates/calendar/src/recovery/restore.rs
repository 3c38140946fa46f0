//! Putting a backup in the calendar's place, without forgetting what players have.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use pipmill_data::{CollectionRecord, Entry, EntryState, Header, KeptFiles};
use pipmill_rules::Date;
use serde::Serialize;

use crate::files::backups;
use crate::lock::{self, Lock};
use crate::releases::rows::revisions_in;
use crate::words::listed;
use crate::{
    BackupFolder, Calendar, EditOptions, Error, HistoryEntry, Mill, Private, Result, Revision,
    Seen, Writer, absolute, disk, home, require,
};

/// How far back the two histories are compared.
const ENTRIES: u32 = 1000;

/// What a restore did.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Restored {
    /// The backup's file.
    pub backup: String,
    /// Whichever of the settings, `site/` and the plays came back with it.
    pub also_restored: Vec<String>,
    /// The last day that the restored calendar has released.
    pub released_through: Option<Date>,
    /// The last day that the replaced one had released, if it could be read.
    pub replaced_through: Option<Date>,
    /// Where the replaced file now is.
    pub replaced: Option<String>,
    /// The changes that the replaced calendar had and the backup has not, newest first.
    pub lost: Vec<HistoryEntry>,
    /// What the operator should know.
    pub notices: Vec<String>,
    /// What must be done before anything is released.
    pub to_do: Vec<String>,
}

/// A restore that holds the lock and has yet to replace the calendar. The files that belong beside it
/// come back first, so that a restore which is cut short can be run again.
pub struct Restoring {
    /// What it has to report so far.
    pub report: Restored,
    /// The name and the bytes of each file that the backup carries.
    pub files: Vec<(String, Vec<u8>)>,
    /// The backup beside which its plays lie, if it has any.
    pub with_plays: Option<PathBuf>,
    /// The id of the backup's calendar.
    pub id: String,
    restored: Writer,
    aside: PathBuf,
    lock: Option<Lock>,
}

impl Restoring {
    /// Checks `backup`, or the newest in that folder, and compares it with the calendar that it replaces.
    pub fn begin(mill: &Mill, backup: &Path) -> Result<Self> {
        let backup = if backup.is_dir() { backups::newest_in(backup)? } else { backup.to_owned() };
        let source = Mill { database: backup.clone(), ..mill.clone() };
        require("the backup is damaged", Calendar::integrity_findings(&source)?)?;
        Private::Calendar.check(&mill.database, &Seen::bundles(mill))?;
        let store = Calendar::open_file(&source)?.scratch_copy()?.store;
        // One that an earlier version made, or that is a plain copy, does not know what it is.
        store.change_safeguards(|it| (it.unchecked_days, it.unchecked_seed) = (true, true))?;
        let restored = Writer::unsaved(Calendar::new(store, mill));
        let beside_it = BackupFolder::new(home(&backup), &restored.header()?.id);
        beside_it.latest().iter().try_for_each(|latest| restored.learn_from(latest))?;

        let lock = lock::calendar(mill)?;
        let aside = disk::name_for_replaced(&mill.database);
        let mut report = Restored {
            backup: backup.display().to_string(),
            released_through: restored.released_through()?,
            replaced: disk::exists(&mill.database)?.then(|| aside.display().to_string()),
            ..Restored::default()
        };
        // Opening it also settles any transaction that a crash left half done.
        match Calendar::open(mill) {
            Ok(old) => restored.succeed(&old, &aside, &mut report)?,
            Err(busy) if busy.kind() == "busy" => return Err(busy),
            Err(_) => {}
        }
        let (files, id) = (restored.store.files(KeptFiles::BackedUp)?, restored.header()?.id);
        restored.store.put_files(KeptFiles::BackedUp, &[])?;
        let with_plays = beside_it.with_plays_for(&backup);
        Ok(Self { report, files, with_plays, id, restored, aside, lock })
    }

    /// Puts the backup in the calendar's place, under the settings of `mill`. The old file is kept.
    pub fn finish(self, mill: &Mill) -> Result<Restored> {
        let Self { mut report, mut restored, aside, lock, .. } = self;
        restored.calendar.mill = mill.clone();
        restored.look_nearby()?;
        restored.keep_what_is_known(&restored.store)?;

        let waiting: BTreeSet<Date> =
            restored.waiting()?.into_iter().map(|(date, _)| date).collect();
        if !waiting.is_empty() {
            report.notices.push(format!(
                "the backup has corrections waiting for the next export, which `pipmill calendar \
                 undo` withdraws, and so does adopting anything newer: {}",
                listed(&waiting)
            ));
        }
        report.notices.extend(restored.waiting_collections()?.iter().map(|name| {
            format!("the backup has the collection {name} waiting for the next export")
        }));
        report.to_do.extend(restored.to_do()?);
        if let Some(lock) = lock {
            disk::install(&absolute(&mill.database), &restored.store, &aside)?;
            lock.own_like(&mill.database);
        }
        Ok(report)
    }
}

impl Writer {
    /// Learns all that it can from the `old` calendar that it replaces. That may be ruined, so each
    /// part of it counts as far as it can be read.
    fn succeed(&self, old: &Calendar, aside: &Path, report: &mut Restored) -> Result<()> {
        let notices = &mut report.notices;
        report.replaced_through = old.released_through().ok().flatten();
        report.lost = self.compare_histories(old, notices)?;
        let (had, has) = (old.store.past_boards().unwrap_or_default(), self.store.past_boards()?);
        notices.extend((had.len() > has.len()).then(|| {
            format!(
                "the backup has {} of the {} past boards that were imported. Run `pipmill import` \
                 again before the next export, or their twins may be released",
                has.len(),
                had.len()
            )
        }));
        let Ok(Header { id, .. }) = old.header() else { return Ok(()) };
        let place = format!("the database that a restore replaced ({})", aside.display());
        let is_the_same = id == self.header()?.id;
        if !is_the_same {
            notices.push(format!(
                "the backup is of another calendar than the one that it replaces ({id})"
            ));
        } else if !report.lost.is_empty() {
            notices.extend(self.keep_unapproved(old)?);
            notices.extend(self.keep_unreleased(old)?);
        }
        match self.inherit(old, &place, is_the_same) {
            Err(Error::Database(why)) => {
                notices.push(format!("{place} could not be read in full: {why}"))
            }
            other => other?,
        }
        Ok(())
    }

    /// Clears the approvals that the later calendar `old` no longer has, since someone may have found
    /// fault with those days. Gives a notice if there were any.
    fn keep_unapproved(&self, old: &Calendar) -> Result<Option<String>> {
        let mut days = BTreeSet::new();
        for date in self.drafts(self.last_day()?.unwrap_or(Date::MIN))? {
            if self.marks(date)?.approved && old.marks(date).is_ok_and(|marks| !marks.approved) {
                days.insert(date);
            }
        }
        if days.is_empty() {
            return Ok(None);
        }
        self.edit(format!("unapprove {}", listed(&days)), &EditOptions::default(), |edit| {
            days.iter().try_for_each(|&date| edit.unapprove(date))
        })?;
        Ok(Some(format!(
            "these days lost their approval after the backup was made, and stay unapproved: {}",
            listed(&days)
        )))
    }

    /// Takes back the releases of waiting collections that the later calendar `old` has as drafts, or no
    /// longer has. Gives a notice for each.
    fn keep_unreleased(&self, old: &Calendar) -> Result<Vec<String>> {
        let (later, mut notices) = (old.store.collections().unwrap_or_default(), Vec::new());
        for name in self.waiting_collections()? {
            let ours = self.collection(name)?;
            if later.get(&name).is_some_and(|it| it.released && *it == ours.record) {
                continue;
            }
            let draft = Some(CollectionRecord { released: false, ..ours.record });
            let action = format!("take back the release of {name}");
            self.edit(action, &EditOptions::default(), |edit| {
                edit.put_collection(name, draft, ours.boards)
            })?;
            notices.push(format!(
                "the collection {name} was changed after the backup was made, and is a draft again"
            ));
        }
        Ok(notices)
    }

    /// Gives the changes that only `old` has. A correction that waits here, and that was undone
    /// there, is withdrawn again, since an export would make it final.
    fn compare_histories(
        &self,
        old: &Calendar,
        notices: &mut Vec<String>,
    ) -> Result<Vec<HistoryEntry>> {
        let [theirs, ours] =
            [old, self].map(|side| side.history(ENTRIES, None).unwrap_or_default());
        let ours_too = |entry: &Entry| {
            ours.iter()
                .find(|own| (own.id, &own.at, &own.action) == (entry.id, &entry.at, &entry.action))
        };
        let mut undone = Vec::new();
        for entry in theirs.iter().filter(|entry| entry.state == EntryState::Undone) {
            let in_force = ours_too(entry).filter(|own| own.state == EntryState::Done);
            for (date, game, revision) in in_force.iter().flat_map(|own| revisions_in(&own.after)) {
                let stored = self.stored(date, game, Revision::Numbered(revision))?;
                undone.extend(
                    stored
                        .filter(|ours| ours.released_on.is_none())
                        .map(|_| (date, game, revision)),
                );
            }
        }
        if !undone.is_empty() {
            let days: BTreeSet<Date> = undone.iter().map(|&(date, ..)| date).collect();
            let action = format!("undo the corrections of {}", listed(&days));
            let change = self.edit(action, &EditOptions::default(), |edit| {
                edit.state = EntryState::Undo;
                edit.take_back(&undone)?;
                let files = undone
                    .iter()
                    .filter_map(|&(date, game, _)| edit.newest_files(date, game).transpose());
                let displaced = edit.put_rows(&files.collect::<Result<Vec<_>>>()?)?;
                edit.settle(&days, displaced)
            });
            // If that fails they still wait, and the operator is told so.
            if let Ok(change) = change {
                notices.push(format!(
                    "the backup's waiting corrections of these days were undone after it was made, \
                     and stay undone: {}",
                    listed(&days)
                ));
                notices.extend(change.notices);
            }
        }
        let earliest = ours.last().map_or(0, |entry| entry.id);
        let lost = theirs.iter().filter(|entry| entry.id >= earliest && ours_too(entry).is_none());
        Ok(lost.map(|entry| HistoryEntry::of(entry.clone(), None)).collect())
    }
}
