use std::path::PathBuf;

use anyhow::Result;
use clap::{ArgGroup, Args, Subcommand};
use pipmill_calendar::{EditOptions, Error, Order, Refusal};
use pipmill_pipeline::{self as pipeline, Edit};
use pipmill_rules::pipstep::Board;
use serde_json::json;

use super::order::{Keep, OrderArgs};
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
        order: OrderArgs,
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
        options: WhyAndForce,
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
        let (edit, options): (_, EditOptions) = match self {
            Self::List => {
                let boards = pipeline::bank(mill, false)?;
                output.answer(&json!({"boards": boards}), || show::bank(&boards))?;
                return Ok(Verdict::Fine);
            }
            Self::Show { id, solution } => {
                let board =
                    pipeline::bank(mill, solution)?.into_iter().find(|board| board.id == id);
                let board = board.ok_or(Error::from(Refusal::NotBanked(id)))?;
                output.answer(&board, || show::banked(&board))?;
                return Ok(Verdict::Fine);
            }
            Self::Add { code, file, columns, label: Label { note, author, why } } => match code {
                Some(code) => {
                    (Edit::BankAdd { code: code.into(), note, author, sketched: None }, why.into())
                }
                None => {
                    let file = columns.of(&file.expect("clap requires one"));
                    (Edit::BankFile { file, bytes: None, note, author }, why.into())
                }
            },
            Self::Make { tier: tiers, count, label: Label { note, author, why }, order } => {
                let (count, order) = (count.into(), Some(Order::from(order).into()));
                (Edit::BankMake { tiers, count, order, note, author }, why.into())
            }
            Self::Keep { day, id, label: Label { note, author, why } } => {
                (Edit::BankKeep { date: context.date(day.date), id, note, author }, why.into())
            }
            Self::Use { id, day, keep: Keep { keep }, options } => (
                Edit::BankUse { id, date: context.date(day.date), keep: Some(keep) },
                options.into(),
            ),
            Self::Note { id, text, why } => (Edit::BankNote { id, text }, why.into()),
            Self::Remove { id, why } => (Edit::BankRemove { id }, why.into()),
        };
        context.apply(edit, options)
    }
}
