//! Auditing the calendar in its database.

use std::collections::{BTreeMap, BTreeSet};

use pipmill_calendar::{Calendar, Finding, Mill, Prover, Result, differences, in_steps};
use pipmill_data::{BoardRecord, Release, TrayRecord};
use pipmill_publisher::documents::{Document, Heading};
use pipmill_rules::DailyGame::{self, Pipfold, Pipstep};
use pipmill_rules::Date;
use pipmill_validator::pipfold::DiceTally;

use super::across_days::{BATCH, audit_depth, calendar_conflicts, fairness_findings};
use super::report::Audit;
use super::scope::Scope;

/// In a longer gap, the days are not listed one by one.
const LONGEST_LISTED_GAP: usize = 31;

/// The rows of some days that could be read.
#[derive(Default)]
struct Rows {
    boards: Vec<(Date, BoardRecord)>,
    trays: Vec<(Date, TrayRecord)>,
}

/// Proves the database.
pub fn audit(mill: &Mill, scope: Scope) -> Result<Audit> {
    let mut findings = Calendar::integrity_findings(mill)?;
    let is_corrupt = !findings.is_empty();
    let counts = Calendar::open(mill).and_then(|calendar| {
        Ok((
            audit_days(mill, &calendar, scope, &mut findings)?,
            audit_past(&calendar, scope, &mut findings)?,
            if scope.has_undated() {
                calendar.read(Calendar::prove_collections)?
            } else {
                (0, Vec::new())
            },
        ))
    });
    match counts {
        Ok((checked, past, (collections, faults))) => {
            findings.extend(faults);
            let [past_boards, collections] = [past, collections].map(|it| (it > 0).then_some(it));
            Ok(Audit { past_boards, collections, ..Audit::new(checked, findings) })
        }
        // The damage that SQLite reported is the finding, and is why the rest cannot be read.
        Err(why) if is_corrupt => {
            findings
                .push(Finding::unchecked("integrity", format!("the audit stopped early: {why}")));
            Ok(Audit::in_order(0, findings))
        }
        Err(why) => Err(why),
    }
}

fn audit_days(
    mill: &Mill,
    calendar: &Calendar,
    scope: Scope,
    findings: &mut Vec<Finding>,
) -> Result<usize> {
    let first = calendar.first_day()?;
    let last = calendar.last_day()?.max(calendar.released_through()?).unwrap_or(Date::MIN);
    let mut days: Vec<Date> = first.through(last).filter(|&date| scope.has_date(date)).collect();
    findings.extend(pass_over_long_gaps(calendar, &mut days)?);
    let (depth, mut tally) = (audit_depth(mill, scope, &days), DiceTally::default());

    mill.observer.begin("Proving days", days.len() * if scope.game.is_some() { 1 } else { 2 });
    for batch in days.chunks(BATCH) {
        // Reading a batch at a time lets the nightly job and curators work meanwhile.
        let (rows, prover) = calendar.read(|calendar| -> Result<_> {
            Ok((read_rows(calendar, batch, scope, findings)?, Prover::new(calendar)?))
        })?;
        let boards =
            in_steps(&*mill.observer, &rows.boards, |(date, record)| prover.board(*date, record));
        let trays = in_steps(&*mill.observer, &rows.trays, |(date, record)| {
            prover.tray(*date, record, depth)
        });
        findings.extend(boards.chain(trays).flatten());
        rows.trays.iter().for_each(|(_, record)| tally.add(&record.solved.tray));
    }

    calendar.read(|calendar| -> Result<()> {
        let boards = BTreeMap::from_iter(calendar.boards_from(first)?);
        for (date, conflict) in calendar_conflicts(&boards, scope) {
            findings.push(calendar.conflict_finding(date, conflict)?);
        }
        Ok(())
    })?;
    let whole =
        calendar.read(|calendar| Ok((calendar.ledger_damage(None)?, calendar.stray_drafts()?)))?;
    findings.extend(whole.0.all().chain(whole.1).filter(|finding| scope.covers(finding)));
    findings.extend(fairness_findings(&tally, scope));
    Ok(days.len())
}

