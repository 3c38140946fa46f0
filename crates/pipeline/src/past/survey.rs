//! Proving every board in a file. The audit and the import both start from this.

use pipmill_calendar::{Error, Finding, Mill, Result, in_steps};
use pipmill_rules::DailyGame::Pipstep;
use pipmill_rules::Date;
use pipmill_rules::pipstep::Board;
use pipmill_tables::{Table, TableFile, list_headings};
use pipmill_validator::FalseClaim;
use pipmill_validator::pipstep::{par, prove};
use serde::Serialize;

use super::order;
use super::rows::{BoardRow, PAST_LAYOUT, board_rows};
use super::surveyed::Surveyed;

/// What a file of boards comes to.
#[derive(Clone, Debug, Default, Serialize)]
pub struct FileSummary {
    /// How many claimed pars are right.
    pub right: usize,
    /// How many can be beaten.
    pub too_high: usize,
    /// How many cannot be made.
    pub too_low: usize,
    /// How many solvable boards have no claim that could be read.
    pub unclaimed: usize,
    /// How many boards cannot be finished.
    pub unsolvable: usize,
    /// How many rows cannot be read, in whole or in part.
    pub malformed: usize,
    /// How many boards repeat an earlier one.
    pub twins: usize,
    /// How many gaps there are in the dates and the numbers.
    pub gaps: usize,
    /// The first and last date.
    pub dates: Option<(Date, Date)>,
    /// The lowest and highest number.
    pub numbers: Option<(u32, u32)>,
}

pub(crate) struct Survey {
    pub(crate) table: Table,
    pub(crate) rows: Vec<Surveyed>,
    /// What concerns no one board.
    general: Vec<Finding>,
}

impl Survey {
    /// Reads and proves `file`. Only `with_routes` does every board get a whole proof, which takes
    /// three times as long as its par.
    pub(crate) fn of(mill: &Mill, file: &TableFile, with_routes: bool) -> Result<Self> {
        let table = file.read(&PAST_LAYOUT)?;
        let (mut read, mut general) = (Vec::new(), Vec::new());
        for (at, row) in board_rows(&table).into_iter().enumerate() {
            match row {
                Some(row) => read.push((at, row)),
                None => {
                    let total =
                        Finding::unchecked("total", "it is a row of totals, and was passed over");
                    general.push(total.in_file(table.rows[at].place, None, None));
                }
            }
        }
        if read.is_empty() {
            return Err(Error::Input(format!(
                "{} has a header, but no boards below it",
                file.name()
            )));
        }

        mill.observer.begin("Proving boards", read.len());
        let rows = in_steps(&*mill.observer, read, |(at, row)| survey_row(at, row, with_routes));
        let mut rows: Vec<Surveyed> = rows.collect();
        order::check(&mut rows, &table);
        general.extend(unclaimed(&table, &rows));
        Ok(Self { table, rows, general })
    }

    /// Everything found, by line, and then what concerns the whole file.
    pub(crate) fn findings(&self) -> Vec<Finding> {
        let all = self.rows.iter().flat_map(|row| &row.findings).chain(&self.general);
        let mut findings: Vec<Finding> = all.cloned().collect();
        findings.sort_by_key(|finding| (finding.line.is_none(), finding.line, finding.item));
        findings
    }

    pub(crate) fn summary(&self) -> FileSummary {
        fn ends<T: Ord>(all: impl Iterator<Item = T> + Clone) -> Option<(T, T)> {
            all.clone().min().zip(all.max())
        }
        let rows = self.rows.iter();
        let with = |kind| {
            rows.clone().filter(|row| row.findings.iter().any(|found| found.kind == kind)).count()
        };
        let solvable = rows.clone().filter(|row| row.proved.is_some());
        FileSummary {
            right: solvable.clone().filter(|row| row.claimed == row.proved).count(),
            too_high: with("par_too_high"),
            too_low: with("par_too_low"),
            unclaimed: solvable.filter(|row| row.claimed.is_none()).count(),
            unsolvable: with("unsolvable"),
            malformed: with("malformed"),
            twins: with("twin"),
            gaps: with("date_gap") + with("number_gap"),
            dates: ends(rows.clone().filter_map(|row| row.date)),
            numbers: ends(rows.filter_map(|row| row.number)),
        }
    }
}

fn survey_row(at: usize, read: BoardRow, with_routes: bool) -> Surveyed {
    let BoardRow { place, board, par: claimed, date, number, title } = read;
    let mut row = Surveyed {
        row: at,
        place,
        date: date.clone().unwrap_or_default(),
        number: number.clone().unwrap_or_default(),
        title: title.clone().unwrap_or_default(),
        board: board.clone().ok(),
        claimed: claimed.clone().unwrap_or_default(),
        proved: None,
        proof: None,
        findings: Vec::new(),
    };
    let fault = row.board.and_then(|board| prove_claim(&mut row, &board, with_routes));
    // A word such as "none" is no fault in the par of a board that has none.
    let unread_par = claimed.err().filter(|_| row.board.is_none() || row.proved.is_some());
    let flaws: Vec<String> =
        [board.err(), unread_par, date.err(), number.err()].into_iter().flatten().collect();
    let malformed = (!flaws.is_empty()).then(|| Finding::error("malformed", flaws.join("; ")));
    let untitled =
        title.err().map(|why| Finding::warning("title", format!("its title is left out: {why}")));
    malformed.into_iter().chain(fault).chain(untitled).for_each(|finding| row.note(finding));
    row
}

/// Fills in what is proved of `board`, and gives what that contradicts.
fn prove_claim(row: &mut Surveyed, board: &Board, with_routes: bool) -> Option<Finding> {
    row.proof = with_routes.then(|| prove(board)).flatten();
    row.proved = if with_routes { row.proof.as_ref().map(|proof| proof.par) } else { par(board) };
    let fault = match (row.claimed, row.proved) {
        (None, None) => return Some(Finding::error("unsolvable", "no route finishes the board")),
        (Some(claimed), None) => FalseClaim::Unsolvable { claimed },
        (Some(claimed), Some(proved)) if claimed < proved => {
            FalseClaim::ParTooLow { claimed, proved }
        }
        (Some(claimed), Some(proved)) if claimed > proved => {
            row.proof = row.proof.take().or_else(|| prove(board));
            FalseClaim::ParTooHigh { claimed, proved, shorter: row.proof.as_ref()?.route.clone() }
        }
        _ => return None,
    };
    Some(fault.into())
}

/// Says which pars were not checked, since silence would pass for a clean result.
fn unclaimed(table: &Table, rows: &[Surveyed]) -> Option<Finding> {
    let message = if table.column("par").is_none() {
        format!(
            "no par was checked, since no column is called par. The columns are {}: name one with \
             --column par=HEADING",
            list_headings(table.headings.iter().map(String::as_str))
        )
    } else {
        let is_blank = |row: &&Surveyed| {
            row.proved.is_some() && table.text(&table.rows[row.row], "par").is_empty()
        };
        let mut blank = rows.iter().filter(is_blank);
        let first = blank.next()?.place;
        match blank.count() {
            0 => format!("no par was checked on {first}, which claims none"),
            more => format!("no par was checked on {first} and {more} more, which claim none"),
        }
    };
    Some(Finding::unchecked("no_par", message).about(Pipstep))
}
