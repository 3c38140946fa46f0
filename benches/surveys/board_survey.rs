//! Surveys a calendar's boards, and prints the figures in `docs/pipstep.md`.
//!
//! `cargo run --release --example board_survey -- pipmill.db`
#![expect(clippy::print_stdout, reason = "its output is the tables")]

use std::collections::BTreeMap;

use pipmill_calendar::Mill;
use pipmill_pipeline::{self as pipeline, BoardView};
use pipmill_rules::pipstep::Square;
use pipmill_rules::{Date, Weekday};

/// Each different item, and the percentage of all that it makes up.
fn shares<T: Ord + ToString>(items: impl Iterator<Item = T>, all: usize) -> String {
    let mut counts = BTreeMap::new();
    items.for_each(|item| *counts.entry(item).or_insert(0.0) += 100.0 / all as f64);
    Vec::from_iter(counts.iter().map(|(item, share)| format!("{} ({share:.0}%)", item.to_string())))
        .join(", ")
}

/// Ranks from 0, shared among ties.
fn ranks(values: &[u32]) -> Vec<f64> {
    let rank = |value| {
        values
            .iter()
            .map(|&other| f64::from(u8::from(other < value) + u8::from(other <= value)))
            .sum::<f64>()
            / 2.0
    };
    values.iter().map(|&value| rank(value)).collect()
}

fn spearman(one: &[u32], other: &[u32]) -> f64 {
    let (one, other, middle) = (ranks(one), ranks(other), one.len() as f64 / 2.0);
    let product = |a: &[f64], b: &[f64]| {
        a.iter().zip(b).map(|(a, b)| (a - middle) * (b - middle)).sum::<f64>()
    };
    product(&one, &other) / (product(&one, &one) * product(&other, &other)).sqrt()
}

fn place(square: Square, size: u8) -> &'static str {
    ["inside", "edge", "corner"]
        [[square.x(), square.y()].into_iter().filter(|&at| at == 0 || at == size - 1).count()]
}

fn main() -> Result<(), pipmill_calendar::Error> {
    let mill = Mill::new(std::env::args().nth(1).unwrap_or("pipmill.db".to_owned()), Date::today());
    let days = pipeline::days(&mill, Date::MIN, Date::MAX, true)?;
    let boards: Vec<&BoardView> = days.iter().flat_map(|day| &day.pipstep).collect();

    for weekday in Weekday::ALL {
        let boards =
            || days.iter().filter(|day| day.weekday == weekday).flat_map(|day| &day.pipstep);
        let grades = || boards().flat_map(|board| &board.explanation).map(|told| &told.grade);
        let all = boards().count();
        println!("{weekday}: par {}", shares(boards().map(|board| board.par), all));
        println!("  idea {}", shares(grades().map(|grade| grade.idea), all));
        println!("  slack {}", shares(grades().map(|grade| grade.slack), all));
    }
    println!(
        "Themes: {}",
        shares(boards.iter().flat_map(|board| board.themes.iter().flatten()), boards.len())
    );
    let chips = || boards.iter().flat_map(|board| board.code.chips().map(|chip| chip.face));
    println!("Chips: {}", shares(chips(), chips().count()));
    println!(
        "Starts: {}",
        shares(
            boards.iter().map(|board| place(board.code.start(), board.code.size())),
            boards.len()
        )
    );
    println!(
        "Flags: {}",
        shares(
            boards.iter().map(|board| place(board.code.flag(), board.code.size())),
            boards.len()
        )
    );

    let (pars, scores): (Vec<u32>, Vec<u32>) =
        boards.iter().map(|board| (board.par, board.difficulty.score.tenths())).unzip();
    println!(
        "Spearman's correlation with par over {} boards: {:.3}",
        boards.len(),
        spearman(&pars, &scores)
    );
    let mut sorted = boards;
    sorted.sort_by_key(|board| (board.par, board.difficulty.score));
    for equal in sorted.chunk_by(|one, other| one.par == other.par) {
        let [easiest, hardest] = [equal[0], equal[equal.len() - 1]]
            .map(|board| format!("{} {}", board.difficulty.score, board.code));
        println!("Par {}, {} boards: from {easiest} to {hardest}", equal[0].par, equal.len());
    }
    Ok(())
}
