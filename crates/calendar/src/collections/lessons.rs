//! Making the built-in collection.

use pipmill_data::{ChapterRecord, Collected, CollectionRecord, CollectionRows, Snapshot};
use pipmill_generator::collection::{LESSONS_A_TRICK, Taken, lesson, tricks};
use pipmill_publisher::Site;
use pipmill_rules::CollectionName;
use pipmill_rules::pipstep::{Puzzle, Trick};

use super::proofs::lesson_findings;
use super::rows::{Numbered, collected};

use crate::{Calendar, DISAGREEMENT, Prover, Refusal, Result, Transaction, Writer, require};

const LESSONS: CollectionName = CollectionName::LESSONS;

/// The lessons' titles and texts are stored in English. The site says them in its own language.
fn record(released: bool) -> CollectionRecord {
    let site = Site::default();
    let chapter = |&trick: &Trick| {
        let (title, text) = site.lesson_words(trick);
        let count = LESSONS_A_TRICK as u32;
        ChapterRecord { title, text: Some(text), trick: Some(trick), tier: None, count }
    };
    let chapters = tricks().iter().map(chapter).collect();
    CollectionRecord { title: site.lessons_title(), revision: 1, released, chapters }
}

impl Calendar {
    /// A new board for the lesson with this `number`, to stand between those `beside` it.
    pub(crate) fn new_lesson(
        &self,
        number: u32,
        beside: [Option<&Puzzle>; 2],
        taken: &Taken,
    ) -> Result<Puzzle> {
        let (cpu, seed) = (self.mill.engine.cpu(), self.seed()?.branch("lessons"));
        let found = lesson(cpu, &seed, number as usize - 1, beside, taken);
        let none =
            || Refusal::Collection(format!("lesson {number} has no board left that is not in use"));
        let puzzle = found.ok_or_else(none)?;
        require(DISAGREEMENT, Prover::puzzle(cpu, &puzzle, None)).map(|()| puzzle)
    }

    /// `boards`, with a new one for each lesson that they lack.
    fn with_every_lesson(
        &self,
        record: &CollectionRecord,
        mut boards: Numbered,
    ) -> Result<Numbered> {
        let (mut taken, source) = (Taken::from_iter(self.store.taken()?), Some(self.source()?));
        let mut last: Option<(usize, Puzzle)> = None;
        for (number, chapter) in record.numbers() {
            let before = last.as_ref().filter(|last| last.0 == chapter).map(|last| &last.1);
            let puzzle = match boards.get(&number) {
                Some(held) => self.puzzle_of(&held.board)?,
                None => self.new_lesson(number, [before, None], &taken)?,
            };
            taken.insert(puzzle.board.twin_key());
            boards.entry(number).or_insert(Collected { source, ..collected(&puzzle) });
            last = Some((chapter, puzzle));
        }
        require(DISAGREEMENT, lesson_findings(record, &boards)).map(|()| boards)
    }
}

impl Writer {
    /// Makes the lessons unless the calendar has them or the settings say no, and says whether it
    /// did. Like the making of a day, this is no entry in the history.
    pub fn ensure_lessons(&self, needs_approval: bool) -> Result<bool> {
        let is_there = self.store.collections()?.contains_key(&LESSONS);
        if is_there || self.exported_revision(LESSONS)?.is_some() || !self.is_published(LESSONS) {
            return Ok(false);
        }
        let record = record(!needs_approval);
        let boards = self.with_every_lesson(&record, Numbered::new())?;
        let boards = boards.into_iter().map(|(number, row)| (number, Some(row))).collect();
        let collections = [(LESSONS, CollectionRows { record: Some(record), boards })].into();
        self.store.write(|store| store.apply(&Snapshot { collections, ..Snapshot::default() }))?;
        Ok(true)
    }
}

impl Transaction<'_> {
    /// Makes the lessons as a draft, or those of their boards that are damaged.
    pub fn make_lessons(&mut self) -> Result<()> {
        let held = self.store.collection(LESSONS)?;
        let record = held.record.unwrap_or_else(|| record(false));
        let boards = held.boards.into_iter().filter_map(|(number, row)| Some((number, row?)));
        let boards = self.with_every_lesson(&record, boards.collect())?;
        self.put_draft(LESSONS, record, boards)
    }
}
