//! Proving one day from its files.

use pipmill_calendar::{Depth, Finding, Result, load_document, prove_board_fields};
use pipmill_publisher::documents::{
    ArchivedDay, Document, Heading, Index, PipfoldDay, PipfoldSolution, PipstepDay,
    PipstepSolution, TrayDifficulty,
};
use pipmill_publisher::{Address, Folder};
use pipmill_rules::DailyGame::{self, Pipfold, Pipstep};
use pipmill_rules::Date;
use pipmill_rules::pipfold::Tray;
use pipmill_rules::pipstep::Board;
use pipmill_validator::pipfold::{check_ceiling, check_scores};

use super::scope::Scope;

/// What one day's files held, for the checks that span days.
#[derive(Default)]
pub(crate) struct ProvedDay {
    pub(crate) board: Option<Board>,
    pub(crate) tray: Option<Tray>,
    pub(crate) summary: Option<ArchivedDay>,
    pub(crate) findings: Vec<Finding>,
}

/// One game on one day of a bundle.
struct DayFiles<'a> {
    folder: &'a Folder,
    index: &'a Index,
    date: Date,
    game: DailyGame,
    findings: Vec<Finding>,
}

pub(crate) fn prove_day(
    folder: &Folder,
    index: &Index,
    date: Date,
    scope: Scope,
    depth: Depth<'_>,
) -> Result<ProvedDay> {
    let files = |game| DayFiles { folder, index, date, game, findings: Vec::new() };
    let (mut pipstep, mut pipfold) = (files(Pipstep), files(Pipfold));
    let board: Option<PipstepDay> = pipstep.load(Address::Day(Pipstep, date))?;
    let tray: Option<PipfoldDay> = pipfold.load(Address::Day(Pipfold, date))?;

    let mut day = ProvedDay::default();
    if let Some(board) = board.as_ref().filter(|_| scope.has_game(Pipstep)) {
        day.board = pipstep.prove_board(board)?;
    }
    if let Some(tray) = tray.as_ref().filter(|_| scope.has_game(Pipfold)) {
        pipfold.prove_tray(tray, depth)?;
        day.tray = Some(tray.tray());
    }
    day.summary = board.zip(tray).map(|(board, tray)| ArchivedDay::new(&board, &tray));
    for DayFiles { game, findings, .. } in
        [pipstep, pipfold].into_iter().filter(|files| scope.has_game(files.game))
    {
        day.findings.extend(findings.into_iter().map(|finding| finding.on(date, game)));
    }
    Ok(day)
}

impl DayFiles<'_> {
    fn load<T: Document>(&mut self, address: Address) -> Result<Option<T>> {
        Ok(load_document(self.folder, address)?
            .map_err(|unloaded| self.findings.push(*unloaded))
            .ok())
    }

    fn solution<T: Document>(&mut self) -> Result<Option<T>> {
        if self.index.has_solutions(self.date) {
            self.load(Address::Solution(self.game, self.date))
        } else {
            Ok(None)
        }
    }

    fn check(&mut self, holds: bool, kind: &'static str, message: impl FnOnce() -> String) {
        self.findings.extend((!holds).then(|| Finding::error(kind, message())));
    }

    fn check_heading(&mut self, heading: &Heading, solution: Option<(Date, u32)>) {
        let Heading { date, number, revision, .. } = *heading;
        let due = i64::from(self.index.first_number) + (self.date - self.index.launch);
        self.check(date == self.date, "wrong_date", || {
            format!("the file says that it is for {date}")
        });
        self.check(i64::from(number) == due, "wrong_number", || {
            format!("it is number {number}, and should be {due}")
        });
        if let Some((day, solved)) = solution {
            let message = || {
                format!(
                    "its solution is for revision {solved} of {day}, and it is revision {revision}"
                )
            };
            self.check((day, solved) == (self.date, revision), "wrong_revision", message);
        }
    }

    fn prove_board(&mut self, day: &PipstepDay) -> Result<Option<Board>> {
        let file: Option<PipstepSolution> = self.solution()?;
        let solution = file.as_ref();
        self.check_heading(
            &day.heading,
            solution.map(|solution| (solution.date, solution.revision)),
        );
        let (board, findings) = prove_board_fields(&day.board, solution.map(|it| &it.solution));
        self.findings.extend(findings);
        Ok(board)
    }

    fn prove_tray(&mut self, day: &PipfoldDay, depth: Depth<'_>) -> Result<()> {
        let solution: Option<PipfoldSolution> = self.solution()?;
        self.check_heading(
            &day.heading,
            solution.as_ref().map(|solution| (solution.date, solution.revision)),
        );
        let (tray, par, otis) = (day.tray(), day.par, day.house.otis);
        self.check(par == otis, "wrong_fields", || {
            format!("par is {par}, but Otis's score is {otis}")
        });
        let labelled = day.difficulty == TrayDifficulty::from(day.difficulty.score);
        self.check(labelled, "wrong_fields", || {
            "the difficulty's label is not its score's".to_owned()
        });

        let mut faults = Vec::from_iter(check_ceiling(&tray, day.ceiling));
        if let Some(PipfoldSolution { games, .. }) = &solution {
            faults.extend(check_scores(&tray, games, &day.house, day.ceiling));
        }
        match (depth, &solution) {
            (Depth::Auditing(strategy), Some(solution)) => {
                faults.extend(strategy.check_otis(&tray, &solution.games.house.otis));
            }
            (Depth::Auditing(strategy), None) => faults.extend(strategy.check_par(&tray, par)),
            _ => {}
        }
        self.findings.extend(faults.into_iter().map(Finding::from));
        Ok(())
    }
}
