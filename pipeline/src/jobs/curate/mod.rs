//! An editor's operations. The terminal, the spreadsheet and the desk all go through these.

mod boards;
mod candidates;
mod marks;

use pipmill_rules::{Date, Schedule};

use crate::calendar::Calendar;
use crate::calendar::edit::{Writer, edit};
use crate::trial::{self, ScheduleCheck};
use crate::{Change, Error, Fix, Grounds, Mill, Result};
pub use boards::Appraisal;
pub(crate) use boards::{appraise, set, swap};
pub use candidates::{Candidate, Wish};
pub(crate) use candidates::{candidates, pick, reroll};
pub(crate) use marks::{approve, lock, note, title};

pub(crate) fn correct(mill: &Mill, date: Date, fix: Fix, grounds: &Grounds) -> Result<Change> {
    let what = match &fix {
        Fix::Board(_) => "pipstep".to_owned(),
        Fix::Figures(game) => game.to_string(),
        Fix::Title(_) => "title".to_owned(),
    };
    edit(mill, format!("correct {date} {what}"), grounds, |edit| edit.correct(date, &fix))
}

pub(crate) fn move_launch(mill: &Mill, launch: Date, grounds: &Grounds) -> Result<Change> {
    edit(mill, format!("launch {launch}"), grounds, |edit| edit.move_launch(launch))
}

pub(crate) fn set_schedule(mill: &Mill, schedule: &Schedule, grounds: &Grounds) -> Result<Change> {
    let mut change =
        edit(mill, "schedule set".to_owned(), grounds, |edit| edit.set_schedule(schedule))?;
    // Tried once the lock is free, so that no night waits for it.
    change.notices.extend(trial::warnings(mill, &under_our_model(mill, schedule)));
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

pub(crate) fn undo(mill: &Mill, grounds: &Grounds) -> Result<Change> {
    edit(mill, "undo".to_owned(), grounds, |edit| edit.undo())
}
