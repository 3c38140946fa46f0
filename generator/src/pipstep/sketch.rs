//! Random boards, and small changes to them.

use pipmill_rules::Face;
use pipmill_rules::pipstep::{Board, Die, Setup, SquareSet, Tier};

use crate::draws::Draws;

/// A board with the size and pieces that `tier` asks for, all placed at random but for the start
/// and the flag of any `model`.
pub(super) fn scatter(tier: &Tier, model: Option<&Board>, draws: &mut Draws) -> Option<Board> {
    let (chip_count, wall_count) = (draws.within(tier.chips), draws.within(tier.walls));
    let mut faces = Face::ALL;
    draws.shuffle(&mut faces);
    let mut squares: Vec<_> = SquareSet::grid(tier.size).iter().collect();
    draws.shuffle(&mut squares);

    let (start, flag) = match model {
        Some(model) => (model.start(), model.flag()),
        None => (squares.pop()?, squares.pop()?),
    };
    squares.retain(|&square| square != start && square != flag);
    let mut chips = [None; 6];
    for face in &faces[..chip_count as usize] {
        chips[face.index()] = squares.pop();
    }
    let walls = squares.into_iter().take(wall_count as usize).collect();
    Board::new(Setup { size: tier.size, start, die: Die::STANDARD, flag, walls, chips }).ok()
}

/// `board` with one wall or chip moved, or two numbers exchanged. The start and the flag stay
/// where chance put them, or the search would drift to the corners and players would learn it.
pub(super) fn nudge(board: &Board, idle_walls: SquareSet, draws: &mut Draws) -> Option<Board> {
    let mut setup = board.setup();
    let pieces = board.chips().map(|chip| chip.square).chain([board.start(), board.flag()]);
    let free = board.floor().except(pieces.collect());
    // Of 16 nudges, 6 move a wall (2 of them an idle one), 9 move a chip and 1 renumbers.
    let kind = draws.up_to(15);
    if kind < 6 && !setup.walls.is_empty() {
        let movable = if kind < 2 && !idle_walls.is_empty() { idle_walls } else { setup.walls };
        setup.walls = setup.walls.without(draws.square(movable)?).with(draws.square(free)?);
    } else {
        let chip = board.chips().nth(draws.up_to(board.chips().count() as u32 - 1) as usize)?;
        if kind < 15 {
            setup.chips[chip.face.index()] = Some(draws.square(free)?);
        } else {
            setup
                .chips
                .swap(chip.face.index(), (chip.face.index() + 1 + draws.up_to(4) as usize) % 6);
        }
    }
    Board::new(setup).ok()
}
