//! Reading a sheet that has come back.

use std::collections::BTreeMap;

use pipmill_calendar::{
    Change, EditOptions, Error, Mill, Refusal, Result, Transaction, Words, Writer, at_most,
    composed, tidy, tidy_cell,
};
use pipmill_data::{Marks, Origin};
use pipmill_rules::Date;
use pipmill_rules::pipstep::Board;
use pipmill_solver::pipstep::par;
use pipmill_tables::{Cell, Encoded, Place, Table, TableFile, damage};

use super::cells::{Cells, Field, cells, flag};
use super::rows::{DayRow, LAYOUT, day_rows};

/// How many problems a refusal lists before it only counts them.
const PROBLEMS_SHOWN: usize = 40;

/// The cells that a row changes.
type Edits = [Option<String>; 5];

/// Applies what was changed in `bytes`, which `file` holds.
pub(crate) fn read_sheet(
    mill: &Mill,
    file: &TableFile,
    bytes: Vec<u8>,
    options: &EditOptions,
) -> Result<Change> {
    let (table, name) = (file.read_from(bytes, &LAYOUT)?, file.name());
    if let Some((place, flaw)) =
        table.rows.iter().find_map(|row| Some((row.place, row.problem.as_ref()?)))
    {
        return Err(Error::Input(format!("{name}: {place} {flaw}")));
    }
    Writer::open(mill)?.edit("sheet read", options, |edit| {
        let (edits, problems) = compare_rows(edit, &table)?;
        let problems = at_most(PROBLEMS_SHOWN, problems);
        if !problems.is_empty() {
            return Err(Refusal::Sheet(problems).into());
        }
        let is_ascii = edits.values().flatten().flatten().all(|text| text.is_ascii());
        if table.encoded == Encoded::CodePage && !is_ascii {
            edit.notices.push(
                "the file is not Unicode, so its encoding was guessed: check the accents"
                    .to_owned(),
            );
        }
        let approvers = approvers(edit, &table, &edits)?;
        apply_rows(edit, edits, &approvers)
    })
}

fn same_but_for_faces(one: &str, other: &str) -> bool {
    let boards = one.parse::<Board>().ok().zip(other.parse::<Board>().ok());
    boards.is_some_and(|(one, other)| one.renamed(other.die()) == other)
}

/// What each day's row changes, and everything that is wrong with the sheet.
fn compare_rows(
    edit: &Transaction<'_>,
    table: &Table,
) -> Result<(BTreeMap<Date, Edits>, Vec<String>)> {
    let (mut days, mut problems) = (BTreeMap::<Date, (Place, Edits)>::new(), Vec::new());
    for row in day_rows(table) {
        let mut wrong = Vec::new();
        match row.date.clone() {
            Ok(date) => {
                let edits = compare_row(edit, date, &row, table.encoded, &mut wrong)?;
                let (first, earlier) = days.entry(date).or_insert((row.place, edits.clone()));
                wrong.extend(
                    (*earlier != edits)
                        .then(|| format!("{date} is also on {first}, and the two differ")),
                );
            }
            Err(why) => wrong.push(why),
        }
        problems.extend(wrong.into_iter().map(|why| format!("{}: {why}", row.place)));
    }
    Ok((days.into_iter().map(|(date, (_, edits))| (date, edits)).collect(), problems))
}

/// One cell three ways: as it came back, as the sheet was written, and as the calendar has it now.
struct Comparison<'a> {
    date: Date,
    field: Field,
    now: &'a str,
    /// Whether the cell held this text when the sheet was written.
    had: &'a dyn Fn(&str) -> bool,
    is_stamped: bool,
    encoded: Encoded,
}

impl Comparison<'_> {
    /// What the editor changed `cell` to, if anything.
    fn edit(&self, cell: Cell<'_>) -> Result<Option<String>, String> {
        let Self { date, field, now, had, .. } = *self;
        let is_known = |text: &str| text == now || had(text);
        // Taken as it stands first, since a first apostrophe may be the text's own.
        let typed = composed(cell.text);
        if field.is_words() && is_known(&typed) {
            return Ok(None);
        }
        let text = field.read(cell).map_err(|why| format!("{field}: {why}"))?;
        if is_known(&text) || (field == Field::Code && text.is_empty()) {
            return Ok(None);
        }
        if had(now) && field.is_words() {
            if damage::looks_the_same(now, &text) || damage::looks_the_same(now, &typed) {
                return Ok(None);
            } else if let Some(cause) = damage::done_by_saving(now, &typed, cell.kind, self.encoded)
            {
                return Err(format!("{field}: {cause}"));
            }
        }
        let why = match field {
            _ if had(now) => return Ok(Some(text)),
            // This sheet has been read before, and the board had its faces renamed then.
            Field::Code if same_but_for_faces(&text, now) => return Ok(None),
            _ if self.is_stamped => "has changed since this sheet was written",
            _ => "was edited before, and this row has no stamp to show that it knows",
        };
        Err(format!("the {field} of {date} {why}: write a fresh sheet and make the change there"))
    }
}

