//! Storing a collection in an edit.

use std::collections::{BTreeMap, BTreeSet};

use pipmill_data::{Collected, CollectionRecord, CollectionRows, Snapshot};
use pipmill_rules::CollectionName;
use pipmill_rules::pipstep::{Board, Puzzle};
use pipmill_solver::pipstep::solve;

use crate::{Calendar, Refusal, Result, Transaction};

/// Boards by their numbers.
pub(crate) type Numbered = BTreeMap<u32, Collected>;

/// A row for `puzzle`, which came from nowhere in particular.
pub(crate) const fn collected(puzzle: &Puzzle) -> Collected {
    let (board, par, difficulty) = (puzzle.board, puzzle.par, puzzle.difficulty.score);
    Collected { board, par, difficulty, source: None, listed: false, banked: None }
}

/// All that players would see of a collection.
fn seen<'a>(record: &'a CollectionRecord, boards: Vec<&Collected>) -> impl PartialEq + use<'a> {
    let chapters = record.chapters.iter().map(|it| (&it.title, &it.text, it.trick, it.count));
    (&record.title, Vec::from_iter(chapters), Vec::from_iter(boards.iter().map(|it| it.board)))
}

impl Calendar {
    /// `board`, solved, or a refusal.
    pub(crate) fn puzzle_of(&self, board: &Board) -> Result<Puzzle> {
        Ok(solve(self.mill.engine.cpu(), board).ok_or(Refusal::Unsolvable(*board))?)
    }
}

impl Transaction<'_> {
    /// Makes the collection hold these boards. If players would see a difference, it is a draft of
    /// their next revision, whatever `record` says of that.
    pub(crate) fn put_draft(
        &mut self,
        name: CollectionName,
        mut record: CollectionRecord,
        boards: Numbered,
    ) -> Result<()> {
        let (was, exported) = (self.store.collection(name)?, self.exported_revision(name)?);
        let is_same = |old: &&CollectionRecord| {
            seen(old, was.boards.values().flatten().collect())
                == seen(&record, boards.values().collect())
        };
        let next = exported.unwrap_or(0) + 1;
        let same = was.record.as_ref().filter(is_same);
        if same.is_none() {
            let release = format!("`pipmill collection release {name}`");
            self.notices.push(match (was.record.as_ref(), exported) {
                (Some(old), _) if old.released && old.revision == next => {
                    format!("players would see this, so it needs {release} again")
                }
                (_, Some(exported)) => format!(
                    "this is a draft of revision {next}: players keep revision {exported} until {release}"
                ),
                (_, None) => format!("it is a private draft until {release}"),
            });
        }
        (record.revision, record.released) =
            same.map_or((next, false), |it| (it.revision, it.released));
        self.put_collection(name, Some(record), boards)
    }

    /// Makes the collection hold just this. A board that came from the bank and leaves goes back
    /// there, unless the editor has turned it down or players have had it.
    pub(crate) fn put_collection(
        &mut self,
        name: CollectionName,
        record: Option<CollectionRecord>,
        boards: Numbered,
    ) -> Result<()> {
        let was = self.store.collection(name)?;
        let numbers = BTreeSet::from_iter(was.boards.keys().chain(boards.keys()).copied());
        let changed = numbers.into_iter().filter_map(|number| {
            let is = boards.get(&number);
            (was.boards.get(&number).map(Option::as_ref) != Some(is)).then(|| (number, is.cloned()))
        });
        let rows = CollectionRows { record, boards: changed.collect() };
        if rows.record == was.record && rows.boards.is_empty() {
            return Ok(());
        }
        self.apply(&Snapshot { collections: [(name, rows)].into(), ..Snapshot::default() })?;
        for banked in was.boards.into_values().filter_map(|it| it?.banked) {
            let is_free = self.twin_of(&banked.board, None)?.is_none();
            if is_free && !self.rejected.contains(&banked.board.twin_key()) {
                self.put_banked(banked.id, Some(&banked))?;
            }
        }
        Ok(())
    }

    /// A row for a board that an editor gives the collection `name` by its code.
    pub(crate) fn collect_code(&self, name: CollectionName, board: &Board) -> Result<Collected> {
        match self.twin_of(board, Some(name))? {
            Some(twin) => Err(Refusal::Collection(twin).into()),
            None => Ok(collected(&self.puzzle_of(board)?)),
        }
    }

    /// Takes a board out of the bank, as a row for a collection.
    pub(crate) fn collect_banked(&mut self, id: u32) -> Result<Collected> {
        let banked = self.banked(id)?;
        self.put_banked(id, None)?;
        Ok(Collected { banked: Some(banked.clone()), ..collected(&self.puzzle_of(&banked.board)?) })
    }
}
