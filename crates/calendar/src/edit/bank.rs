//! Boards into the bank, and out of it.

use std::collections::BTreeMap;

use pipmill_data::{Banked, BoardRecord};
use pipmill_rules::Date;
use pipmill_rules::pipstep::Tier;

use super::transaction::{EditOptions, Transaction};
use crate::making::maker::{Maker, NOT_FRESH, not_found};
use crate::{DISAGREEMENT, Error, Prover, Refusal, Result, Words, Writer, require, tidy};

/// What is said of a board as it enters the bank.
#[derive(Clone, Default)]
pub struct Label {
    /// Whoever makes the edit, unless given.
    pub author: Option<String>,
    /// A private note.
    pub note: Option<String>,
}

impl Label {
    /// An author and a note as they were typed.
    pub fn new(author: Option<String>, note: Option<String>) -> Result<Self> {
        let tidy = |words, text: Option<String>| tidy(words, &text.unwrap_or_default());
        Ok(Self { author: tidy(Words::Author, author)?, note: tidy(Words::Note, note)? })
    }

    /// What to say of a board as it leaves `date` for the bank. If it came from there, it is still its
    /// author's.
    pub fn leaving(date: Date, record: &BoardRecord) -> Self {
        let (author, note) = record.credit.clone().map(|it| (it.author, it.note)).unzip();
        Self { author, note: note.flatten().or(Some(format!("Was on {date}"))) }
    }
}

