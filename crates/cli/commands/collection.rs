use std::path::PathBuf;

use anyhow::Result;
use clap::Subcommand;
use pipmill_pipeline::{self as pipeline, Edit};
use pipmill_rules::CollectionName;
use pipmill_rules::pipstep::{Board, Route};
use pipmill_solver::pipstep::{explain, solve};
use serde_json::json;

use super::order::Keep;
use super::pipstep::report;
use super::print::report_page;
use super::{Context, Verdict, Why};
use crate::show;

/// Boards in chapters, with no dates: the lessons, and your own
#[derive(Subcommand)]
#[command(after_help = "\
Examples:
  pipmill collection make spring.toml
  pipmill collection list
  pipmill collection show spring
  pipmill collection show spring 7 --solution
  pipmill collection play spring 7 ULRURDLLLRR
  pipmill collection replace spring 7
  pipmill collection release spring         the next export or night carries it
  pipmill collection print spring --out spring.html
  pipmill collection remove spring
  pipmill collection lessons

Each change is in `pipmill calendar history`, and `pipmill calendar undo` takes it back.")]
pub(crate) enum Collection {
    /// Make a collection from a TOML file, as a private draft
    #[command(after_help = "\
Example:
  pipmill collection make spring.toml

  where spring.toml has:
    name = \"spring\"
    title = \"Spring boards\"

    [[chapters]]
    title = \"Warming up\"
    count = 20
    tier = \"thursday\"    # any setting of a tier may stand with it, or in its place
    themes = [\"loop\"]

A chapter may also list `codes`, or ids in the `bank`. Making a collection again keeps each of its
boards that still fits.")]
    Make {
        /// The file; - is standard input
        file: PathBuf,
        #[command(flatten)]
        why: Why,
    },
    /// Make the built-in lessons as a draft, without waiting for a night
    Lessons {
        #[command(flatten)]
        why: Why,
    },
    /// List the collections, and how far each has got
    List,
    /// List a collection's boards, or draw one
    Show {
        /// Its name
        name: CollectionName,
        /// The board's number
        number: Option<u32>,
        /// Also show that board's route, and explain it
        #[arg(long, requires = "number")]
        solution: bool,
    },
    /// Play a route on one of its boards
    Play {
        /// Its name
        name: CollectionName,
        /// The board's number
        number: u32,
        /// The rolls, as the letters U, D, L and R
        route: Route,
        /// Also show the die after each roll
        #[arg(long)]
        trace: bool,
    },
    /// Replace one of its boards with the generator's next, or with your own
    Replace {
        /// Its name
        name: CollectionName,
        /// The board's number
        number: u32,
        /// The new board's code, in quotes
        #[arg(long, value_name = "CODE")]
        board: Option<Board>,
        /// The new board's id in the bank
        #[arg(long, value_name = "ID", conflicts_with = "board")]
        bank: Option<u32>,
        #[command(flatten)]
        keep: Keep,
        #[command(flatten)]
        why: Why,
    },
    /// Prove a draft again, and let the next export carry it to players
    Release {
        /// Its name
        name: CollectionName,
        #[command(flatten)]
        why: Why,
    },
    /// Make a page that prints as a book, on A4 or Letter
    Print {
        /// Its name
        name: CollectionName,
        /// The HTML file [default: standard output]
        #[arg(long, value_name = "FILE")]
        out: Option<PathBuf>,
    },
    /// Delete a collection that players have never had
    Remove {
        /// Its name
        name: CollectionName,
        #[command(flatten)]
        why: Why,
    },
}

impl Collection {
    pub(crate) fn run(self, context: &Context) -> Result<Verdict> {
        let (mill, output) = (&context.mill, &context.output);
        match self {
            Self::Make { file, why } => return context.apply(Edit::CollectionFile { file }, why),
            Self::Lessons { why } => return context.apply(Edit::CollectionLessons, why),
            Self::Replace { name, number, board: code, bank, keep: Keep { keep }, why } => {
                let edit = Edit::CollectionReplace { name, number, code, bank, keep: Some(keep) };
                return context.apply(edit, why);
            }
            Self::Release { name, why } => {
                return context.apply(Edit::CollectionRelease { name }, why);
            }
            Self::Remove { name, why } => {
                return context.apply(Edit::CollectionRemove { name }, why);
            }
            Self::Play { name, number, route, trace } => {
                let board = pipeline::collected_board(mill, name, number)?;
                return report(context, &pipeline::check_route(mill, &board, &route), trace);
            }
            Self::List => {
                let all = pipeline::collections(mill)?;
                output.answer(&json!({"collections": all}), || show::collections(&all))?;
            }
            Self::Show { name, number, .. } if output.is_json() => {
                number.map(|number| pipeline::collected_board(mill, name, number)).transpose()?;
                let file = pipeline::collection_file(mill, name)?;
                match file.boards().find(|(_, board)| Some(board.number) == number) {
                    Some((_, board)) => output.answer(board, String::new)?,
                    None => output.answer(&file, String::new)?,
                }
            }
            Self::Show { name, number: None, .. } => {
                let view = pipeline::collection(mill, name)?;
                output.answer(&view, || show::collection(&view))?;
            }
            Self::Show { name, number: Some(number), solution } => {
                let (board, cpu) =
                    (pipeline::collected_board(mill, name, number)?, mill.engine.cpu());
                let solved = solve(cpu, &board).zip(explain(cpu, &board));
                output.answer(&board, || show::collected(&board, solved.as_ref(), solution))?;
            }
            Self::Print { name, out } => {
                let book = pipeline::print_collection(mill, name, out.as_deref())?;
                let (what, answer) = (format!("the book of {name}"), json!({"name": name}));
                report_page(context, &what, answer, (&book.html, book.is_private), out.as_deref())?;
            }
        }
        Ok(Verdict::Fine)
    }
}
