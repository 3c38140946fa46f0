//! Searching the calendar, its imported history and the bank.

use std::cmp::Ordering;

use pipmill_calendar::{Calendar, Mill, Result, composed, in_parallel};
use pipmill_data::Listed;
use pipmill_plays::day_ratings;
use pipmill_rules::pipstep::{Board, Idea, Level, Route, Theme};
use pipmill_rules::{Date, Score, Weekday};
use pipmill_solver::pipstep::{grade_route, themes};
use schemars::JsonSchema;
use serde::Serialize;

use super::bounds::Bounds;

/// Which boards to find. Each must pass all that is given, so the default finds every one.
#[derive(Clone, Debug, Default)]
pub struct Search {
    /// Any of these ideas.
    pub ideas: Vec<Idea>,
    /// All of these themes.
    pub themes: Vec<Theme>,
    /// Any of these states.
    pub states: Vec<BoardState>,
    /// The number of rows.
    pub size: Option<Bounds>,
    /// The number of chips.
    pub chips: Option<Bounds>,
    /// The fewest rolls that finish.
    pub par: Option<Bounds>,
    /// The difficulty score.
    pub difficulty: Option<Bounds>,
    /// The rating from players' results, in logits.
    pub rating: Option<Bounds>,
    /// The first day. A board with no date is in no range.
    pub from: Option<Date>,
    /// The last day.
    pub through: Option<Date>,
    /// Words in the title, the note, the author or the tier's name, in any letter case.
    pub text: Option<String>,
    /// What to sort by. Ties go by date.
    pub sort: Sort,
    /// Whether the highest comes first.
    pub reverse: bool,
    /// How many to give at most.
    pub limit: Option<usize>,
    /// Whether to show routes and themes.
    pub spoilers: bool,
}

/// Where a board stands.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, strum::EnumString, strum::VariantNames, strum::IntoStaticStr,
)]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
pub enum BoardState {
    /// On a day that may still be edited.
    Draft,
    /// On a draft that is approved.
    Approved,
    /// On a draft that is not.
    Unapproved,
    /// On a draft that is locked.
    Locked,
    /// On a day that an export has written.
    Released,
    /// In the imported history.
    History,
    /// In the bank.
    Bank,
}

/// What boards are sorted by.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
#[expect(missing_docs, reason = "each is named after a field of `FoundBoard`")]
pub enum Sort {
    /// History that has no dates comes first, and the bank last.
    #[default]
    Date,
    Size,
    Par,
    Difficulty,
    Idea,
    /// Boards that have none come last.
    Rating,
}

/// A board that was found.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct FoundBoard {
    /// Its date, if it has one.
    pub date: Option<Date>,
    /// Its day of the week.
    pub weekday: Option<Weekday>,
    /// The number that players see.
    pub number: Option<u32>,
    /// Its id, if it is in the bank.
    pub id: Option<u32>,
    /// `draft`, `released`, `history` or `bank`.
    pub state: String,
    /// The name of the tier that it was made or judged for.
    pub tier: Option<String>,
    /// The board.
    pub code: Board,
    /// The number of rows.
    pub size: u8,
    /// The number of chips.
    pub chips: u32,
    /// The fewest rolls that finish.
    pub par: u32,
    /// How hard it should feel.
    pub difficulty: Scored,
    /// What a player must see to make par.
    pub idea: Idea,
    /// Its rating from players' results, if it has one and the search used ratings.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rating: Option<f64>,
    /// Its day's title.
    pub title: Option<String>,
    /// Its private note.
    pub note: Option<String>,
    /// Whose it is, in the bank.
    pub author: Option<String>,
    /// Whether its day is locked.
    pub locked: bool,
    /// Whether its day is approved.
    pub approved: bool,
    /// A best route.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub route: Option<Route>,
    /// The ideas that the route turns on.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub themes: Option<Vec<Theme>>,
}

/// A difficulty without its parts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Scored {
    /// From 0 to 100.
    pub score: Score,
    /// The score in a word.
    pub label: Level,
}

