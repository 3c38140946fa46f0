//! The one way to change a released day.

use pipmill_data::{BoardRecord, Correction, DataError, Release, Snapshot, TrayRecord};
use pipmill_rules::pipfold::JokerRule;
use pipmill_rules::pipstep::Board;
use pipmill_rules::{DailyGame, Date};

use super::played::{released_board, released_tray};
use super::view::{board_on, check_day};
use super::{Change, Edit, Grounds, Refusal};
use crate::export::{board_release, tray_release};
use crate::proofs::{Depth, Prover, require};
use crate::{Mill, Result};

/// What a correction does. There is no new tray among them: choosing dice would weight them.
#[derive(Clone, Copy, Debug)]
pub enum Fix {
    /// Replaces the board.
    Board(Board),
    /// Keeps the board or the dice that players have, and works their figures out again.
    Figures(DailyGame),
}

impl Mill {
    /// Makes a new revision of a released day, which the next export carries to players along
    /// with the reason. The old revision is kept.
    pub fn correct(&self, date: Date, fix: Fix, grounds: &Grounds) -> Result<Change> {
        let game = match fix {
            Fix::Board(_) => DailyGame::Pipstep,
            Fix::Figures(game) => game,
        };
        self.edit(format!("correct {date} {game}"), grounds, |edit| {
            let reason = edit.reason.clone().ok_or(Refusal::NoReason("a correction"))?;
            check_day(edit.store, date)?;
            let releases = edit.store.releases(date, date)?;
            let latest = releases
                .iter()
                .rfind(|release| release.game == game)
                .ok_or(Refusal::NotReleased(date))?;
            let revision = latest.revision + 1;
            let release = match fix {
                Fix::Board(board) => edit.replace_board(date, &board, revision)?,
                Fix::Figures(DailyGame::Pipstep) => edit.rework_board(latest, revision)?,
                Fix::Figures(DailyGame::Pipfold) => edit.rework_tray(latest, revision)?,
            };
            edit.store.add_release(&release)?;
            edit.store.add_correction(&Correction { date, game, revision, reason })?;
            edit.notices.push(format!("players get revision {revision} with the next export"));
            Ok(())
        })
    }
}

impl Edit<'_> {
    fn replace_board(&mut self, date: Date, board: &Board, revision: u32) -> Result<Release> {
        self.place([(date, BoardRecord { revision, ..self.record_for(board)? })].into())?;
        board_release(self.store, date, &board_on(self.store, date)?)
    }

    fn rework_board(&mut self, latest: &Release, revision: u32) -> Result<Release> {
        let fresh = self.mill.handmade(&released_board(latest)?.0, self.header.schedule)?;
        let record = match DataError::sound(self.store.board(latest.date))? {
            Some(old) => BoardRecord { puzzle: fresh.puzzle, revision, ..old },
            None => BoardRecord { revision, ..fresh },
        };
        self.judge_and_store([(latest.date, record)].into(), true)?;
        board_release(self.store, latest.date, &board_on(self.store, latest.date)?)
    }

    fn rework_tray(&mut self, latest: &Release, revision: u32) -> Result<Release> {
        let solved = self.mill.engine.strategy(JokerRule::Standard).solve(&released_tray(latest)?);
        let source = DataError::sound(self.store.tray(latest.date))?.and_then(|old| old.source);
        let record = TrayRecord { solved, revision, source };
        let findings = Prover::new(self.store)?.tray(latest.date, &record, Depth::Releasing);
        require("the tray's figures fail their proof", findings)?;
        self.apply(&Snapshot {
            trays: [(latest.date, Some(record.clone()))].into(),
            ..Snapshot::default()
        })?;
        tray_release(self.store, latest.date, &record)
    }
}
