//! Random boards, and small changes to them. What a tier asks of the pieces themselves holds for
//! every board tried, so the search never has to find it.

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
    kept: Sketch,
    room: SquareSet,
    numbers: ChipSet,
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

    /// The same, with the start and the flag of `model`.
    pub(super) fn ending_like(mut self, model: &Board) -> Self {
        (self.kept.start, self.kept.flag) = (Some(model.start()), Some(model.flag()));
        self
    }

    /// The same, with this many walls beside those kept.
    pub(super) fn adding(self, walls: u32) -> Self {
        Self { walls: Band::between(walls, walls), ..self }
    }

    /// A wall on `square`, and its image if the walls are symmetric.
    fn wall_on(&self, square: Square) -> SquareSet {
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

    /// The nudges of `board`, whose `idle_walls` are the likeliest to move.
    pub(super) fn nudges(&self, board: &Board, idle_walls: SquareSet) -> Nudges<'_> {
        let faces = board.chips().map(|chip| chip.face.index());
        Nudges {
            pieces: self,
            setup: board.setup(),
            free: Vec::from_iter(
                self.room.except(board.walls()).except(Sketch::from(board).pieces()).iter(),
            ),
            walls: Vec::from_iter(board.walls().except(self.kept.walls).iter()),
            idle_walls: Vec::from_iter(idle_walls.iter()),
            chips: Vec::from_iter(faces.filter(|&face| self.kept.chips[face].is_none())),
        }
    }
}

/// What may move on one board, and where to. A search nudges a board some thirty times before it
/// moves on, so these are listed once.
pub(super) struct Nudges<'a> {
    pieces: &'a Pieces,
    setup: Setup,
    free: Vec<Square>,
    walls: Vec<Square>,
    idle_walls: Vec<Square>,
    /// By [`Face::index`].
    chips: Vec<usize>,
}

impl Nudges<'_> {
    /// The board with one wall or chip moved, or two numbers exchanged. The start and the flag stay
    /// where chance put them, or the search would drift to the corners and players would learn it.
    #[inline]
    pub(super) fn draw(&self, draws: &mut Draws) -> Option<Board> {
        let (pieces, mut setup) = (self.pieces, self.setup);
        // Of 16 nudges, 6 move a wall (2 of them an idle one), 9 move a chip and 1 renumbers.
        let kind = draws.up_to(15);
        if kind < 6 && !self.walls.is_empty() {
            let takes_idle = kind < 2 && !self.idle_walls.is_empty();
            let from = draws.any_of(if takes_idle { &self.idle_walls } else { &self.walls })?;
            let to = draws.any_of(&self.free)?;
            setup.walls = setup.walls.except(pieces.wall_on(from)).union(pieces.wall_on(to));
            return Board::new(setup).ok().filter(|_| setup.walls.len() == self.setup.walls.len());
        }
        let chip = draws.any_of(&self.chips)?;
        if kind < 15 {
            setup.chips[chip] = Some(draws.any_of(&self.free)?);
        } else {
            let other = (chip + 1 + draws.up_to(4) as usize) % 6;
            setup.chips.swap(chip, other);
            let is_lost = |face: Face| setup.chips[face.index()].is_none();
            if pieces.kept.chips[other].is_some() || pieces.numbers.iter().any(is_lost) {
                return None;
            }
        }
        Board::new(setup).ok()
    }
}
