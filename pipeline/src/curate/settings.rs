//! Changes to the calendar as a whole: its launch and its schedule.

use pipmill_data::{BoardRecord, DataError, Snapshot};
use pipmill_rules::{DailyGame, Date, Schedule};
use pipmill_solver::pipstep::measures;

use super::{Change, Edit, Grounds, Refusal};
use crate::export::draft_findings;
use crate::fill::{Wanted, first_draft};
use crate::{Mill, Result};

impl Mill {
    /// Moves the launch, until the first release. Every board keeps its date; days that fall before
    /// the new launch are set aside, and come back if it moves back.
    pub fn move_launch(&self, launch: Date, grounds: &Grounds) -> Result<Change> {
        self.edit(format!("launch {launch}"), grounds, |edit| {
            if edit.released_through.is_some() {
                return Err(Refusal::Launched.into());
            }
            let mut curated = Vec::new();
            for date in edit.store.dates(DailyGame::Pipstep, edit.header.launch, launch - 1)? {
                let board = DataError::sound(edit.store.board(date))?;
                curated.extend(
                    board.filter(|record| record.origin.is_edited()).map(|_| date.to_string()),
                );
            }
            if !curated.is_empty() {
                edit.notices.push(format!(
                    "these curated days now fall before the launch: {}",
                    curated.join(", ")
                ));
            }
            if self.today - launch > 1 {
                edit.notices.push(format!(
                    "that is {} days ago, and the next export releases every day since, for good; \
                     undo this if it is a slip",
                    self.today - launch
                ));
            }
            edit.apply(&Snapshot { launch: Some(launch), ..Snapshot::default() })?;
            edit.close_gaps()
        })
    }

    /// The schedule in force, and its version.
    pub fn schedule(&self) -> Result<(u32, Schedule)> {
        self.open()?.read(|store| {
            let version = store.header()?.schedule;
            Ok((version, store.schedule(version)?))
        })
    }

    /// Puts `schedule` in force for the days not yet made.
    pub fn set_schedule(&self, schedule: &Schedule, grounds: &Grounds) -> Result<Change> {
        self.edit("schedule set".to_owned(), grounds, |edit| {
            if edit.store.schedule(edit.header.schedule)?.text() != schedule.text() {
                let version = edit.store.add_schedule(schedule)?;
                edit.apply(&Snapshot { schedule: Some(version), ..Snapshot::default() })?;
            }
            let (remakeable, kept) = edit.misfits(schedule)?;
            edit.notices.push(match remakeable.len() + kept.len() {
                0 => "every draft fits this schedule".to_owned(),
                1 => "1 draft no longer fits".to_owned(),
                misfits => format!("{misfits} drafts no longer fit"),
            });
            if !remakeable.is_empty() {
                edit.notices.push(format!(
                    "`pipmill calendar remake` remakes {} of them",
                    remakeable.len()
                ));
            }
            edit.tell_kept(&kept);
            Ok(())
        })
    }

    /// Remakes the drafts from `from` to `through` that no longer fit the schedule, or that are
    /// damaged. Locked, edited and released boards are never touched. A damaged tray gets its own
    /// dice back from the seed.
    pub fn remake(
        &self,
        from: Option<Date>,
        through: Option<Date>,
        grounds: &Grounds,
    ) -> Result<Change> {
        self.edit("remake".to_owned(), grounds, |edit| {
            let range = from.unwrap_or(Date::MIN)..=through.unwrap_or(Date::MAX);
            let (mut boards, mut kept) =
                edit.misfits(&edit.store.schedule(edit.header.schedule)?)?;
            let mut trays = Vec::new();
            for finding in draft_findings(self, edit.store)? {
                match finding.date.zip(finding.game) {
                    Some((date, DailyGame::Pipstep)) if edit.is_curated(date)? => kept.push(date),
                    Some((date, DailyGame::Pipstep)) => boards.push(date),
                    other => trays.extend(other.map(|(date, _)| date)),
                }
            }
            let in_range =
                |dates: Vec<Date>| dates.into_iter().filter(|date| range.contains(date)).collect();
            let (wanted, kept) =
                (Wanted { boards: in_range(boards), trays: in_range(trays) }, in_range(kept));
            edit.tell_kept(&Vec::from_iter(kept));
            edit.regenerate(&wanted)
        })
    }
}

impl Edit<'_> {
    /// Makes any days that are missing between the launch and the last day.
    pub(crate) fn close_gaps(&self) -> Result<()> {
        let last = self.store.last_day()?.unwrap_or(Date::MIN);
        self.mill.fill_all(self.store, &Wanted::through(self.store, last)?).map(drop)
    }

    /// Whether an editor has locked the day or chosen its board.
    pub(crate) fn is_curated(&self, date: Date) -> Result<bool> {
        let board = DataError::sound(self.store.board(date))?;
        Ok(self.store.marks(date)?.locked || board.is_some_and(|record| record.origin.is_edited()))
    }

    /// The drafts that breach their tier in `schedule`: those that may be remade, and the curated.
    fn misfits(&self, schedule: &Schedule) -> Result<(Vec<Date>, Vec<Date>)> {
        let fits = |date: Date, BoardRecord { puzzle, waiver, .. }: &BoardRecord| {
            let breaches = schedule
                .tier(date)
                .breaches(&puzzle.board, &measures(self.mill.engine.cpu(), puzzle));
            breaches.iter().all(|breach| {
                waiver.as_ref().is_some_and(|waiver| waiver.gates.contains(&breach.gate()))
            })
        };
        let (mut remakeable, mut kept) = (Vec::new(), Vec::new());
        for date in self.store.dates(DailyGame::Pipstep, first_draft(self.store)?, Date::MAX)? {
            if DataError::sound(self.store.board(date))?.is_some_and(|record| !fits(date, &record))
            {
                if self.is_curated(date)? { &mut kept } else { &mut remakeable }.push(date);
            }
        }
        Ok((remakeable, kept))
    }

    fn tell_kept(&mut self, kept: &[Date]) {
        if !kept.is_empty() {
            let dates: Vec<String> = kept.iter().map(Date::to_string).collect();
            self.notices.push(format!(
                "these are locked or edited, and stay as they are: {}",
                dates.join(", ")
            ));
        }
    }
}
