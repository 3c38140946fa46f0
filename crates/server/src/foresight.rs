//! Whether a Daily Tray was played by someone who had read its dice.
//!
//! A hold that is not the best one is a gamble. Its luck is what the game is expected to score
//! after the roll, less what it was expected to score before. For anyone who cannot see ahead,
//! that averages nothing; for someone who can, odd holds keep paying off. Luck after the best hold
//! proves nothing, since everyone who plays well shares it.
//!
//! With 2 3 3 4 6 on the table, say, keeping only the 6 expects 240. Three more sixes come and the
//! game now expects 262, so the luck is 22. It counts as 10, so that one fluke holds nobody.

use pipmill_rules::pipfold::{Choice, Game, Tray};
use pipmill_solver::pipfold::Strategy;

/// The most that one gamble counts for.
const LUCKIEST_ROLL: f64 = 10.0;
const MOST_LUCK: f64 = 35.0;

/// The luck of a legal game's gambles, if there is too much to believe. A game that does not beat
/// par has gained nothing by it, and is not looked at.
pub(crate) fn unlikely_luck(
    strategy: &Strategy,
    tray: &Tray,
    game: &Game,
    beats_par: bool,
) -> Option<f64> {
    let (decisions, _) = beats_par.then(|| strategy.review(tray, game))?;
    let luck = decisions.windows(2).map(|pair| {
        let (chosen, next) = (pair[0].chosen, pair[1].best);
        let is_gamble = matches!(chosen.choice, Choice::Hold(_)) && chosen.loss > 0.0;
        if is_gamble { (next.expected - chosen.expected).min(LUCKIEST_ROLL) } else { 0.0 }
    });
    Some(luck.sum()).filter(|&luck| luck > MOST_LUCK)
}

#[cfg(test)]
mod tests {
    use pipmill_rules::Face;
    use pipmill_rules::pipfold::{HousePlayer, JokerRule, Table};
    use pipmill_solver::Cpu;
    use rand_chacha::ChaCha8Rng;
    use rand_chacha::rand_core::{Rng, SeedableRng};
    use rayon::prelude::*;

    use super::*;

    /// Whether each is held: the ceiling, a game of random legal choices, and the house's five.
    fn held_on_tray(strategy: &Strategy, seed: u64) -> Vec<bool> {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let tray = Tray::from_fn(|| Face::ALL[random.next_u32() as usize % 6]);
        let solved = strategy.solve(&tray);
        let any_choice = |table: &Table| {
            let options = strategy.advise(table);
            Some(options[random.next_u32() as usize % options.len()].choice)
        };
        let (careless, _) = tray.play(any_choice).unwrap();
        let house = HousePlayer::ALL.map(|player| solved.games.house.of(player));
        let is_held = |game: &Game| {
            let score = tray.replay(game, |_, _| ()).unwrap().total();
            unlikely_luck(strategy, &tray, game, score > solved.par()).is_some()
        };
        [&solved.games.ceiling, &careless].into_iter().chain(house).map(is_held).collect()
    }

    fn check(trays: u64) {
        let strategy = Strategy::new(Cpu::best(), JokerRule::Standard);
        let held: Vec<_> =
            (0..trays).into_par_iter().map(|seed| held_on_tray(&strategy, seed)).collect();
        let percent = |kind| held.iter().filter(|tray| tray[kind]).count() as f64 * 100.0;
        let percent: Vec<f64> = (0..7).map(|kind| percent(kind) / trays as f64).collect();
        #[expect(clippy::print_stdout, reason = "the manual's figures come from here")]
        {
            println!("held of ceiling, random and each house player's games, in %: {percent:?}");
        }
        assert!(percent[0] >= 80.0, "{percent:?}");
        assert!(percent[1..].iter().all(|&honest| honest <= 0.5), "{percent:?}");
    }

    #[test]
    fn ceiling_games_are_held_and_honest_ones_are_not() {
        check(400);
    }

    #[test]
    #[ignore = "it is long: `.ci/full foresight` runs it"]
    fn over_ten_thousand_trays() {
        check(10_000);
    }
}
