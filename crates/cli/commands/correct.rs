//! `calendar correct` and `calendar publish`.

use anyhow::Result;
use clap::{ArgGroup, Args};
use pipmill_calendar::{Change, Fix};
use pipmill_pipeline::{self as pipeline, Edit, Published};
use pipmill_rules::DailyGame;
use pipmill_rules::pipstep::Board;
use serde::Serialize;

use super::export::trouble;
use super::{Context, Day, Verdict, WhyAndForce, one_of};
use crate::show;

#[derive(Args)]
#[command(mut_arg("reason", |it| it.help("Why, in words that players will see")))]
#[command(group(ArgGroup::new("fix").required(true).requires("reason")), after_help = "\
Examples:
  pipmill calendar correct today --recompute pipstep --reason 'Par was 2 too high' --publish
  pipmill calendar correct tomorrow --board '.#.../54F../.#S../...../.....:564' --reason 'A repeat'")]
pub(crate) struct Correct {
    #[command(flatten)]
    day: Day,
    /// A new board
    #[arg(long, group = "fix", value_name = "CODE")]
    board: Option<Board>,
    /// Work the figures out again for this game
    #[arg(long, group = "fix", value_name = "GAME", value_parser = one_of::<DailyGame>())]
    recompute: Option<DailyGame>,
    /// A new title, or '' to take it away
    #[arg(long, group = "fix", value_name = "TEXT", allow_hyphen_values = true)]
    title: Option<String>,
    /// A private reason for what --force waives [default: the public one]
    #[arg(long, requires_all = ["force", "board"], value_name = "TEXT", allow_hyphen_values = true)]
    waiver: Option<String>,
    #[command(flatten)]
    options: WhyAndForce,
    /// Also carry it to the bundle's folder and the bucket now, and release no new day
    #[arg(long)]
    publish: bool,
    /// Go on although the last export was over 14 days ago, or --today is ahead of the clock
    #[arg(long, requires = "publish")]
    catch_up: bool,
}

#[derive(Serialize)]
struct Corrected {
    #[serde(flatten)]
    change: Change,
    published: Published,
}

impl Correct {
    pub(super) fn run(self, context: &Context) -> Result<Verdict> {
        let Self { day, board, recompute, title, waiver, options, publish, catch_up } = self;
        let replaced = |board| Fix::Board(board, waiver);
        let fix = board.map(replaced).or(recompute.map(Fix::Figures)).or(title.map(Fix::Title));
        let (date, fix) = (context.date(day.date), fix.expect("clap requires one of the three"));
        if !publish {
            return context.apply(Edit::correction(date, fix), options);
        }
        let (change, published) = pipeline::correct_and_publish(
            &context.mill,
            &context.settings,
            (date, fix),
            &options.into(),
            catch_up,
        )?;
        let done = Corrected { change, published };
        context.done(&done, || show::change(&done.change) + &show::published(&done.published))?;
        Ok(trouble(context, &done.published.exported))
    }
}

#[derive(Args)]
#[command(after_help = "Example:\n  pipmill calendar publish")]
pub(crate) struct Publish {
    /// Go on although the last export was over 14 days ago, or --today is ahead of the clock
    #[arg(long)]
    catch_up: bool,
}

impl Publish {
    pub(super) fn run(self, context: &Context) -> Result<Verdict> {
        let published = pipeline::publish(&context.mill, &context.settings, self.catch_up, None)?;
        context.done(&published, || show::published(&published))?;
        Ok(trouble(context, &published.exported))
    }
}
