//! CSV, with any of the usual separators.

use csv::{ReaderBuilder, StringRecord};

use super::header::{Finder, HEADER_ROWS};
use super::{Kind, Row, Table};

pub(super) const SEPARATORS: [u8; 4] = [b',', b';', b'\t', b'|'];

/// A last line of our own. An open quote swallows all that follows it, so it would swallow this too.
const END: &str = "\nend\n";

pub(super) fn read(text: &str, finder: &Finder<'_>) -> Result<Table, String> {
    let separator = separator(text, finder);
    let table = finder.gather(rows(text, separator))?;
    let first = || rows(text, separator).next()?.ok();
    let mut table = table.ok_or_else(|| finder.no_header(first().as_ref()))?;
    table.rows.iter_mut().for_each(|row| check_width(row, table.headings.len()));
    Ok(table)
}

/// The separator that shows the most columns that we know, and then the most cells.
pub(super) fn separator(text: &str, finder: &Finder<'_>) -> u8 {
    let start = |separator| rows(text, separator).take(HEADER_ROWS).flatten();
    let fit = |&separator: &u8| {
        let header =
            start(separator).find_map(|row| Some((finder.columns(&row)?.len(), row.len())));
        header.unwrap_or_else(|| (0, start(separator).next().map_or(0, |row| row.len())))
    };
    SEPARATORS.into_iter().rev().max_by_key(fit).unwrap_or(b',')
}

pub(super) fn check_width(row: &mut Row, width: usize) {
    if row.cells().skip(width).any(|beyond| !beyond.is_blank()) {
        let remedy = "put quotes round a text that holds the separator";
        row.flaw = Some(format!("has more cells than the header: {remedy}"));
    }
}

fn rows(text: &str, separator: u8) -> impl Iterator<Item = Result<Row, String>> {
    let mut reader = ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(std::io::Read::chain(text.as_bytes(), END.as_bytes()));
    let (length, mut record) = ((text.len() + END.len()) as u64, StringRecord::new());
    std::iter::from_fn(move || {
        // The text is already UTF-8 and rows may be ragged, which leaves the reader nothing to refuse.
        reader.read_record(&mut record).ok().filter(|&found| found)?;
        // The reader's own line for a row counts the blank ones above it, so count back from its end.
        let (end, breaks) = (reader.position(), record.as_slice().matches('\n').count() as u64);
        if end.byte() < length {
            let mut row = Row::on(end.line() - 1 - breaks);
            record.iter().for_each(|text| row.push(Kind::Untyped, text));
            return Some(Ok(row));
        }
        (breaks > 0).then(|| {
            let opened = record.iter().next_back().unwrap_or_default().matches('\n').count() as u64;
            Err(format!("line {} opens a quote that is never closed", end.line() - opened))
        })
    })
}
