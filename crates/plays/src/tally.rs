//! What an import comes to.

use std::fmt;

use pipmill_rules::DailyGame;
use pipmill_tables::Place;
use serde::Serialize;

use crate::BadRow;
use crate::replay::Replayed;

/// How many lines are named for each cause.
const LINES_NAMED: usize = 5;

/// What importing plays did. A row that has both a route and a game is two plays.
#[derive(Clone, Debug, Default, Serialize)]
pub struct PlaysImported {
    /// How many files were read.
    pub files: usize,
    /// How many rows they have.
    pub rows: u64,
    /// The plays that were stored.
    pub imported: u64,
    /// Those of them that took the place of an earlier import's.
    pub replacing: u64,
    /// The plays that were known already, from here or an earlier import.
    pub repeated: u64,
    /// The plays that differ from the one that counts for their player, day and game.
    pub conflicting: u64,
    /// The plays of forgotten players.
    pub forgotten: u64,
    /// The plays that could not be replayed.
    pub bad: u64,
    /// The bad plays, by cause.
    pub causes: Vec<BadRows>,
    /// What the operator should know.
    pub warnings: Vec<String>,
}

/// The rows that were passed over for one cause.
#[derive(Clone, Debug, Serialize)]
pub struct BadRows {
    /// The cause.
    pub cause: BadRow,
    /// How many they are.
    pub rows: u64,
    /// The first five.
    pub first: Vec<BadLine>,
}

/// One row that was passed over.
#[derive(Clone, Debug, Serialize)]
pub struct BadLine {
    /// Its file.
    pub file: String,
    /// Its line, from 1. In a workbook, this is the row.
    pub line: u64,
    /// Which item it is, from 1, if the file is a JSON array.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub item: Option<u64>,
    /// What is wrong with it.
    pub message: String,
}

/// The count and the cause, and each of the first lines below that.
impl fmt::Display for BadRows {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "  {} {}", self.rows, self.cause)?;
        self.first.iter().try_for_each(|BadLine { file, line, item, message }| {
            write!(f, "\n    {file}, {}: {message}", Place { line: *line, item: *item })
        })
    }
}

impl PlaysImported {
    pub(crate) fn add_bad(
        &mut self,
        cause: BadRow,
        rows: u64,
        first: impl Iterator<Item = BadLine>,
    ) {
        let at = self.causes.partition_point(|known| known.cause < cause);
        if self.causes.get(at).is_none_or(|known| known.cause != cause) {
            self.causes.insert(at, BadRows { cause, rows: 0, first: Vec::new() });
        }
        let known = &mut self.causes[at];
        known.first.extend(first.take(LINES_NAMED - known.first.len()));
        known.rows += rows;
        self.bad += rows;
    }

    pub(crate) fn add_file(&mut self, file: Self) {
        (self.files, self.rows) = (self.files + 1, self.rows + file.rows);
        file.causes
            .into_iter()
            .for_each(|bad| self.add_bad(bad.cause, bad.rows, bad.first.into_iter()));
        self.warnings.extend(file.warnings);
    }
}

/// How one file's plays ended.
#[derive(Default)]
pub(crate) struct Endings {
    plays: u64,
    /// The routes that finish.
    finished: u64,
    /// The routes that do not.
    gave_up: u64,
    trays_finished: u64,
}

impl Endings {
    pub(crate) fn count(&mut self, Replayed { given, played }: &Replayed) {
        let is_finished = played.over_par.is_some();
        self.plays += 1;
        if given.game == DailyGame::Pipstep {
            *if is_finished { &mut self.finished } else { &mut self.gave_up } += 1;
        } else {
            self.trays_finished += u64::from(is_finished);
        }
    }

    /// Why none of the file's plays can be believed, if that is so.
    pub(crate) fn refusal(&self, tally: &PlaysImported) -> Option<&'static str> {
        let misdated = tally.causes.iter().find(|bad| bad.cause == BadRow::WrongDay);
        // Its give-ups are then misdated too, and nothing shows which.
        if misdated.is_some_and(|bad| bad.rows > 2 + (self.finished + self.trays_finished) / 10) {
            Some("so many rows are of the wrong day that its dates or numbers seem to be off")
        } else {
            (self.plays == 0 && tally.bad > 0).then_some("every row is bad")
        }
    }

    /// Whether so few routes finish that they may be of other days.
    pub(crate) const fn hardly_finish(&self) -> bool {
        self.gave_up > 20 * self.finished
    }

    /// What is too good, or too bad, to be true of the file `name`.
    pub(crate) fn warning(&self, name: &str) -> Option<String> {
        let Self { finished, gave_up, .. } = *self;
        if finished > 0 && gave_up == 0 {
            return Some(format!(
                "{name} has no give-ups among its {finished} Pipstep plays. If players who stop are \
                 not logged, every board looks easier than it is"
            ));
        }
        (gave_up > 20 * (finished + 1)).then(|| {
            format!(
                "{name} has {gave_up} routes that do not finish, against {finished} that do. If its \
                 routes are wrong, `pipmill plays clear` takes those days' plays back"
            )
        })
    }
}
