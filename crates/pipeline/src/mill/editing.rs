//! The methods that an editor uses.

use std::ops::RangeInclusive;
use std::path::Path;

use pipmill_rules::pipstep::Board;
use pipmill_rules::{Date, Schedule};

use crate::files::table::write::Format;
use crate::jobs::curate::{self, bank};
use crate::jobs::{sheet, view};
use crate::{
    Appraisal, BankedView, Candidate, Change, Deposit, Fix, Grounds, HistoryEntry, Mill, Order,
    Replaced, Replacement, Result, ScheduleCheck, Sheeted, Wish,
};

impl Mill {
    /// Gives a draft another board.
    pub fn replace(
        &self,
        date: Date,
        replacement: &Replacement,
        replaced: Replaced,
        grounds: &Grounds,
    ) -> Result<Change> {
        curate::replace(self, date, replacement, replaced, grounds)
    }

    /// Puts a board made by hand on a draft.
    pub fn set(&self, date: Date, board: &Board, grounds: &Grounds) -> Result<Change> {
        self.replace(date, &Replacement::Board(*board), Replaced::Rejected, grounds)
    }

    /// Exchanges the boards of two drafts. Their trays, titles and notes stay.
    pub fn swap(&self, one: Date, other: Date, grounds: &Grounds) -> Result<Change> {
        curate::swap(self, one, other, grounds)
    }

    /// Solves `board` and judges it for `date`, changing nothing.
    pub fn appraise(&self, date: Date, board: &Board) -> Result<Appraisal> {
        curate::appraise(self, date, board)
    }

    /// Fresh boards that meet the tier of the draft on `date` and clash with no other day. There
    /// may be fewer than wished for.
    pub fn candidates(&self, date: Date, wish: Wish) -> Result<Vec<Candidate>> {
        self.candidates_to_order(date, wish, &Order::default())
    }

    /// The same, with the search steered by `order`. If that finds none, and asks for more than a
    /// wish can, the refusal says why.
    pub fn candidates_to_order(
        &self,
        date: Date,
        wish: Wish,
        order: &Order,
    ) -> Result<Vec<Candidate>> {
        curate::candidates(self, date, wish, order)
    }

    /// Puts the candidate `id` on a draft.
    pub fn pick(&self, date: Date, id: &str, grounds: &Grounds) -> Result<Change> {
        self.replace(date, &Replacement::Candidate(id.to_owned()), Replaced::Rejected, grounds)
    }

    /// Puts the next candidate on a draft.
    pub fn reroll(&self, date: Date, grounds: &Grounds) -> Result<Change> {
        self.reroll_days(date..=date, &Order::default(), Replaced::Rejected, grounds)
    }

    /// The same, to `order`, for each unlocked draft among `days`.
    pub fn reroll_days(
        &self,
        days: RangeInclusive<Date>,
        order: &Order,
        replaced: Replaced,
        grounds: &Grounds,
    ) -> Result<Change> {
        curate::reroll(self, days, order, replaced, grounds)
    }

    /// Locks a draft against every change, or unlocks it.
    pub fn lock(&self, date: Date, locked: bool, grounds: &Grounds) -> Result<Change> {
        self.lock_days(date..=date, locked, grounds)
    }

    /// The same for each draft among `days`.
    pub fn lock_days(
        &self,
        days: RangeInclusive<Date>,
        locked: bool,
        grounds: &Grounds,
    ) -> Result<Change> {
        curate::lock(self, days, locked, grounds)
    }

    /// Signs off the drafts from `from` to `through`, locked ones too, or takes that back.
    pub fn approve(
        &self,
        from: Date,
        through: Date,
        approved: bool,
        grounds: &Grounds,
    ) -> Result<Change> {
        curate::approve(self, from..=through, approved, grounds)
    }

    /// Gives a draft a title, which players will see. An empty one takes it away.
    pub fn title(&self, date: Date, text: &str, grounds: &Grounds) -> Result<Change> {
        self.title_days(date..=date, text, grounds)
    }

    /// The same for each unlocked draft among `days`.
    pub fn title_days(
        &self,
        days: RangeInclusive<Date>,
        text: &str,
        grounds: &Grounds,
    ) -> Result<Change> {
        curate::title(self, days, text, grounds)
    }

    /// Gives a day a note, which is never exported. An empty one takes it away.
    pub fn note(&self, date: Date, text: &str, grounds: &Grounds) -> Result<Change> {
        curate::note(self, date, text, grounds)
    }

