//! What an edit did.

use std::fmt;

use pipmill_data::{
    BankChange, Banked, BoardRecord, CollectionRows, Entry, EntryState, Marks, Snapshot,
    TesterNote, TrayRecord,
};
use pipmill_rules::pipstep::Board;
use pipmill_rules::{CollectionName, Date, Score};
use schemars::JsonSchema;
use serde::Serialize;

/// The outcome of an edit.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Change {
    /// What was done, such as `swap 2027-01-04 2027-01-11`.
    pub action: String,
    /// Its number in the history, unless there was nothing to change.
    pub entry: Option<u32>,
    /// Each thing that changed.
    pub changes: Vec<DayChange>,
    /// What the editor should know.
    pub notices: Vec<String>,
}

/// One change to the calendar.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct HistoryEntry {
    /// Its place in the history, from 1.
    pub id: u32,
    /// When it was made, in UTC.
    pub at: String,
    /// Who made it.
    pub who: String,
    /// Whether that name is only claimed, by someone who was not signed in under it.
    pub claimed: bool,
    /// What it was.
    pub action: String,
    /// Why.
    pub reason: Option<String>,
    /// Whether a later entry reverted it.
    pub undone: bool,
    /// Whether an undo could take it, as far as can be told without trying.
    pub undoable: bool,
    /// Each thing that it changed, before and after.
    pub changes: Vec<DayChange>,
}

impl HistoryEntry {
    /// `entry` for people to read, with only what it changed on `date` if that is given.
    pub fn of(entry: Entry, date: Option<Date>) -> Self {
        let Entry { id, at, who, claimed, action, reason, state, before, after, bank, .. } = entry;
        let mut changes = describe(&before, &after, &bank);
        changes.retain(|change| date.is_none() || change.date == date);
        let undone = state == EntryState::Undone;
        Self { id, at, who, claimed, action, reason, undone, undoable: false, changes }
    }
}

/// One thing that an edit changed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct DayChange {
    /// The day, unless the change is to the calendar as a whole.
    pub date: Option<Date>,
    /// `board`, `tray`, `title`, `note`, `tester_note`, `locked`, `approved`, `launch`, `schedule`,
    /// `bank`, `collection` or `collection_board`.
    pub field: &'static str,
    /// What it was.
    pub before: Option<Content>,
    /// What it is.
    pub after: Option<Content>,
}

/// What a field holds. In JSON it is the plain value, or an object for a board or a tray.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(untagged)]
#[expect(missing_docs, reason = "each is named after the fields that hold it")]
pub enum Content {
    Board { code: Board, par: u32, difficulty: Score, revision: u32 },
    Tray { par: u32, ceiling: u32, revision: u32 },
    Text(String),
    Flag(bool),
    Launch(Date),
    Schedule(u32),
    Banked { id: u32, code: Board, par: u32, author: String, note: Option<String> },
    Collection { name: CollectionName, title: String, count: usize, revision: u32, released: bool },
    Collected { collection: CollectionName, number: u32, code: Board, par: u32 },
}

impl fmt::Display for Content {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let revised = |&revision: &u32| match revision {
            1 => String::new(),
            _ => format!(", revision {revision}"),
        };
        match self {
            Self::Board { code, par, difficulty, revision } => {
                write!(f, "{code} (par {par}, difficulty {difficulty}{})", revised(revision))
            }
            Self::Tray { par, ceiling, revision } => {
                write!(f, "par {par}, ceiling {ceiling}{}", revised(revision))
            }
            Self::Text(text) => f.write_str(text),
            Self::Flag(flag) => f.write_str(if *flag { "yes" } else { "no" }),
            Self::Launch(date) => date.fmt(f),
            Self::Schedule(version) => write!(f, "version {version}"),
            Self::Collection { name, title, count, revision, released } => {
                let state = if *released { "released" } else { "draft" };
                write!(f, "{name}, {title} ({count} boards{}, {state})", revised(revision))
            }
            Self::Collected { collection, number, code, par } => {
                write!(f, "{collection} {number}, {code} (par {par})")
            }
            Self::Banked { id, code, par, author, note } => {
                write!(f, "board {id}, {code} (par {par}, by {author})")?;
                note.iter().try_for_each(|note| write!(f, ": {note}"))
            }
        }
    }
}

