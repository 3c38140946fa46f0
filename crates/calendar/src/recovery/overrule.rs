//! Letting a bundle win where this calendar released something else. That happens when two machines
//! publish, and only one machine's day reaches players.

use std::collections::BTreeSet;

use pipmill_data::{BoardRecord, Release, Snapshot, TrayRecord};
use pipmill_rules::{DailyGame, Date};

use super::bundle::Bundle;
use crate::releases::rows::DayFiles;
use crate::words::listed;
use crate::{Result, Revision, Transaction};

impl Transaction<'_> {
    /// Whether we have released other bytes under the same revision as `theirs`.
    pub(crate) fn contradicts(&self, theirs: &DayFiles) -> Result<bool> {
        let (date, revision) = (theirs.heading.date, Revision::Numbered(theirs.heading.revision));
        Ok(self.stored(date, theirs.game, revision)?.is_some_and(
            |Release { released_on, day, .. }| {
                released_on.is_some() && day.matches(&day.text) && day.text != theirs.day
            },
        ))
    }

    /// Takes back the releases that `bundle` contradicts, and with them those of later days that it
    /// lacks, which are drafts again. Gives the days and games whose files are no longer ours.
    pub(crate) fn overrule(&mut self, bundle: &Bundle) -> Result<Vec<(Date, DailyGame)>> {
        let mut overruled = Vec::new();
        for (&(date, game), file) in &bundle.files {
            if self.contradicts(&bundle.day_files(date, game)?)? {
                self.unrelease(date, game, file.revision)?;
                overruled.push((date, game));
            }
        }
        if overruled.is_empty() {
            return Ok(overruled);
        }
        let from = bundle.indexed_through.map_or(bundle.index.launch, |last| last + 1);
        let later = self.store.release_hashes(from, Date::MAX)?.into_iter();
        let mut rows = Snapshot::default();
        for (date, game) in BTreeSet::from_iter(later.map(|ours| (ours.date, ours.game))) {
            if bundle.files.contains_key(&(date, game)) {
                continue;
            }
            self.unrelease(date, game, 1)?;
            overruled.push((date, game));
            if game == DailyGame::Pipstep {
                rows.boards
                    .insert(date, self.board(date)?.map(|it| BoardRecord { revision: 1, ..it }));
            } else {
                rows.trays
                    .insert(date, self.tray(date)?.map(|it| TrayRecord { revision: 1, ..it }));
            }
        }
        self.apply(&rows)?;
        self.give_up_sightings()?;
        let days = listed(&overruled.iter().map(|&(date, _)| date).collect());
        self.notices
            .push(format!("players are taken never to have had this calendar's own {days}"));
        Ok(overruled)
    }

    /// Deletes one game's revisions of a day, from `revision` on.
    fn unrelease(&self, date: Date, game: DailyGame, revision: u32) -> Result<()> {
        for ours in self.revisions(date, game)?.iter().filter(|ours| ours.revision >= revision) {
            self.store.remove_release(ours)?;
        }
        let mut corrections = self.store.corrections()?;
        corrections
            .retain(|made| (made.date, made.game) == (date, game) && made.revision >= revision);
        Ok(corrections.iter().try_for_each(|made| self.store.remove_correction(made))?)
    }
}
