use std::cmp::Ordering;
use std::path::PathBuf;

use anyhow::Result;
use clap::{ArgGroup, Args, Subcommand};
use pipmill_calendar::Order;
use pipmill_pipeline::{self as pipeline, BoardState, Edit, Search};
use pipmill_rules::Date;
use pipmill_rules::pipstep::Board;
use serde_json::json;

use super::correct::{Correct, Publish};
use super::find::Find;
use super::order::{Keep, OrderArgs};
use super::print::Print;
use super::{Context, Day, DayOrMore, Days, Verdict, Why, WhyAndForce};
use crate::show;
use crate::when::When;

/// Look through the days, and curate them
#[derive(Subcommand)]
#[command(after_help = "\
Examples:
  pipmill calendar list 2027-02
  pipmill calendar show +10 --solution
  pipmill calendar candidates +10 --harder --theme loop
  pipmill calendar candidates 2027-02-15 --sketch '#...#/...../...../...../#...#'
  pipmill calendar pick +10 ID             an ID that `candidates` gave
  pipmill calendar reroll +10 --keep
  pipmill calendar set +10 '.#.../54F../.#S../...../.....:564' --force --reason 'For teaching'
  pipmill calendar swap 2027-02-07 2027-02-14
  pipmill calendar title +11 Midwinter
  pipmill calendar note +11 'Ask about the title'
  pipmill calendar lock +11
  pipmill calendar unlock +11
  pipmill calendar approve +4 --through +10
  pipmill calendar find --idea sacrifice --state draft
  pipmill calendar history
  pipmill calendar undo
  pipmill calendar redo
  pipmill calendar launch 2027-03-01
  pipmill calendar remake --dry-run
  pipmill calendar copy for-analysts.db")]
