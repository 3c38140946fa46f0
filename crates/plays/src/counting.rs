//! Which of a player's rows for a day counts: their first finish, or else their last unfinished one.

use pipmill_data::{Tries, Try};
use pipmill_rules::DailyGame;

/// The most tries that are kept. A game that is reported at every turn has 14.
const MOST_KEPT: usize = 32;

fn replaces(game: DailyGame, earlier: &Try, later: &Try) -> bool {
    // Whoever starts a tray afresh has seen its dice.
    let goes_on =
        later.moves.len() > earlier.moves.len() && later.moves.starts_with(&earlier.moves);
    earlier.over_par.is_none() && (game == DailyGame::Pipstep || goes_on)
}

/// Adds the try that has arrived `next`. With no time, it comes after all that are there.
///
/// At Pipstep only the try that counts need be kept. At Pipfold one that has lost can still win: of
/// the games `b` at 9:10 and `ac` at 9:20, `b` counts, until `a` at 9:00 arrives and `ac` goes on from it.
pub(crate) fn add_try(game: DailyGame, tries: &mut Tries, mut next: Try) {
    let all = &mut tries.all;
    if all.is_empty() {
        all.push(tries.counted.clone());
    }
    next.time = next.time.or(all.last().and_then(|last| last.time));
    let is_timed = next.time.is_some();
    let at = all.partition_point(|known| known.time <= next.time);
    if game == DailyGame::Pipstep || !all[..at].iter().any(|known| known.repeats(&next)) {
        all.insert(at, next);
    }
    let counts = |earlier, later| if replaces(game, earlier, later) { later } else { earlier };
    tries.counted = all.iter().fold(&all[0], counts).clone();
    if game == DailyGame::Pipstep || !is_timed || !(2..=MOST_KEPT).contains(&all.len()) {
        all.clear();
    }
}
