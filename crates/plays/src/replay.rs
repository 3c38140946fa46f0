//! Replaying a row of a log on what its player had. No score that it claims is read.

use std::collections::BTreeMap;
use std::rc::Rc;

use pipmill_calendar::{Calendar, DayName, Error, Result};
use pipmill_data::PlayedPuzzle;
use pipmill_rules::DailyGame;
use pipmill_rules::pipfold::{Game, IllegalMoveKind, Tray};
use pipmill_rules::pipstep::{Board, Route};
use pipmill_tables::Streamed;

use crate::editions::{Edition, editions};
use crate::log::{self, Dates, RowError};
use crate::{BadRow, moves};

/// How many names of days are remembered before those that are no day's are let go.
const MOST_NAMES: usize = 200_000;

/// A play, by the rules.
pub(crate) struct Replayed {
    pub(crate) given: Rc<PlayedPuzzle>,
    /// Unless its player gave up.
    pub(crate) over_par: Option<i32>,
    pub(crate) moves: String,
}

/// Why a row gave no play.
pub(crate) enum ReplayError {
    Row(RowError),
    Calendar(Error),
}

impl From<RowError> for ReplayError {
    fn from(bad: RowError) -> Self {
        Self::Row(bad)
    }
}

impl From<Error> for ReplayError {
    fn from(error: Error) -> Self {
        Self::Calendar(error)
    }
}

enum Content {
    Board(Board),
    Tray(Box<Tray>),
}

/// An [`Edition`], ready to be played on.
struct Playable {
    revision: u32,
    given: Rc<PlayedPuzzle>,
    content: Content,
}

/// A day's revisions: first the one that was in force on the day, and then the rest, newest first.
type Day = Rc<[Playable]>;

pub(crate) struct Replayer<'a> {
    calendar: &'a Calendar,
    days: BTreeMap<(DayName, DailyGame), Result<Day, RowError>>,
}

impl<'a> Replayer<'a> {
    pub(crate) const fn new(calendar: &'a Calendar) -> Self {
        Self { calendar, days: BTreeMap::new() }
    }

    /// Replays `typed`, which is the route or the game in `row`.
    pub(crate) fn replay(
        &mut self,
        row: Streamed<'_>,
        dates: &mut Dates<'_>,
        game: DailyGame,
        typed: &str,
    ) -> Result<Replayed, ReplayError> {
        let day = self.day_of(row, dates, game)?;
        let wanted =
            log::number(row, "revision").map_err(|why| BadRow::NoSuchRevision.because(why))?;
        let mut revisions =
            day.iter().filter(|it| wanted.is_none_or(|wanted| it.revision == wanted));
        let likeliest = revisions.next().ok_or_else(|| {
            let revision = wanted.unwrap_or_default();
            BadRow::NoSuchRevision
                .because(format!("this calendar has released no revision {revision} of that day"))
        })?;
        let first = likeliest.replay(typed)?;
        // A row that names no revision is taken to be of one that it finishes.
        let others = revisions.take_while(|_| first.over_par.is_none());
        let finished =
            others.filter_map(|other| other.replay(typed).ok()).find(|it| it.over_par.is_some());
        Ok(finished.unwrap_or(first))
    }

    fn day_of(
        &mut self,
        row: Streamed<'_>,
        dates: &mut Dates<'_>,
        game: DailyGame,
    ) -> Result<Day, ReplayError> {
        let number = log::number(row, "number").map_err(|why| BadRow::BadDay.because(why))?;
        let numbered = number.map(|number| self.day(DayName::Number(number), game)).transpose()?;
        let its_date = numbered.iter().flatten().next().and_then(|day| day[0].given.date);
        let date = dates.read(row, |date| Some(date) == its_date)?;
        let day = match (numbered, date) {
            (Some(Ok(day)), _) => day,
            (_, Some(date)) => self.day(DayName::Date(date), game)??,
            (Some(Err(bad)), None) => return Err(bad.into()),
            (None, None) => return Err(BadRow::BadDay.because("it has no date or number").into()),
        };
        let given = &day[0].given;
        if let (Some(date), Some(number)) = (date, number)
            && (given.date.is_some_and(|it| it != date)
                || given.number.is_some_and(|it| it != number))
        {
            let remedy = "if its date is when it was played, leave that out with --column date=";
            return Err(BadRow::BadDay
                .because(format!("{date} is not number {number}: {remedy}"))
                .into());
        }
        Ok(day)
    }

