//! The game server's players.

use std::path::Path;

use pipmill_server::{Account, HeldGame, PlaysWritten, Restored};

use super::{count, table};

pub(crate) fn accounts(accounts: &[Account]) -> String {
    if accounts.is_empty() {
        return "No players found.".to_owned();
    }
    let row = |account: &Account| {
        let marks = [(account.hidden, "hidden "), (account.banned, "banned")];
        let marks = marks.into_iter().filter_map(|(is, mark)| is.then_some(mark));
        [account.name.clone(), account.joined.to_string(), marks.collect()]
    };
    table(["Name", "Joined", ""], accounts.iter().map(row))
}

pub(crate) fn held_games(games: &[HeldGame]) -> String {
    if games.is_empty() {
        return "No game is held.".to_owned();
    }
    let row = |game: &HeldGame| {
        let record = format!("{} of {}", game.times_held, game.trays);
        let (score, luck) = (game.score.to_string(), format!("{:.0}", game.luck));
        [game.name.clone(), game.date.to_string(), score, luck, record]
    };
    table(["Name", "Date", "Score", "Luck", "Trays held"], games.iter().map(row))
        + "Settle each with `pipmill players approve NAME DATE`, or `reject`."
}

pub(crate) fn players_restored(done: &Restored) -> String {
    let accounts = count(done.accounts as usize, "account");
    let later = match &done.later_from {
        Some(file) => format!(
            "From {} it keeps later passwords, {} and {}.",
            file.display(),
            count(done.kept_deleted, "deletion"),
            count(done.kept_restricted, "banned or hidden player")
        ),
        None => "No later file could be read, so any later bans and deletions are undone.".into(),
    };
    let replaced = done.replaced.iter().map(|file| {
        format!("\nThe file that it replaced is {}. Delete that once you are sure.", file.display())
    });
    format!("Restored {accounts}, and ended every session.\n{later}{}", String::from_iter(replaced))
}

pub(crate) fn plays_written(done: &PlaysWritten, folder: &Path) -> String {
    format!(
        "{} from {} through {}. {} changed in {}. Days that are still open are left out.",
        count(done.plays as usize, "play"),
        done.from,
        done.through,
        count(done.written.len(), "file"),
        folder.display()
    )
}
