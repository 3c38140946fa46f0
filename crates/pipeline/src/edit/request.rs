//! Every change that an editor can ask for.

use std::path::PathBuf;

use pipmill_calendar::{Fix, Order};
use pipmill_rules::pipstep::Board;
use pipmill_rules::{CollectionName, DailyGame, Date, Schedule};
use pipmill_tables::TableFile;
use serde::Deserialize;

use crate::Typed;

/// One change to the calendar. Its JSON is what the desk's `/edits` takes.
///
/// With `through`, an edit of `date` is one of each draft in that range. With `keep`, the board that
/// is replaced goes in the bank, and is not rejected. With `sketched`, a board's walls are decoration.
/// An empty `text` takes a title or a note away.
#[derive(Clone, Debug, Deserialize)]
#[serde(tag = "edit", rename_all = "snake_case", deny_unknown_fields)]
#[expect(missing_docs, reason = "the fields are named as the commands' arguments are")]
pub enum Edit {
    /// Puts the candidate `id` on a draft.
    Pick { date: Date, id: String, keep: Option<bool> },
    /// Puts the next candidate on each unlocked draft.
    Reroll { date: Date, through: Option<Date>, order: Option<Typed<Order>>, keep: Option<bool> },
    /// Puts a board made by hand on a draft.
    Set { date: Date, code: Board, keep: Option<bool>, sketched: Option<bool> },
    /// Exchanges the boards of two drafts. Their trays, titles and notes stay.
    Swap { date: Date, other: Date },
    /// Locks drafts against every change, or unlocks them.
    Lock { date: Date, through: Option<Date>, locked: bool },
    /// Signs drafts off, locked ones too, or takes that back.
    Approve { from: Date, through: Date, approved: bool },
    /// Gives each unlocked draft a title, which players will see.
    Title { date: Date, through: Option<Date>, text: String },
    /// Gives a day a note, which is never exported.
    Note { date: Date, text: String },
    /// Adds to a day's notes from testers. On the desk, a tester's `note` is one of these.
    #[serde(skip)]
    TesterNote { date: Date, text: String },
    /// Marks a day's notes from testers as read.
    ReadNotes { date: Date },
    /// Gives a released day another board, in a new revision.
    Correct { date: Date, code: Board, waiver: Option<String> },
    /// Works a released day's figures out again, in a new revision.
    Recompute { date: Date, game: DailyGame },
    /// Gives a released day another title, in a new revision.
    CorrectTitle { date: Date, text: String },
    /// Moves the launch, until the first release. Every board keeps its date.
    Launch { date: Date },
    /// Puts a schedule in force for the days not yet made.
    Schedule { toml: Typed<Schedule> },
    /// Mends damaged drafts, and remakes the plain ones that no longer fit the schedule.
    Remake { from: Option<Date>, through: Option<Date> },
    /// Puts the model that fits the plays in force, if it wins.
    AdoptModel,
    /// Proves a board made by hand, and puts it in the bank.
    BankAdd {
        code: Typed<Board>,
        note: Option<String>,
        author: Option<String>,
        sketched: Option<bool>,
    },
    /// Banks all the boards in a file, or none. With `bytes`, the file is not read.
    #[serde(skip)]
    BankFile {
        file: TableFile,
        bytes: Option<Vec<u8>>,
        note: Option<String>,
        author: Option<String>,
    },
    /// Banks `count` new boards for each of `tiers`, or with none named, for each weekday's.
    BankMake {
        tiers: Vec<String>,
        count: usize,
        order: Option<Typed<Order>>,
        note: Option<String>,
        author: Option<String>,
    },
    /// Banks the candidate `id` of `date`.
    BankKeep { date: Date, id: String, note: Option<String>, author: Option<String> },
    /// Moves a board from the bank to a draft.
    BankUse { id: u32, date: Date, keep: Option<bool> },
    /// Gives a board in the bank another note.
    BankNote { id: u32, text: String },
    /// Takes a board out of the bank, and rejects it.
    BankRemove { id: u32 },
    /// Makes the collection that `toml` describes, or makes it again, as a draft.
    CollectionMake { toml: String },
    /// Does that with the TOML in a file.
    #[serde(skip)]
    CollectionFile { file: PathBuf },
    /// Makes the lessons as a draft, or those of them that are damaged.
    CollectionLessons,
    /// Replaces a collection's board with this `code`, or one in the `bank`, or else the generator's.
    CollectionReplace {
        name: CollectionName,
        number: u32,
        code: Option<Board>,
        bank: Option<u32>,
        keep: Option<bool>,
    },
    /// Lets the next export carry a collection as it stands.
    CollectionRelease { name: CollectionName },
    /// Deletes a collection that players have never had.
    CollectionRemove { name: CollectionName },
    /// Applies what was changed in a sheet, all of it or none. With `bytes`, the file is not read.
    #[serde(skip)]
    Sheet { file: TableFile, bytes: Option<Vec<u8>> },
    /// Reverts the history's `entry`, or else the last change that is in force.
    Undo { entry: Option<u32> },
    /// Takes back the last undo, unless another change has been made since.
    Redo,
}

impl Edit {
    /// The edit that corrects `date` with `fix`.
    pub fn correction(date: Date, fix: Fix) -> Self {
        match fix {
            Fix::Board(code, waiver) => Self::Correct { date, code, waiver },
            Fix::Figures(game) => Self::Recompute { date, game },
            Fix::Title(text) => Self::CorrectTitle { date, text },
        }
    }
}
