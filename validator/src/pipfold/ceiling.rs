//! The best score on a tray: play forwards, keeping the best total that reaches each sheet.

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

/// The best score on `tray` with every die known.
pub fn ceiling(tray: &Tray) -> u32 {
    let turns = tray.turns().each_ref().map(contenders);
    let mut best: Vec<Option<u32>> = vec![None; Sheet::COUNT];
    best[Sheet::default().number()] = Some(0);

    // A sheet is reached only from sheets with a smaller `filled`, which have had their go.
    let full = (1 << 13) - 1;
    for filled in 0..full {
        let reached: Vec<(Sheet, u32)> = Sheet::all_with(filled)
            .filter_map(|sheet| Some((sheet, best[sheet.number()]?)))
            .collect();
        for &(dice, number) in &turns[filled.count_ones() as usize] {
            let Some(points) = entry(filled, dice, number) else { continue };
            for &(sheet, total) in &reached {
                let (next, gain) = sheet.write(number, points, all_alike(dice));
                best[next.number()] = best[next.number()].max(Some(total + gain));
            }
        }
    }
    Sheet::all_with(full).filter_map(|sheet| best[sheet.number()]).fold(0, u32::max)
}
