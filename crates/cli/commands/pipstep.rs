use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::{ArgGroup, Args, Subcommand};
use pipmill_calendar::Error;
use pipmill_pipeline::{self as pipeline, Boards, CheckedRoute, Pictured};
use pipmill_rules::pipstep::{Board, Route};
use pipmill_solver::pipstep::{self as solver, Outline};
use pipmill_tables::Text;
use serde::Serialize;
use serde_json::json;

use super::{Context, Verdict};
use crate::show;
use crate::when::When;

/// Answers are printed in blocks of about this many bytes.
const BLOCK: usize = 1 << 16;

/// Solve or draw a board, or check a route
#[derive(Subcommand)]
#[command(after_help = "Example:\n  pipmill pipstep solve --date today")]
pub(crate) enum Pipstep {
    /// Find a board's par, a best route, a walk-through and its difficulty; exit 1 if any is unsolvable
    #[command(group(ArgGroup::new("which").required(true)), after_help = "\
Examples:
  pipmill pipstep solve --board '.#.../54F../.#S../...../.....:564'
  pipmill pipstep solve --date today
  pipmill pipstep solve --file boards.txt --par-only --json")]
    Solve {
        #[command(flatten)]
        which: Which,
        /// A file of codes or grids, or - for standard input
        #[arg(long, group = "which")]
        file: Option<PathBuf>,
        /// Only par, which is much faster
        #[arg(long)]
        par_only: bool,
    },
    /// Replay a route, and say where it lost par and how to go on; exit 1 if it is unfinished or beats a stored par
    #[command(group(ArgGroup::new("which").required(true)), after_help = "\
Examples:
  pipmill pipstep check --board '.#.../54F../.#S../...../.....:564' ULRURDLLLRR
  pipmill pipstep check --date yesterday --trace RRDLU
  pipmill pipstep check --number 12 --revision 1 RRDLU")]
    Check {
        #[command(flatten)]
        which: Which,
        /// The day as it was at this revision [default: the one that players have]
        #[arg(long, conflicts_with = "board", value_name = "N")]
        revision: Option<u32>,
        /// Also show the die after each roll
        #[arg(long)]
        trace: bool,
        /// The letters U, D, L and R
        route: Route,
    },
    /// Draw a board as SVG or PNG
    #[command(group(ArgGroup::new("which").required(true)), after_help = "\
Examples:
  pipmill pipstep draw --date today --out today.png
  pipmill pipstep draw --board '.#.../54F../.#S../...../.....:564' --solution --out answer.svg")]
    Draw {
        #[command(flatten)]
        which: Which,
        /// Also draw a best route
        #[arg(long, visible_alias = "route")]
        solution: bool,
        /// The picture's file, named .svg or .png
        #[arg(long, value_name = "FILE")]
        out: PathBuf,
    },
}

/// The ways to name a board.
#[derive(Args)]
#[group(skip)]
pub(crate) struct Which {
    /// Rows joined by /, a colon, and the die's top, front and right
    #[arg(long, group = "which", value_name = "CODE")]
    board: Option<Board>,
    /// A day of the calendar, or of its imported history
    #[arg(long, group = "which", allow_negative_numbers = true)]
    date: Option<When>,
    /// The day with this number, as in a share line
    #[arg(long, group = "which", value_name = "N")]
    number: Option<u32>,
}

impl Pipstep {
    pub(crate) fn run(self, context: &Context) -> Result<Verdict> {
        let mill = &context.mill;
        match self {
            Self::Solve { file: Some(file), par_only, .. } => {
                solve_file(context, Boards::new(Text::open(&file).map_err(Error::from)?), par_only)
            }
            Self::Solve { which: Which { board, date, number }, par_only, .. } => {
                let board = match board {
                    Some(board) => board,
                    None => {
                        pipeline::played_board(mill, context.day_name(date, number), None)?.board
                    }
                };
                let (mut answer, mut outline) = (Vec::new(), outline_if(par_only, context));
                let solvable = solve(context, &board, outline.as_mut(), &mut answer)?;
                context.output.write(&answer)?;
                Ok(Verdict::of(solvable))
            }
            Self::Check { which: Which { board, date, number }, revision, trace, route } => {
                let checked = match board {
                    Some(board) => pipeline::check_route(mill, &board, &route),
                    None => pipeline::played_board(mill, context.day_name(date, number), revision)?
                        .check(&route),
                };
                report(context, &checked, trace)
            }
            Self::Draw { which: Which { board, date, number }, solution, out } => {
                let day = || Pictured::Day(context.day_name(date, number));
                pipeline::draw(mill, board.map_or_else(day, Pictured::Board), solution, &out)?;
                context.done(&json!({"file": out.to_string_lossy()}), || {
                    format!("Drew {}.", out.display())
                })
            }
        }
    }
}

