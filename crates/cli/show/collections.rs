//! Collections as text.

use pipmill_calendar::{CollectionState, CollectionSummary};
use pipmill_pipeline::{ChapterView, CollectionView, PlaceView};
use pipmill_rules::pipstep::{Board, Explanation, Puzzle};

use super::board::solved_board;
use super::calendar::pictured;
use super::{count, inline, joined, table};

fn state(
    &CollectionSummary { state, revision, exported_revision, .. }: &CollectionSummary,
) -> String {
    let theirs = exported_revision.map(|theirs| format!("; players have revision {theirs}"));
    let theirs = theirs.unwrap_or_default();
    match state {
        CollectionState::Draft => format!("revision {revision} is a draft{theirs}"),
        CollectionState::Released => {
            format!("revision {revision} waits for the next export{theirs}")
        }
        CollectionState::Exported => format!("revision {revision} is exported"),
    }
}

fn summary(it: &CollectionSummary) -> String {
    format!("{}: {}, {}; {}", it.name, inline(&it.title), count(it.count, "board"), state(it))
}

pub(crate) fn collections(all: &[CollectionSummary]) -> String {
    if all.is_empty() {
        return "There is no collection yet: `pipmill collection make FILE` makes one.".to_owned();
    }
    joined(all.iter().map(summary), "\n")
}

fn row(PlaceView { number, board }: &PlaceView) -> [String; 4] {
    let figures = board.as_ref().map(|it| {
        let origin = if it.generated { "" } else { "  (chosen)" };
        [it.par.to_string(), it.difficulty.to_string(), format!("{}{origin}", it.code)]
    });
    let [par, difficulty, code] = figures.unwrap_or(["", "", "damaged"].map(String::from));
    [number.to_string(), par, difficulty, code]
}

fn chapter(ChapterView { title, trick, places, .. }: &ChapterView) -> String {
    let trick = trick.map(|trick| format!(" (the trick {trick})")).unwrap_or_default();
    let rows = table(["board", "par", "difficulty", ""], places.iter().map(row));
    format!("{}{trick}\n{rows}", inline(title))
}

pub(crate) fn collection(view: &CollectionView) -> String {
    format!("{}\n\n{}", summary(&view.summary), joined(view.chapters.iter().map(chapter), "\n"))
}

pub(crate) fn collected(
    board: &Board,
    solved: Option<&(Puzzle, Explanation)>,
    with_solution: bool,
) -> String {
    match solved {
        Some((Puzzle { par, difficulty, .. }, _)) if !with_solution => format!(
            "{board}\nPar {par}, difficulty {} ({})\n\n{}",
            difficulty.score,
            difficulty.label,
            pictured(board, None)
        ),
        _ => solved_board(board, solved),
    }
}
