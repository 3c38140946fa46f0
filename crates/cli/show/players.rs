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
    let kept = format!(
        "It keeps {} and {} from later on, and any later passwords.",
        count(done.kept_deleted, "deletion"),
        count(done.kept_restricted, "banned or hidden player")
    );
    let later = match (done.replaced_was_read, done.later_backups.len()) {
        (true, _) => kept,
        (false, 0) => {
            "No later file could be read, so any later bans and deletions are undone.".into()
        }
        (false, backups) => format!(
            "The file itself could not be read, so only {} could tell what came after. {kept} \
             Any bans and deletions since then are undone.",
            count(backups, "later backup")
        ),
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
