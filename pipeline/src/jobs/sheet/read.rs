use std::collections::BTreeMap;
use std::path::Path;

use pipmill_data::{Marks, Origin};
use pipmill_rules::Date;
use pipmill_rules::pipstep::Board;

use crate::calendar::edit::{Edit, edit};
use crate::files::sheet::cells::{Cells, Field, Stamp, cells, flag};
use crate::files::sheet::dates::read_column;
use crate::files::sheet::table::{Row, rows};
use crate::{Change, Error, Grounds, Mill, Refusal, Result, input};

/// How many problems a refusal lists before it only counts them.
const PROBLEMS_SHOWN: usize = 40;

/// The cells that a row changes.
type Edits = [Option<String>; 5];

pub(crate) fn read_sheet(mill: &Mill, path: &Path, grounds: &Grounds) -> Result<Change> {
    apply_sheet(mill, &input::name(path), &input::bytes(path, Mill::LARGEST_SHEET)?, grounds)
}

pub(crate) fn apply_sheet(
    mill: &Mill,
    name: &str,
    sheet: &[u8],
    grounds: &Grounds,
) -> Result<Change> {
    let rows = rows(&input::text(name, sheet, Mill::LARGEST_SHEET)?)
        .map_err(|why| Error::Input(format!("{name}: {why}")))?;
    edit(mill, "sheet read".to_owned(), grounds, |edit| {
        let (edits, mut problems) = compare_rows(edit, &rows)?;
        if problems.len() > PROBLEMS_SHOWN {
            let more = problems.split_off(PROBLEMS_SHOWN).len();
            problems.push(format!("and {more} more"));
        }
        if problems.is_empty() {
            apply_rows(edit, edits)
        } else {
            Err(Refusal::Sheet(problems).into())
        }
    })
}

fn same_but_for_faces(one: &str, other: &str) -> bool {
    let boards = one.parse::<Board>().ok().zip(other.parse::<Board>().ok());
    boards.is_some_and(|(one, other)| one.renamed(other.die()) == other)
}

/// What each day's row changes, and everything that is wrong with the sheet.
fn compare_rows(edit: &Edit<'_>, rows: &[Row]) -> Result<(BTreeMap<Date, Edits>, Vec<String>)> {
    let dates = read_column(&rows.iter().map(|row| row.date.as_str()).collect::<Vec<_>>());
    let (mut days, mut problems) = (BTreeMap::<Date, (u64, Edits)>::new(), Vec::new());
    for (row, date) in rows.iter().zip(dates) {
        let mut wrong = Vec::new();
        match date {
            Ok(date) => {
                let edits = compare_row(edit, date, row, &mut wrong)?;
                let (first, earlier) = days.entry(date).or_insert((row.line, edits.clone()));
                wrong.extend(
                    (*earlier != edits)
                        .then(|| format!("{date} is also on line {first}, and the two differ")),
                );
            }
            Err(why) => wrong.push(why),
        }
        problems.extend(wrong.into_iter().map(|why| format!("line {}: {why}", row.line)));
    }
    Ok((days.into_iter().map(|(date, (_, edits))| (date, edits)).collect(), problems))
}

fn compare_row(edit: &Edit<'_>, date: Date, row: &Row, wrong: &mut Vec<String>) -> Result<Edits> {
    let (record, marks) = (edit.board(date)?, edit.marks(date)?);
    let now = cells(record.as_ref().map(|record| record.puzzle.board), &marks);
    let stamp = row.stamp.as_deref().and_then(|typed| Stamp::read(date, typed));
    // A row without a stamp is taken to know the day only as the generator left it.
    let generated = record.filter(|record| record.origin == Origin::Generated);
    let pristine: Cells = cells(generated.map(|record| record.puzzle.board), &Marks::default());
    let had = |field: Field, text: &str| {
        stamp.as_ref().map_or(pristine[field as usize] == text, |stamp| stamp.had(field, text))
    };

    let mut edits = Edits::default();
    for (field, typed) in Field::ALL.into_iter().zip(&row.cells) {
        let now = &now[field as usize];
        match typed.as_deref().map(|typed| field.read(typed)) {
            None => {}
            Some(Err(why)) => wrong.push(format!("{field}: {why}")),
            Some(Ok(text))
                if text == *now
                    || had(field, &text)
                    || (field == Field::Code && text.is_empty()) => {}
            Some(Ok(text)) if had(field, now) => edits[field as usize] = Some(text),
            // This sheet has been read before, and the board had its faces renamed then.
            Some(Ok(text)) if field == Field::Code && same_but_for_faces(&text, now) => {}
            Some(Ok(_)) => wrong.push(format!(
                "the {field} of {date} {}: write a fresh sheet and make the change there",
                if stamp.is_some() {
                    "has changed since this sheet was written"
                } else {
                    "was edited before, and this row has no stamp to show that it knows"
                }
            )),
        }
    }

    let [code, title, note, locked, approved] = &edits;
    let seen_board = row.cells[0]
        .as_deref()
        .is_some_and(|typed| Field::Code.read(typed).as_ref() == Ok(&now[0]));
    if stamp.is_some()
        && approved.as_deref() == Some("yes")
        && code.is_none()
        && !seen_board
        && !had(Field::Code, &now[0])
    {
        wrong.push(format!("the board of {date} has changed since this sheet was written, so it cannot be approved here"));
    }
    let needs_unlocked = locked.is_none() && [code, title, note].iter().any(|cell| cell.is_some());
    if edits != Edits::default() {
        match if needs_unlocked { edit.unlocked(date) } else { edit.draft(date) } {
            Err(refused @ (Error::Refused(_) | Error::NoSuchDay { .. })) => {
                wrong.push(refused.to_string())
            }
            other => drop(other?),
        }
    }
    Ok(edits)
}

fn apply_rows(edit: &mut Edit<'_>, days: BTreeMap<Date, Edits>) -> Result<()> {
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
        };
        edit.mark(date, marks)?;
    }
    Ok(())
}
