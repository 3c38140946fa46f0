//! Making the rows of released days say what their files say. The files come first, since players
//! have them.

use std::collections::BTreeSet;

use pipmill_data::{
    BoardRecord, EntryState, Hashed, Marks, Origin, Release, Snapshot, Source, TrayRecord,
};
use pipmill_generator::{Seed, pipfold};
use pipmill_publisher::documents::{
    Document, Heading, PipfoldDay, PipfoldSolution, PipstepDay, PipstepSolution, SolutionFields,
};
use pipmill_rules::pipfold::{JokerRule, SolvedTray};
use pipmill_rules::pipstep::{Difficulty, Level, Puzzle};
use pipmill_rules::{DailyGame, Date};
use pipmill_solver::pipstep::solve;

use super::render::differences;
use super::revisions::Revision;
use crate::days::neighbours::Neighbours;
use crate::days::state::Wanted;
use crate::words::listed;
use crate::{Calendar, Depth, Error, Finding, Prover, Refusal, Result, Transaction, require};

const UNPROVED: &str = "a released day fails its proof";

/// One revision of one game on one day, as text.
pub(crate) struct DayFiles {
    pub(crate) game: DailyGame,
    pub(crate) heading: Heading,
    pub(crate) day: String,
    /// Unless it is not out yet.
    pub(crate) solution: Option<String>,
}

fn unreadable(date: Date, game: DailyGame, cause: impl std::fmt::Display) -> Error {
    let finding = Finding::error("malformed", format!("its file cannot be read: {cause}"));
    Error::Disproved { what: UNPROVED, findings: vec![finding.on(date, game)] }
}

impl DayFiles {
    pub(crate) fn new(
        date: Date,
        game: DailyGame,
        day: String,
        solution: Option<String>,
    ) -> Result<Self> {
        let heading = Heading::from_json(&day).map_err(|cause| unreadable(date, game, cause))?;
        Ok(Self { game, heading, day, solution })
    }

    pub(crate) fn of(release: Release) -> Result<Self> {
        Self::new(release.date, release.game, release.day.text, Some(release.solution.text))
    }

    fn read<D: Document, S: Document>(&self) -> Result<(D, Option<S>)> {
        let solution = self.solution.as_ref().map(S::from_json).transpose();
        let both = D::from_json(&self.day).and_then(|day| Ok((day, solution?)));
        both.map_err(|cause| unreadable(self.heading.date, self.game, cause))
    }

    /// The fields in which `rendered` says something else.
    pub(crate) fn differences(&self, rendered: &Release) -> Vec<String> {
        let mut fields = differences(&self.day, &rendered.day.text);
        fields.extend(
            self.solution.iter().flat_map(|text| differences(text, &rendered.solution.text)),
        );
        fields
    }

    /// Whether `rendered` has the same board or tray, and the same figures.
    fn has_content_of(&self, rendered: &Release) -> bool {
        self.differences(rendered).iter().all(|field| field == "title")
    }

    /// These files as a release, with a solution that is not out taken from `rendered`.
    pub(crate) fn release(self, rendered: Release) -> Release {
        let solution = self.solution.map_or(rendered.solution, Hashed::new);
        Release { day: Hashed::new(self.day), solution, ..rendered }
    }
}

impl Calendar {
    /// The row for a board's files. One of ours that fits them keeps its past.
    fn board_for(&self, files: &DayFiles, prover: &Prover) -> Result<BoardRecord> {
        let Heading { date, revision, .. } = files.heading;
        let fits = |record: &BoardRecord| {
            self.board_release(date, record).is_ok_and(|ours| files.has_content_of(&ours))
                && !prover.board(date, record).iter().any(Finding::is_error)
        };
        let revised = |record| BoardRecord { revision, ..record };
        if let Some(ours) = self.board(date)?.map(revised).filter(fits) {
            return Ok(ours);
        }
        let entries = self.entries_on(date).into_iter();
        let sides = entries.flat_map(|entry| [entry.after, entry.before]);
        if let Some(past) =
            sides.filter_map(|mut side| side.boards.remove(&date)?).map(revised).find(fits)
        {
            return Ok(past);
        }

        let (PipstepDay { board: day, .. }, solution) = files.read::<_, PipstepSolution>()?;
        let solved = day.code.parse().ok().and_then(|board| solve(self.mill.engine.cpu(), &board));
        let mut puzzle =
            solved.ok_or_else(|| unreadable(date, files.game, "the board is unsolvable"))?;
        let score = day.difficulty.score;
        if puzzle.difficulty.score != score {
            puzzle.difficulty = Difficulty { score, label: Level::of(score), parts: Vec::new() };
        }
        if let Some(SolutionFields { route, themes, routes, walk, .. }) =
            solution.map(|it| it.solution)
        {
            puzzle = Puzzle { route, themes, routes, walk, ..puzzle };
        }
        let puzzle = Puzzle { par: day.par, ..puzzle };
        let record = BoardRecord { revision, ..self.new_record(puzzle, Origin::Adopted)? };
        require(UNPROVED, prover.board(date, &record)).map(|()| record)
    }

