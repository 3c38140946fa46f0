//! The one way to change a released day.

use pipmill_data::{BoardRecord, Correction, DataError, Marks, Release, Snapshot, TrayRecord};
use pipmill_rules::pipfold::JokerRule;
use pipmill_rules::pipstep::Board;
use pipmill_rules::{DailyGame, Date};
use serde_json::Map;

use super::played::{released_board, released_tray};
use super::view::{board_on, check_day};
use super::{Change, Edit, Grounds, Refusal, Words, tidy};
use crate::export::{board_release, tray_release};
use crate::proofs::{Depth, Prover, require};
use crate::{Mill, Result};

/// What a correction does. There is no new tray among them: choosing dice would weight them.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Fix {
    /// Replaces the board.
    Board(Board),
    /// Keeps the board or the dice that players have, and works their figures out again.
    Figures(DailyGame),
    /// Replaces the title, which is in both games' files. An empty one takes it away.
    Title(String),
}

impl Mill {
    /// Makes a new revision of a released day, which the next export carries to players along
    /// with the reason. The old revision is kept.
    pub fn correct(&self, date: Date, fix: Fix, grounds: &Grounds) -> Result<Change> {
        let (what, games) = match &fix {
            Fix::Board(_) => ("pipstep".to_owned(), &[DailyGame::Pipstep][..]),
            Fix::Figures(game) => (game.to_string(), std::slice::from_ref(game)),
            Fix::Title(_) => ("title".to_owned(), &DailyGame::ALL[..]),
        };
        self.edit(format!("correct {date} {what}"), grounds, |edit| {
            let reason = edit.reason.clone().ok_or(Refusal::NoReason("a correction"))?;
            check_day(edit.store, date)?;
            if let Fix::Title(text) = &fix {
                let title = tidy(Words::Title, text)?;
                edit.mark(date, Marks { title, ..edit.store.marks(date)? })?;
            }
            games.iter().try_for_each(|&game| edit.revise(date, game, &fix, reason.clone()))
        })
    }
}

/// Whether two revisions of a day's file differ in anything but their number.
fn differ(one: &Release, other: &Release) -> bool {
    let said = |release: &Release| {
        let mut fields: Map<_, _> = serde_json::from_str(&release.day.text).unwrap_or_default();
        fields.remove("revision");
        fields
    };
    said(one) != said(other)
}

impl Edit<'_> {
    fn revise(&mut self, date: Date, game: DailyGame, fix: &Fix, reason: String) -> Result<()> {
        let releases = self.store.releases(date, date)?;
        let latest = releases.iter().rfind(|release| release.game == game);
        let latest = latest.ok_or(Refusal::NotReleased(date))?;
        let revision = latest.revision + 1;
        let release = match (fix, game) {
            (Fix::Board(board), _) => self.replace_board(date, board, revision)?,
            (_, DailyGame::Pipstep) => self.rework_board(latest, revision)?,
            (_, DailyGame::Pipfold) => self.rework_tray(latest, revision)?,
        };
        self.store.add_release(&release)?;
        self.store.add_correction(&Correction { date, game, revision, reason })?;
        self.notices.push(format!(
            "players get revision {revision} of {game} with the next export, and start it afresh"
        ));
        if !differ(latest, &release) {
            let same = "its file is otherwise the same as before; an undo withdraws it";
            self.notices.push(same.to_owned());
        }
        Ok(())
    }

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
