use std::cmp::Ordering;
use std::path::PathBuf;

use anyhow::Result;
use clap::{ArgGroup, Args, Subcommand};
use pipmill_pipeline::{Replacement, Wish};
use pipmill_rules::Date;
use pipmill_rules::pipstep::Board;
use serde_json::json;

use super::correct::{Correct, Publish};
use super::find::Find;
use super::order::{Asked, Keep};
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
  pipmill calendar candidates 2027-02-14 --sketch '#..#..#/......./......./......./#.....#/##...##/###.###'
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
        /// 2027-02, or any day in it, such as +30 [default: this month]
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
        asked: Asked,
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
        grounds: WhyAndForce,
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
        asked: Asked,
    },
    /// Put a board made by hand on a day
    Set {
        #[command(flatten)]
        day: Day,
        /// The board's code, in quotes
        code: Board,
        #[command(flatten)]
        keep: Keep,
        #[command(flatten)]
        grounds: WhyAndForce,
    },
    /// Exchange two days' boards
    Swap {
        #[command(flatten)]
        day: Day,
        /// The other day
        #[arg(value_name = "DATE", allow_negative_numbers = true)]
        other: When,
        #[command(flatten)]
        grounds: WhyAndForce,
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
        grounds: WhyAndForce,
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
        let change = match self {
            Self::List { month, days } => return looked(list(context, month, &days)),
            Self::Show { date, number, solution } => {
                return looked(show_day(context, date, number, solution));
            }
            Self::Find(find) => return looked(find.run(context)),
            Self::Print(print) => return looked(print.run(context)),
            Self::Copy { file } => {
                mill.copy_released(&file)?;
                let file = file.display().to_string();
                let said = || format!("Copied the released days and the history to {file}.");
                return context.done(&json!({"copy": file}), said);
            }
            Self::Candidates { day, count, easier, harder, solution, asked } => {
                let difficulty =
                    easier.then_some(Ordering::Less).or(harder.then_some(Ordering::Greater));
                let wish =
                    Wish { count: count.into(), difficulty, theme: None, spoilers: solution };
                let date = on(day);
                let found = mill.candidates_to_order(date, wish, &asked.into())?;
                let outline = mill.outline()?;
                return looked(output.answer(&json!({"date": date, "candidates": found}), || {
                    show::candidates(date, &found, &outline)
                }));
            }
            Self::History { date, count } => {
                let entries = mill.history(count, date.map(|when| context.date(when)))?;
                return looked(
                    output.answer(&json!({"history": entries}), || show::history(&entries)),
                );
            }
            Self::Pick { day, id, keep, grounds } => {
                mill.replace(on(day), &Replacement::Candidate(id), keep.into(), &grounds.into())
            }
            Self::Reroll { days, keep, why, asked } => {
                mill.reroll_days(days.dates(context)?, &asked.into(), keep.into(), &why.into())
            }
            Self::Set { day, code, keep, grounds } => {
                mill.replace(on(day), &Replacement::Board(code), keep.into(), &grounds.into())
            }
            Self::Swap { day, other, grounds } => {
                mill.swap(on(day), context.date(other), &grounds.into())
            }
            Self::Lock { days, why } => mill.lock_days(days.dates(context)?, true, &why.into()),
            Self::Unlock { days, why } => mill.lock_days(days.dates(context)?, false, &why.into()),
            Self::Approve { days, clear, why } => {
                let (from, through) = days.ends(context);
                mill.approve(from, through, !clear, &why.into())
            }
            Self::Note { day, words: Words { text, why } } => {
                mill.note(on(day), &text, &why.into())
            }
            Self::Title { days, words: Words { text, why } } => {
                mill.title_days(days.dates(context)?, &text, &why.into())
            }
            Self::Launch { day, why } => mill.move_launch(on(day), &why.into()),
            Self::Remake { days, why } => {
                let (from, through) = days.dates(context)?;
                mill.remake(from, through, &why.into())
            }
            Self::Correct(correct) => return correct.run(context),
            Self::Publish(publish) => return publish.run(context),
            Self::Undo { entry: None, grounds } => mill.undo(&grounds.into()),
            Self::Undo { entry: Some(entry), grounds } => mill.undo_entry(entry, &grounds.into()),
            Self::Redo(grounds) => mill.redo(&grounds.into()),
        };
        context.changed(&change?)
    }
}

fn show_day(
    context: &Context,
    date: Option<When>,
    number: Option<u32>,
    solution: bool,
) -> Result<()> {
    let (mill, name) = (&context.mill, context.day_name(date, number));
    if let Some(past) = mill.past_day(name, solution)? {
        return context.output.answer(&past, || show::past_day(&past));
    }
    let numbered = number.map(|number| mill.date_of(number)).transpose()?;
    let date = date.map(|when| context.date(when)).or(numbered).expect("clap requires a day");
    let day = mill.day(date, solution)?;
    context.output.answer(&day, || show::day(&day))
}

fn list(context: &Context, month: Option<When>, days: &Days) -> Result<()> {
    let outline = context.mill.outline()?;
    let month = month.map_or(outline.today.max(outline.first), |when| context.date(when)).month();
    let (from, through) = match days.dates(context)? {
        (None, None) => (month.first(), month.last()),
        (from, through) => (from.unwrap_or(Date::MIN), through.unwrap_or(Date::MAX)),
    };
    let days = context.mill.days(from, through, false)?;
    context.output.answer(&json!({"days": days}), || show::months(&days, &outline))
}
