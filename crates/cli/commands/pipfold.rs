use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::{Args, Subcommand};
use pipmill_pipeline::json::option;
use pipmill_pipeline::{self as pipeline, read_game};
use pipmill_rules::pipfold::{Card, Hand, JokerRule, Table, Toughness, Tray};
use pipmill_rules::rounded;
use pipmill_solver::pipfold::{Strategy, pipfold_chance};
use serde_json::json;

use super::{Context, Verdict, one_of};
use crate::show;
use crate::when::When;

/// Solve a tray, check a game, or get advice
#[derive(Subcommand)]
#[command(after_help = "Example:\n  pipmill pipfold advise --dice 11346 --rolls-left 1")]
pub(crate) enum Pipfold {
    /// Find a tray's par, its ceiling and the house players' games
    #[command(after_help = "Example:\n  pipmill pipfold solve --date today")]
    Solve(WhichTray),
    /// Replay a game and weigh each choice; exit 1 if it is illegal.
    ///
    /// This proves that a score is legal. It cannot prove that it was honestly played, since
    /// anyone can read a day's dice in advance.
    #[command(after_help = "\
Example:
  pipmill pipfold check --date today game.json

A game is one entry a turn: [{\"holds\": [[3,3],[3,3,3]], \"box\": \"threes\"}, …]")]
    Check {
        #[command(flatten)]
        tray: WhichTray,
        /// The game as JSON, or - for standard input
        game_file: PathBuf,
    },
    /// Rank every legal hold and box by its expected final score
    #[command(after_help = "\
Examples:
  pipmill pipfold advise --dice 11346 --rolls-left 1
  pipmill pipfold advise --dice 44444 --rolls-left 0 --card fours=12,pipfold=50")]
    Advise {
        /// The five dice
        #[arg(long)]
        dice: Hand,
        /// How many more times they may be rolled this turn
        #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(0..=2))]
        rolls_left: u8,
        /// The filled boxes, such as fours=12,pipfold=50
        #[arg(long)]
        card: Option<Card>,
        /// How many 100-point bonuses the card has
        #[arg(long, default_value_t = 0, value_name = "N")]
        bonuses: u32,
        #[command(flatten)]
        joker: Joker,
    },
    /// Solve the whole game afresh, and give the expected score
    #[command(after_help = "Example:\n  pipmill pipfold strategy --joker free")]
    Strategy(Joker),
}

#[derive(Args)]
#[group(required = true, multiple = false)]
pub(crate) struct WhichTray {
    /// The tray's 195 dice
    #[arg(long, value_name = "DIGITS")]
    tray: Option<Tray>,
    /// A day of the calendar
    #[arg(long, allow_negative_numbers = true)]
    date: Option<When>,
}

impl WhichTray {
    fn tray(self, context: &Context) -> Result<Tray> {
        let stored = self
            .date
            .map(|when| pipeline::played_tray(&context.mill, context.date(when)))
            .transpose()?;
        Ok(self.tray.or(stored).expect("clap requires a tray"))
    }
}

#[derive(Args)]
pub(crate) struct Joker {
    /// Where a joker may go
    #[arg(long, default_value = "standard", value_name = "RULE", value_parser = one_of::<JokerRule>())]
    joker: JokerRule,
}

impl Pipfold {
    pub(crate) fn run(self, context: &Context) -> Result<Verdict> {
        let (engine, output) = (&context.mill.engine, &context.output);
        match self {
            Self::Solve(which) => {
                let tray = which.tray(context)?;
                let solved = engine.strategy(JokerRule::Standard).solve(&tray);
                let answer = json!({
                    "par": solved.par(),
                    "ceiling": solved.ceiling,
                    "house": solved.house,
                    "difficulty": {"score": solved.difficulty, "label": Toughness::of(solved.difficulty)},
                    "games": solved.games,
                });
                output.answer(&answer, || show::solved_tray(&solved))?;
            }
            Self::Check { tray, game_file } => {
                let checked = pipeline::check_game(
                    &context.mill,
                    &tray.tray(context)?,
                    &read_game(&game_file)?,
                );
                output.answer(&checked, || show::checked_game(&checked))?;
                return Ok(Verdict::of(checked.illegal.is_none()));
            }
            Self::Advise { dice, rolls_left, card, bonuses, joker } => {
                let card = card.unwrap_or_default().with_bonuses(bonuses)?;
                ensure!(
                    !card.is_full(),
                    "the card is full, so the game is over and there is nothing to advise"
                );
                let options =
                    engine.strategy(joker.joker).advise(&Table { card, hand: dice, rolls_left });
                let answer = json!({"options": options.iter().map(option).collect::<Vec<_>>()});
                output.answer(&answer, || show::advice(&options))?;
            }
            Self::Strategy(Joker { joker }) => {
                let expected = engine.strategy(joker).expected(&Card::default());
                let (states, chance) = (Strategy::states(), pipfold_chance());
                let answer = json!({"expected": rounded(expected), "joker": joker, "states": states, "pipfold_chance": rounded(chance)});
                output.answer(&answer, || {
                    format!(
                        "Best play scores {expected:.6} on average with the {joker} joker rule, over {states} card states.\n\
                         A turn spent on five of a kind gets it {:.4}% of the time.",
                        100.0 * chance
                    )
                })?;
            }
        }
        Ok(Verdict::Fine)
    }
}
