use pipmill_rules::pipstep::{Board, Position, Route, Theme};

use super::walks::Steps;

/// The ideas that `route`, which finishes `board`, turns on.
pub fn themes(board: &Board, route: &Route) -> Vec<Theme> {
    let path = board.positions(route);
    let between = path.get(1..path.len() - 1).unwrap_or_default();

    let round_a_block = |run: &[Position]| {
        let [a, b, c, d, e] = [0, 1, 2, 3, 4].map(|at| run[at].square);
        a == e && a != c && b != d
    };
    let on_open_chip =
        |at: &Position| board.chip_at(at.square).is_some_and(|face| !at.done.contains(face));
    let there_and_back =
        |run: &[Position]| run[0].done != run[1].done && run[0].square == run[2].square;

    let from_start = Steps::new(board, board.start());
    let first_chip = path.iter().find(|at| !at.done.is_empty()).map(|at| from_start.to(at.square));
    let nearest_chip = board.chips().map(|chip| from_start.to(chip.square)).min();

    [
        (Theme::Loop, path.windows(5).any(round_a_block)),
        (Theme::ClosedFlag, between.iter().any(|at| at.square == board.flag())),
        (Theme::WrongFace, between.iter().any(on_open_chip)),
        (Theme::NearTrap, first_chip != nearest_chip),
        (Theme::Backtrack, path.windows(3).any(there_and_back)),
        (Theme::Homecoming, between.iter().any(|at| at.square == board.start())),
    ]
    .into_iter()
    .filter_map(|(theme, present)| present.then_some(theme))
    .collect()
}
