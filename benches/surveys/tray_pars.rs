//! Samples Otis's score on a million fair trays, and prints `crates/solver/src/pipfold/tray_pars.txt`.
#![expect(clippy::print_stdout, reason = "its output is the table")]

use pipmill_generator::{Seed, pipfold::tray};
use pipmill_rules::Date;
use pipmill_rules::pipfold::JokerRule;
use pipmill_solver::Cpu;
use pipmill_solver::pipfold::{Strategy, Style};
use rayon::prelude::*;

const TRAYS: i64 = 1_000_000;

fn main() {
    let (strategy, seed) =
        (Strategy::new(Cpu::best(), JokerRule::Standard), Seed::new("tray pars"));
    let par = |day| strategy.play(&tray(&seed, Date::MIN + day), Style::OPTIMAL).1.total();
    let mut pars: Vec<u32> = (0..TRAYS).into_par_iter().map(par).collect();
    pars.sort_unstable();
    let quantiles: Vec<String> =
        pars.iter().step_by(pars.len() / 1000).skip(1).map(u32::to_string).collect();
    quantiles.chunks(25).for_each(|line| println!("{}", line.join(" ")));
}
