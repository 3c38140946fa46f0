//! Which entries of the history can still be taken back.

use std::collections::{BTreeMap, BTreeSet};

use pipmill_data::{Entry, EntryState, Marks, Snapshot};
use pipmill_rules::pipstep::TwinKey;
use pipmill_rules::{CollectionName, Date};

use crate::releases::rows::revisions_in;
use crate::{Calendar, Result, Revision};

/// What one entry must have to itself to be undone out of turn.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Part {
    /// All of a day but its notes. These go together, since an approval is of the whole.
    Day(Date),
    Note(Date),
    TesterNotes(Date),
    Banked(TwinKey),
    Collection(CollectionName),
    Launch,
    Schedule,
}

pub(crate) fn but_the_notes(marks: &Marks) -> Marks {
    Marks { note: None, tester_notes: Vec::new(), ..marks.clone() }
}

/// The boards and trays on one `side` of an entry that differ from those on the `other`.
pub(crate) fn differing(side: &Snapshot, other: &Snapshot) -> Snapshot {
    let mut parts = side.clone();
    parts.boards.retain(|date, record| other.boards.get(date) != Some(record));
    parts.trays.retain(|date, record| other.trays.get(date) != Some(record));
    parts
}

/// Who did what, for a message.
pub(crate) fn cite(Entry { id, action, who, .. }: &Entry) -> String {
    format!("entry {id} ({action}, by {who})")
}

/// The entries in force after some entry: the latest to change each part, and any that is final.
#[derive(Default)]
struct Later {
    changers: BTreeMap<Part, String>,
    last_final: Option<String>,
}

fn parts(entry: &Entry) -> BTreeSet<Part> {
    let (before, after) = (&entry.before, differing(&entry.after, &entry.before));
    let days = after.boards.keys().chain(after.trays.keys());
    let mut parts = BTreeSet::from_iter(days.map(|&date| Part::Day(date)));
    for (&date, is) in &after.marks {
        let was = before.marks.get(&date).cloned().unwrap_or_default();
        parts.extend((but_the_notes(&was) != but_the_notes(is)).then_some(Part::Day(date)));
        parts.extend((was.note != is.note).then_some(Part::Note(date)));
        parts.extend((was.tester_notes != is.tester_notes).then_some(Part::TesterNotes(date)));
    }
    let banked = entry.bank.iter().flat_map(|(was, is)| was.iter().chain(is));
    parts.extend(banked.map(|banked| Part::Banked(banked.board.twin_key())));
    parts.extend(after.collections.keys().map(|&name| Part::Collection(name)));
    parts.extend(after.launch.map(|_| Part::Launch));
    parts.extend(after.schedule.map(|_| Part::Schedule));
    parts
}

impl Calendar {
    /// Why each entry in force after `id` cannot be undone, if it cannot.
    pub(crate) fn obstacles_after(&self, id: u32) -> Result<BTreeMap<u32, Option<String>>> {
        let (mut later, mut obstacles) = (Later::default(), BTreeMap::new());
        for entry in self.store.in_force_after(id)? {
            let parts = parts(&entry);
            let changer = parts.iter().find_map(|part| later.changers.get(part));
            let obstacle = match &later.last_final {
                _ if entry.state == EntryState::Final => Some("it is final".to_owned()),
                Some(last) => Some(format!("{last} came later, and is final")),
                _ => self.released_since(&entry)?.or(changer.map(|changer| {
                    format!(
                        "{changer} has since changed some of the same things, so undo that first"
                    )
                })),
            };
            obstacles.insert(entry.id, obstacle);
            for part in parts {
                later.changers.entry(part).or_insert_with(|| cite(&entry));
            }
            if entry.state == EntryState::Final {
                later.last_final.get_or_insert_with(|| cite(&entry));
            }
        }
        Ok(obstacles)
    }

    /// Says so if players may have what `entry` did.
    pub(crate) fn released_since(&self, entry: &Entry) -> Result<Option<String>> {
        if entry.after.launch.is_some() && self.released_through()?.is_some() {
            return Ok(Some("days have been released since".to_owned()));
        }
        for &name in entry.after.collections.keys() {
            let revision =
                |side: &Snapshot| Some(side.collections.get(&name)?.record.as_ref()?.revision);
            let latest = revision(&entry.before).max(revision(&entry.after));
            if latest.is_some() && self.exported_revision(name)? >= latest {
                return Ok(Some(format!("players have that revision of the collection {name}")));
            }
        }
        let after = differing(&entry.after, &entry.before);
        for part in parts(entry) {
            let Part::Day(date) = part else { continue };
            if !self.is_released(date)? {
                continue;
            }
            // Only a correction that still waits can go, and its title stands or falls with it.
            let mut waits = Vec::new();
            for (_, game, revision) in revisions_in(&after).filter(|&(day, ..)| day == date) {
                let stored = self.stored(date, game, Revision::Numbered(revision))?;
                waits.push(stored.is_some_and(|release| release.released_on.is_none()));
            }
            if waits.is_empty() {
                return Ok(Some(format!("{date} has been released since")));
            } else if waits.contains(&false) {
                return Ok(Some(format!("this correction of {date} has been released since")));
            }
        }
        Ok(None)
    }

    /// The entries after `id` that an undo could take.
    pub fn undoable_after(&self, id: u32) -> Result<BTreeSet<u32>> {
        let obstacles = self.obstacles_after(id)?.into_iter();
        Ok(obstacles.filter(|(_, obstacle)| obstacle.is_none()).map(|(id, _)| id).collect())
    }

    /// The change that a plain undo would revert, unless that is sure to be refused.
    pub fn undoable(&self) -> Result<Option<Entry>> {
        // An entry that cannot be read must not keep the calendar from being looked at.
        let Ok(Some(last)) = self.store.last_in_force() else { return Ok(None) };
        let is_free = last.state == EntryState::Done && self.released_since(&last)?.is_none();
        Ok(is_free.then_some(last))
    }

    /// The change that a redo would bring back, unless that is sure to be refused.
    pub fn redoable(&self) -> Result<Option<Entry>> {
        match self.store.last_undo() {
            Ok(Some(undo @ Entry { reverts: Some(id), .. }))
                if self.released_since(&undo)?.is_none() =>
            {
                Ok(self.store.entry(id)?)
            }
            _ => Ok(None),
        }
    }
}
