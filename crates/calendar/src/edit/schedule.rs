//! Changes to the calendar as a whole: its launch, its schedule and its fitted model.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use pipmill_data::{Marks, Snapshot};
use pipmill_rules::pipstep::Model;
use pipmill_rules::{DailyGame, Date, Quoted, Schedule};

use super::transaction::Transaction;
use crate::words::{listed, scheduled_title};
use crate::{Refusal, Result};

/// The warning that a launch is due, if it is further back than usual.
pub fn backlog_warning(today: Date, launch: Date) -> Option<String> {
    let days = today - launch;
    (days > 1).then(|| {
        format!(
            "the launch is {days} days ago, and the next export releases every day since, for good"
        )
    })
}

/// Refuses a schedule that asks for par rates, where there is no model to give them.
pub(crate) fn check_needs_no_model(schedule: &Schedule) -> Result<()> {
    let rated = schedule.tiers().find(|tier| tier.par_rate.is_some());
    rated.map_or(Ok(()), |tier| Err(Refusal::NoModel(Quoted::new(&tier.name)).into()))
}

impl Transaction<'_> {
    /// Moves the launch. Days that fall before it are set aside, and come back if it moves back.
    pub fn move_launch(&mut self, launch: Date) -> Result<()> {
        if self.released_through()?.is_some() {
            return Err(Refusal::Launched.into());
        }
        let mut curated = Vec::new();
        for date in self.store.dates(DailyGame::Pipstep, self.header()?.launch, launch - 1)? {
            let board = self.board(date)?;
            curated
                .extend(board.filter(|record| record.origin.is_edited()).map(|_| date.to_string()));
        }
        if !curated.is_empty() {
            self.notices.push(format!(
                "these curated days now fall before the launch: {}",
                curated.join(", ")
            ));
        }
        let backlog = backlog_warning(self.mill.today, launch);
        self.notices.extend(backlog.map(|backlog| format!("{backlog}; undo this if it is a slip")));
        self.apply(&Snapshot { launch: Some(launch), ..Snapshot::default() })?;
        self.check_past_is_past()?;
        self.close_gaps()?;
        let clashes = self.part_from_past()?;
        self.notices.extend(clashes.iter().map(ToString::to_string));
        Ok(())
    }

    /// Puts `schedule` in force, under the model that is in force. Trying it found these `problems`.
    pub fn set_schedule(&mut self, schedule: &Schedule, problems: &[String]) -> Result<()> {
        // A model that cannot be read is left behind, so that this mends it.
        let model = self.model().ok().flatten().map(|(version, _)| version);
        model.map_or_else(|| check_needs_no_model(schedule), |_| Ok(()))?;
        let old = self.schedule().ok().map(|(_, in_force)| in_force);
        if old.as_ref().is_none_or(|old| old.text() != schedule.text()) {
            self.put_schedule(schedule, model)?;
            self.retitle_drafts(old.as_ref(), schedule)?;
        }
        self.store.put_schedule_problems(self.header()?.schedule, problems)?;
        self.note_misfits()
    }

    /// Gives the drafts the titles of the `new` schedule, in place of those of the `old`. A title that
    /// an editor gave or took away stays so.
    fn retitle_drafts(&mut self, old: Option<&Schedule>, new: &Schedule) -> Result<()> {
        let mut kept = BTreeSet::new();
        for date in self.stored_drafts(DailyGame::Pipstep)? {
            let [was, title] = [old, Some(new)].map(|it| scheduled_title(it?, date));
            if was == title {
                continue;
            }
            let marks = self.marks(date)?;
            if marks.title == was && !marks.locked {
                self.mark(date, Marks { title, ..marks })?;
            } else if marks.title != title {
                kept.insert(date);
            }
        }
        if !kept.is_empty() {
            let days = listed(&kept);
            self.notices.push(format!(
                "these are locked or titled by an editor, and keep their titles: {days}"
            ));
        }
        Ok(())
    }

    /// Puts `model` in force under the same tiers, and gives its version.
    pub fn adopt_model(&mut self, model: &Model) -> Result<u32> {
        if let Some((version, _)) = self.model()?.filter(|(_, in_force)| in_force == model) {
            return Ok(version);
        }
        let (version, (_, schedule)) = (self.store.add_model(model)?, self.schedule()?);
        self.action = format!("adopt model {version}");
        self.put_schedule(&schedule, Some(version))?;
        if schedule.tiers().any(|tier| tier.par_rate.is_some()) {
            self.note_misfits()?;
        }
        Ok(version)
    }

    fn put_schedule(&mut self, schedule: &Schedule, model: Option<u32>) -> Result<()> {
        let version = self.store.add_schedule(schedule, model)?;
        self.apply(&Snapshot { schedule: Some(version), ..Snapshot::default() })
    }

    fn note_misfits(&mut self) -> Result<()> {
        let (remakeable, kept) = self.misfits_by_kind()?;
        self.notices.push(match remakeable.len() + kept.len() {
            0 => "every draft fits this schedule".to_owned(),
            1 => "1 draft no longer fits".to_owned(),
            misfits => format!("{misfits} drafts no longer fit"),
        });
        if !remakeable.is_empty() {
            self.notices
                .push(format!("`pipmill calendar remake` remakes {} of them", remakeable.len()));
        }
        let mut approved = BTreeSet::new();
        for date in remakeable {
            approved.extend(self.marks(date)?.approved.then_some(date));
        }
        if !approved.is_empty() {
            let days = listed(&approved);
            self.notices
                .push(format!("these are approved, and stay only if you lock them: {days}"));
        }
        self.note_kept(&kept);
        Ok(())
    }

    /// Mends the damaged drafts among `days`, and remakes those that no longer fit the schedule.
    pub fn remake(&mut self, days: &RangeInclusive<Date>) -> Result<()> {
        let in_range = |date| days.contains(&date);
        let mut wanted = self.find_damage(days)?;
        self.recover_boards(&mut wanted.boards)?;
        let (misfits, mut kept) = self.misfits_by_kind()?;
        wanted.boards.extend(misfits.into_iter().filter(|&date| in_range(date)));
        kept.retain(|&date| in_range(date) && !wanted.boards.contains(&date));
        self.note_kept(&kept);
        self.regenerate(&wanted)
    }

    /// Makes any days that are missing between the launch and the last day.
    pub(crate) fn close_gaps(&mut self) -> Result<()> {
        self.replace_lost(self.lost_boards(&self.gaps()?)?)?;
        let (_, unmet) = self.writer.make(&self.gaps()?)?;
        unmet.map_or(Ok(()), |unmet| Err(unmet.into()))
    }

    /// The drafts that no longer fit: those that may be remade, and the curated.
    fn misfits_by_kind(&self) -> Result<(BTreeSet<Date>, BTreeSet<Date>)> {
        let (mut remakeable, mut kept) = (BTreeSet::new(), BTreeSet::new());
        for date in self.misfits()? {
            if self.is_curated(date)? { &mut kept } else { &mut remakeable }.insert(date);
        }
        Ok((remakeable, kept))
    }

    fn note_kept(&mut self, kept: &BTreeSet<Date>) {
        if !kept.is_empty() {
            self.notices.push(format!(
                "these are locked or edited, and stay as they are: {}",
                listed(kept)
            ));
        }
    }
}
