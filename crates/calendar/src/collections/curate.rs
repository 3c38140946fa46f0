//! What an editor does with a collection: replacing its boards, releasing it, and removing it.

use pipmill_data::{Collected, CollectionRecord, CollectionRows};
use pipmill_generator::collection::{ChapterSearch, Taken};
use pipmill_rules::CollectionName;
use pipmill_rules::pipstep::{Board, Tier};

use super::proofs::lesson_findings;
use super::rows::{Numbered, collected};
use super::state::{CollectionState, EditedCollection};
use crate::{Finding, Label, Refusal, Result, Transaction, require};

/// Where a collection's new board comes from.
#[derive(Clone, Copy, Debug)]
pub enum Replacement {
    /// The generator.
    Generated,
    /// The editor.
    Code(Board),
    /// The bank, by its id there.
    Banked(u32),
}

impl Transaction<'_> {
    /// Puts another board at `number`. The old one is rejected, or with `keep` goes in the bank.
    pub fn replace_collected(
        &mut self,
        name: CollectionName,
        number: u32,
        replacement: Replacement,
        keep: bool,
    ) -> Result<()> {
        let edited = self.collection(name)?;
        let (count, old) = (edited.summary.count, edited.boards.get(&number).cloned());
        let place = edited.record.numbers().find(|it| it.0 == number).map(|it| it.1);
        let place = place.ok_or(Refusal::NoSuchNumber { name, number, count })?;
        let tier = edited.record.chapters[place].tier.clone();
        let tier = tier.map(|tier| self.schedule().map(|(_, it)| it.rated(tier))).transpose()?;
        let row = match replacement {
            Replacement::Code(board) if old.as_ref().is_some_and(|old| old.board == board) => {
                return Ok(());
            }
            Replacement::Code(board) => self.collect_code(name, &board)?,
            Replacement::Banked(id) => self.collect_banked(id)?,
            Replacement::Generated => self.generated(&edited, number, place, tier.as_ref())?,
        };

        let EditedCollection { record, mut boards, .. } = edited;
        let key = row.board.twin_key();
        if let Some((other, _)) =
            boards.iter().find(|it| *it.0 != number && it.1.board.twin_key() == key)
        {
            let why = format!("{} is a twin of board {other} of {name}", row.board);
            return Err(Refusal::Collection(why).into());
        }
        let puzzle = self.puzzle_of(&row.board)?;
        self.prove_new(&[(&puzzle, row.source.and(tier.as_ref()))])?;
        self.note_misfit(&puzzle, tier.as_ref());
        boards.insert(number, row);
        let unfit = lesson_findings(&record, &boards);
        if !unfit.is_empty() {
            let why = format!("that would break the lessons' rules:{}", Finding::list(&unfit));
            return Err(Refusal::Collection(why).into());
        }

        let old = old.filter(|old| old.board.twin_key() != key);
        if old.as_ref().is_some_and(|old| old.listed) {
            let why = "its file lists the old board, and making the collection again would bring that back";
            self.notices.push(why.to_owned());
        }
        self.rejected.extend(old.as_ref().filter(|_| !keep).map(|old| old.board.twin_key()));
        self.put_draft(name, record, boards)?;
        old.filter(|_| keep).map_or(Ok(()), |old| self.bank_replaced(name, old, tier.as_ref()))
    }

    /// A new board for `number`, which is in the chapter at `place`.
    fn generated(
        &self,
        EditedCollection { summary, record, boards }: &EditedCollection,
        number: u32,
        place: usize,
        tier: Option<&Tier>,
    ) -> Result<Collected> {
        let neighbour = |other: u32| {
            let row =
                boards.get(&other).filter(|_| record.numbers().any(|it| it == (other, place)));
            row.map(|row| self.puzzle_of(&row.board)).transpose()
        };
        let beside = [neighbour(number - 1)?, neighbour(number + 1)?];
        let (beside, taken) =
            (beside.each_ref().map(Option::as_ref), Taken::from_iter(self.store.taken()?));
        let refuse = |why: &str| {
            Refusal::Collection(format!("{why}: give a board's code, or its id in the bank"))
        };
        let puzzle = if record.chapters[place].trick.is_some() {
            self.new_lesson(number, beside, &taken)?
        } else {
            let tier = tier.ok_or_else(|| refuse("that chapter has no tier to make boards for"))?;
            let old = boards.get(&number).map(|old| old.board.code()).unwrap_or_default();
            let seed = self.seed()?.branch(&format!("replace {} {number} {old}", summary.name));
            let search = ChapterSearch { cpu: self.mill.engine.cpu(), seed, tier };
            search
                .between(beside, &taken)
                .ok_or_else(|| refuse("that chapter's tier has no board left"))?
        };
        Ok(Collected { source: Some(self.source()?), ..collected(&puzzle) })
    }

    fn bank_replaced(
        &mut self,
        name: CollectionName,
        old: Collected,
        tier: Option<&Tier>,
    ) -> Result<()> {
        if self.store.collections_with(old.board.twin_key())?.contains(&name) {
            let why = "players have had that board and its solution, so it cannot go in the bank";
            return Err(Refusal::Collection(why.to_owned()).into());
        } else if old.banked.is_some() {
            // It has gone back by itself.
            return Ok(());
        }
        let mut record = self.solved(&old.board, old.source)?;
        record.sketched = old.source.and(tier).is_some_and(|tier| !tier.decoration().is_empty());
        self.deposit(record, None, &Label { author: None, note: Some(format!("Was in {name}")) })
    }

    /// Proves the collection once more, and lets the next export carry it.
    pub fn release_collection(&mut self, name: CollectionName) -> Result<()> {
        let edited = self.collection(name)?;
        if !self.is_published(name) {
            let why = "the settings say `lessons = false`, so no export carries them";
            self.notices.push(why.to_owned());
        } else if edited.summary.state != CollectionState::Exported {
            self.notices
                .push("the next export or night carries this revision to players".to_owned());
        }
        if edited.summary.state != CollectionState::Draft {
            return Ok(());
        }
        require("the collection is not fit for release", self.prove_draft(&edited)?.1)?;
        let record = CollectionRecord { released: true, ..edited.record };
        self.put_collection(name, Some(record), edited.boards)
    }

    /// Deletes a collection that players have never had.
    pub fn remove_collection(&mut self, name: CollectionName) -> Result<()> {
        if self.collection(name)?.summary.exported_revision.is_some() {
            let way = if name == CollectionName::LESSONS {
                "`lessons = false` under [site] in the settings takes them off the site"
            } else {
                "it changes only by a new revision"
            };
            return Err(
                Refusal::Collection(format!("players have {name}, so it stays: {way}")).into()
            );
        } else if name == CollectionName::LESSONS && self.is_published(name) {
            let why = "the next night makes the lessons again, unless [site] has `lessons = false`";
            self.notices.push(why.to_owned());
        }
        self.put_collection(name, None, Numbered::new())
    }

    /// Refuses `rows` that an undo has brought back, if their boards are in use elsewhere by now.
    pub(crate) fn check_still_free(
        &self,
        name: CollectionName,
        rows: &CollectionRows,
    ) -> Result<()> {
        for row in rows.boards.values().flatten() {
            self.twin_of(&row.board, Some(name))?
                .map_or(Ok(()), |why| Err(Refusal::Collection(why)))?;
        }
        Ok(())
    }
}
