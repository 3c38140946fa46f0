//! Keeping boards that have no date yet.

use std::collections::BTreeMap;

use pipmill_data::Banked;
use pipmill_rules::pipstep::{Board, Difficulty, Idea, Route, Theme};
use pipmill_rules::{Date, Quoted};
use pipmill_solver::pipstep::{grade_route, solve};
use rayon::prelude::*;
use serde::Serialize;

use super::candidates;
use crate::calendar::Calendar;
use crate::calendar::edit::{Edit, Label, edit};
use crate::files::drawn::{self, Drawn};
use crate::files::table::bytes::read_bytes;
use crate::files::table::limits::LARGEST_TABLE;
use crate::files::words::{Words, at_most, tidy};
use crate::{Change, Error, Grounds, Mill, Order, Refusal, Result, TableFile};

/// The most boards that one edit has made.
const MOST_MADE: usize = 700;
/// How many problems a refusal lists before it only counts them.
const PROBLEMS_SHOWN: usize = 40;

/// Boards for the bank, and what is said of them.
///
/// ```
/// # use pipmill_pipeline::Deposit;
/// let deposit = Deposit::board(".#.../54F../.#S../...../.....:564".parse()?).note("For beginners");
/// # Ok::<(), pipmill_rules::pipstep::BoardError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Deposit {
    boards: Boards,
    author: String,
    note: String,
}

#[derive(Clone, Debug)]
enum Boards {
    One(Board),
    File(TableFile),
    Bytes(Vec<u8>),
    Candidate(Date, String),
    Made { tiers: Vec<String>, count: usize, order: Order },
}

impl Deposit {
    const fn new(boards: Boards) -> Self {
        Self { boards, author: String::new(), note: String::new() }
    }

    /// One made by hand.
    pub const fn board(board: Board) -> Self {
        Self::new(Boards::One(board))
    }

    /// Those in a file: codes or grids, or a table with `code` and any of `note` and `author`.
    pub const fn file(file: TableFile) -> Self {
        Self::new(Boards::File(file))
    }

    /// Those in the bytes of such a file.
    pub const fn bytes(bytes: Vec<u8>) -> Self {
        Self::new(Boards::Bytes(bytes))
    }

    /// The candidate for `date` that has this id.
    pub fn candidate(date: Date, id: &str) -> Self {
        Self::new(Boards::Candidate(date, id.to_owned()))
    }

    /// `count` new ones for each of the `tiers` named, or with none named, for each weekday's.
    pub const fn made(tiers: Vec<String>, count: usize, order: Order) -> Self {
        Self::new(Boards::Made { tiers, count, order })
    }

    /// Whose they are, if not the editor's. A file's own column comes first.
    #[must_use]
    pub fn author(self, author: &str) -> Self {
        Self { author: author.to_owned(), ..self }
    }

    /// A private note. A file's own column comes first.
    #[must_use]
    pub fn note(self, note: &str) -> Self {
        Self { note: note.to_owned(), ..self }
    }
}

/// A board in the bank.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct BankedView {
    /// What `bank use` takes.
    pub id: u32,
    /// The board.
    pub code: Board,
    /// The fewest rolls that finish.
    pub par: u32,
    /// How many routes finish at par.
    pub routes: u64,
    /// How hard it should feel, and why.
    pub difficulty: Difficulty,
    /// What a player must see to make par.
    pub idea: Idea,
    /// Whether the generator made it.
    pub generated: bool,
    /// The name of the tier that it was made for.
    pub tier: Option<String>,
    /// Whose it is.
    pub author: String,
    /// Never exported.
    pub note: Option<String>,
    /// The unlocked drafts that would take it without force.
    pub fits: Vec<Date>,
    /// A best route.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub route: Option<Route>,
    /// The ideas that the route turns on.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub themes: Option<Vec<Theme>>,
}

pub(crate) fn list(mill: &Mill, spoilers: bool) -> Result<Vec<BankedView>> {
    let (bank, openings) = Calendar::open(mill)?.read(|it| Ok((it.bank()?, it.openings()?)))?;
    let cpu = mill.engine.cpu();
    let view = |Banked { id, board, source, tier, author, note, sketched, .. }| {
        let puzzle = solve(cpu, &board)?;
        Some(BankedView {
            id,
            code: board,
            par: puzzle.par,
            routes: puzzle.routes,
            idea: grade_route(cpu, &board, &puzzle.route).idea,
            generated: source.is_some(),
            tier,
            author,
            note,
            fits: openings.for_puzzle(&puzzle, sketched),
            difficulty: puzzle.difficulty,
            route: spoilers.then_some(puzzle.route),
            themes: spoilers.then_some(puzzle.themes),
        })
    };
    Ok(bank.into_par_iter().filter_map(view).collect())
}

