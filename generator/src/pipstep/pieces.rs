//! Random boards. What a tier asks of the pieces themselves holds for every board tried, so the
//! search never has to find it.

use pipmill_rules::pipstep::{Board, ChipSet, Die, Setup, Sketch, Square, SquareSet, Tier};
use pipmill_rules::{Band, Face};

use crate::draws::Draws;

/// Where a square's image lies, on a board whose last row is the third number.
type Mirror = fn(u8, u8, u8) -> (u8, u8);

/// Left to right, top to bottom, and a half turn.
const PLAIN_MIRRORS: [Mirror; 3] =
    [|x, y, last| (last - x, y), |x, y, last| (x, last - y), |x, y, last| (last - x, last - y)];
/// On an even board, only a diagonal runs through squares, and so allows an odd number of walls.
const DIAGONALS: [Mirror; 2] = [|x, y, _| (y, x), |x, y, last| (last - y, last - x)];

/// Which pieces one attempt may place, and where.
pub(super) struct Pieces {
    pub(super) kept: Sketch,
    pub(super) room: SquareSet,
    pub(super) numbers: ChipSet,
    die: Die,
    chips: Band<u32>,
    /// How many walls are added to those kept.
    walls: Band<u32>,
    mirror: Option<Mirror>,
}

impl Pieces {
    pub(super) fn new(tier: &Tier, die: Die, draws: &mut Draws) -> Self {
        let (kept, numbers) =
            (tier.sketch.unwrap_or(Sketch::blank(tier.size)), tier.kept_numbers());
        let is_odd = tier.walls.least() == tier.walls.most() && tier.walls.most() % 2 == 1;
        let mirrors: &[Mirror] =
            if is_odd && tier.size.is_multiple_of(2) { &DIAGONALS } else { &PLAIN_MIRRORS };
        Self {
            kept,
            room: kept.room(),
            numbers,
            die,
            chips: Band::between(tier.chips.least().max(numbers.len()), tier.chips.most()),
            walls: if kept.walls.is_empty() { tier.walls } else { Band::between(0, 0) },
            mirror: tier.symmetric.then(|| draws.one_of(mirrors)),
        }
    }

    /// These pieces, with the start and the flag of `model`.
    pub(super) fn ending_like(mut self, model: &Board) -> Self {
        (self.kept.start, self.kept.flag) = (Some(model.start()), Some(model.flag()));
        self
    }

    /// These pieces, with so many walls beside those that are kept.
    pub(super) fn adding(self, walls: u32) -> Self {
        Self { walls: Band::between(walls, walls), ..self }
    }

    /// A wall on `square`, and its image if the walls are symmetric.
    pub(super) fn wall_on(&self, square: Square) -> SquareSet {
        let image = self.mirror.map(|mirror| mirror(square.x(), square.y(), self.kept.size - 1));
        image.and_then(|(x, y)| Square::new(x, y)).into_iter().chain([square]).collect()
    }

    /// A board with all that is not kept placed at random.
    pub(super) fn scatter(&self, draws: &mut Draws) -> Option<Board> {
        let Self { kept, die, .. } = *self;
        let (chip_count, wall_count) = (draws.within(self.chips), draws.within(self.walls));
        let mut faces = Face::ALL;
        draws.shuffle(&mut faces);
        faces.sort_by_key(|&face| !self.numbers.contains(face));
        let mut squares: Vec<_> = self.room.iter().collect();
        draws.shuffle(&mut squares);
        squares.retain(|&square| !kept.pieces().contains(square));

        let mut place = |kept: Option<Square>| kept.or_else(|| squares.pop());
        let (start, flag, mut chips) = (place(kept.start)?, place(kept.flag)?, kept.chips);
        for face in faces.iter().take(chip_count as usize) {
            chips[face.index()] = Some(place(chips[face.index()])?);
        }
        let (free, mut added) = (SquareSet::from_iter(squares.iter().copied()), SquareSet::EMPTY);
        for square in squares {
            let more = added.union(self.wall_on(square));
            if more.len() <= wall_count && more.except(free).is_empty() {
                added = more;
            }
        }
        let setup =
            Setup { size: kept.size, start, die, flag, walls: kept.walls.union(added), chips };
        Board::new(setup).ok().filter(|_| added.len() == wall_count)
    }
}
