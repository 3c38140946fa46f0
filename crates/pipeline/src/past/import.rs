//! Importing a file of past boards, and creating the calendar that goes on from them.

use std::collections::BTreeMap;

use pipmill_calendar::{
    Created, DISAGREEMENT, EditOptions, Error, Finding, ImportedBoards, Mill, Plan, Refusal,
    Result, Severity, Transaction, Writer, backlog_warning, disk, in_parallel,
};
use pipmill_data::PastBoard;
use pipmill_rules::Date;
use pipmill_solver::pipstep::solve;
use pipmill_tables::{Place, TableFile};
use serde::Serialize;

use super::survey::{FileSummary, Survey};
use super::surveyed::Surveyed;

/// How the calendar goes on from a history.
#[derive(Clone, Debug)]
pub struct ImportOptions {
    /// If there is no calendar, one is created by this, with the next date and number for its launch.
    pub plan: Plan,
    /// Another launch. This also moves a calendar that has released nothing.
    pub launch: Option<Date>,
    /// Another number for the launch day. This also renumbers a calendar that has released nothing.
    pub first_number: Option<u32>,
}

/// What an import did.
#[derive(Clone, Debug, Serialize)]
pub struct Imported {
    /// The calendar, if this run created it.
    pub created: Option<Created>,
    /// How many boards were added to the history.
    pub imported: usize,
    /// How many the calendar had already.
    pub known: usize,
    /// The import's number among the calendar's changes, unless there was nothing to change.
    pub entry: Option<u32>,
    /// What the file comes to.
    pub summary: FileSummary,
    /// The warnings about the file, by line, and then those about the calendar's own days.
    pub findings: Vec<Finding>,
    /// What the operator should know.
    pub notices: Vec<String>,
}

/// Keeps another program's boards as history, all of them or none. If there is no calendar, one is
/// created that goes on from them.
pub fn import(
    mill: &Mill,
    file: &TableFile,
    options: &ImportOptions,
    edit_options: &EditOptions,
) -> Result<Imported> {
    let survey = Survey::of(mill, file, false)?;
    let mut findings = accept(&survey)?;
    let solved = in_parallel(&survey.rows, |row| past_board(mill, row)).flatten();
    let mut boards: Vec<(Place, PastBoard)> = solved.collect::<Result<_>>()?;

    let (mut notices, mut created) = (Vec::new(), None);
    let writer = if disk::exists(&mill.database)? {
        Writer::open(mill)?
    } else {
        let (writer, new) =
            Writer::create(mill, &going_on(mill, options, &mut boards, &mut notices))?;
        created = Some(new);
        writer
    };
    let mut taken = ImportedBoards::default();
    let action = format!("import {}", file.name().escape_debug());
    let change = writer
        .edit(action, edit_options, |edit| take(edit, options, &boards).map(|all| taken = all))?;
    // The file appears only once it is whole.
    if created.is_some() && !mill.dry_run && !writer.save(true)?.1 {
        return Err(Error::Exists(mill.database.clone()));
    }

    let ahead = boards.iter().filter(|(_, past)| past.date > Some(mill.today)).count();
    if ahead > 0 && taken.added > 0 {
        notices.push(format!(
            "the dates of {ahead} of these boards are still ahead. History is never exported, so \
             the old program must serve those days"
        ));
    }
    notices.extend(change.notices);
    findings.extend(taken.warnings);
    let (imported, known, entry) = (taken.added, taken.known, change.entry);
    Ok(Imported { created, imported, known, entry, summary: survey.summary(), findings, notices })
}

fn take(
    edit: &mut Transaction<'_>,
    options: &ImportOptions,
    boards: &[(Place, PastBoard)],
) -> Result<ImportedBoards> {
    options.first_number.map_or(Ok(()), |number| edit.renumber(number))?;
    if let Some(launch) = options.launch
        && launch != edit.header()?.launch
    {
        edit.move_launch(launch)?;
    }
    edit.check_past_is_past()?;
    edit.import(boards)
}

