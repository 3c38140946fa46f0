//! Looking at days. Routes, legs, themes, dice and games are spoilers, and are left out unless
//! asked for.

use pipmill_calendar::{Calendar, DayState, Error, HistoryEntry, Mill, Result};
use pipmill_data::{BoardRecord, Marks, Origin, TrayRecord};
use pipmill_publisher::documents::TrayDifficulty;
use pipmill_rules::pipfold::{Games, House, Tray};
use pipmill_rules::pipstep::{Board, Difficulty, Explanation, Model, Route, Theme, Waiver};
use pipmill_rules::{Date, Schedule, Weekday};
use pipmill_solver::pipstep::{explain, par_rate};
use schemars::JsonSchema;
use serde::Serialize;

/// A calendar at a glance.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Outline {
    /// The date taken for today.
    pub today: Date,
    /// The first day played.
    pub launch: Date,
    /// The first day held: the launch, unless earlier days were lost before an adoption.
    pub first: Date,
    /// The first day of any imported history that has dates.
    pub history_from: Option<Date>,
    /// The last day held, once any is made.
    pub last: Option<Date>,
    /// The last day released.
    pub released_through: Option<Date>,
    /// The latest history entry, for [`EditOptions::seen`](pipmill_calendar::EditOptions::seen).
    pub seen: u32,
    /// The change that an undo would revert, unless that is sure to be refused.
    pub undoable: Option<String>,
    /// Who made that change.
    pub undoable_by: Option<String>,
    /// The change that a redo would bring back, unless that is sure to be refused.
    pub redoable: Option<String>,
    /// The name that the history gives to changes made now.
    pub who: String,
}

/// One day of the calendar.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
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
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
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
    /// The percentage of players that the fitted model in force expects to make par.
    pub par_rate: Option<u32>,
    /// How it came to its day.
    pub origin: Origin,
    /// Whether an editor sketched its walls, which are then decoration.
    pub sketched: bool,
    /// The gates that it is excused from.
    pub waiver: Option<Waiver>,
    /// The names of those, and of what it is excused from in its tier's brief.
    pub waived: Vec<&'static str>,
    /// A best route.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub route: Option<Route>,
    /// The ideas that the route turns on.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub themes: Option<Vec<Theme>>,
    /// The route's legs, and its walk-through.
    #[serde(flatten)]
    pub explanation: Option<Explanation>,
}

/// A tray's figures.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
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
    pub(crate) fn new(
        calendar: &Calendar,
        date: Date,
        record: BoardRecord,
        model: Option<&Model>,
        spoilers: bool,
    ) -> Self {
        let (cpu, waived) = (calendar.mill.engine.cpu(), calendar.waived(date, &record));
        let BoardRecord { puzzle, revision, origin, waiver, sketched, .. } = record;
        Self {
            code: puzzle.board,
            revision,
            par: puzzle.par,
            routes: puzzle.routes,
            walk: puzzle.walk,
            par_rate: model.and_then(|model| par_rate(cpu, model, &puzzle)),
            difficulty: puzzle.difficulty,
            origin,
            sketched,
            waiver,
            waived,
            route: spoilers.then_some(puzzle.route),
            themes: spoilers.then_some(puzzle.themes),
            explanation: spoilers.then(|| explain(cpu, &puzzle.board)).flatten(),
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

/// The calendar's days from `from` to `through`.
pub fn days(mill: &Mill, from: Date, through: Date, spoilers: bool) -> Result<Vec<DayView>> {
    Calendar::open(mill)?.read(|calendar| days_of(calendar, from, through, spoilers))
}

pub(crate) fn days_of(
    calendar: &Calendar,
    from: Date,
    through: Date,
    spoilers: bool,
) -> Result<Vec<DayView>> {
    let (header, (_, schedule)) = (calendar.header()?, calendar.schedule()?);
    let last = calendar.last_day()?.unwrap_or(Date::MIN).min(through);
    let day = |date: Date| {
        let tier = schedule.tier(date);
        let view = |record| BoardView::new(calendar, date, record, tier.model(), spoilers);
        Ok(DayView {
            date,
            weekday: date.weekday(),
            number: header.number(date),
            state: calendar.state(date)?,
            tier: tier.name.clone(),
            marks: calendar.marks(date)?,
            pipstep: calendar.board(date)?.map(view),
            pipfold: calendar.tray(date)?.map(|record| TrayView::new(record, spoilers)),
        })
    };
    from.max(calendar.first_day()?).through(last).map(day).collect()
}

/// One day of the calendar.
pub fn day(mill: &Mill, date: Date, spoilers: bool) -> Result<DayView> {
    Calendar::open(mill)?.check_day(date)?;
    days(mill, date, date, spoilers)?.pop().ok_or_else(|| Error::missing("day", date))
}

/// The latest `count` changes, newest first; only those to `date`, if it is given.
pub fn history(mill: &Mill, count: u32, date: Option<Date>) -> Result<Vec<HistoryEntry>> {
    Calendar::open(mill)?.read(|calendar| {
        let entries = calendar.history(count, date)?;
        let before = entries.last().map_or(u32::MAX, |oldest| oldest.id.saturating_sub(1));
        // A damaged entry elsewhere must not keep these from being read.
        let undoable = calendar.undoable_after(before).unwrap_or_default();
        let described = entries.into_iter().map(|entry| HistoryEntry::of(entry, date));
        Ok(described.map(|it| HistoryEntry { undoable: undoable.contains(&it.id), ..it }).collect())
    })
}

/// The schedule in force, and its version.
pub fn schedule(mill: &Mill) -> Result<(u32, Schedule)> {
    Calendar::open(mill)?.read(Calendar::schedule)
}

/// The calendar at a glance.
pub fn outline(mill: &Mill) -> Result<Outline> {
    Calendar::open(mill)?.read(|calendar| {
        let header = calendar.header()?;
        let (undoable, undoable_by) =
            calendar.undoable()?.map(|last| (last.action, last.who)).unzip();
        Ok(Outline {
            today: mill.today,
            launch: header.launch,
            first: calendar.first_day()?,
            history_from: calendar.first_past_date()?,
            last: calendar.last_day()?,
            released_through: calendar.released_through()?,
            seen: calendar.latest_entry()?,
            undoable,
            undoable_by,
            redoable: calendar.redoable()?.map(|entry| entry.action),
            who: mill.who.clone(),
        })
    })
}
