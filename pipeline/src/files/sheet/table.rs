//! Finding the table in a CSV file, whatever its separator and whatever stands above it.

use csv::{ReaderBuilder, StringRecord};

use super::cells::Field;

/// How far down the header may be.
const HEADER_ROWS: usize = 50;
/// These bound the memory that a sheet can take. A century is 36,525 rows of 12 cells.
const MOST_ROWS: usize = 100_000;
const MOST_CELLS: usize = 5_000_000;

const SEPARATORS: [u8; 4] = [b',', b';', b'\t', b'|'];

/// One row below the header. A column that the sheet lacks is `None`.
pub(crate) struct Row {
    pub(crate) line: u64,
    pub(crate) date: String,
    pub(crate) stamp: Option<String>,
    pub(crate) cells: [Option<String>; 5],
}

/// A heading without its case, spaces, quotes or other decoration.
fn bare(heading: &str) -> String {
    heading.chars().filter(|symbol| symbol.is_alphanumeric()).collect::<String>().to_lowercase()
}

fn records(text: &str, separator: u8) -> impl Iterator<Item = StringRecord> {
    let reader = ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    // The text is already UTF-8 and rows may be ragged, which leaves the reader nothing to refuse.
    reader.into_records().flatten()
}

fn line(record: &StringRecord) -> u64 {
    record.position().map_or(0, csv::Position::line)
}

fn is_header(record: &StringRecord) -> bool {
    let has = |name: &str| record.iter().any(|heading| bare(heading) == name);
    has("date") && Field::ALL.iter().any(|field| has(&field.to_string()))
}

/// The rows of the sheet that have anything in them.
pub(crate) fn rows(text: &str) -> Result<Vec<Row>, String> {
    if text.bytes().filter(|byte| SEPARATORS.contains(byte)).count() > MOST_CELLS {
        return Err(format!("it is too large: the limit is {MOST_CELLS} cells"));
    }
    let header_by = |separator: u8| {
        let found = records(text, separator)
            .take(HEADER_ROWS)
            .enumerate()
            .find(|(_, record)| is_header(record));
        found.map(|(above, header)| (separator, above, header))
    };
    let (separator, above, header) = SEPARATORS.into_iter().find_map(header_by).ok_or(
        "no header was found: a row must name the column date, and one or more of code, title, note, locked and approved",
    )?;
    let column = |name: &str| {
        let mut places = header
            .iter()
            .enumerate()
            .filter(|(_, heading)| bare(heading) == name)
            .map(|(place, _)| place);
        match (places.next(), places.next()) {
            (place, None) => Ok(place),
            _ => Err(format!("two columns are called {name}: rename or delete one")),
        }
    };
    let (date, stamp) = (column("date")?, column("stamp")?);
    let fields =
        Field::ALL.iter().map(|field| column(&field.to_string())).collect::<Result<Vec<_>, _>>()?;

    // An open quote swallows all that follows it, and so it would swallow one more line too.
    let count = |text: &str| records(text, separator).count();
    if count(&format!("{text}\nx")) == count(text) {
        let line = records(text, separator).last().as_ref().map_or(0, line);
        return Err(format!("line {line} opens a quote that is never closed"));
    }

    let mut rows = Vec::new();
    for record in records(text, separator).skip(above + 1).filter(|record| !is_header(record)) {
        let line = line(&record);
        let cell = |column: Option<usize>| {
            column.map(|column| record.get(column).unwrap_or_default().to_owned())
        };
        if record.iter().skip(header.len()).any(|beyond| !beyond.trim().is_empty()) {
            return Err(format!(
                "line {line} has more cells than the header: put quotes round a text that holds the separator"
            ));
        }
        let row = Row {
            line,
            date: cell(date).unwrap_or_default(),
            stamp: cell(stamp),
            cells: std::array::from_fn(|field| cell(fields[field])),
        };
        // A row with nothing to apply may be anything: a gap, a total, a remark.
        if !row.cells.iter().flatten().chain(&row.stamp).all(|cell| cell.trim().is_empty()) {
            rows.push(row);
        }
        if rows.len() > MOST_ROWS {
            return Err(format!("it is too large: the limit is {MOST_ROWS} rows"));
        }
    }
    Ok(rows)
}
