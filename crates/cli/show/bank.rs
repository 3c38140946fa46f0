//! The bank's boards as text.

use pipmill_pipeline::BankedView;

use super::calendar::pictured;
use super::{count, inline, joined, lines};

/// How many of the days that a board fits are named in a list.
const DAYS_NAMED: usize = 4;

fn summary(board: &BankedView, days_named: usize) -> String {
    let BankedView { id, code, par, difficulty, idea, fits, .. } = board;
    let tier = board.tier.as_ref().map(|tier| format!(", made for {}", inline(tier)));
    let (named, more) = fits.split_at(fits.len().min(days_named));
    let fits = match fits.len() {
        0 => {
            "Fits no unlocked draft; `pipmill bank use` says why, and --force waives it".to_owned()
        }
        days => format!(
            "Fits {}: {}{}",
            count(days, "day"),
            joined(named, ", "),
            if more.is_empty() { "" } else { ", …" }
        ),
    };
    let head = format!(
        "{id}: {0}×{0}, par {par}, difficulty {1} ({2}), idea {idea}; by {3}{4}",
        code.size(),
        difficulty.score,
        difficulty.label,
        inline(&board.author),
        tier.unwrap_or_default()
    );
    let note = board.note.iter().map(|note| format!("Note: {}", inline(note)));
    let rest = [code.to_string()].into_iter().chain(note).chain([fits]);
    lines([head].into_iter().chain(rest.map(|line| format!("  {line}"))))
}

pub(crate) fn bank(boards: &[BankedView]) -> String {
    if boards.is_empty() {
        return "The bank is empty: `pipmill bank add` and `pipmill bank make` fill it.".to_owned();
    }
    joined(boards.iter().map(|board| summary(board, DAYS_NAMED)), "\n")
}

pub(crate) fn banked(board: &BankedView) -> String {
    let picture = pictured(&board.code, board.route.as_ref().zip(board.themes.as_deref()));
    format!("{}\n{picture}", summary(board, usize::MAX))
}
