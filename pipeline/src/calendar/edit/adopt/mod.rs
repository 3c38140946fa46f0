//! Taking a bundle's released days over, so that the calendar goes on from what players have.

mod games;

use pipmill_data::{Correction, EntryState, Hashed, Header, Marks, Release, Snapshot};
use pipmill_publisher::documents::{Corrections, Document, Heading, Index};
use pipmill_publisher::{Address, Folder};
use pipmill_rules::DailyGame::{self, Pipfold, Pipstep};
use pipmill_rules::Date;
use pipmill_rules::pipstep::Waiver;

use super::Edit;
use crate::calendar::neighbours::Neighbours;
use crate::calendar::{SOLUTIONS_BEHIND, Wanted};
use crate::{Error, Refusal, Result};

fn cannot(why: impl ToString) -> Error {
    Refusal::CannotAdopt(why.to_string()).into()
}

/// A bundle that has passed its audit.
struct Bundle(Folder);

impl Bundle {
    fn read<T: Document>(&self, address: Address) -> Result<(T, String)> {
        let text =
            self.0.read(&address.to_string())?.and_then(|bytes| String::from_utf8(bytes).ok());
        let read = text.and_then(|text| Some((T::from_json(&text).ok()?, text)));
        read.ok_or_else(|| cannot(format!("{address} changed while it was being read")))
    }

    fn solution<T: Document>(
        &self,
        index: &Index,
        game: DailyGame,
        date: Date,
    ) -> Result<Option<(T, String)>> {
        index.has_solutions(date).then(|| self.read(Address::Solution(game, date))).transpose()
    }
}

impl Edit<'_> {
    /// Takes over the days of a bundle that has passed its audit, and says how many were new.
    pub(crate) fn adopt(&mut self, folder: &Folder, index: &Index) -> Result<usize> {
        let bundle = &Bundle(folder.clone());
        self.state = EntryState::Final;
        self.adopt_header(index)?;
        let (store, mut taken) = (&self.writer.store, Vec::new());
        // Drafts that must make way, because an adopted day has their puzzle.
        let mut displaced = Wanted::default();
        self.mill.observer.begin("Adopting days", index.days().count());
        for date in index.days() {
            let mut new = false;
            for game in DailyGame::ALL {
                let (heading, text) = bundle.read::<Heading>(Address::Day(game, date))?;
                if !self.lacks(game, &heading, &text)? {
                    continue;
                }
                store.put_marks(date, &Marks { title: heading.title, ..store.marks(date)? })?;
                let (rendered, solution) = match game {
                    Pipstep => self.adopt_board(bundle, index, date, &mut displaced)?,
                    Pipfold => self.adopt_tray(bundle, index, date)?,
                };
                let solution = solution.map_or(rendered.solution, Hashed::new);
                store.add_release(&Release {
                    released_on: Some(self.mill.today),
                    day: Hashed::new(text),
                    solution,
                    ..rendered
                })?;
                new = true;
            }
            taken.extend(new.then_some(date));
            self.mill.observer.step();
        }
        for made in bundle.read::<Corrections>(Address::Corrections)?.0.corrections {
            store.add_correction(&Correction {
                date: made.date,
                game: made.game,
                revision: made.revision,
                reason: made.reason,
            })?;
        }

        let first_draft = self.first_draft()?;
        displaced.boards.retain(|&date| date >= first_draft);
        self.settle_conflicts(&taken, &mut displaced)?;
        if !displaced.boards.is_empty() {
            let dates: Vec<String> = displaced.boards.iter().map(Date::to_string).collect();
            self.notices.push(format!(
                "these drafts clashed with adopted days, and were remade: {}",
                dates.join(", ")
            ));
        }
        self.regenerate(&displaced)?;
        self.close_gaps()?;
        Ok(taken.len())
    }

    fn adopt_header(&mut self, index: &Index) -> Result<()> {
        let ours = self.header()?;
        let same = (&ours.id, ours.launch, ours.first_number)
            == (&index.calendar, index.launch, index.first_number);
        if !same && self.released_through()?.is_some() {
            return Err(cannot(
                "this database has released days of another calendar; adopt into a new one with --db",
            ));
        }
        // A bundle that leaves old days out may begin after the last day that we have.
        let next = self.released_through()?.map_or(index.launch, |last| last + 1);
        let held_from = index.first.filter(|&first| first > next);
        if let Some(first) = held_from {
            self.notices.push(format!(
                "the bundle has no days before {first}, so the calendar now begins there"
            ));
        }
        Ok(self.store.put_header(&Header {
            id: index.calendar.clone(),
            launch: index.launch,
            first_number: index.first_number,
            held_from: held_from.or(ours.held_from),
            // The bundle's own dates say when it was last exported, so the clock is still guarded.
            exported_on: ours.exported_on.max(
                index.solutions_through.map(|over| (over + SOLUTIONS_BEHIND).min(self.mill.today)),
            ),
            solutions_through: ours.solutions_through.max(index.solutions_through),
            ..ours
        })?)
    }

    /// Whether this file is news to us. It is refused if it contradicts what we released.
    fn lacks(&self, game: DailyGame, heading: &Heading, text: &str) -> Result<bool> {
        let (date, mut known) = (heading.date, false);
        for ours in self.store.releases(date, date)?.iter().rev().filter(|ours| ours.game == game) {
            if ours.revision == heading.revision && ours.day.text == text {
                return Ok(false);
            }
            // A correction of ours that no player has seen gives way to one that they have.
            let withdrawn = ours.revision == heading.revision
                && self.store.withdraw(date, game, ours.revision)?;
            known |= ours.revision >= heading.revision && !withdrawn;
        }
        if known {
            let why = format!(
                "this database released another {game} for {date}; adopt into a new one with --db"
            );
            return Err(cannot(why));
        }
        Ok(true)
    }

    /// Deals with the lesser clashes of the `taken` days: a plain draft is remade, and anything
    /// else is waived, since the adopted day cannot change.
    fn settle_conflicts(&self, taken: &[Date], displaced: &mut Wanted) -> Result<()> {
        for &date in taken {
            let Some(mut record) = self.store.board(date)? else { continue };
            let mut gates = Vec::new();
            for conflict in Neighbours::stored(self).conflicts(date, &record.puzzle.board)? {
                let other = conflict.with();
                if !self.conflict_finding(date, conflict)?.is_error() {
                    continue;
                }
                if self.is_released(other)? || self.is_curated(other)? {
                    gates.extend(conflict.gate());
                } else {
                    displaced.boards.insert(other);
                }
            }
            if !gates.is_empty() {
                gates.extend(record.waiver.iter().flat_map(|waiver| &waiver.gates));
                record.waiver =
                    Some(Waiver { gates, reason: "adopted as it was released".to_owned() });
                self.store.apply(&Snapshot {
                    boards: [(date, Some(record))].into(),
                    ..Snapshot::default()
                })?;
            }
        }
        Ok(())
    }
}
