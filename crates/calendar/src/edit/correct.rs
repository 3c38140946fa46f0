//! The one way to change a released day.

use std::collections::BTreeSet;

use pipmill_data::{BoardRecord, DataError, Marks, Release, Snapshot, TrayRecord};
use pipmill_rules::pipfold::JokerRule;
use pipmill_rules::pipstep::Board;
use pipmill_rules::{Correction, DailyGame, Date};
use serde_json::{Map, Value};

use super::change::Change;
use super::transaction::{EditOptions, Transaction};
use crate::releases::rows::DayFiles;
use crate::{
    Depth, Prover, Refusal, Result, Revision, Words, Writer, differences, released_board,
    released_tray, require, tidy,
};

/// What a correction does. There is no new tray among them: choosing dice would weight them.
#[derive(Clone, Debug)]
pub enum Fix {
    /// Replaces the board, with any private reason for what is waived by force.
    Board(Board, Option<String>),
    /// Keeps the board or the dice that players have, and works their figures out again.
    Figures(DailyGame),
    /// Replaces the title, which is in both games' files. An empty one takes it away.
    Title(String),
}

/// A file's text at another revision. All else stays as it is, fields that we do not know too.
fn revised(text: &str, revision: u32, title: Option<&str>) -> String {
    let mut fields: Map<String, Value> = serde_json::from_str(text).unwrap_or_default();
    fields.shift_remove("title");
    fields.insert("revision".to_owned(), revision.into());
    if let Some(title) = title {
        let place = fields.keys().position(|name| name == "revision").unwrap_or_default() + 1;
        fields.shift_insert(place, "title".to_owned(), title.into());
    }
    format!("{}\n", Value::Object(fields))
}

impl Writer {
    /// Makes a new revision of a released day, which waits for the next export.
    pub fn correct(&self, date: Date, fix: &Fix, options: &EditOptions) -> Result<Change> {
        let what = match fix {
            Fix::Board(..) => "pipstep".to_owned(),
            Fix::Figures(game) => game.to_string(),
            Fix::Title(_) => "title".to_owned(),
        };
        self.edit(format!("correct {date} {what}"), options, |edit| edit.correct(date, fix))
    }
}

impl Transaction<'_> {
    fn correct(&mut self, date: Date, fix: &Fix) -> Result<()> {
        let reason = self.reason.clone().ok_or(Refusal::NoReason("a correction"))?;
        self.check_day(date)?;
        if !self.is_released(date)? {
            return Err(Refusal::NotReleased(date).into());
        }
        self.check_numbering()?;
        self.waiver_flags = match fix {
            Fix::Board(..) => "--force, and --waiver with a reason that players do not see",
            Fix::Figures(_) | Fix::Title(_) => "--force",
        };
        if let Fix::Board(_, Some(waiver)) = fix {
            self.waiver = Some(tidy(Words::Reason, waiver)?.ok_or(Refusal::NoReason("a waiver"))?);
        }
        let releases = match fix {
            Fix::Board(board, _) => {
                let revision = self.next_revision(date, DailyGame::Pipstep)?;
                vec![self.replace_board(date, board, revision)?]
            }
            &Fix::Figures(game) => {
                let (latest, revision) =
                    (self.latest(date, game)?, self.next_revision(date, game)?);
                vec![match game {
                    DailyGame::Pipstep => self.rework_board(&latest, revision)?,
                    DailyGame::Pipfold => self.rework_tray(&latest, revision)?,
                }]
            }
            Fix::Title(text) => self.retitle(date, &DailyGame::ALL, tidy(Words::Title, text)?)?,
        };
        let outcome = match fix {
            Fix::Board(..) => "start afresh if the board is another",
            Fix::Figures(_) | Fix::Title(_) => "keep their progress",
        };
        for release in releases {
            let (game, revision) = (release.game, release.revision);
            let latest = self.stored(date, game, Revision::Newest)?;
            self.add_waiting(&release, &reason)?;
            self.notices.push(format!(
                "players get revision {revision} of {game} once it is published, and {outcome}"
            ));
            if latest.is_some_and(|latest| {
                differences(&latest.day.text, &release.day.text) == ["revision"]
            }) {
                let same = "its file is otherwise the same as before; an undo withdraws it";
                self.notices.push(same.to_owned());
            }
        }
        Ok(())
    }

    /// Stores a new revision, which waits for an export.
    pub(crate) fn add_waiting(&self, release: &Release, reason: &str) -> Result<()> {
        let (&Release { date, game, revision, .. }, reason) = (release, reason.to_owned());
        self.store.add_release(release)?;
        Ok(self.store.add_correction(&Correction { date, game, revision, reason })?)
    }

    fn latest(&self, date: Date, game: DailyGame) -> Result<Release> {
        let cause = "its released bytes are lost: `pipmill adopt` mends them".to_owned();
        Ok(self.newest(date, game)?.ok_or(DataError::Damaged { date, game, cause })?)
    }

    /// One past every revision that players may have, even one whose bytes we have lost.
    fn next_revision(&self, date: Date, game: DailyGame) -> Result<u32> {
        let stored = self.stored(date, game, Revision::Newest)?.map(|newest| newest.revision);
        let (listed, _) = self.corrections(None)?;
        let listed = listed.iter().filter(|made| (made.date, made.game) == (date, game));
        Ok(listed.map(|made| made.revision).chain(stored).max().unwrap_or(1).saturating_add(1))
    }

    /// The files of `games` with `title`, and not a figure changed. None, if they have it already.
    pub(crate) fn retitle(
        &mut self,
        date: Date,
        games: &[DailyGame],
        title: Option<String>,
    ) -> Result<Vec<Release>> {
        let (mut days, mut is_new) = (Vec::new(), false);
        for &game in games {
            let (latest, revision) = (self.latest(date, game)?, self.next_revision(date, game)?);
            is_new |= DayFiles::of(latest.clone())?.heading.title != title;
            let day = revised(&latest.day.text, revision, title.as_deref());
            days.push(DayFiles::new(
                date,
                game,
                day,
                Some(revised(&latest.solution.text, revision, None)),
            )?);
        }
        if !is_new {
            self.mark(date, Marks { title, ..self.marks(date)? })?;
            return Ok(Vec::new());
        }
        let displaced = self.put_rows(&days)?;
        self.settle(&BTreeSet::new(), displaced)?;
        let mut releases = Vec::new();
        for files in days {
            releases
                .extend(self.rendered(date, files.game)?.map(|rendered| files.release(rendered)));
        }
        Ok(releases)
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
