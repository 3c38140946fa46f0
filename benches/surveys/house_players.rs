//! Plays 10,000 seeded trays, and prints the table of house players in `docs/pipfold.md`.
#![expect(clippy::print_stdout, reason = "its output is the table")]

use pipmill_generator::{Seed, pipfold::tray};
use pipmill_rules::Date;
use pipmill_rules::pipfold::{Card, Game, HousePlayer, JokerRule, SolvedTray};
use pipmill_solver::Cpu;
use pipmill_solver::pipfold::Strategy;
use rayon::prelude::*;

const TRAYS: i64 = 10_000;

fn row(name: &str, trays: &[SolvedTray], game: impl Fn(&SolvedTray) -> &Game) {
    let cards: Vec<Card> =
        trays.iter().map(|solved| solved.tray.replay(game(solved), |_, _| {}).unwrap()).collect();
    assert!(cards.iter().zip(trays).all(|(card, solved)| card.total() <= solved.ceiling));
    let mean = |of: &dyn Fn(&Card) -> f64| cards.iter().map(of).sum::<f64>() / TRAYS as f64;
    let score = mean(&|card| card.total().into());
    let error = (mean(&|card| (f64::from(card.total()) - score).powi(2)) / TRAYS as f64).sqrt();
    let bonus = 100.0 * mean(&|card| (card.top_bonus() > 0).into());
    let pipfolds = mean(&|card| (u8::from(card.has_fifty()) + card.bonuses()).into());
    println!("| {name} | {score:.1} ± {error:.1} | {bonus:.1}% | {pipfolds:.3} |");
}

fn main() {
    let (strategy, seed) =
        (Strategy::new(Cpu::best(), JokerRule::Standard), Seed::new("house players"));
    let trays: Vec<SolvedTray> = (0..TRAYS)
        .into_par_iter()
        .map(|day| strategy.solve(&tray(&seed, Date::MIN + day)))
        .collect();
    println!("| Player | Mean score | Top bonus | Pipfolds a game |\n| --- | --- | --- | --- |");
    for player in HousePlayer::ALL.into_iter().rev() {
        row(&player.to_string(), &trays, |solved| solved.games.house.of(player));
    }
    row("The ceiling", &trays, |solved| &solved.games.ceiling);
}