pub(crate) enum Calendar {
    /// Show a month as a calendar
    List {
        /// 2027-02, or any day in it, such as +30 [default: this month, and on to the next draft]
        #[arg(conflicts_with_all = ["from", "through"], allow_negative_numbers = true, value_parser = When::month_or_day)]
        month: Option<When>,
        #[command(flatten)]
        days: Days,
    },
    /// Show one day, of the calendar or of its imported history
    #[command(group(ArgGroup::new("which").required(true)))]
    Show {
        /// 2027-01-04, today, tomorrow or +7
        #[arg(group = "which", allow_negative_numbers = true)]
        date: Option<When>,
        /// The day with this number, as in a share line
        #[arg(long, group = "which", value_name = "N")]
        number: Option<u32>,
        /// Also show the route, its themes and the tray's dice
        #[arg(long)]
        solution: bool,
    },
    Find(Find),
    Print(Print),
    /// Copy the released days and the history to a new SQLite file, with no seed, draft or note
    Copy {
        /// The file to create
        file: PathBuf,
    },
    /// Offer fresh boards for a day
    Candidates {
        #[command(flatten)]
        day: Day,
        /// How many
        #[arg(long, default_value_t = 6, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=100))]
        count: u8,
        /// Only boards easier than the day's
        #[arg(long, conflicts_with = "harder")]
        easier: bool,
        /// Only boards harder than the day's
        #[arg(long)]
        harder: bool,
        /// Also show their routes and themes
        #[arg(long)]
        solution: bool,
        #[command(flatten)]
        order: OrderArgs,
    },
    /// Put one of the candidates on its day
    Pick {
        #[command(flatten)]
        day: Day,
        /// The candidate's id
        id: String,
        #[command(flatten)]
        keep: Keep,
        #[command(flatten)]
        options: WhyAndForce,
    },
    /// Replace a day's board with the next candidate, or each unlocked board in a range
    Reroll {
        #[command(flatten)]
        days: DayOrMore,
        #[command(flatten)]
        keep: Keep,
        #[command(flatten)]
        why: Why,
        #[command(flatten)]
        order: OrderArgs,
    },
    /// Put a board made by hand on a day
    Set {
        #[command(flatten)]
        day: Day,
        /// The board's code, in quotes
        code: Board,
        /// Its walls are decoration, as a sketch's are
        #[arg(long)]
        sketched: bool,
        #[command(flatten)]
        keep: Keep,
        #[command(flatten)]
        options: WhyAndForce,
    },
    /// Exchange two days' boards
    Swap {
        #[command(flatten)]
        day: Day,
        /// The other day
        #[arg(value_name = "DATE", allow_negative_numbers = true)]
        other: When,
        #[command(flatten)]
        options: WhyAndForce,
    },
    /// Protect a draft from every edit
    Lock {
        #[command(flatten)]
        days: DayOrMore,
        #[command(flatten)]
        why: Why,
    },
    /// Open a locked draft to change again
    Unlock {
        #[command(flatten)]
        days: DayOrMore,
        #[command(flatten)]
        why: Why,
    },
    /// Sign a day off, or a range of days. Any change that players would see clears this
    Approve {
        #[command(flatten)]
        days: DayOrMore,
        /// Take the approval back
        #[arg(long)]
        clear: bool,
        #[command(flatten)]
        why: Why,
    },
    /// Keep a private note on a day
    Note {
        #[command(flatten)]
        day: Day,
        #[command(flatten)]
        words: Words,
    },
    /// Give a day a title, which players see, or each unlocked day in a range
    Title {
        #[command(flatten)]
        days: DayOrMore,
        #[command(flatten)]
        words: Words,
    },
    /// Move the launch date, until the first release
    Launch {
        #[command(flatten)]
        day: Day,
        #[command(flatten)]
        why: Why,
    },
    /// Mend damaged drafts, and remake those that no longer fit the schedule unless locked or edited
    Remake {
        #[command(flatten)]
        days: Days,
        #[command(flatten)]
        why: Why,
    },
    /// Change a released day. Players see the reason
    Correct(Correct),
    /// Carry the waiting corrections to players now, and release no new day
    Publish(Publish),
    /// List the changes made, newest first
    History {
        /// Only the changes to this day
        #[arg(allow_negative_numbers = true)]
        date: Option<When>,
        /// How many
        #[arg(long, default_value_t = 20, value_name = "N")]
        count: u32,
    },
    /// Revert the last change or a chosen one, unless it has been released
    Undo {
        /// The change's number in the history [default: the last in force]
        entry: Option<u32>,
        #[command(flatten)]
        options: WhyAndForce,
    },
    /// Take back the last undo
    Redo(WhyAndForce),
}

#[derive(Args)]
pub(crate) struct Words {
    /// The text, or '' to take it away
    #[arg(allow_hyphen_values = true)]
    text: String,
    #[command(flatten)]
    why: Why,
}

