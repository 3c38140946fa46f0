//! The one way to change a released day.

use pipmill_data::{BoardRecord, Correction, Marks, Release, Snapshot, TrayRecord};
use pipmill_rules::pipfold::JokerRule;
use pipmill_rules::pipstep::Board;
use pipmill_rules::{DailyGame, Date};

use super::{Edit, Refusal};
use crate::Result;
use crate::calendar::proofs::{Depth, Prover, require};
use crate::calendar::{differences, released_board, released_tray};
use crate::files::words::{Words, tidy};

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

/// Whether two revisions of a day's file differ in anything but their number.
fn differ(one: &Release, other: &Release) -> bool {
    let [one, other] =
        [one, other].map(|release| serde_json::from_str(&release.day.text).unwrap_or_default());
    let fields = [differences(&one, &other), differences(&other, &one)].concat();
    fields.iter().any(|&field| field != "revision")
}

impl Edit<'_> {
    /// Makes a new revision of a released day, which waits for the next export.
    pub(crate) fn correct(&mut self, date: Date, fix: &Fix) -> Result<()> {
        let reason = self.reason.clone().ok_or(Refusal::NoReason("a correction"))?;
        self.check_day(date)?;
        let games = match fix {
            Fix::Board(_) => &[DailyGame::Pipstep][..],
            Fix::Figures(game) => std::slice::from_ref(game),
            Fix::Title(text) => {
                self.mark(date, Marks { title: tidy(Words::Title, text)?, ..self.marks(date)? })?;
                &DailyGame::ALL[..]
            }
        };
        games.iter().try_for_each(|&game| self.revise(date, game, fix, reason.clone()))
    }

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
        self.board_release(date, &self.board_on(date)?)
    }

    fn rework_board(&mut self, latest: &Release, revision: u32) -> Result<Release> {
        let fresh = self.handmade(&released_board(latest)?.0)?;
        let record = match self.board(latest.date)? {
            Some(old) => BoardRecord { puzzle: fresh.puzzle, revision, ..old },
            None => BoardRecord { revision, ..fresh },
        };
        self.judge_and_store([(latest.date, record)].into(), true)?;
        self.board_release(latest.date, &self.board_on(latest.date)?)
    }

    fn rework_tray(&mut self, latest: &Release, revision: u32) -> Result<Release> {
        let solved = self.mill.engine.strategy(JokerRule::Standard).solve(&released_tray(latest)?);
        let source = self.tray(latest.date)?.and_then(|old| old.source);
        let record = TrayRecord { solved, revision, source };
        let findings = Prover::new(self)?.tray(latest.date, &record, Depth::Releasing);
        require("the tray's figures fail their proof", findings)?;
        self.apply(&Snapshot {
            trays: [(latest.date, Some(record.clone()))].into(),
            ..Snapshot::default()
        })?;
        self.tray_release(latest.date, &record)
    }
}
