//! Results as text for people.

mod bank;
mod board;
mod calendar;
mod changes;
mod collections;
mod day_plays;
mod editors;
mod findings;
mod fit;
mod found;
mod jobs;
mod months;
#[cfg(feature = "server")]
mod players;
mod plays;
mod schedule;
mod site;
mod text;
mod tray;

pub(crate) use bank::{bank, banked};
pub(crate) use board::{checked_route, solved_board, trace};
pub(crate) use calendar::{candidates, day, past_day};
pub(crate) use changes::{change, history};
pub(crate) use collections::{collected, collection, collections};
pub(crate) use day_plays::day_plays;
pub(crate) use editors::{editors, invited, removed_editor};
pub(crate) use findings::{audit, file_audit, imported, is_about_a_draft};
pub(crate) use fit::fitted;
pub(crate) use found::found;
pub(crate) use jobs::{
    adopted, created, exported, filled, night, previewed, published, restored, rotated, settings,
    status, uploaded,
};
pub(crate) use months::months;
#[cfg(feature = "server")]
pub(crate) use players::{accounts, held_games, players_restored, plays_written};
pub(crate) use plays::{forgotten, plays, plays_imported};
pub(crate) use schedule::schedule_check;
pub(crate) use site::{site_begun, site_review};
use text::{claimant, inline, joined, lines, table};
pub(crate) use text::{count, kept_as};
pub(crate) use tray::{advice, checked_game, solved_tray};
