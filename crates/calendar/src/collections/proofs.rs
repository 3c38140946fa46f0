//! Putting a collection's claims to the validator.

use std::collections::BTreeMap;

use pipmill_data::CollectionRecord;
use pipmill_publisher::documents::{Collection, CollectionBoard, Example};
use pipmill_rules::CollectionName;
use pipmill_rules::pipstep::{Board, Trick};
use pipmill_validator::pipstep::{check_lessons, prove, trick};

use super::rows::Numbered;
use super::state::{CollectionState, EditedCollection};
use crate::{Calendar, Finding, Mill, Result, Severity, in_parallel, prove_board_fields};

fn course_findings(lessons: &[(Board, Option<Trick>)]) -> Vec<Finding> {
    let finding = |(place, fault): (usize, _)| {
        Finding::from(fault).in_collection(CollectionName::LESSONS, Some(place as u32 + 1))
    };
    check_lessons(lessons).into_iter().map(finding).collect()
}

/// How these boards break the lessons' rules, if they are lessons and none is missing.
pub(crate) fn lesson_findings(record: &CollectionRecord, boards: &Numbered) -> Vec<Finding> {
    let lesson = |(number, place): (u32, usize)| {
        Some((boards.get(&number)?.board, Some(record.chapters[place].trick?)))
    };
    let lessons: Option<Vec<_>> = record.numbers().map(lesson).collect();
    lessons.map(|lessons| course_findings(&lessons)).unwrap_or_default()
}

fn shows(Example { code, route }: &Example, shown: Option<Trick>) -> bool {
    code.parse().is_ok_and(|board| {
        trick(&board) == shown && prove(&board).is_some_and(|proof| proof.route == *route)
    })
}

/// Proves all that a collection's file claims, from the file alone. Gives its boards too, by number.
pub fn prove_collection(mill: &Mill, file: &Collection) -> (BTreeMap<u32, Board>, Vec<Finding>) {
    let (name, all) = (file.heading.name, Vec::from_iter(file.boards()));
    mill.observer.begin("Proving boards", all.len());
    let prove = |CollectionBoard { board, solution, .. }: &CollectionBoard| {
        mill.observer.step();
        prove_board_fields(board, Some(solution))
    };
    let proved = in_parallel(&all, |(_, it)| prove(it));

    let (mut boards, mut numbers, mut findings) = (BTreeMap::new(), BTreeMap::new(), Vec::new());
    for (due, ((_, listed), (board, mut faults))) in (1..).zip(all.iter().zip(proved)) {
        let message = format!("it is given the number {}", listed.number);
        faults.extend((listed.number != due).then(|| Finding::error("wrong_number", message)));
        let first = board.map_or(due, |board| *numbers.entry(board.twin_key()).or_insert(due));
        let message = format!("it is a twin of board {first}");
        faults.extend((first != due).then(|| Finding::error("twin", message)));
        findings.extend(faults.into_iter().map(|it| it.in_collection(name, Some(due))));
        boards.extend(board.map(|board| (due, board)));
    }

    let is_lessons = name == CollectionName::LESSONS;
    if is_lessons && boards.len() == all.len() {
        let lessons =
            boards.values().zip(&all).map(|(&board, (chapter, _))| (board, chapter.trick));
        findings.extend(course_findings(&Vec::from_iter(lessons)));
    }
    let chapters = || file.chapters.iter();
    let flaws = [
        (
            all.is_empty() || chapters().any(|it| it.boards.is_empty()),
            "it has no boards, or a chapter has none",
        ),
        (file.heading.revision == 0, "its revision is 0"),
        (!is_lessons && chapters().any(|it| it.trick.is_some()), "only lessons have a trick"),
        (
            chapters()
                .any(|it| it.example.as_ref().is_some_and(|example| !shows(example, it.trick))),
            "a chapter's example does not show its trick",
        ),
    ];
    let flaws = flaws.into_iter().filter(|it| it.0);
    findings.extend(flaws.map(|it| Finding::error("wrong_fields", it.1).in_collection(name, None)));
    (boards, findings)
}

impl Calendar {
    /// Proves a collection's file, and that none of its boards is in use elsewhere. That can no longer be
    /// helped once it `is_exported`.
    fn prove_here(&self, file: &Collection, is_exported: bool) -> Result<Vec<Finding>> {
        let (name, (boards, mut findings)) =
            (file.heading.name, prove_collection(&self.mill, file));
        let severity = if is_exported { Severity::Warning } else { Severity::Error };
        for (number, board) in boards {
            let twin = self.twin_of(&board, Some(name))?.map(|why| Finding::error("twin", why));
            findings.extend(
                twin.map(|it| Finding { severity, ..it.in_collection(name, Some(number)) }),
            );
        }
        Ok(findings)
    }

    /// The file that a draft would give, and all that stands in the way of releasing it.
    pub(crate) fn prove_draft(
        &self,
        edited: &EditedCollection,
    ) -> Result<(Option<Collection>, Vec<Finding>)> {
        Ok(match edited.render(self.mill.engine.cpu()) {
            Ok(file) => {
                let findings = self.prove_here(&file, false)?;
                (Some(file), findings)
            }
            Err(damaged) => (None, damaged),
        })
    }

    /// Proves every collection again: what players have of it, and any draft. Gives how many there are.
    pub fn prove_collections(&self) -> Result<(usize, Vec<Finding>)> {
        let (mut findings, mut files) = (Vec::new(), BTreeMap::new());
        for (name, live) in self.store.live_collections()? {
            // Bytes that are lost are the ledger's finding.
            let Some(file) = self.exported_file(&live)? else { continue };
            findings.extend(self.prove_here(&file, true)?);
            files.insert(name, file);
        }
        let mut count = 0;
        for summary in self.collections()? {
            let (edited, file) = (self.collection(summary.name)?, files.remove(&summary.name));
            let codes = || edited.boards.values().map(|row| row.board.code());
            if summary.state != CollectionState::Exported {
                findings.extend(self.prove_draft(&edited)?.1);
            } else if file
                .is_some_and(|it| !it.boards().map(|it| it.1.board.code.clone()).eq(codes()))
            {
                findings.push(rows_differ(summary.name));
            }
            count += 1;
        }
        findings.extend(files.keys().map(|&name| rows_differ(name)));
        Ok((count + files.len(), findings))
    }
}

fn rows_differ(name: CollectionName) -> Finding {
    let message = "its rows are no longer what players have: mend them with `pipmill adopt`";
    Finding::error("release_changed", message).in_collection(name, None)
}
