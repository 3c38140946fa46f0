//! What an edit did, in words.

use pipmill_data::{BoardRecord, Marks, Snapshot, TrayRecord};
use pipmill_rules::Date;
use serde::Serialize;

/// The outcome of an edit.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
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

/// One thing that an edit changed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct DayChange {
    /// The day, unless the change is to the calendar as a whole.
    pub date: Option<Date>,
    /// `board`, `tray`, `title`, `note`, `locked`, `approved`, `launch` or `schedule`.
    pub field: &'static str,
    /// What it was.
    pub before: Option<String>,
    /// What it is.
    pub after: Option<String>,
}

/// The differences between two snapshots of the same parts, by date.
pub(super) fn describe(before: &Snapshot, after: &Snapshot) -> Vec<DayChange> {
    let mut changes = Vec::new();
    let mut note = |date, field, [before, after]: [Option<String>; 2]| {
        changes.extend((before != after).then_some(DayChange { date, field, before, after }));
    };
    let both = [before, after];
    note(None, "launch", both.map(|side| side.launch.map(|launch| launch.to_string())));
    note(
        None,
        "schedule",
        both.map(|side| side.schedule.map(|version| format!("version {version}"))),
    );
    for date in after.boards.keys() {
        note(Some(*date), "board", both.map(|side| side.boards.get(date)?.as_ref().map(board)));
    }
    for date in after.trays.keys() {
        note(Some(*date), "tray", both.map(|side| side.trays.get(date)?.as_ref().map(tray)));
    }
    for date in after.marks.keys() {
        let marks = both.map(|side| side.marks.get(date).cloned().unwrap_or_default());
        let field = |read: fn(&Marks) -> Option<String>| marks.each_ref().map(read);
        note(Some(*date), "title", field(|marks| marks.title.clone()));
        note(Some(*date), "note", field(|marks| marks.note.clone()));
        note(Some(*date), "locked", field(|marks| Some(yes_or_no(marks.locked))));
        note(Some(*date), "approved", field(|marks| Some(yes_or_no(marks.approved))));
    }
    changes.sort_by_key(|change| change.date);
    changes
}

fn board(record: &BoardRecord) -> String {
    let puzzle = &record.puzzle;
    let revision = revision(record.revision);
    format!(
        "{} (par {}, difficulty {}{revision})",
        puzzle.board, puzzle.par, puzzle.difficulty.score
    )
}

fn tray(record: &TrayRecord) -> String {
    format!(
        "par {}, ceiling {}{}",
        record.solved.par(),
        record.solved.ceiling,
        revision(record.revision)
    )
}

fn revision(revision: u32) -> String {
    if revision > 1 { format!(", revision {revision}") } else { String::new() }
}

fn yes_or_no(flag: bool) -> String {
    if flag { "yes" } else { "no" }.to_owned()
}
