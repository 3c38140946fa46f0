//! What a search found, as a table.

use pipmill_pipeline::FoundBoard;

use super::{count, inline, joined, table};

pub(crate) fn found(boards: &[FoundBoard]) -> String {
    if boards.is_empty() {
        return "No board is like that.".to_owned();
    }
    let row = |board: &FoundBoard| {
        let FoundBoard { date, number, id, size, .. } = *board;
        let dated = date.map(|date| format!("{date} {}", &date.weekday().to_string()[..3]));
        let marks = [(board.approved, "approved"), (board.locked, "locked")];
        let marks = marks.into_iter().filter(|&(is_set, _)| is_set && board.state == "draft");
        let themes = board.themes.iter().flatten().map(ToString::to_string);
        let solution = board.route.iter().map(ToString::to_string).chain(themes);
        let words = board.title.iter().chain(&board.note).map(|words| inline(words));
        [
            dated.or(id.map(|id| format!("board {id}"))).unwrap_or_default(),
            joined(number, ""),
            joined([&*board.state].into_iter().chain(marks.map(|(_, word)| word)), ", "),
            format!("{size}×{size}"),
            board.chips.to_string(),
            board.par.to_string(),
            board.difficulty.score.to_string(),
            board.idea.to_string(),
            joined(board.rating.map(|rating| format!("{rating:+.2}")), ""),
            joined([board.code.to_string()].into_iter().chain(solution).chain(words), "  "),
        ]
    };
    let rating = if boards.iter().any(|board| board.rating.is_some()) { "Rating" } else { "" };
    let head = ["Day", "Number", "State", "Size", "Chips", "Par", "Difficulty", "Idea", rating, ""];
    format!("{}{}.", table(head, boards.iter().map(row)), count(boards.len(), "board"))
}