/// The differences between two snapshots of the same parts, by date, and those in the bank.
pub(crate) fn describe(before: &Snapshot, after: &Snapshot, bank: &[BankChange]) -> Vec<DayChange> {
    let mut changes = Vec::new();
    let mut note = |date, field, [before, after]: [Option<Content>; 2]| {
        changes.extend((before != after).then_some(DayChange { date, field, before, after }));
    };
    let both = [before, after];
    note(None, "launch", both.map(|side| side.launch.map(Content::Launch)));
    note(None, "schedule", both.map(|side| side.schedule.map(Content::Schedule)));
    for (was, is) in bank {
        note(None, "bank", [was, is].map(|side| side.clone().map(banked)));
    }
    for (&name, is) in &after.collections {
        let rows = both.map(|side| side.collections.get(&name));
        let records = rows.map(|rows| collection(name, rows?));
        // The boards of a collection that comes or goes as a whole are not listed one by one.
        let is_whole = records.contains(&None);
        note(None, "collection", records);
        for &number in is.boards.keys().filter(|_| !is_whole) {
            note(None, "collection_board", rows.map(|rows| collected(name, number, rows?)));
        }
    }
    for date in after.boards.keys() {
        note(Some(*date), "board", both.map(|side| side.boards.get(date)?.as_ref().map(board)));
    }
    for date in after.trays.keys() {
        note(Some(*date), "tray", both.map(|side| side.trays.get(date)?.as_ref().map(tray)));
    }
    for date in after.marks.keys() {
        let marks = both.map(|side| side.marks.get(date).cloned().unwrap_or_default());
        let field = |read: fn(&Marks) -> Option<Content>| marks.each_ref().map(read);
        note(Some(*date), "title", field(|marks| marks.title.clone().map(Content::Text)));
        note(Some(*date), "note", field(|marks| marks.note.clone().map(Content::Text)));
        for at in 0..marks[0].tester_notes.len().max(marks[1].tester_notes.len()) {
            let sides = marks.each_ref().map(|marks| marks.tester_notes.get(at).map(tester_note));
            note(Some(*date), "tester_note", sides);
        }
        note(Some(*date), "locked", field(|marks| Some(Content::Flag(marks.locked))));
        note(Some(*date), "approved", field(|marks| Some(Content::Flag(marks.approved))));
    }
    changes.sort_by_key(|change| change.date);
    changes
}

fn board(&BoardRecord { ref puzzle, revision, .. }: &BoardRecord) -> Content {
    let difficulty = puzzle.difficulty.score;
    Content::Board { code: puzzle.board, par: puzzle.par, difficulty, revision }
}

fn tray(&TrayRecord { ref solved, revision, .. }: &TrayRecord) -> Content {
    Content::Tray { par: solved.par(), ceiling: solved.ceiling, revision }
}

fn tester_note(TesterNote { by, text, read, .. }: &TesterNote) -> Content {
    Content::Text(format!("{by}: {text}{}", if *read { " (read)" } else { "" }))
}

fn banked(Banked { id, board, par, author, note, .. }: Banked) -> Content {
    Content::Banked { id, code: board, par, author, note }
}

fn collection(name: CollectionName, rows: &CollectionRows) -> Option<Content> {
    let record = rows.record.as_ref()?;
    let (title, count) = (record.title.clone(), record.numbers().count());
    Some(Content::Collection {
        name,
        title,
        count,
        revision: record.revision,
        released: record.released,
    })
}

fn collected(collection: CollectionName, number: u32, rows: &CollectionRows) -> Option<Content> {
    let row = rows.boards.get(&number)?.as_ref()?;
    Some(Content::Collected { collection, number, code: row.board, par: row.par })
}
