use std::path::PathBuf;

use anyhow::Result;
use clap::{ArgGroup, Args, Subcommand};
use pipmill_pipeline::{Deposit, Error, Refusal, Replacement};
use pipmill_rules::pipstep::Board;
use serde_json::json;

use super::order::{Asked, Keep};
use super::{Columns, Context, Day, Verdict, Why, WhyAndForce};
use crate::show;

/// Boards that have no date yet
#[derive(Subcommand)]
#[command(after_help = "\
Examples:
  pipmill bank add '...../..F1./..5#./#..../S....:421' --note 'For beginners'
  pipmill bank make --tier sunday --count 3 --symmetric
  pipmill bank keep +10 ID                 an ID that `calendar candidates +10` gave
  pipmill bank list
  pipmill bank show 2
  pipmill bank note 2 'For a holiday'
  pipmill bank use 2 2027-02-14
  pipmill bank remove 1")]
pub(crate) enum Bank {
    /// Prove a board made by hand, or a file of them, and put it in the bank
    #[command(group(ArgGroup::new("boards").required(true)))]
    Add {
        /// The board's code, in quotes
        #[arg(group = "boards")]
        code: Option<Board>,
        /// Codes or grids, or a table with code, note and author; - is standard input
        #[arg(long, group = "boards")]
        file: Option<PathBuf>,
        #[command(flatten)]
        columns: Columns,
        #[command(flatten)]
        label: Label,
    },
    /// Have the generator make boards for a tier
    Make {
        /// The tier, or several with commas between [default: each weekday's]
        #[arg(long, value_name = "NAME", value_delimiter = ',')]
        tier: Vec<String>,
        /// How many for each
        #[arg(long, default_value_t = 1, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
        count: u16,
        #[command(flatten)]
        label: Label,
        #[command(flatten)]
        asked: Asked,
    },
    /// Keep one of a day's candidates for later
    Keep {
        #[command(flatten)]
        day: Day,
        /// The candidate's id
        id: String,
        #[command(flatten)]
        label: Label,
    },
    /// List the boards, and the days that each would fit
    List,
    /// Draw one board, with every day that it would fit
    Show {
        /// Its id
        id: u32,
        /// Also show its route and themes
        #[arg(long)]
        solution: bool,
    },
    /// Move a board from the bank to a day
    Use {
        /// Its id
        id: u32,
        #[command(flatten)]
        day: Day,
        #[command(flatten)]
        keep: Keep,
        #[command(flatten)]
        grounds: WhyAndForce,
    },
    /// Change a board's note
    Note {
        /// Its id
        id: u32,
        /// The text, or '' to take it away
        #[arg(allow_hyphen_values = true)]
        text: String,
        #[command(flatten)]
        why: Why,
    },
    /// Take a board out. The generator never makes it again
    Remove {
        /// Its id
        id: u32,
        #[command(flatten)]
        why: Why,
    },
}

#[derive(Args)]
pub(crate) struct Label {
    /// A private note
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    note: Option<String>,
    /// Whose it is [default: yours]
    #[arg(long, value_name = "NAME")]
    author: Option<String>,
    #[command(flatten)]
    why: Why,
}

impl Bank {
    pub(crate) fn run(self, context: &Context) -> Result<Verdict> {
        let (mill, output) = (&context.mill, &context.output);
        let deposit = |deposit: Deposit, Label { note, author, why }| {
            let deposit = deposit.note(&note.unwrap_or_default());
            mill.deposit(&deposit.author(&author.unwrap_or_default()), &why.into())
        };
        let change = match self {
            Self::List => {
                let boards = mill.bank(false)?;
                output.answer(&json!({"boards": boards}), || show::bank(&boards))?;
                return Ok(Verdict::Fine);
            }
            Self::Show { id, solution } => {
                let board = mill.bank(solution)?.into_iter().find(|board| board.id == id);
                let board = board.ok_or(Error::from(Refusal::NotBanked(id)))?;
                output.answer(&board, || show::banked(&board))?;
                return Ok(Verdict::Fine);
            }
            Self::Add { code, file, columns, label } => {
                let from_file = file.map(|file| Deposit::file(columns.of(&file)));
                deposit(code.map(Deposit::board).or(from_file).expect("clap requires one"), label)
            }
            Self::Make { tier, count, label, asked } => {
                deposit(Deposit::made(tier, count.into(), asked.into()), label)
            }
            Self::Keep { day, id, label } => {
                deposit(Deposit::candidate(context.date(day.date), &id), label)
            }
            Self::Use { id, day, keep, grounds } => mill.replace(
                context.date(day.date),
                &Replacement::Banked(id),
                keep.into(),
                &grounds.into(),
            ),
            Self::Note { id, text, why } => mill.note_banked(id, &text, &why.into()),
            Self::Remove { id, why } => mill.remove_banked(id, &why.into()),
        };
        context.changed(&change?)
    }
}