impl BoardState {
    fn holds(self, row: &Listed) -> bool {
        let is_draft = row.state == "draft";
        match self {
            Self::Approved => is_draft && row.approved,
            Self::Unapproved => is_draft && !row.approved,
            Self::Locked => is_draft && row.locked,
            _ => row.state == <&str>::from(self),
        }
    }
}

impl Search {
    /// Whether `row` passes all that needs nothing worked out.
    fn admits(&self, row: &Listed) -> bool {
        let within =
            |bounds: Option<Bounds>, figure: f64| bounds.is_none_or(|it| it.contains(figure));
        let mut words = [&row.title, &row.note, &row.author, &row.tier].into_iter().flatten();
        within(self.size, row.code.size().into())
            && within(self.chips, row.code.chips().count() as f64)
            && within(self.par, row.par.into())
            && within(self.difficulty, row.difficulty.into())
            && (self.states.is_empty() || self.states.iter().any(|state| state.holds(row)))
            && self.from.is_none_or(|from| row.date >= Some(from))
            && self.through.is_none_or(|through| row.date.is_some_and(|date| date <= through))
            && self
                .text
                .as_deref()
                .map(|text| composed(text).to_lowercase())
                .is_none_or(|text| words.any(|it| it.to_lowercase().contains(&text)))
    }

    fn compare(&self, one: &FoundBoard, other: &FoundBoard) -> Ordering {
        let in_time = |it: &FoundBoard| (it.id, it.date, it.number);
        let order = match self.sort {
            Sort::Date => in_time(one).cmp(&in_time(other)),
            Sort::Size => one.size.cmp(&other.size),
            Sort::Par => one.par.cmp(&other.par),
            Sort::Difficulty => one.difficulty.score.cmp(&other.difficulty.score),
            Sort::Idea => one.idea.cmp(&other.idea),
            Sort::Rating => {
                one.rating.unwrap_or_default().total_cmp(&other.rating.unwrap_or_default())
            }
        };
        let is_unrated = |it: &FoundBoard| self.sort == Sort::Rating && it.rating.is_none();
        let order = if self.reverse { order.reverse() } else { order };
        is_unrated(one)
            .cmp(&is_unrated(other))
            .then(order)
            .then_with(|| in_time(one).cmp(&in_time(other)))
    }
}

/// The boards of the calendar, of its history and of the bank that match `search`.
pub fn find(mill: &Mill, search: &Search) -> Result<Vec<FoundBoard>> {
    let calendar = Calendar::open(mill)?;
    let uses_ratings = search.rating.is_some() || search.sort == Sort::Rating;
    let ratings = uses_ratings.then(|| day_ratings(&calendar)).transpose()?.unwrap_or_default();
    let found = |row: Listed| {
        let Listed { date, number, code, .. } = row;
        let rating = ratings.get(&(date, number.filter(|_| date.is_none()), code)).copied();
        let (idea, themes) =
            (grade_route(mill.engine.cpu(), &code, &row.route).idea, themes(&code, &row.route));
        let passes = (search.ideas.is_empty() || search.ideas.contains(&idea))
            && search.themes.iter().all(|theme| themes.contains(theme))
            && search.rating.is_none_or(|bounds| rating.is_some_and(|it| bounds.contains(it)));
        passes.then(|| FoundBoard {
            date,
            weekday: date.map(Date::weekday),
            number,
            id: row.bank_id,
            state: row.state,
            tier: row.tier,
            code,
            size: code.size(),
            chips: code.chips().count() as u32,
            par: row.par,
            difficulty: Scored { score: row.difficulty, label: Level::of(row.difficulty) },
            idea,
            rating,
            title: row.title,
            note: row.note,
            author: row.author,
            locked: row.locked,
            approved: row.approved,
            route: search.spoilers.then_some(row.route),
            themes: search.spoilers.then_some(themes),
        })
    };
    let rows = calendar.listed()?.into_iter().filter(|row| search.admits(row));
    let mut boards: Vec<FoundBoard> = in_parallel(rows, found).flatten().collect();
    boards.sort_by(|one, other| search.compare(one, other));
    boards.truncate(search.limit.unwrap_or(usize::MAX));
    Ok(boards)
}
