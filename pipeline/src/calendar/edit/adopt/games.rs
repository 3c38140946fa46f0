//! Storing one adopted board or tray. Each gives the day as we would release it, and the bytes of
//! its solution if the bundle has them.

use std::collections::BTreeMap;

use pipmill_data::{BoardRecord, Origin, Release, Snapshot, TrayRecord};
use pipmill_publisher::Address;
use pipmill_publisher::documents::{
    Index, PipfoldDay, PipfoldSolution, PipstepDay, PipstepSolution,
};
use pipmill_rules::DailyGame::{Pipfold, Pipstep};
use pipmill_rules::Date;
use pipmill_rules::pipfold::{JokerRule, SolvedTray};
use pipmill_rules::pipstep::{Difficulty, Level, Puzzle};
use pipmill_solver::pipstep::solve;

use super::{Bundle, cannot};
use crate::Result;
use crate::calendar::Wanted;
use crate::calendar::edit::Edit;
use crate::calendar::proofs::{Depth, Prover, require};

impl Edit<'_> {
    pub(super) fn adopt_board(
        &self,
        bundle: &Bundle,
        index: &Index,
        date: Date,
        displaced: &mut Wanted,
    ) -> Result<(Release, Option<String>)> {
        let (day, _) = bundle.read::<PipstepDay>(Address::Day(Pipstep, date))?;
        let solved = day.code.parse().ok().and_then(|board| solve(self.mill.engine.cpu(), &board));
        let mut puzzle =
            solved.ok_or_else(|| cannot(format!("the board for {date} is unsolvable")))?;
        let score = day.difficulty.score;
        if puzzle.difficulty.score != score {
            puzzle.difficulty = Difficulty { score, label: Level::of(score), parts: Vec::new() };
        }
        let (solution, text) = bundle.solution::<PipstepSolution>(index, Pipstep, date)?.unzip();
        if let Some(PipstepSolution { route, themes, .. }) = solution {
            puzzle = Puzzle { route, themes, ..puzzle };
        }

        let (store, revision) = (&self.store, day.heading.revision);
        let record = match self.board(date)? {
            Some(ours) if ours.puzzle == puzzle => BoardRecord { revision, ..ours },
            _ => BoardRecord {
                puzzle,
                revision,
                origin: Origin::Adopted,
                source: None,
                attempt: None,
                schedule: None,
                waiver: None,
            },
        };
        require(
            "the recomputed solution fails its proof",
            Prover::new(self)?.board(date, &record),
        )?;
        let mut boards = BTreeMap::from([(date, Some(record.clone()))]);
        if let Some(twin) = store.twin(record.puzzle.board.twin_key())?.filter(|&twin| twin != date)
        {
            if self.is_released(twin)? {
                return Err(cannot(format!(
                    "its board for {date} is a twin of the one that we released on {twin}"
                )));
            }
            boards.insert(twin, None);
            displaced.boards.insert(twin);
        }
        store.apply(&Snapshot { boards, ..Snapshot::default() })?;
        Ok((self.board_release(date, &record)?, text))
    }

    pub(super) fn adopt_tray(
        &self,
        bundle: &Bundle,
        index: &Index,
        date: Date,
    ) -> Result<(Release, Option<String>)> {
        let (day, _) = bundle.read::<PipfoldDay>(Address::Day(Pipfold, date))?;
        let (solution, text) = bundle.solution::<PipfoldSolution>(index, Pipfold, date)?.unzip();
        let (store, tray) = (&self.store, day.tray());
        let games = match solution {
            Some(solution) => solution.games,
            None => self.mill.engine.strategy(JokerRule::Standard).solve(&tray).games,
        };
        let ours = self.tray(date)?.filter(|ours| ours.solved.tray == tray);
        let record = TrayRecord {
            solved: SolvedTray {
                tray,
                ceiling: day.ceiling,
                house: day.house,
                difficulty: day.difficulty.score,
                games,
            },
            revision: day.heading.revision,
            source: ours.and_then(|ours| ours.source),
        };
        require(
            "the recomputed games fail their proof",
            Prover::new(self)?.tray(date, &record, Depth::Storing),
        )?;
        store.apply(&Snapshot {
            trays: [(date, Some(record.clone()))].into(),
            ..Snapshot::default()
        })?;
        Ok((self.tray_release(date, &record)?, text))
    }
}