fn compare_row(
    edit: &Transaction<'_>,
    date: Date,
    row: &DayRow<'_>,
    encoded: Encoded,
    wrong: &mut Vec<String>,
) -> Result<Edits> {
    let (record, marks, stamp) = (edit.board(date)?, edit.marks(date)?, &row.stamp);
    let now = cells(record.as_ref().map(|record| record.puzzle.board), &marks);
    // A row without a stamp is taken to know the day only as the generator left it.
    let generated = record.filter(|record| record.origin == Origin::Generated);
    let pristine: Cells = cells(generated.map(|record| record.puzzle.board), &Marks::default());
    let had = |field: Field, text: &str| {
        stamp.as_ref().map_or(pristine[field as usize] == text, |stamp| stamp.had(field, text))
    };

    let edits: Edits = Field::ALL.map(|field| {
        let (now, had) = (&now[field as usize], &|text: &str| had(field, text));
        let comparison = Comparison { date, field, now, had, is_stamped: stamp.is_some(), encoded };
        comparison.edit(row.cells[field as usize]?).map_err(|why| wrong.push(why)).ok()?
    });

    let [code, title, note, locked, approved] = &edits;
    // An approval is of what its author saw.
    for (field, edited, what) in [(Field::Code, code, "board"), (Field::Title, title, "title")] {
        let now = &now[field as usize];
        let is_shown =
            row.cells[field as usize].is_some_and(|cell| field.read(cell).as_ref() == Ok(now));
        let is_unseen = stamp.is_some() && edited.is_none() && !is_shown && !had(field, now);
        if is_unseen && approved.as_deref() == Some("yes") {
            wrong.push(format!(
                "the {what} of {date} has changed since this sheet was written, so it cannot be approved here"
            ));
        }
    }
    let board = code.as_ref().and_then(|code| code.parse::<Board>().ok());
    let unsolvable = board.filter(|board| par(edit.mill.engine.cpu(), board).is_none());
    wrong.extend(unsolvable.map(|board| Refusal::Unsolvable(board).to_string()));
    let needs_unlocked = locked.is_none() && [code, title, note].iter().any(|cell| cell.is_some());
    if edits != Edits::default() {
        let allowed = match &edits {
            [None, None, Some(_), None, None] => edit.open_to_notes(date),
            _ if needs_unlocked => edit.unlocked(date),
            _ => edit.draft(date),
        };
        match allowed {
            Err(refused @ (Error::Refused(_) | Error::NoSuchDay { .. })) => {
                wrong.push(refused.to_string())
            }
            other => drop(other?),
        }
    }
    Ok(edits)
}

/// Whose each new approval is: the name in its row, or else that of whoever last saved the workbook, or
/// else the reader's.
fn approvers(
    edit: &mut Transaction<'_>,
    table: &Table,
    days: &BTreeMap<Date, Edits>,
) -> Result<BTreeMap<Date, String>> {
    let approves = |date: &Date| days[date][Field::Approved as usize] == Some(flag(true));
    let saved_by = table.saved_by.as_ref().and_then(|name| tidy(Words::Author, name).ok()?);
    let (mut approvers, mut is_unnamed) = (BTreeMap::new(), false);
    for row in day_rows(table) {
        let Some(date) = row.date.ok().filter(approves) else { continue };
        let named = row.approver.map_or(Ok(None), |cell| tidy_cell(Words::Author, cell));
        let wrong = |why| Refusal::Sheet(vec![format!("{}: approved_by: {why}", row.place)]);
        let named = named.map_err(wrong)?;
        is_unnamed |= named.is_none();
        approvers.insert(date, named.or(saved_by.clone()).unwrap_or(edit.mill.who.clone()));
    }
    if is_unnamed {
        let whose =
            saved_by.map_or(edit.mill.who.clone(), |name| name + ", who last saved the workbook");
        edit.notices
            .push(format!("approvals with no name under approved_by are credited to {whose}"));
    }
    Ok(approvers)
}

fn apply_rows(
    edit: &mut Transaction<'_>,
    days: BTreeMap<Date, Edits>,
    approvers: &BTreeMap<Date, String>,
) -> Result<()> {
    let mut placing = BTreeMap::new();
    for (&date, [code, ..]) in &days {
        if let Some(board) = code.as_ref().and_then(|code| code.parse::<Board>().ok()) {
            placing.insert(date, edit.record_for(&board)?);
        }
    }
    edit.place(placing)?;
    for (date, [_, title, note, locked, approved]) in days {
        let was = edit.marks(date)?;
        let text =
            |cell: Option<String>, was| cell.map_or(was, |text| (!text.is_empty()).then_some(text));
        let set = |cell: Option<String>, was| cell.map_or(was, |text| text == flag(true));
        let marks = Marks {
            title: text(title, was.title),
            note: text(note, was.note),
            locked: set(locked, was.locked),
            approved: set(approved, was.approved),
            ..was
        };
        edit.mark_for(approvers.get(&date).map(String::as_str), date, marks)?;
    }
    Ok(())
}
