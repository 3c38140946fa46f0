//! What `status` must say of the plays.

use pipmill_calendar::{Calendar, Result, Revision, released_board};
use pipmill_data::Plays;
use pipmill_rules::{DailyGame, Date};

use crate::store::PlaysFile;

/// After so many days with no play, reports are not getting through.
const QUIET_DAYS: i64 = 3;

/// Each par that a player has beaten, and whether reports have stopped coming.
pub fn problems(calendar: &Calendar) -> Result<Vec<String>> {
    let (mut problems, last_play) = match PlaysFile::open(&calendar.mill, &calendar.header()?.id)? {
        Some(file) => (beaten_pars(calendar, &file)?, file.ask(Plays::last_play)?),
        None => (Vec::new(), None),
    };
    problems.extend(missing_plays(calendar, last_play)?);
    Ok(problems)
}

fn missing_plays(calendar: &Calendar, last_play: Option<Date>) -> Result<Option<String>> {
    let mill = &calendar.mill;
    let Some(since) = calendar.reporting_since()?.filter(|_| mill.publishing.reports_plays) else {
        return Ok(None);
    };
    let since = since.max(calendar.header()?.launch).max(last_play.unwrap_or(since));
    Ok((mill.today - since >= QUIET_DAYS).then(|| {
        format!(
            "reporting is on, and no play has come since {since}: check that `logs` under [plays] \
             gets the site's access logs, and that they keep each request's query"
        )
    }))
}

/// A problem for each par that a player has beaten, and that no correction has put right.
fn beaten_pars(calendar: &Calendar, file: &PlaysFile) -> Result<Vec<String>> {
    let mut problems = Vec::new();
    for (given, route) in file.ask(Plays::beaten)? {
        let Some(date) = given.date else { continue };
        let newest = calendar.release(date, DailyGame::Pipstep, Revision::Newest)?;
        let Some((board, par)) = newest.as_ref().map(released_board).transpose()? else {
            continue;
        };
        if board.code() == given.content && route.len() < par as usize {
            problems.push(format!(
                "{date} pipstep: a player finished in {} rolls, by {route}, and par is {par}: \
                 run `pipmill calendar correct {date} --recompute pipstep --reason TEXT`",
                route.len()
            ));
        }
    }
    Ok(problems)
}