impl Transaction<'_> {
    /// The board with this id in the bank, or a refusal.
    pub fn banked(&self, id: u32) -> Result<Banked> {
        Ok(self.store.banked(id)?.ok_or(Refusal::NotBanked(id))?)
    }

    /// Makes `id` hold this board, or none.
    pub fn put_banked(&mut self, id: u32, banked: Option<&Banked>) -> Result<()> {
        let twin = banked.map(|it| self.store.banked_twin(it.board.twin_key())).transpose()?;
        if let Some(twin) = twin.flatten().filter(|&twin| twin != id) {
            let why = format!("board {id} is a twin of board {twin}, which is there");
            return Err(Refusal::Bank(vec![why]).into());
        }
        let was = self.store.banked(id)?;
        self.bank_before.entry(id).or_insert(was);
        Ok(self.store.put_banked(id, banked)?)
    }

    /// Proves a board and puts it in the bank. It was made for `tier`, if for any.
    pub fn deposit(
        &mut self,
        record: BoardRecord,
        tier: Option<&Tier>,
        label: &Label,
    ) -> Result<()> {
        self.deposit_as(self.store.next_bank_id()?, record, tier, label)
    }

    fn deposit_as(
        &mut self,
        id: u32,
        record: BoardRecord,
        tier: Option<&Tier>,
        label: &Label,
    ) -> Result<()> {
        let board = record.puzzle.board;
        self.twin_of(&board, None)?.map_or(Ok(()), |why| Err(Refusal::Bank(vec![why])))?;
        require(DISAGREEMENT, Prover::puzzle(self.mill.engine.cpu(), &record.puzzle, None))?;
        let is_decorated = tier.is_some_and(|tier| !tier.decoration().is_empty());
        let banked = Banked {
            id,
            board,
            par: record.puzzle.par,
            route: record.puzzle.route,
            difficulty: record.puzzle.difficulty.score,
            source: record.source,
            schedule: self.header()?.schedule,
            tier: tier.map(|tier| tier.name.clone()),
            author: label.author.as_ref().unwrap_or(&self.mill.who).clone(),
            note: label.note.clone(),
            sketched: record.sketched || (record.source.is_some() && is_decorated),
        };
        self.put_banked(id, Some(&banked))
    }

    /// Has the generator make `count` boards of `tier` for the bank.
    pub fn deposit_made(&mut self, tier: &Tier, count: usize, label: &Label) -> Result<()> {
        for _ in 0..count {
            let record = self.made_for_bank(tier, self.store.next_bank_id()?)?;
            self.deposit(record, Some(tier), label)?;
            self.mill.observer.step();
        }
        Ok(())
    }

    fn made_for_bank(&self, tier: &Tier, id: u32) -> Result<BoardRecord> {
        let (maker, mut misses) = (Maker::new(self)?, Vec::new());
        // Each id borrows the draws of a date that is long past.
        for attempt in maker.attempts(tier, Date::MIN + i64::from(id)) {
            match attempt {
                Ok(record) if self.is_fresh(&record.puzzle.board)? => return Ok(record),
                Ok(_) => misses.push(NOT_FRESH),
                Err(miss) => misses.push(miss),
            }
        }
        Err(not_found(tier, &misses).into())
    }

    /// Gives a board of the bank's a successor from the seed in force, or takes it out if its tier
    /// is gone or has no more. Says whether it has one.
    pub(crate) fn remake_banked(&mut self, old: &Banked) -> Result<bool> {
        self.put_banked(old.id, None)?;
        let (_, schedule) = self.schedule()?;
        let Some(tier) = old.tier.as_ref().and_then(|name| schedule.named(name).ok()) else {
            return Ok(false);
        };
        let label = Label { author: Some(old.author.clone()), note: old.note.clone() };
        match self.made_for_bank(tier, old.id) {
            Err(Error::Refused(_)) => Ok(false),
            made => self.deposit_as(old.id, made?, Some(tier), &label).map(|()| true),
        }
    }

    /// Takes a board out of the bank for good: the generator never makes it again.
    pub fn discard(&mut self, id: u32) -> Result<()> {
        if self.store.rotted_bank()?.contains(&id) {
            self.notices.push(format!("board {id} was damaged, so no undo brings it back"));
            self.is_unshown = true;
        } else {
            self.rejected.push(self.banked(id)?.board.twin_key());
        }
        self.put_banked(id, None)
    }

    /// Takes a board out of the bank, as a record for `date`. Whoever drew it could not know its
    /// neighbours, so its faces are renamed if need be.
    pub fn withdraw(&mut self, id: u32, date: Date) -> Result<BoardRecord> {
        let Banked { mut board, source, .. } = self.banked(id)?;
        self.vary_top_face(date, &mut board, &BTreeMap::new())?;
        let record = self.solved(&board, source)?;
        self.put_banked(id, None).map(|()| record)
    }

    /// However a puzzle has come to be on a day, in the history or in a collection, the bank has it no more.
    pub(crate) fn clear_bank_of_repeats(&mut self) -> Result<()> {
        for Banked { id, .. } in self.store.banked_repeats()? {
            self.notices
                .push(format!("board {id} has left the bank, since its puzzle is now in use"));
            self.put_banked(id, None)?;
        }
        Ok(())
    }
}

impl Writer {
    /// Gives `date`, whose tier the generator cannot meet, the oldest board in the bank that fits it,
    /// and says so. Failing that, a board may fit by the schedule under which it entered, as a draft does.
    pub(crate) fn rescue(&self, date: Date) -> Result<Option<String>> {
        let (bank, in_force) = (self.store.bank()?, self.header()?.schedule);
        let earlier = bank.iter().filter(|it| it.schedule != in_force).map(|it| (it, it.schedule));
        let reason = Some("its tier could not be met".to_owned());
        let options = EditOptions { reason, ..EditOptions::default() };
        for (banked, version) in bank.iter().map(|it| (it, in_force)).chain(earlier) {
            let Ok(schedule) = self.store.schedule(version) else { continue };
            let (id, size) = (banked.id, schedule.tier(date).size);
            if banked.board.size() != size {
                continue;
            }
            let used = self.edit(format!("bank use {id} {date}"), &options, |edit| {
                let record = BoardRecord { schedule: Some(version), ..edit.withdraw(id, date)? };
                edit.place([(date, record)].into())
            });
            match used {
                Err(Error::Refused(_)) => {}
                used => {
                    let said = format!(
                        "the tier of {date} could not be met, so it got board {id} from the bank"
                    );
                    return used.map(|_| Some(said));
                }
            }
        }
        Ok(None)
    }
}