fn solve_file(context: &Context, mut boards: Boards, par_only: bool) -> Result<Verdict> {
    let (mut answers, mut solvable, mut outline) =
        (Vec::new(), None, outline_if(par_only, context));
    while let Some(board) = boards.next() {
        let board = board.inspect_err(|_| drop(context.output.write(&answers)))?;
        if solvable.is_some() && !par_only && !context.output.is_json() {
            answers.push(b'\n');
        }
        solvable = Some(
            solve(context, &board, outline.as_mut(), &mut answers)? && solvable != Some(false),
        );
        if answers.len() >= BLOCK || boards.is_drained() {
            let heard = context.output.write(&answers)?;
            answers.clear();
            if !heard {
                break;
            }
        }
    }
    context.output.write(&answers)?;
    solvable.map_or_else(|| bail!("the file holds no board"), |solvable| Ok(Verdict::of(solvable)))
}

/// Room for finding par alone. One serves a whole file.
fn outline_if(par_only: bool, context: &Context) -> Option<Outline> {
    par_only.then(|| Outline::new(context.mill.engine.cpu()))
}

/// Appends the answer for `board`, and says whether it is solvable.
fn solve(
    context: &Context,
    board: &Board,
    par_only: Option<&mut Outline>,
    answer: &mut Vec<u8>,
) -> Result<bool> {
    let (cpu, json) = (context.mill.engine.cpu(), context.output.is_json());
    if let Some(outline) = par_only {
        // Written by hand: a code needs no escaping, and serde would take as long as the search.
        let [before, between, unsolvable, after] = if json {
            [r#"{"code":""#, r#"","par":"#, "null", "}\n"]
        } else {
            ["", "\t", "none", "\n"]
        };
        outline.flood(board);
        let par = outline.par();
        for part in [
            before,
            &board.code(),
            between,
            par.map(|par| par.to_string()).as_deref().unwrap_or(unsolvable),
            after,
        ] {
            answer.extend_from_slice(part.as_bytes());
        }
        return Ok(par.is_some());
    }
    let solved = solver::solve(cpu, board).zip(solver::explain(cpu, board));
    match &solved {
        _ if !json => write!(answer, "{}", show::solved_board(board, solved.as_ref())),
        Some((puzzle, explanation)) => {
            writeln!(answer, "{}", json!(Both { one: puzzle, other: explanation }))
        }
        None => {
            let none = json!({
                "code": board, "par": null, "routes": 0, "route": null, "walk": null,
                "difficulty": null, "themes": [], "idea": null, "slack": null, "legs": [],
                "chip_by_chip": null, "walkthrough": [],
            });
            writeln!(answer, "{none}")
        }
    }?;
    Ok(solved.is_some())
}

/// The fields of two objects as one.
#[derive(Serialize)]
struct Both<A, B> {
    #[serde(flatten)]
    one: A,
    #[serde(flatten)]
    other: B,
}

pub(super) fn report(context: &Context, checked: &CheckedRoute, trace: bool) -> Result<Verdict> {
    let answer = Both { one: checked, other: trace.then(|| json!({"trace": checked.trace})) };
    let traced = || if trace { show::trace(checked) + "\n" } else { String::new() };
    context.output.answer(&answer, || traced() + &show::checked_route(checked))?;
    Ok(Verdict::of(checked.outcome.finished() && !checked.beats_par()))
}