    fn day(&mut self, name: DayName, game: DailyGame) -> Result<Result<Day, RowError>> {
        if let Some(known) = self.days.get(&(name, game)) {
            return Ok(known.clone());
        }
        if self.days.len() >= MOST_NAMES {
            self.days.retain(|_, day| day.is_ok());
        }
        let mut editions = editions(self.calendar, name, game)?;
        let day = if editions.is_empty() {
            Err(self.why_not(name, game)?)
        } else {
            let in_force = editions.iter().rposition(|it| it.released_on <= it.given.date);
            editions[in_force.unwrap_or(0)..].rotate_left(1);
            Ok(editions.into_iter().rev().map(Playable::new).collect())
        };
        Ok(self.days.entry((name, game)).or_insert(day).clone())
    }

    fn why_not(&self, name: DayName, game: DailyGame) -> Result<RowError> {
        let calendar = self.calendar;
        let date = calendar.own_date(name)?;
        let is_draft = date >= calendar.first_day()?
            && Some(date) <= calendar.last_day()?
            && !calendar.is_released(date)?;
        Ok(if is_draft {
            BadRow::NotReleased.because(format!("{name} is still a draft, so no player has had it"))
        } else {
            BadRow::NoSuchDay
                .because(format!("neither the calendar nor its history has {game} for {name}"))
        })
    }
}

impl Playable {
    fn new(Edition { revision, given, .. }: Edition) -> Self {
        let content = match given.game {
            DailyGame::Pipstep => given.content.parse().ok().map(Content::Board),
            DailyGame::Pipfold => given.content.parse().ok().map(Box::new).map(Content::Tray),
        };
        Self { revision, content: content.expect("it was written from one"), given: Rc::new(given) }
    }

    fn replay(&self, typed: &str) -> Result<Replayed, RowError> {
        let par = self.given.par;
        let (result, moves) = match &self.content {
            Content::Board(board) => play_route(board, par, typed)?,
            Content::Tray(tray) => play_game(tray, typed)?,
        };
        let over_par = result.map(|result| result.wrapping_sub(par).cast_signed());
        Ok(Replayed { given: Rc::clone(&self.given), over_par, moves })
    }
}

/// The rolls that it took if it finished, and those that counted.
fn play_route(board: &Board, par: u32, typed: &str) -> Result<(Option<u32>, String), RowError> {
    let route: Route = typed.parse().map_err(|why| BadRow::BadRoute.because(why))?;
    let outcome = board.play(&route, par);
    let rolls =
        (1..).zip(route.rolls()).filter(|(place, _)| outcome.blocked.binary_search(place).is_err());
    let counted = rolls.take(outcome.rolls as usize).map(|(_, roll)| roll.letter());
    Ok((outcome.finished().then_some(outcome.rolls), counted.collect()))
}

/// Its score if it finished, and its moves.
fn play_game(tray: &Tray, typed: &str) -> Result<(Option<u32>, String), RowError> {
    let game = if typed.is_empty() { Ok(Game::default()) } else { typed.parse() };
    let game = game.map_err(|why| {
        BadRow::BadGame.because(format!("its game does not look like {}: {why}", Game::SHAPE))
    })?;
    match tray.replay(&game, |_, _| {}) {
        Ok(card) => Ok((Some(card.total()), moves::write(&game))),
        Err(stop) if stop.kind == IllegalMoveKind::Unfinished => Ok((None, moves::write(&game))),
        Err(illegal) => Err(BadRow::IllegalGame.because(illegal)),
    }
}
