//! The best score on a tray: play forwards, dropping only games that cannot be the best.

use pipmill_rules::Face;
use pipmill_rules::pipfold::Tray;

use super::scorer::{Dice, NOTHING, Sheet, all_alike, entry, holds, roll};

/// The different `dice`, in no order that matters.
fn different(dice: impl Iterator<Item = Dice>) -> Vec<Dice> {
    let mut dice = Vec::from_iter(dice);
    dice.sort_unstable_by_key(|&[a, b, c, d, e]| u64::from_le_bytes([a, b, c, d, e, 0, 0, 0]));
    dice.dedup();
    dice
}

/// The hands that are worth ending a turn on.
struct Contenders {
    /// Every five of a kind within reach.
    pipfolds: Vec<Dice>,
    /// For each box, the most that any other hand puts there. Fewer points in the same box can never
    /// lead to a better game.
    most: [Option<u32>; 13],
}

impl Contenders {
    fn of(rows: &[[Face; 5]; 3]) -> Self {
        let reroll = |hands: &[Dice], row| {
            let holds = different(hands.iter().flat_map(|&dice| holds(dice)));
            different(holds.into_iter().map(|held| roll(held, row)))
        };
        let first = vec![roll(NOTHING, &rows[0])];
        let second = reroll(&first, &rows[1]);
        let third = reroll(&second, &rows[2]);
        let hands = different([first, second, third].into_iter().flatten());
        let (pipfolds, others): (Vec<Dice>, Vec<Dice>) =
            hands.into_iter().partition(|&dice| all_alike(dice));
        let most = |number| others.iter().filter_map(|&dice| entry(0, dice, number)).max();
        Self { pipfolds, most: std::array::from_fn(most) }
    }

    /// The points that they can put in a box beside the `filled` ones, and whether by five of a kind.
    fn entries(&self, filled: usize, number: usize) -> impl Iterator<Item = (u32, bool)> {
        let pipfolds = self.pipfolds.iter().filter_map(move |&dice| entry(filled, dice, number));
        pipfolds.map(|points| (points, true)).chain(self.most[number].map(|points| (points, false)))
    }
}

/// Whether a game so far is sure to end at least as well as another with the same boxes filled. The
/// top bonus is left out of the totals, since whoever has more top points gets it if either does.
fn is_as_good((one, total): (Sheet, u32), (other, other_total): (Sheet, u32)) -> bool {
    let bonus = |sheet: Sheet| if sheet.top == 63 { 35 } else { 0 };
    one.top >= other.top
        && one.fifty >= other.fifty
        && total - bonus(one) >= other_total - bonus(other)
}

/// The best score on `tray` with every die known.
pub fn ceiling(tray: &Tray) -> u32 {
    let turns = tray.turns().each_ref().map(Contenders::of);
    // For each set of filled boxes, the sheets and totals that no other is as good as.
    let mut reached = vec![vec![(Sheet::default(), 0)]];
    for filled in 1_usize..1 << 13 {
        let mut kept: Vec<(Sheet, u32)> = Vec::new();
        let last_turn = &turns[filled.count_ones() as usize - 1];
        for number in (0..13).filter(|number| filled >> number & 1 == 1) {
            let before = filled - (1 << number);
            for (points, all_alike) in last_turn.entries(before, number) {
                for &(sheet, total) in &reached[before] {
                    let (sheet, gain) = sheet.write(number, points, all_alike);
                    let new = (sheet, total + gain);
                    if !kept.iter().any(|&old| is_as_good(old, new)) {
                        kept.retain(|&old| !is_as_good(new, old));
                        kept.push(new);
                    }
                }
            }
        }
        reached.push(kept);
    }
    reached[(1 << 13) - 1].iter().map(|&(_, total)| total).fold(0, u32::max)
}
