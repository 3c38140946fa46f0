//! How last night went, from what it left behind.

use pipmill_calendar::{Calendar, Error, LastBackup, LastRun, Mill, RELEASE_AHEAD, Result};
use pipmill_data::WhichNight;
use pipmill_rules::Date;

pub(crate) struct LastNight {
    pub(super) run: Option<LastRun>,
    pub(super) backup: Option<LastBackup>,
    /// Whether it wrote pages, as a first night would.
    pub(super) has_pages: bool,
    /// What went wrong, or that a night was missed.
    pub(crate) problems: Vec<String>,
}

impl LastNight {
    pub(crate) fn read(calendar: &Calendar) -> Result<Self> {
        let (mill, mut problems) = (&calendar.mill, Vec::new());
        let (launch, released_through) = (calendar.header()?.launch, calendar.released_through()?);
        let mut unread =
            |why: Error| problems.push(format!("{why}; the next night writes it anew"));
        let last_run = LastRun::read(&mill.database).map_err(&mut unread).unwrap_or_default();
        let last_backup = LastBackup::read(&mill.database).map_err(unread).unwrap_or_default();
        if released_through < expected_through(mill, launch, last_run.as_ref()) {
            let has_run =
                |run: &LastRun| run.today == mill.today || run.leaves_time_for(mill.today);
            let has_failed =
                last_run.as_ref().is_some_and(|run| run.failure.is_some() && has_run(run));
            problems.push(match released_through {
                Some(last) if has_failed => format!("days are released only through {last}"),
                Some(last) => {
                    format!(
                        "days are released only through {last}: the nightly job has missed a night"
                    )
                }
                None => "nothing is released yet, and the launch is due: run `pipmill nightly`"
                    .to_owned(),
            });
        }
        if let Some(LastRun { today, failure, warnings, .. }) = &last_run {
            problems.extend(
                failure.iter().map(|why| format!("the nightly run of {today} failed: {why}")),
            );
            problems.extend(
                warnings.iter().map(|why| format!("the nightly run of {today} warned: {why}")),
            );
        }
        problems.extend(calendar.dropped()?);
        let last_night = calendar.routine(WhichNight::Last)?;
        let makes_backups = last_night.as_ref().is_none_or(|night| night.backups.is_some());
        problems.extend(
            last_backup.as_ref().filter(|_| makes_backups).and_then(|it| it.failure.clone()),
        );
        let has_pages = last_night.is_none_or(|night| night.pages);
        Ok(Self { run: last_run, backup: last_backup, has_pages, problems })
    }
}

/// The last day that players should have, unless a night has been missed.
pub(super) fn expected_through(
    mill: &Mill,
    launch: Date,
    last_run: Option<&LastRun>,
) -> Option<Date> {
    // A date that is not the clock's has no time of day, and so its night is taken to be over.
    let is_awaited =
        mill.today == Date::today() && last_run.is_none_or(|run| run.leaves_time_for(mill.today));
    Some(mill.today + RELEASE_AHEAD - i64::from(is_awaited)).filter(|&date| date >= launch)
}
