//! Other boards that a day could have.

use std::cmp::Ordering;

use pipmill_data::{BoardRecord, Origin};
use pipmill_publisher::sha256;
use pipmill_rules::pipstep::{Puzzle, Theme};
use pipmill_rules::{Date, Quoted};
use rayon::prelude::*;
use serde::Serialize;

use crate::calendar::edit::{Edit, edit};
use crate::calendar::{Calendar, Maker, Neighbours};
use crate::{BoardView, Change, Grounds, Mill, Refusal, Result};

/// The most attempts that one request looks through: a few seconds' worth on a Sunday.
const ATTEMPTS: u32 = 1024;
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

pub(crate) fn candidates(mill: &Mill, date: Date, wish: Wish) -> Result<Vec<Candidate>> {
    let calendar = Calendar::open(mill)?;
    calendar.check_day(date)?;
    let found = find_candidates(mill, &calendar, date, wish)?;
    let (_, model) = calendar.model()?.unzip();
    let candidate = |record| Candidate {
        id: id(&record),
        board: BoardView::new(&calendar, date, record, model.as_ref(), wish.spoilers),
    };
    Ok(found.into_iter().map(candidate).collect())
}

pub(crate) fn pick(mill: &Mill, date: Date, id: &str, grounds: &Grounds) -> Result<Change> {
    edit(mill, format!("pick {date} {}", id.escape_debug()), grounds, |edit| {
        edit.unlocked(date)?;
        let maker = Maker::new(edit)?;
        let attempt = id.split_once('-').and_then(|(attempt, _)| attempt.parse().ok());
        let record = attempt.and_then(|attempt| maker.attempt(date, attempt).ok());
        match record.filter(|record| self::id(record).eq_ignore_ascii_case(id)) {
            Some(record) if edit.is_fresh(&record.puzzle.board)? => take(edit, date, record),
            _ => Err(Refusal::NoSuchCandidate { date, id: Quoted::new(id) }.into()),
        }
    })
}

pub(crate) fn reroll(mill: &Mill, date: Date, grounds: &Grounds) -> Result<Change> {
    edit(mill, format!("reroll {date}"), grounds, |edit| {
        edit.unlocked(date)?;
        let next = find_candidates(mill, edit, date, Wish { count: 1, ..Wish::default() })?.pop();
        let attempt = next.and_then(|record| record.attempt).ok_or(Refusal::NoCandidates(date))?;
        // Taken as it was made, so that any renaming of its faces is reported.
        let record = Maker::new(edit)?.attempt(date, attempt);
        take(edit, date, record.map_err(|_| Refusal::NoCandidates(date))?)
    })
}

fn find_candidates(
    mill: &Mill,
    calendar: &Calendar,
    date: Date,
    wish: Wish,
) -> Result<Vec<BoardRecord>> {
    let maker = Maker::new(calendar)?;
    let current = calendar.board(date)?.map(|record| record.puzzle.difficulty.score);
    let suits = |puzzle: &Puzzle| {
        let compared = current.map(|current| puzzle.difficulty.score.cmp(&current));
        wish.difficulty.is_none_or(|wished| compared == Some(wished))
            && wish.theme.is_none_or(|theme| puzzle.themes.contains(&theme))
    };

    mill.observer.begin("Looking for boards", wish.count);
    let (mut found, mut near_twins): (Vec<BoardRecord>, _) = (Vec::new(), Vec::new());
    for batch in Vec::from_iter(0..ATTEMPTS).chunks(BATCH) {
        let made = batch
            .par_iter()
            .with_max_len(1)
            .filter_map(|&attempt| maker.attempt(date, attempt).ok());
        for record in made.filter(|record| suits(&record.puzzle)).collect::<Vec<_>>() {
            let key = record.puzzle.board.twin_key();
            let repeated = found
                .iter()
                .chain(&near_twins)
                .any(|earlier| earlier.puzzle.board.twin_key() == key);
            if found.len() == wish.count || repeated || !calendar.is_fresh(&record.puzzle.board)? {
                continue;
            }
            let Ok(record) = maker.fit(calendar, date, record)? else { continue };
            if Neighbours::stored(calendar).has_near_twin(date, &record.puzzle.board)? {
                near_twins.push(record);
            } else {
                found.push(record);
                mill.observer.step();
            }
        }
        if found.len() >= wish.count {
            break;
        }
    }
    // A scarce tier may have nothing but near-twins left.
    Ok(found.into_iter().chain(near_twins).take(wish.count).collect())
}

fn take(edit: &mut Edit<'_>, date: Date, record: BoardRecord) -> Result<()> {
    edit.place([(date, BoardRecord { origin: Origin::Picked, ..record })].into())
}