/// Proves the imported history, the days against it, and the bank. A board with no date is in no range.
fn audit_past(calendar: &Calendar, scope: Scope, findings: &mut Vec<Finding>) -> Result<usize> {
    if !scope.has_game(Pipstep) {
        return Ok(0);
    }
    for date in calendar.days_near_past()?.into_iter().filter(|&date| scope.has_date(date)) {
        findings.extend(calendar.stored_past_findings(date)?);
    }
    let is_whole = scope.has_undated();
    let (count, rotted) =
        calendar.prove_past(|date| date.map_or(is_whole, |date| scope.has_date(date)))?;
    findings.extend(rotted);
    findings.extend(is_whole.then(|| calendar.prove_bank()).transpose()?.into_iter().flatten());
    Ok(count)
}

/// Takes each long run of missing days out of `days`, as one finding. A rotted date can open a gap
/// of centuries.
fn pass_over_long_gaps(calendar: &Calendar, days: &mut Vec<Date>) -> Result<Vec<Finding>> {
    let mut held = BTreeSet::new();
    for game in DailyGame::ALL {
        held.extend(calendar.dates(game, Date::MIN, Date::MAX)?);
    }
    let (mut kept, mut findings) = (Vec::new(), Vec::new());
    for run in days.chunk_by(|one, next| !held.contains(one) && !held.contains(next)) {
        if let [from, .., through] = *run
            && run.len() > LONGEST_LISTED_GAP
        {
            let message = format!("the calendar has a gap from here through {through}");
            findings.push(Finding { date: Some(from), ..Finding::error("missing_day", message) });
        } else {
            kept.extend(run);
        }
    }
    *days = kept;
    Ok(findings)
}

/// Reads the rows of `days`, and checks what needs no search.
fn read_rows(
    calendar: &Calendar,
    days: &[Date],
    scope: Scope,
    findings: &mut Vec<Finding>,
) -> Result<Rows> {
    let (mut rows, released_through) = (Rows::default(), calendar.released_through()?);
    for (date, game) in days.iter().flat_map(|&date| DailyGame::ALL.map(|game| (date, game))) {
        let rendered = match game {
            _ if !scope.has_game(game) => continue,
            Pipstep => calendar.load_board(date)?.map(|record| {
                let rendered = calendar.board_release(date, &record);
                rows.boards.push((date, record));
                rendered
            }),
            Pipfold => calendar.load_tray(date)?.map(|record| {
                let rendered = calendar.tray_release(date, &record);
                rows.trays.push((date, record));
                rendered
            }),
        };
        match rendered {
            Err(unloaded) => findings.push(*unloaded),
            Ok(rendered) if Some(date) <= released_through => {
                findings.extend(
                    release_findings(calendar, &rendered?)?
                        .into_iter()
                        .map(|found| found.on(date, game)),
                );
            }
            Ok(rendered) => {
                findings.extend(calendar.revision_finding(date, game, rendered?.revision)?)
            }
        }
    }
    for (date, record) in &rows.boards {
        if calendar.twin(record.puzzle.board.twin_key())?.is_none() {
            let message = "the stored twin key is not this board's";
            findings.push(Finding::error("wrong_fields", message).on(*date, Pipstep));
        }
    }
    Ok(rows)
}

/// Checks that a released day is still what players were given.
fn release_findings(calendar: &Calendar, now: &Release) -> Result<Vec<Finding>> {
    let changed = |message: String| Finding::error("release_changed", message);
    let releases = calendar.revisions(now.date, now.game)?;
    let altered = releases.iter().filter(|release| !release.is_intact());
    let mut findings: Vec<Finding> = altered
        .map(|release| changed(format!("the bytes of revision {} were altered", release.revision)))
        .collect();
    let Some(latest) = releases.last() else {
        return Ok(vec![changed(
            "later days are released, but this one's bytes are gone".to_owned(),
        )]);
    };

    for (was, is) in [(&latest.day, &now.day), (&latest.solution, &now.solution)] {
        let mut fields = differences(&was.text, &is.text);
        if let (Some(place), Ok(was), Ok(is)) = (
            fields.iter().position(|field| field == "number"),
            Heading::from_json(&was.text),
            Heading::from_json(&is.text),
        ) {
            fields.remove(place);
            let message =
                format!("it was released as number {}, and should be {}", was.number, is.number);
            findings.push(Finding::error("wrong_number", message));
        }
        if !fields.is_empty() {
            findings.push(changed(format!(
                "it has changed since its release, in: {}",
                fields.join(", ")
            )));
        }
    }
    Ok(findings)
}
