//! A collection's rows as the file that players get.

use pipmill_generator::collection::example;
use pipmill_publisher::documents::{
    BoardFields, Chapter, Collection, CollectionBoard, CollectionHeading, Example,
};
use pipmill_rules::pipstep::Trick;
use pipmill_solver::Cpu;
use pipmill_solver::pipstep::{explain, solve};

use super::state::EditedCollection;
use crate::{Finding, in_parallel};

fn shown(cpu: Cpu, trick: Trick) -> Option<Example> {
    let board = example(trick);
    Some(Example { code: board.code(), route: solve(cpu, &board)?.route })
}

impl EditedCollection {
    /// Its file, or a finding for each board that is damaged.
    pub(crate) fn render(&self, cpu: Cpu) -> Result<Collection, Vec<Finding>> {
        let Self { summary, record, boards } = self;
        let name = summary.name;
        let render = |number| {
            let puzzle = solve(cpu, &boards.get(&number)?.board)?;
            let (board, solution) =
                BoardFields::with_solution(&puzzle, explain(cpu, &puzzle.board));
            Some(CollectionBoard { number, board, solution })
        };
        let rendered: Vec<_> = in_parallel(1..=summary.count as u32, render).collect();
        let damaged = (1..).zip(&rendered).filter(|it| it.1.is_none()).map(|(number, _)| {
            let why =
                format!("it is damaged: `pipmill collection replace {name} {number}` mends that");
            Finding::error("malformed", why).in_collection(name, Some(number))
        });
        let damaged = Vec::from_iter(damaged);
        if !damaged.is_empty() {
            return Err(damaged);
        }

        let mut rendered = rendered.into_iter().flatten();
        let chapters = record.chapters.iter().map(|chapter| Chapter {
            title: chapter.title.clone(),
            text: chapter.text.clone(),
            trick: chapter.trick,
            example: chapter.trick.and_then(|trick| shown(cpu, trick)),
            boards: rendered.by_ref().take(chapter.count as usize).collect(),
        });
        let heading =
            CollectionHeading { name, title: record.title.clone(), revision: record.revision };
        Ok(Collection { heading, chapters: chapters.collect() })
    }
}
