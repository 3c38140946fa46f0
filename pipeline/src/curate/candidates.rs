//! Other boards that a day could have.

use std::cmp::Ordering;

use pipmill_data::{BoardRecord, DataError, Origin, Store};
use pipmill_publisher::sha256;
use pipmill_rules::pipstep::{Puzzle, Theme};
use pipmill_rules::{Date, Quoted};
use rayon::prelude::*;
use serde::Serialize;

use super::view::check_day;
use super::{BoardView, Change, Edit, Grounds, Refusal};
use crate::fill::Maker;
use crate::{Mill, Result};

/// The most attempts that one request looks through: a few seconds' worth on a Sunday.
const ATTEMPTS: u32 = 512;
/// The attempts made in parallel before seeing whether there are enough.
const BATCH: usize = 16;

/// What sort of candidates to offer.
#[derive(Clone, Copy, Debug)]
pub struct Wish {
    /// How many.
    pub count: usize,
    /// Only those whose difficulty compares so with that of the day's board: `Less` is easier.
    pub difficulty: Option<Ordering>,
    /// Only those with this theme.
    pub theme: Option<Theme>,
    /// Whether to show their routes and themes.
    pub spoilers: bool,
}

impl Default for Wish {
    fn default() -> Self {
        Self { count: 6, difficulty: None, theme: None, spoilers: false }
    }
}

/// A board on offer for one day.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Candidate {
    /// What `pick` takes.
    pub id: String,
    /// The board.
    #[serde(flatten)]
    pub board: BoardView,
}

/// The attempt's number, and enough of a hash to notice that a new seed or schedule has made that
/// attempt another board.
fn id(record: &BoardRecord) -> String {
    let hash = sha256(record.puzzle.board.twin_key().to_string());
    format!("{}-{}", record.attempt.unwrap_or_default(), &hash[..4])
}

impl Mill {
    /// Fresh boards that meet the tier of the draft on `date` and clash with no other day. There
    /// may be fewer than wished for.
    pub fn candidates(&self, date: Date, wish: Wish) -> Result<Vec<Candidate>> {
        let store = self.open()?;
        check_day(&store, date)?;
        let found = self.find_candidates(&store, date, wish)?;
        let candidate =
            |record| Candidate { id: id(&record), board: BoardView::new(record, wish.spoilers) };
        Ok(found.into_iter().map(candidate).collect())
    }

    /// Puts the candidate `id` on a draft.
    pub fn pick(&self, date: Date, id: &str, grounds: &Grounds) -> Result<Change> {
        self.edit(format!("pick {date} {}", id.escape_debug()), grounds, |edit| {
            edit.unlocked(date)?;
            let maker = Maker::new(self, edit.store)?;
            let attempt = id.split_once('-').and_then(|(attempt, _)| attempt.parse().ok());
            let record = attempt.and_then(|attempt| maker.attempt(date, attempt).ok());
            match record.filter(|record| self::id(record).eq_ignore_ascii_case(id)) {
                Some(record) if is_fresh(edit.store, &record.puzzle)? => edit.take(date, record),
                _ => Err(Refusal::NoSuchCandidate { date, id: Quoted::new(id) }.into()),
            }
        })
    }

    /// Puts the next candidate on a draft.
    pub fn reroll(&self, date: Date, grounds: &Grounds) -> Result<Change> {
        self.edit(format!("reroll {date}"), grounds, |edit| {
            edit.unlocked(date)?;
            let next =
                self.find_candidates(edit.store, date, Wish { count: 1, ..Wish::default() })?.pop();
            let attempt =
                next.and_then(|record| record.attempt).ok_or(Refusal::NoCandidates(date))?;
            // Taken as it was made, so that any renaming of its faces is reported.
            let record = Maker::new(self, edit.store)?.attempt(date, attempt);
            edit.take(date, record.map_err(|_| Refusal::NoCandidates(date))?)
        })
    }

    fn find_candidates(&self, store: &Store, date: Date, wish: Wish) -> Result<Vec<BoardRecord>> {
        let maker = Maker::new(self, store)?;
        let current =
            DataError::sound(store.board(date))?.map(|record| record.puzzle.difficulty.score);
        let suits = |puzzle: &Puzzle| {
            let compared = current.map(|current| puzzle.difficulty.score.cmp(&current));
            wish.difficulty.is_none_or(|wished| compared == Some(wished))
                && wish.theme.is_none_or(|theme| puzzle.themes.contains(&theme))
        };

        self.observer.begin("Looking for boards", wish.count);
        let mut found: Vec<BoardRecord> = Vec::new();
        for batch in Vec::from_iter(0..ATTEMPTS).chunks(BATCH) {
            let made = batch
                .par_iter()
                .with_max_len(1)
                .filter_map(|&attempt| maker.attempt(date, attempt).ok());
            for record in made.filter(|record| suits(&record.puzzle)).collect::<Vec<_>>() {
                let key = record.puzzle.board.twin_key();
                let repeated = found.iter().any(|earlier| earlier.puzzle.board.twin_key() == key);
                if found.len() < wish.count && !repeated && is_fresh(store, &record.puzzle)? {
                    found.extend(maker.fit(store, date, record)?.inspect(|_| self.observer.step()));
                }
            }
            if found.len() >= wish.count {
                break;
            }
        }
        Ok(found)
    }
}

/// Whether no day has this puzzle, and no curator has turned it down.
fn is_fresh(store: &Store, puzzle: &Puzzle) -> Result<bool> {
    let key = puzzle.board.twin_key();
    Ok(store.twin(key)?.is_none() && !store.is_rejected(key)?)
}

impl Edit<'_> {
    fn take(&mut self, date: Date, record: BoardRecord) -> Result<()> {
        self.place([(date, BoardRecord { origin: Origin::Picked, ..record })].into())
    }
}
