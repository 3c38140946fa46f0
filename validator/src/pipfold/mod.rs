//! Proofs for Pipfold: replays, the ceiling, Otis's choices and the fairness of the dice.

mod ceiling;
mod fairness;
mod replay;
mod scorer;
mod strategy;
mod turn;

use pipmill_rules::pipfold::{Game, Games, House, HousePlayer, Tray};

use crate::FalseClaim;
pub use ceiling::ceiling;
pub use fairness::DiceTally;
pub use strategy::PlainStrategy;

/// Replays the six games of `tray` against the scores claimed for them.
pub fn check_scores(
    tray: &Tray,
    games: &Games,
    house: &House<u32>,
    ceiling: u32,
) -> Vec<FalseClaim> {
    let fault = |whose: String, game: &Game, claimed: u32| match replay::replay(tray, game) {
        Ok((proved, _)) => {
            (proved != claimed).then_some(FalseClaim::WrongScore { whose, claimed, proved })
        }
        Err((turn, reason)) => Some(FalseClaim::IllegalGame { whose, turn, reason }),
    };
    let house = HousePlayer::ALL
        .map(|player| fault(format!("{player}'s"), games.house.of(player), *house.of(player)));
    let best = fault("the ceiling's".to_owned(), &games.ceiling, ceiling);
    house.into_iter().chain([best]).flatten().collect()
}

/// Searches `tray` for its best score, and compares that with the one claimed.
pub fn check_ceiling(tray: &Tray, claimed: u32) -> Option<FalseClaim> {
    let proved = ceiling(tray);
    (proved != claimed).then_some(FalseClaim::WrongCeiling { claimed, proved })
}