    /// The row for a tray's files.
    fn tray_for(&self, files: &DayFiles, prover: &Prover) -> Result<TrayRecord> {
        let Heading { date, revision, .. } = files.heading;
        let (day, solution) = files.read::<PipfoldDay, PipfoldSolution>()?;
        let tray = day.tray();
        let games = match solution {
            Some(solution) => solution.games,
            None => self.mill.engine.strategy(JokerRule::Standard).solve(&tray).games,
        };
        let mut seeds = self.store.seeds()?.into_iter();
        let dealer = seeds.find(|(_, secret)| pipfold::tray(&Seed::new(secret), date) == tray);
        let ours = self.tray(date)?.and_then(|ours| ours.source);
        let generator = ours.map_or(pipmill_generator::VERSION, |source| source.generator);
        let record = TrayRecord {
            solved: SolvedTray {
                tray,
                ceiling: day.ceiling,
                house: day.house,
                difficulty: day.difficulty.score,
                games,
            },
            revision,
            source: dealer.map(|(seed, _)| Source { generator, seed }),
        };
        require(UNPROVED, prover.tray(date, &record, Depth::Storing)).map(|()| record)
    }
}

impl Transaction<'_> {
    /// Gives each of `days` the board or tray and the title of its files. Gives the drafts that had
    /// one of those puzzles and had to make way, for [`Self::settle`] once the releases are stored.
    pub(crate) fn put_rows(&mut self, days: &[DayFiles]) -> Result<Wanted> {
        let (prover, mut rows) = (Prover::new(self)?, Snapshot::default());
        for files in days {
            let date = files.heading.date;
            match files.game {
                DailyGame::Pipstep => {
                    drop(rows.boards.insert(date, Some(self.board_for(files, &prover)?)))
                }
                DailyGame::Pipfold => {
                    drop(rows.trays.insert(date, Some(self.tray_for(files, &prover)?)))
                }
            }
            let (marks, title) = (self.marks(date)?, files.heading.title.clone());
            if marks.title != title {
                rows.marks.insert(date, Marks { title, ..marks });
            }
            self.mill.observer.step();
        }

        let mut displaced = Wanted::default();
        for (date, record) in
            rows.boards.iter().filter_map(|(date, record)| Some((date, record.as_ref()?)))
        {
            let twin = self.twin(record.puzzle.board.twin_key())?;
            let Some(twin) = twin.filter(|twin| !rows.boards.contains_key(twin)) else { continue };
            if self.stored(twin, DailyGame::Pipstep, Revision::Newest)?.is_some() {
                let why =
                    format!("its board for {date} is a twin of the one that we have on {twin}");
                return Err(Refusal::CannotAdopt(why).into());
            }
            displaced.boards.insert(twin);
        }
        rows.boards.extend(displaced.boards.iter().map(|&twin| (twin, None)));
        self.apply(&rows)?;
        Ok(displaced)
    }

    /// Deals with the lesser clashes of the released `days`, which cannot change: a plain draft is
    /// remade along with the `displaced`, and anything else is waived.
    pub(crate) fn settle(&mut self, days: &BTreeSet<Date>, mut displaced: Wanted) -> Result<()> {
        for &date in days {
            let Some(record) = self.board(date)? else { continue };
            let mut lasting = Vec::new();
            for conflict in Neighbours::stored(self).conflicts(date, &record.puzzle.board)? {
                let (other, finding) = (conflict.with(), self.conflict_finding(date, conflict)?);
                if !finding.is_error() {
                    continue;
                }
                if self.is_released(other)? || self.is_curated(other)? {
                    lasting.push(finding);
                } else {
                    displaced.boards.insert(other);
                }
            }
            self.waive(date, &lasting, "adopted as it was released")?;
        }

        let released = self.released_through()?;
        displaced.boards.retain(|&date| Some(date) > released);
        if !displaced.boards.is_empty() {
            self.notices.push(format!(
                "these drafts clashed with released days, and were remade: {}",
                listed(&displaced.boards)
            ));
        }
        // A tier that cannot be met leaves a gap, which each night then tells of.
        self.try_regenerate(&displaced).map(drop)
    }

    /// Takes back waiting revisions, and marks the entries that made them as undone. The rows of
    /// their days are then for [`Self::newest_files`] to put right.
    pub(crate) fn take_back(&mut self, revisions: &[(Date, DailyGame, u32)]) -> Result<()> {
        for &(date, game, revision) in revisions {
            if !self.store.withdraw(date, game, revision)? {
                continue;
            }
            let mut entries = self.entries_on(date).into_iter();
            let maker = entries.find(|entry| {
                entry.state == EntryState::Done
                    && revisions_in(&entry.after).any(|made| made == (date, game, revision))
            });
            maker.iter().try_for_each(|entry| self.store.mark_undone(entry.id))?;
        }
        Ok(())
    }

    /// The files of a day's newest revision, unless they are past recovery.
    pub(crate) fn newest_files(&self, date: Date, game: DailyGame) -> Result<Option<DayFiles>> {
        self.newest(date, game)?.map(DayFiles::of).transpose()
    }
}

/// The day, game and revision of each board and tray in `parts`.
pub(crate) fn revisions_in(parts: &Snapshot) -> impl Iterator<Item = (Date, DailyGame, u32)> {
    let boards = parts
        .boards
        .iter()
        .filter_map(|(&date, is)| Some((date, DailyGame::Pipstep, is.as_ref()?.revision)));
    let trays = parts
        .trays
        .iter()
        .filter_map(|(&date, is)| Some((date, DailyGame::Pipfold, is.as_ref()?.revision)));
    boards.chain(trays)
}
