use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, Subcommand};
use pipmill_calendar::{Private, Seen};
use pipmill_server::Account;
use serde_json::json;

use super::{Context, Day, Days, Verdict};
use crate::show;

#[derive(Args)]
pub(crate) struct PlayersFile {
    /// The game server's file of players
    #[arg(
        long,
        global = true,
        env = "PIPMILL_PLAYERS",
        default_value = "players.db",
        value_name = "FILE"
    )]
    pub(super) players: PathBuf,
}

/// Look after the game server's players, also while it runs
#[derive(Args)]
#[command(after_help = "\
Examples:
  pipmill players list
  pipmill players show 'Player 417'
  pipmill players review
  pipmill players approve 'Player 417' yesterday
  pipmill players reject 'Player 417' 2027-01-04
  pipmill players rename 'Rude Name' 'Player 417'
  pipmill players hide 'Player 417'
  pipmill players unhide 'Player 417'
  pipmill players ban 'Player 417'
  pipmill players unban 'Player 417'
  pipmill players delete 'Player 417' --dry-run
  pipmill players backup players-copy.db
  pipmill players restore players-copy.db --dry-run
  pipmill players plays logs")]
pub(crate) struct Players {
    #[command(flatten)]
    file: PlayersFile,
    #[command(subcommand)]
    command: Command,
}

#[derive(Args)]
struct Player {
    /// The player's name, or a former one
    name: String,
}

#[derive(Args)]
struct PlayersDay {
    #[command(flatten)]
    player: Player,
    #[command(flatten)]
    day: Day,
}

#[derive(Subcommand)]
enum Command {
    /// List the newest accounts
    List {
        /// Only those with this in their name
        part: Option<String>,
        /// How many, at most
        #[arg(long, default_value_t = 50, value_name = "N")]
        count: u32,
    },
    /// Print all that is kept about a player, as JSON
    Show(Player),
    /// Give a player another name. The old one still signs in, and nobody else can take it
    Rename {
        #[command(flatten)]
        player: Player,
        /// The name that leaderboards are to show
        new_name: String,
    },
    /// Take a player off every leaderboard. They play and sync as before
    Hide(Player),
    /// Put a hidden player back
    Unhide(Player),
    /// Sign a player out, keep them out, and take them off every leaderboard
    Ban(Player),
    /// Let a banned player in again, with all that they had
    Unban(Player),
    /// Delete a player and all that is theirs, for good
    Delete(Player),
    /// List the games that are held for too much luck
    Review,
    /// Put a player's Daily Tray on its leaderboard
    Approve(PlayersDay),
    /// Keep a player's Daily Tray off its leaderboard, whether or not it was held
    Reject(PlayersDay),
    /// Copy the file of players
    Backup {
        /// A new file
        #[arg(value_name = "FILE")]
        copy: PathBuf,
    },
    /// Put a backup in the file's place and end every session. Later bans and deletions stay
    Restore {
        /// One that the server made, or that `players backup` did
        #[arg(value_name = "FILE")]
        backup: PathBuf,
    },
    /// Write logs for `plays import`, by default of the last 30 days that are over everywhere
    Plays {
        /// The folder, which gets files for each day
        dir: PathBuf,
        #[command(flatten)]
        days: Days,
    },
}

impl Players {
    pub(crate) fn run(self, context: &Context) -> Result<Verdict> {
        let (mill, output) = (&context.mill, &context.output);
        // A restore is the one command that needs no sound file.
        let players =
            || anyhow::Ok(pipmill_server::Players::open(&self.file.players)?.dry_run(mill.dry_run));
        let report = |account: Account, news: &str| {
            context.done(&account, || format!("{}{news}.", account.name))
        };
        match self.command {
            Command::List { part, count } => {
                let accounts = players()?.list(&part.unwrap_or_default(), count)?;
                output.answer(&json!({"players": accounts}), || show::accounts(&accounts))?;
                Ok(Verdict::Fine)
            }
            Command::Show(Player { name }) => {
                let data = players()?.data(&name)?;
                output.answer(&data, || format!("{data:#}"))?;
                Ok(Verdict::Fine)
            }
            Command::Review => {
                let games = players()?.held()?;
                output.answer(&json!({"held": games}), || show::held_games(&games))?;
                Ok(Verdict::Fine)
            }
            Command::Rename { player, new_name } => {
                let account = players()?.rename(&player.name, &new_name)?;
                context.done(&account, || format!("{} is now {}.", player.name, account.name))
            }
            Command::Hide(Player { name }) => report(players()?.hide(&name, true)?, " is hidden"),
            Command::Unhide(Player { name }) => {
                report(players()?.hide(&name, false)?, " is not hidden")
            }
            Command::Ban(Player { name }) => report(players()?.ban(&name, true)?, " is banned"),
            Command::Unban(Player { name }) => {
                report(players()?.ban(&name, false)?, " is not banned")
            }
            Command::Delete(Player { name }) => report(players()?.delete(&name)?, " is deleted"),
            Command::Approve(PlayersDay { player, day }) => {
                let date = context.date(day.date);
                report(
                    players()?.judge(&player.name, date, true)?,
                    &format!("'s {date} is approved"),
                )
            }
            Command::Reject(PlayersDay { player, day }) => {
                let date = context.date(day.date);
                report(
                    players()?.judge(&player.name, date, false)?,
                    &format!("'s {date} is rejected"),
                )
            }
            Command::Backup { copy } => {
                Seen::check_private(mill, Private::Plays, &copy)?;
                players()?.backup(&copy)?;
                let copy = copy.display().to_string();
                context.done(&json!({"file": copy}), || format!("Copied the players to {copy}."))
            }
            Command::Restore { backup } => {
                Seen::check_private(
                    mill,
                    Private::Plays,
                    &pipmill_server::backups_folder(&self.file.players),
                )?;
                let done = pipmill_server::restore(&self.file.players, &backup, mill.dry_run)?;
                context.done(&done, || show::players_restored(&done))
            }
            Command::Plays { dir, days } => {
                Seen::check_private(mill, Private::Plays, &dir)?;
                let done =
                    players()?.write_plays(&dir, days.dates(context)?, context.stopped_clock())?;
                context.done(&done, || show::plays_written(&done, &dir))
            }
        }
    }
}
