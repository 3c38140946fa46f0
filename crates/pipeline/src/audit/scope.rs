//! Which days and games an audit covers.

use pipmill_calendar::Finding;
use pipmill_publisher::Address;
use pipmill_rules::{DailyGame, Date};

/// Which part of a calendar to audit. The default is all of it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Scope {
    /// The first day.
    pub from: Option<Date>,
    /// The last day.
    pub through: Option<Date>,
    /// One game alone.
    pub game: Option<DailyGame>,
}

impl Scope {
    pub(crate) fn has_game(&self, game: DailyGame) -> bool {
        self.game.is_none_or(|only| only == game)
    }

    pub(crate) fn has_date(&self, date: Date) -> bool {
        (self.from.unwrap_or(Date::MIN)..=self.through.unwrap_or(Date::MAX)).contains(&date)
    }

    /// Whether it has the boards that have no date.
    pub(crate) fn has_undated(&self) -> bool {
        self.has_game(DailyGame::Pipstep) && self.from.or(self.through).is_none()
    }

    /// Whether a finding concerns this part, or else the calendar as a whole.
    pub(crate) fn covers(&self, finding: &Finding) -> bool {
        finding.date.is_none_or(|date| self.has_date(date))
            && finding.game.is_none_or(|game| self.has_game(game))
    }

    /// Whether the file at `path` is for a day and game in this part, or else for no day.
    pub(crate) fn has_path(&self, path: &str) -> bool {
        Address::of(path).and_then(Address::day).is_none_or(|(game, date)| self.has(game, date))
    }

    pub(crate) fn has(&self, game: DailyGame, date: Date) -> bool {
        self.has_game(game) && self.has_date(date)
    }
}
