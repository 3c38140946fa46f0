//! Replaying a play on what its player had. No score that it claims is read.

use std::collections::BTreeMap;
use std::rc::Rc;

use pipmill_calendar::{Calendar, DayName, Error, Result};
use pipmill_data::{PlayedPuzzle, Try};
use pipmill_rules::pipfold::{Game, IllegalMoveKind, ScoreBox, Tray};
use pipmill_rules::pipstep::{Board, Route};
use pipmill_rules::{DailyGame, Date};

use crate::claim::{Claim, Moves, RowError};
use crate::editions::{Edition, editions};
use crate::{BadRow, moves};

/// How many names of days are remembered before those that are no day's are let go.
const MOST_NAMES: usize = 200_000;

/// How many of a log's unfinished routes are tried on the days of a year either way.
const SAMPLE: usize = 20;

/// A play, by the rules.
pub(crate) struct Replayed {
    pub(crate) given: Rc<PlayedPuzzle>,
    pub(crate) played: Try,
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
pub(crate) struct Playable {
    revision: u32,
    given: Rc<PlayedPuzzle>,
    content: Content,
}

/// A day's revisions: first the one that was in force on the day, and then the rest, newest first.
pub(crate) type Day = Rc<[Playable]>;

pub(crate) struct Replayer<'a> {
    calendar: &'a Calendar,
    pub(crate) calendar_id: String,
    /// No later date is a day, of the calendar or of its history.
    last_day: Date,
    days: BTreeMap<(DayName, DailyGame), Result<Day, RowError>>,
    /// The first of the routes that did not finish, and the boards that they were said to be of.
    unfinished: Vec<(Rc<PlayedPuzzle>, Moves)>,
}

impl<'a> Replayer<'a> {
    pub(crate) fn new(calendar: &'a Calendar) -> Result<Self> {
        let header = calendar.header()?;
        let last_day = calendar.last_day()?.unwrap_or(header.launch);
        let (days, unfinished) = Default::default();
        Ok(Self { calendar, calendar_id: header.id, last_day, days, unfinished })
    }

    /// Replays `claim` on its `day`. It is a give-up only if nothing else can explain it.
    pub(crate) fn replay(&mut self, day: &Day, claim: Claim) -> Result<Replayed, ReplayError> {
        let Claim { moves, revision, time, doubt } = claim;
        let mut revisions =
            day.iter().filter(|it| revision.is_none_or(|named| it.revision == named));
        let likeliest = revisions.next().ok_or_else(|| {
            let revision = revision.unwrap_or_default();
            BadRow::NoSuchRevision
                .because(format!("this calendar has released no revision {revision} of that day"))
        })?;
        let mut replayed = likeliest.replay(&moves);
        if !is_finished(&replayed) {
            // A row that names no revision is taken to be of one that it finishes.
            if let Some(finished) = revisions.map(|other| other.replay(&moves)).find(is_finished) {
                replayed = finished;
            } else if let Some(bad) = self.misdated(&likeliest.given, &moves, 1)?.or(doubt) {
                return Err(bad.into());
            } else if self.unfinished.len() < SAMPLE
                && matches!(&moves, Moves::Route(route) if !route.rolls().is_empty())
            {
                self.unfinished.push((Rc::clone(&likeliest.given), moves));
            }
        }
        let Replayed { given, played } = replayed?;
        Ok(Replayed { given, played: Try { time, ..played } })
    }

    /// Starts the sample of unfinished routes afresh, for another log.
    pub(crate) fn begin_log(&mut self) {
        self.unfinished.clear();
    }

    /// An error for each route of that sample that finishes on another day. Looking so far for every
    /// row would take too long.
    pub(crate) fn far_misdated(&mut self) -> Result<Vec<RowError>> {
        let sample = std::mem::take(&mut self.unfinished);
        sample
            .iter()
            .filter_map(|(given, moves)| self.misdated(given, moves, 366).transpose())
            .collect()
    }

