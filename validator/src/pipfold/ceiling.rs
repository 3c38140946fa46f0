//! The best score on a tray: play forwards, dropping only games that cannot be the best.

use std::collections::BTreeSet;

use pipmill_rules::Face;
use pipmill_rules::pipfold::Tray;

use super::scorer::{Dice, Sheet, all_alike, entry, holds, roll};

/// The hands worth ending a turn on: every five of a kind within reach, and the best other hand
/// for each box. Fewer points in the same box can never lead to a better game.
fn contenders(rows: &[[Face; 5]; 3]) -> Vec<(Dice, usize)> {
    let reroll = |hands: &BTreeSet<Dice>, row| -> BTreeSet<Dice> {
        hands.iter().flat_map(|&dice| holds(dice)).map(|held| roll(&held, row)).collect()
    };
    let first = BTreeSet::from([roll(&[], &rows[0])]);
    let second = reroll(&first, &rows[1]);
    let third = reroll(&second, &rows[2]);
    let (pipfolds, others): (BTreeSet<Dice>, BTreeSet<Dice>) =
        [first, second, third].into_iter().flatten().partition(|&dice| all_alike(dice));

    let mut contenders = Vec::new();
    for number in 0..13 {
        let best_other = others.iter().max_by_key(|&&dice| entry(0, dice, number));
        contenders.extend(pipfolds.iter().chain(best_other).map(|&dice| (dice, number)));
    }
    contenders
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
    let turns = tray.turns().each_ref().map(contenders);
    // For each set of filled boxes, the sheets and totals that no other is as good as.
    let mut reached = vec![vec![(Sheet::default(), 0)]];
    for filled in 1_usize..1 << 13 {
        let mut kept: Vec<(Sheet, u32)> = Vec::new();
        let last_turn = turns[filled.count_ones() as usize - 1].iter();
        for &(dice, number) in last_turn.filter(|(_, number)| filled >> number & 1 == 1) {
            let before = filled - (1 << number);
            let Some(points) = entry(before, dice, number) else { continue };
            for &(sheet, total) in &reached[before] {
                let (sheet, gain) = sheet.write(number, points, all_alike(dice));
                let new = (sheet, total + gain);
                if !kept.iter().any(|&old| is_as_good(old, new)) {
                    kept.retain(|&old| !is_as_good(new, old));
                    kept.push(new);
                }
            }
        }
        reached.push(kept);
    }
    reached[(1 << 13) - 1].iter().map(|&(_, total)| total).fold(0, u32::max)
}