    /// Makes a new revision of a released day, which the next export carries to players along
    /// with the reason. The old revision is kept.
    pub fn correct(&self, date: Date, fix: Fix, grounds: &Grounds) -> Result<Change> {
        curate::correct(self, date, fix, grounds)
    }

    /// Moves the launch, until the first release. Every board keeps its date; days that fall before
    /// the new launch are set aside, and come back if it moves back.
    pub fn move_launch(&self, launch: Date, grounds: &Grounds) -> Result<Change> {
        curate::move_launch(self, launch, grounds)
    }

    /// The schedule in force, and its version.
    pub fn schedule(&self) -> Result<(u32, Schedule)> {
        view::schedule(self)
    }

    /// Tries each tier of `schedule`, which takes a few seconds. Only par rates need a calendar.
    pub fn check_schedule(&self, schedule: &Schedule) -> ScheduleCheck {
        curate::check_schedule(self, schedule)
    }

    /// Puts `schedule` in force for the days not yet made, and warns of any tier that cannot be met.
    pub fn set_schedule(&self, schedule: &Schedule, grounds: &Grounds) -> Result<Change> {
        curate::set_schedule(self, schedule, grounds)
    }

    /// Remakes the drafts from `from` to `through` that no longer fit the schedule, or that are
    /// damaged. A locked or edited board stays, and if damaged is brought back where it can be. A
    /// damaged tray gets its own dice back from the seed.
    pub fn remake(
        &self,
        from: Option<Date>,
        through: Option<Date>,
        grounds: &Grounds,
    ) -> Result<Change> {
        curate::remake(self, from, through, grounds)
    }

    /// The latest `count` changes, newest first; only those to `date`, if it is given.
    pub fn history(&self, count: u32, date: Option<Date>) -> Result<Vec<HistoryEntry>> {
        view::history(self, count, date)
    }

    /// Reverts the last change that is still in force, unless players may already have it.
    pub fn undo(&self, grounds: &Grounds) -> Result<Change> {
        curate::undo(self, None, grounds)
    }

    /// Reverts the history's `entry`, unless a later one has changed the same.
    pub fn undo_entry(&self, entry: u32, grounds: &Grounds) -> Result<Change> {
        curate::undo(self, Some(entry), grounds)
    }

    /// Takes back the last undo, unless another change has been made since.
    pub fn redo(&self, grounds: &Grounds) -> Result<Change> {
        curate::redo(self, grounds)
    }

    /// The boards in the bank, oldest first, each with the days that it would fit.
    pub fn bank(&self, spoilers: bool) -> Result<Vec<BankedView>> {
        bank::list(self, spoilers)
    }

    /// Proves boards and puts them in the bank, all of them or none.
    pub fn deposit(&self, deposit: &Deposit, grounds: &Grounds) -> Result<Change> {
        bank::add(self, deposit, grounds)
    }

    /// Gives a board in the bank another note. An empty one takes it away.
    pub fn note_banked(&self, id: u32, text: &str, grounds: &Grounds) -> Result<Change> {
        bank::note(self, id, text, grounds)
    }

    /// Takes a board out of the bank, and rejects it.
    pub fn remove_banked(&self, id: u32, grounds: &Grounds) -> Result<Change> {
        bank::remove(self, id, grounds)
    }

    /// The days from `from` to `through` as CSV.
    pub fn sheet(&self, from: Date, through: Date) -> Result<Vec<u8>> {
        sheet::sheet(self, Format::Csv, from, through)
    }

    /// The same days as an `.xlsx` workbook.
    pub fn workbook(&self, from: Date, through: Date) -> Result<Vec<u8>> {
        sheet::sheet(self, Format::Workbook, from, through)
    }

    /// Writes that workbook to a file named `.xlsx`, or else that CSV. It holds drafts, so only its
    /// owner can read it. A file that is in the way is kept under another name, unless it is a
    /// sheet with no edit left to read.
    pub fn write_sheet(&self, path: &Path, from: Date, through: Date) -> Result<Sheeted> {
        sheet::write_sheet(self, path, from, through)
    }

    /// Applies the sheet in a file, or on standard input for `-`.
    pub fn read_sheet(&self, path: &Path, grounds: &Grounds) -> Result<Change> {
        sheet::read_sheet(self, path, grounds)
    }

    /// Applies what was changed in a sheet, all of it or none. Messages call it `name`.
    pub fn apply_sheet(&self, name: &str, sheet: &[u8], grounds: &Grounds) -> Result<Change> {
        sheet::apply_sheet(self, name, sheet, grounds)
    }
}