    /// The error if `moves` finish on another day, which is `within` so many of `given`.
    fn misdated(
        &mut self,
        given: &PlayedPuzzle,
        moves: &Moves,
        within: i32,
    ) -> Result<Option<RowError>> {
        for step in (1..=within).flat_map(|days| [-days, days]) {
            let numbered = || given.number?.checked_add_signed(step).map(DayName::Number);
            let dated = given.date.map(|date| DayName::Date(date + i64::from(step)));
            let Some(name) = dated.or_else(numbered) else { continue };
            let Ok(day) = self.day(name, given.game)? else { continue };
            if day.iter().any(|other| other.may_finish(moves) && is_finished(&other.replay(moves)))
            {
                let which = match step {
                    -1 => "the day before, ",
                    1 => "the day after, ",
                    _ => "",
                };
                let why = format!("it does not finish on its own day, but on {which}{name}");
                return Ok(Some(BadRow::WrongDay.because(why)));
            }
        }
        Ok(None)
    }

    /// The date of the day with this `number`, if there is one.
    pub(crate) fn date_of(&mut self, number: Option<u32>, game: DailyGame) -> Result<Option<Date>> {
        let day = number.map(|number| self.day(DayName::Number(number), game)).transpose()?;
        Ok(day.and_then(|day| day.ok()?[0].given.date))
    }

    /// The day that a row names by either or both.
    pub(crate) fn named_day(
        &mut self,
        number: Option<u32>,
        date: Option<Date>,
        game: DailyGame,
    ) -> Result<Day, ReplayError> {
        let numbered = number.map(|number| self.day(DayName::Number(number), game)).transpose()?;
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

    pub(crate) fn day(&mut self, name: DayName, game: DailyGame) -> Result<Result<Day, RowError>> {
        if let Some(known) = self.days.get(&(name, game)) {
            return Ok(known.clone());
        }
        // A flood of made-up dates must not cost a query each.
        if matches!(name, DayName::Date(date) if date > self.last_day) {
            return Ok(Err(no_such_day(name, game)));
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
            no_such_day(name, game)
        })
    }
}

fn no_such_day(name: DayName, game: DailyGame) -> RowError {
    BadRow::NoSuchDay.because(format!("neither the calendar nor its history has {game} for {name}"))
}

impl Playable {
    fn new(Edition { revision, given, .. }: Edition) -> Self {
        let content = match given.game {
            DailyGame::Pipstep => given.content.parse().ok().map(Content::Board),
            DailyGame::Pipfold => given.content.parse().ok().map(Box::new).map(Content::Tray),
        };
        Self { revision, content: content.expect("it was written from one"), given: Rc::new(given) }
    }

    /// Whether there are enough `moves`, which most give-ups lack.
    fn may_finish(&self, moves: &Moves) -> bool {
        match moves {
            Moves::Route(route) => route.rolls().len() >= self.given.par as usize,
            Moves::Game(game) => game.0.len() == ScoreBox::ALL.len(),
        }
    }

    fn replay(&self, moves: &Moves) -> Result<Replayed, RowError> {
        let PlayedPuzzle { par, revision, .. } = *self.given;
        let (result, moves) = match (&self.content, moves) {
            (Content::Board(board), Moves::Route(route)) => play_route(board, par, route),
            (Content::Tray(tray), Moves::Game(game)) => play_game(tray, game)?,
            _ => unreachable!("a day is looked up by the game of its moves"),
        };
        let over_par = result.map(|result| result.wrapping_sub(par).cast_signed());
        let played = Try { revision, over_par, moves, seconds: None, time: None };
        Ok(Replayed { given: Rc::clone(&self.given), played })
    }
}

fn is_finished(replayed: &Result<Replayed, RowError>) -> bool {
    replayed.as_ref().is_ok_and(|replayed| replayed.played.over_par.is_some())
}

/// The rolls that it took if it finished, and those that counted.
fn play_route(board: &Board, par: u32, route: &Route) -> (Option<u32>, String) {
    let outcome = board.play(route, par);
    let rolls =
        (1..).zip(route.rolls()).filter(|(place, _)| outcome.blocked.binary_search(place).is_err());
    let counted = rolls.take(outcome.rolls as usize).map(|(_, roll)| roll.letter());
    (outcome.finished().then_some(outcome.rolls), counted.collect())
}

/// Its score if it finished, and its moves.
fn play_game(tray: &Tray, game: &Game) -> Result<(Option<u32>, String), RowError> {
    match tray.replay(game, |_, _| {}) {
        Ok(card) => Ok((Some(card.total()), moves::write(game))),
        Err(stop) if stop.kind == IllegalMoveKind::Unfinished => Ok((None, moves::write(game))),
        Err(illegal) => Err(BadRow::IllegalGame.because(illegal)),
    }
}