impl Calendar {
    pub(crate) fn run(self, context: &Context) -> Result<Verdict> {
        let (mill, output) = (&context.mill, &context.output);
        let on = |day: Day| context.date(day.date);
        let looked = |printed: Result<()>| printed.map(|()| Verdict::Fine);
        match self {
            Self::List { month, days } => looked(list(context, month, &days)),
            Self::Show { date, number, solution } => {
                looked(show_day(context, date, number, solution))
            }
            Self::Find(find) => looked(find.run(context)),
            Self::Print(print) => looked(print.run(context)),
            Self::Copy { file } => {
                pipeline::copy_released(mill, &file)?;
                let file = file.display().to_string();
                let said = || format!("Copied the released days and the history to {file}.");
                context.done(&json!({"copy": file}), said)
            }
            Self::Candidates { day, count, easier, harder, solution, order } => {
                let difficulty =
                    easier.then_some(Ordering::Less).or(harder.then_some(Ordering::Greater));
                let (date, order) = (on(day), Order { difficulty, ..order.into() });
                let found = pipeline::candidates(mill, date, &order, count.into(), solution)?;
                let outline = pipeline::outline(mill)?;
                looked(output.answer(&json!({"date": date, "candidates": found}), || {
                    show::candidates(date, &found, &outline)
                }))
            }
            Self::History { date, count } => {
                let entries = pipeline::history(mill, count, date.map(|when| context.date(when)))?;
                looked(output.answer(&json!({"history": entries}), || show::history(&entries)))
            }
            Self::Pick { day, id, keep: Keep { keep }, options } => {
                context.apply(Edit::Pick { date: on(day), id, keep: Some(keep) }, options)
            }
            Self::Reroll { days, keep: Keep { keep }, why, order } => {
                let ((date, through), order) =
                    (days.dates(context)?, Some(Order::from(order).into()));
                context.apply(Edit::Reroll { date, through, order, keep: Some(keep) }, why)
            }
            Self::Set { day, code, sketched, keep: Keep { keep }, options } => {
                let sketched = sketched.then_some(true);
                context
                    .apply(Edit::Set { date: on(day), code, keep: Some(keep), sketched }, options)
            }
            Self::Swap { day, other, options } => {
                context.apply(Edit::Swap { date: on(day), other: context.date(other) }, options)
            }
            Self::Lock { days, why } => lock(context, &days, true, why),
            Self::Unlock { days, why } => lock(context, &days, false, why),
            Self::Approve { days, clear, why } => {
                let (from, through) = days.ends(context);
                context.apply(Edit::Approve { from, through, approved: !clear }, why)
            }
            Self::Note { day, words: Words { text, why } } => {
                context.apply(Edit::Note { date: on(day), text }, why)
            }
            Self::Title { days, words: Words { text, why } } => {
                let (date, through) = days.dates(context)?;
                context.apply(Edit::Title { date, through, text }, why)
            }
            Self::Launch { day, why } => context.apply(Edit::Launch { date: on(day) }, why),
            Self::Remake { days, why } => {
                let (from, through) = days.dates(context)?;
                context.apply(Edit::Remake { from, through }, why)
            }
            Self::Correct(correct) => correct.run(context),
            Self::Publish(publish) => publish.run(context),
            Self::Undo { entry, options } => context.apply(Edit::Undo { entry }, options),
            Self::Redo(options) => context.apply(Edit::Redo, options),
        }
    }
}

fn lock(context: &Context, days: &DayOrMore, locked: bool, why: Why) -> Result<Verdict> {
    let (date, through) = days.dates(context)?;
    context.apply(Edit::Lock { date, through, locked }, why)
}

fn show_day(
    context: &Context,
    date: Option<When>,
    number: Option<u32>,
    solution: bool,
) -> Result<()> {
    let (mill, name) = (&context.mill, context.day_name(date, number));
    if let Some(past) = pipeline::past_day(mill, name, solution)? {
        return context.output.answer(&past, || show::past_day(&past));
    }
    let numbered = number.map(|number| pipeline::date_of(mill, number)).transpose()?;
    let date = date.map(|when| context.date(when)).or(numbered).expect("clap requires a day");
    let day = pipeline::day(mill, date, solution)?;
    context.output.answer(&day, || show::day(&day))
}

fn list(context: &Context, month: Option<When>, days: &Days) -> Result<()> {
    let outline = pipeline::outline(&context.mill)?;
    let (from, through) = match (month.map(|when| context.date(when).month()), days.dates(context)?)
    {
        (Some(month), _) => (month.first(), month.last()),
        (None, (None, None)) => {
            let today = outline.today.max(outline.first);
            let next_draft = outline.released_through.map_or(today, |last| today.max(last + 1));
            (today.month().first(), next_draft.month().last())
        }
        (None, (from, through)) => (from.unwrap_or(Date::MIN), through.unwrap_or(Date::MAX)),
    };
    let days = pipeline::days(&context.mill, from, through, false)?;
    let (from, through, states) = (Some(from), Some(through), vec![BoardState::History]);
    let past = match outline.history_from {
        Some(_) => {
            pipeline::find(&context.mill, &Search { states, from, through, ..Search::default() })?
        }
        None => Vec::new(),
    };
    context
        .output
        .answer(&json!({"days": days, "history": past}), || show::months(&past, &days, &outline))
}
