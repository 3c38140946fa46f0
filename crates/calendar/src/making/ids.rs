//! A candidate's id. Nothing is stored when candidates are listed, so the id must lead back to the
//! board by itself.

use pipmill_data::BoardRecord;
use pipmill_generator::Seed;
use pipmill_publisher::sha256;
use pipmill_rules::Date;
use pipmill_rules::pipstep::{Board, Die, Setup, Square, SquareSet};

/// What an id says.
pub(crate) enum Named {
    /// One of the generator's attempts at the day's tier.
    Attempt(u32),
    /// A board made to order, and whether its walls were sketched.
    Ordered(Board, bool),
}

/// The attempt's number, and enough of a hash to notice that a new seed or schedule has made that
/// attempt another board.
pub(crate) fn of_attempt(record: &BoardRecord) -> String {
    let hash = sha256(record.puzzle.board.twin_key().to_string());
    format!("{}-{}", record.attempt.unwrap_or_default(), &hash[..4])
}

/// The board itself in base 36, and enough of a hash to notice a slip, another day or another seed.
pub(crate) fn of_ordered(seed: &Seed, date: Date, board: &Board, is_sketched: bool) -> String {
    let Setup { size, start, die, flag, walls, chips } = board.setup();
    let squares = [Some(start), Some(flag)].into_iter().chain(chips);
    let fields = squares.map(|square| square.map_or(63, Square::index));
    // Six bits each, under the walls.
    let fields = fields.chain([die.index(), usize::from(size) * 2 + usize::from(is_sketched)]);
    let packed = fields.fold(u128::from(walls.bits()), |all, field| all << 6 | field as u128);
    let places = std::iter::successors(Some(packed), |rest| Some(rest / 36).filter(|&it| it > 0));
    let digits = Vec::from_iter(places.filter_map(|rest| char::from_digit((rest % 36) as u32, 36)));
    let hash = sha256(format!("candidate/{date}/{packed}/{}", seed.reveal()));
    format!("{}-{}", String::from_iter(digits.iter().rev()), &hash[..4])
}

/// What `id` claims to be. Making the id again tells whether it is.
pub(crate) fn read(id: &str) -> Option<Named> {
    let (head, _) = id.split_once('-')?;
    if let Ok(attempt) = head.parse::<u16>() {
        return Some(Named::Attempt(attempt.into()));
    }
    let packed = u128::from_str_radix(head, 36).ok()?;
    let field = |at: usize| (packed >> (6 * (9 - at)) & 63) as u8;
    let square = |at: usize| Square::new(field(at) % 8, field(at) / 8);
    let setup = Setup {
        size: field(9) / 2,
        start: square(0)?,
        die: *Die::ALL.get(usize::from(field(8)))?,
        flag: square(1)?,
        walls: SquareSet::from_bits((packed >> 60) as u64),
        chips: std::array::from_fn(|face| square(2 + face)),
    };
    Some(Named::Ordered(Board::new(setup).ok()?, field(9) % 2 == 1))
}
