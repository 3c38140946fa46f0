//! Looking at days. Routes, themes, dice and games are spoilers, and are left out unless asked for.

use pipmill_data::{BoardRecord, DataError, Marks, Origin, Store, TrayRecord};
use pipmill_publisher::documents::TrayDifficulty;
use pipmill_rules::pipfold::{Games, House, Tray};
use pipmill_rules::pipstep::{Board, Difficulty, Route, Theme, Waiver};
use pipmill_rules::{Date, Weekday};
use serde::Serialize;

use crate::{Error, Mill, Result};

/// Whether players can have a day yet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum DayState {
    /// It may still be edited.
    Draft,
    /// An export has written it.
    Released,
}

/// A calendar at a glance.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Outline {
    /// The date taken for today.
    pub today: Date,
    /// The first day played.
    pub launch: Date,
    /// The first day held: the launch, unless earlier days were lost before an adoption.
    pub first: Date,
    /// The last day held, once any is made.
    pub last: Option<Date>,
    /// The last day released.
    pub released_through: Option<Date>,
    /// The latest history entry, for [`Grounds::seen`](crate::Grounds::seen).
    pub seen: u32,
    /// The change that an undo would try to revert.
    pub undoable: Option<String>,
}

/// One day of the calendar.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct DayView {
    /// The date.
    pub date: Date,
    /// Its day of the week.
    pub weekday: Weekday,
    /// The number that players see.
    pub number: Option<u32>,
    /// Whether it is released.
    pub state: DayState,
    /// The name of its tier in the schedule in force.
    pub tier: String,
    /// Its title, note, lock and approval.
    #[serde(flatten)]
    pub marks: Marks,
    /// Its board, unless that is missing or damaged.
    pub pipstep: Option<BoardView>,
    /// Its tray, unless that is missing or damaged.
    pub pipfold: Option<TrayView>,
}

/// A board and its figures.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct BoardView {
    /// The board.
    pub code: Board,
    /// 1, plus one for each correction.
    pub revision: u32,
    /// The fewest rolls that finish.
    pub par: u32,
    /// How many routes finish at par.
    pub routes: u64,
    /// What par would be if any face counted.
    pub walk: u32,
    /// How hard it should feel, and why.
    pub difficulty: Difficulty,
    /// How it came to its day.
    pub origin: Origin,
    /// The gates that it is excused from.
    pub waiver: Option<Waiver>,
    /// A best route.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub route: Option<Route>,
    /// The ideas that the route turns on.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub themes: Option<Vec<Theme>>,
}

/// A tray's figures.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct TrayView {
    /// 1, plus one for each correction.
    pub revision: u32,
    /// Otis's score.
    pub par: u32,
    /// The best score with every die known.
    pub ceiling: u32,
    /// What each house player scores.
    pub house: House<u32>,
    /// How stingy the dice are.
    pub difficulty: TrayDifficulty,
    /// The dice.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tray: Option<Tray>,
    /// The games behind the scores.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub games: Option<Games>,
}

impl BoardView {
    pub(super) fn new(record: BoardRecord, spoilers: bool) -> Self {
        let BoardRecord { puzzle, revision, origin, waiver, .. } = record;
        Self {
            code: puzzle.board,
            revision,
            par: puzzle.par,
            routes: puzzle.routes,
            walk: puzzle.walk,
            difficulty: puzzle.difficulty,
            origin,
            waiver,
            route: spoilers.then_some(puzzle.route),
            themes: spoilers.then_some(puzzle.themes),
        }
    }
}

impl TrayView {
    fn new(TrayRecord { solved, revision, .. }: TrayRecord, spoilers: bool) -> Self {
        Self {
            revision,
            par: solved.par(),
            ceiling: solved.ceiling,
            house: solved.house,
            difficulty: solved.difficulty.into(),
            tray: spoilers.then_some(solved.tray),
            games: spoilers.then_some(solved.games),
        }
    }
}

impl Mill {
    /// The calendar's days from `from` to `through`.
    pub fn days(&self, from: Date, through: Date, spoilers: bool) -> Result<Vec<DayView>> {
        self.open()?.read(|store| {
            let (header, released_through) = (store.header()?, store.released_through()?);
            let schedule = store.schedule(header.schedule)?;
            let last = store.last_day()?.unwrap_or(Date::MIN).min(through);
            let day = |date: Date| {
                Ok(DayView {
                    date,
                    weekday: date.weekday(),
                    number: header.number(date),
                    state: if Some(date) <= released_through {
                        DayState::Released
                    } else {
                        DayState::Draft
                    },
                    tier: schedule.tier(date).name.clone(),
                    marks: store.marks(date)?,
                    pipstep: DataError::sound(store.board(date))?
                        .map(|record| BoardView::new(record, spoilers)),
                    pipfold: DataError::sound(store.tray(date))?
                        .map(|record| TrayView::new(record, spoilers)),
                })
            };
            from.max(header.first_day()).through(last).map(day).collect()
        })
    }

    /// One day of the calendar.
    pub fn day(&self, date: Date, spoilers: bool) -> Result<DayView> {
        check_day(&self.open()?, date)?;
        self.days(date, date, spoilers)?.pop().ok_or_else(|| missing("day", date))
    }

    /// The calendar at a glance.
    pub fn outline(&self) -> Result<Outline> {
        self.open()?.read(|store| {
            let header = store.header()?;
            Ok(Outline {
                today: self.today,
                launch: header.launch,
                first: header.first_day(),
                last: store.last_day()?,
                released_through: store.released_through()?,
                seen: store.latest_entry()?,
                undoable: store.undoable_action()?,
            })
        })
    }
}

pub(super) fn missing(what: &'static str, date: Date) -> Error {
    Error::NoSuchDay { what, date, why: ": run `pipmill generate`".to_owned() }
}

/// Refuses a date outside the calendar.
pub(super) fn check_day(store: &Store, date: Date) -> Result<()> {
    let first = store.header()?.first_day();
    match store.last_day()?.filter(|&last| last >= first) {
        Some(last) if (first..=last).contains(&date) => Ok(()),
        Some(last) => Err(Error::NoSuchDay {
            what: "day",
            date,
            why: format!(": it runs from {first} to {last}"),
        }),
        None => Err(missing("day", date)),
    }
}

pub(super) fn board_on(store: &Store, date: Date) -> Result<BoardRecord> {
    store.board(date)?.ok_or_else(|| missing("board", date))
}