pub(crate) fn add(mill: &Mill, deposit: &Deposit, grounds: &Grounds) -> Result<Change> {
    let label = Label {
        author: tidy(Words::Author, &deposit.author)?,
        note: tidy(Words::Note, &deposit.note)?,
    };
    let add_drawn = |(drawn, unread): (Vec<Drawn>, Vec<String>)| {
        edit(mill, "bank add".to_owned(), grounds, |edit| {
            if !unread.is_empty() {
                edit.notices.push(format!(
                    "these columns were not read: {}. Only `note` and `author` go with a board",
                    Quoted::new(&unread.join(", "))
                ));
            }
            add_all(edit, drawn, &label)
        })
    };
    match &deposit.boards {
        Boards::One(board) => edit(mill, "bank add".to_owned(), grounds, |edit| {
            edit.deposit(edit.handmade(board)?, None, &label)
        }),
        Boards::File(file) => {
            add_drawn(drawn::read(file, &read_bytes(file.path(), LARGEST_TABLE)?)?)
        }
        Boards::Bytes(bytes) => add_drawn(drawn::read(&TableFile::new("the file"), bytes)?),
        &Boards::Candidate(date, ref id) => {
            edit(mill, format!("bank keep {date} {}", id.escape_debug()), grounds, |edit| {
                edit.check_day(date)?;
                let (record, (_, schedule)) =
                    (candidates::named(edit, date, id)?, edit.schedule()?);
                edit.deposit(record, Some(schedule.tier(date)), &label)
            })
        }
        Boards::Made { tiers, count, order } => {
            edit(mill, "bank make".to_owned(), grounds, |edit| {
                make(edit, tiers, *count, order, &label)
            })
        }
    }
}

/// All of a file's boards, or none.
fn add_all(edit: &mut Edit<'_>, drawn: Vec<Drawn>, label: &Label) -> Result<()> {
    let (mut problems, mut places) = (Vec::new(), BTreeMap::new());
    edit.mill.observer.begin("Proving boards", drawn.len());
    for Drawn { place, parts } in drawn {
        let added = parts.map_err(Error::Input).and_then(|(board, author, note)| {
            let first = *places.entry(board.twin_key()).or_insert(place);
            if first != place {
                return Err(Error::Input(format!("{board} is a twin of the board on {first}")));
            }
            let label = Label {
                author: author.or(label.author.clone()),
                note: note.or(label.note.clone()),
            };
            edit.deposit(edit.handmade(&board)?, None, &label)
        });
        match added {
            Err(Error::Refused(Refusal::Bank(why))) => {
                problems.push(format!("{place}: {}", why.concat()))
            }
            Err(why @ (Error::Refused(_) | Error::Input(_))) => {
                problems.push(format!("{place}: {why}"))
            }
            other => other?,
        }
        edit.mill.observer.step();
    }
    let problems = at_most(PROBLEMS_SHOWN, problems);
    if problems.is_empty() { Ok(()) } else { Err(Refusal::Bank(problems).into()) }
}

fn make(
    edit: &mut Edit<'_>,
    names: &[String],
    count: usize,
    order: &Order,
    label: &Label,
) -> Result<()> {
    let (_, schedule) = edit.schedule()?;
    let tiers: Vec<_> = match names {
        [] => schedule.tiers().take(7).collect(),
        _ => names
            .iter()
            .map(|name| schedule.named(name))
            .collect::<Result<_, _>>()
            .map_err(Error::Input)?,
    };
    let all = count.saturating_mul(tiers.len());
    if all > MOST_MADE {
        return Err(Error::Input(format!(
            "at most {MOST_MADE} boards are made at a time, and that is {all}"
        )));
    }
    edit.mill.observer.begin("Making boards", all);
    tiers.into_iter().try_for_each(|tier| edit.deposit_made(&order.tier(tier)?, count, label))
}

pub(crate) fn note(mill: &Mill, id: u32, text: &str, grounds: &Grounds) -> Result<Change> {
    let note = tidy(Words::Note, text)?;
    edit(mill, format!("bank note {id}"), grounds, |edit| {
        let mut banked = edit.banked(id)?;
        banked.note = note;
        edit.put_banked(id, Some(&banked))
    })
}

pub(crate) fn remove(mill: &Mill, id: u32, grounds: &Grounds) -> Result<Change> {
    edit(mill, format!("bank remove {id}"), grounds, |edit| edit.discard(id))
}