/// The file's findings as warnings, since what they tell of has happened. It is refused if a row
/// has no par to judge by, or if two rows cannot both be true.
fn accept(survey: &Survey) -> Result<Vec<Finding>> {
    let is_fatal = |finding: &Finding| matches!(finding.kind, "malformed" | "unsolvable");
    let (mut fatal, mut rest): (Vec<_>, Vec<_>) = survey.findings().into_iter().partition(is_fatal);
    let (mut dates, mut numbers) = (BTreeMap::new(), BTreeMap::new());
    for row in survey.rows.iter().filter(|row| row.board.is_some()) {
        let dated = row.date.map(|date| *dates.entry(date).or_insert(row));
        let numbered = row.number.map(|number| *numbers.entry(number).or_insert(row));
        let says = |row: &Surveyed| (row.board, row.date, row.number);
        if let Some(other) =
            dated.into_iter().chain(numbered).find(|other| says(other) != says(row))
        {
            let message =
                format!("{} has the same date or number, and the two differ", other.place);
            fatal.push(
                Finding::error("contradiction", message).in_file(row.place, row.date, row.number),
            );
        }
    }
    if !fatal.is_empty() {
        fatal.sort_by_key(|finding| (finding.line, finding.item));
        let remedy = "Mend those rows or take them out; `pipmill audit --file` lists everything.";
        return Err(Refusal::Import { findings: fatal, remedy: remedy.to_owned() }.into());
    }
    rest.iter_mut().for_each(|finding| finding.severity = finding.severity.max(Severity::Warning));
    Ok(rest)
}

/// What is stored is proved twice, as a day of our own is.
fn past_board(mill: &Mill, row: &Surveyed) -> Option<Result<(Place, PastBoard)>> {
    let (board, par) = row.board.zip(row.proved)?;
    let Some(puzzle) = solve(mill.engine.cpu(), &board).filter(|puzzle| puzzle.par == par) else {
        let message = format!("the solver does not find par {par} for {board}");
        let finding =
            Finding::error("wrong_fields", message).in_file(row.place, row.date, row.number);
        return Some(Err(Error::Disproved { what: DISAGREEMENT, findings: vec![finding] }));
    };
    let past = PastBoard {
        date: row.date,
        number: row.number,
        board,
        claimed_par: row.claimed,
        par,
        route: puzzle.route,
        difficulty: puzzle.difficulty.score,
        title: row.title.clone(),
    };
    Some(Ok((row.place, past)))
}

/// The plan for a calendar whose launch follows `boards`. If they have dates and no numbers, they
/// are given numbers that lead up to the launch day's.
fn going_on(
    mill: &Mill,
    options: &ImportOptions,
    boards: &mut [(Place, PastBoard)],
    notices: &mut Vec<String>,
) -> Plan {
    let all = || boards.iter().map(|(_, past)| past);
    let dates = || all().filter_map(|past| past.date);
    let highest = all().filter_map(|past| past.number).max();
    // The last rows may lack a date or a number, and each of those has still used one up.
    let anchor = all().filter_map(|past| past.date.zip(past.number)).max();
    let (undated, unnumbered) = anchor.map_or((0, 0), |(date, number)| {
        let undated = all().filter(|past| past.date.is_none() && past.number > Some(number));
        (undated.count(), dates().filter(|&other| other > date).count())
    });

    let mut plan = options.plan.clone();
    let next_date = dates().max().map(|last| last + 1 + undated as i64);
    plan.launch = options.launch.or(next_date).or(plan.launch);
    let launch = plan.launch.unwrap_or(mill.today - 1);
    let counted = dates().min().and_then(|first| u32::try_from(launch - first + 1).ok());
    let next_number = highest.map(|highest| highest + 1 + unnumbered as u32).or(counted);
    plan.first_number = options.first_number.or(next_number).unwrap_or(plan.first_number);

    if options.launch.or(next_date).is_none() {
        notices.push(
            "the file has no dates, so the launch is the usual one: --column date=HEADING finds \
             them under another heading, and --launch sets the launch"
                .to_owned(),
        );
    }
    if options.first_number.or(highest).is_none() {
        let from = if counted.is_some() { "its first date" } else { "the launch" };
        notices.push(format!("the file has no numbers, so {from} is taken for number 1: --column \
             number=HEADING finds them under another heading, and --first-number sets the launch day's"));
    }
    notices.extend(backlog_warning(mill.today, launch).map(|backlog| {
        format!("{backlog}. If the old game ran on, import its later boards too, or set the launch with --launch")
    }));
    if highest.is_none() {
        let number =
            |date: Date| u32::try_from(i64::from(plan.first_number) - (launch - date)).ok();
        boards.iter_mut().for_each(|(_, past)| past.number = past.date.and_then(number));
    }
    plan
}
