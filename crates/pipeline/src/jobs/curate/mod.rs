//! An editor's operations. The terminal, the spreadsheet and the desk all go through these.

pub(crate) mod bank;
mod boards;
mod candidates;
mod ids;
mod marks;
mod order;

use std::ops::RangeInclusive;

use pipmill_rules::{Date, Schedule};

use crate::calendar::Calendar;
use crate::calendar::edit::{Edit, Writer, edit};
use crate::trial::{self, ScheduleCheck};
use crate::{Change, Error, Fix, Grounds, Mill, Result};
pub use bank::{BankedView, Deposit};
pub use boards::{Appraisal, Replaced, Replacement};
pub(crate) use boards::{appraise, replace, reroll, swap};
pub use candidates::Candidate;
pub(crate) use candidates::candidates;
pub(crate) use marks::{approve, lock, note, title};
pub use order::{Order, Wish};

/// One edit that does `change` to each draft among `days`, whose ends may come in either order. With
/// `unlocked`, it passes over those that are locked.
fn edit_days(
    mill: &Mill,
    verb: &str,
    days: RangeInclusive<Date>,
    unlocked: bool,
    grounds: &Grounds,
    change: impl Fn(&mut Edit<'_>, Date) -> Result<()>,
) -> Result<Change> {
    let (one, other) = days.into_inner();
    let (from, through) = (one.min(other), one.max(other));
    let days = if from == through { from.to_string() } else { format!("{from} to {through}") };
    edit(mill, format!("{verb} {days}"), grounds, |edit| {
        edit.drafts_among(from, through, unlocked)?
            .into_iter()
            .try_for_each(|date| change(edit, date))
    })
}

pub(crate) fn correct(mill: &Mill, date: Date, fix: Fix, grounds: &Grounds) -> Result<Change> {
    let mut change = correct_with(&Writer::open(mill)?, date, &fix, grounds)?;
    let next = "the next night publishes it, and `pipmill calendar publish` does so at once";
    change.notices.extend(change.entry.map(|_| next.to_owned()));
    Ok(change)
}

pub(super) fn correct_with(
    writer: &Writer,
    date: Date,
    fix: &Fix,
    grounds: &Grounds,
) -> Result<Change> {
    let what = match fix {
        Fix::Board(..) => "pipstep".to_owned(),
        Fix::Figures(game) => game.to_string(),
        Fix::Title(_) => "title".to_owned(),
    };
    writer.edit(format!("correct {date} {what}"), grounds, |edit| edit.correct(date, fix))
}

pub(crate) fn move_launch(mill: &Mill, launch: Date, grounds: &Grounds) -> Result<Change> {
    edit(mill, format!("launch {launch}"), grounds, |edit| edit.move_launch(launch))
}

pub(crate) fn set_schedule(mill: &Mill, schedule: &Schedule, grounds: &Grounds) -> Result<Change> {
    Calendar::open(mill)?;
    // Tried before the lock is taken, so that no night waits for it.
    let problems = trial::problems(mill, &under_our_model(mill, schedule));
    let mut change = edit(mill, "schedule set".to_owned(), grounds, |edit| {
        edit.set_schedule(schedule, &problems)
    })?;
    change.notices.extend(problems.iter().map(|problem| format!("warning: {problem}")));
    Ok(change)
}

pub(crate) fn check_schedule(mill: &Mill, schedule: &Schedule) -> ScheduleCheck {
    trial::check_schedule(mill, &under_our_model(mill, schedule))
}

/// `schedule` under the calendar's model, if there is a calendar and it has one.
fn under_our_model(mill: &Mill, schedule: &Schedule) -> Schedule {
    let model = Calendar::open(mill).and_then(|calendar| calendar.model()).ok().flatten();
    model.map_or_else(|| schedule.clone(), |(_, model)| schedule.clone().under(Some(model)))
}

pub(crate) fn remake(
    mill: &Mill,
    from: Option<Date>,
    through: Option<Date>,
    grounds: &Grounds,
) -> Result<Change> {
    let (writer, days) =
        (Writer::open(mill)?, from.unwrap_or(Date::MIN)..=through.unwrap_or(Date::MAX));
    let unmet = match writer.edit("remake".to_owned(), grounds, |edit| edit.remake(&days)) {
        Err(Error::Unmet(unmet)) => unmet,
        other => return other,
    };
    // A tier that cannot be met must not keep a damaged draft from being mended.
    let mut mended = writer.edit("remake".to_owned(), grounds, |edit| edit.mend(&days))?;
    mended.notices.push(format!("only damage was mended, since {unmet}"));
    if mended.entry.is_some() { Ok(mended) } else { Err(unmet.into()) }
}

pub(crate) fn undo(mill: &Mill, entry: Option<u32>, grounds: &Grounds) -> Result<Change> {
    edit(mill, "undo".to_owned(), grounds, |edit| edit.undo(entry))
}

pub(crate) fn redo(mill: &Mill, grounds: &Grounds) -> Result<Change> {
    edit(mill, "redo".to_owned(), grounds, |edit| edit.redo())
}
