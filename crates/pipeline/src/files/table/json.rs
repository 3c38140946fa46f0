//! A JSON array of objects, or one object after another as in JSON Lines. Their keys are the header.

use std::collections::HashSet;

use serde_json::value::RawValue;
use serde_json::{Deserializer, Map, Value};

use super::header::Finder;
use super::{Kind, MOST_CELLS, MOST_ROWS, Row, Table, too_large};

/// The longest object, in bytes. A board with all its fields, indented, takes about 2,000.
const LONGEST_OBJECT: usize = 64 << 10;

type Object = Result<Map<String, Value>, String>;

/// Whether `text` opens an object, or an array of them. A title above a CSV table does not.
pub(super) fn is_json(text: &str) -> bool {
    let lines = text.lines().filter(|line| !is_comment(line));
    let mut marks = lines.flat_map(str::chars).filter(|symbol| !symbol.is_whitespace());
    matches!(
        (marks.next(), marks.next()),
        (Some('{'), Some('"' | '}')) | (Some('['), Some('{' | ']'))
    )
}

/// No line of JSON can begin so, since a string cannot hold a line's end.
fn is_comment(line: &str) -> bool {
    line.trim_start().starts_with("//")
}

pub(super) fn read(text: &str, finder: &Finder<'_>) -> Result<Table, String> {
    let lines = text.split_inclusive('\n').map(|line| if is_comment(line) { "\n" } else { line });
    let text = &lines.collect::<String>();
    let mut rows = Rows::default();
    if text.trim_start().starts_with('[') {
        let items: Vec<&RawValue> =
            serde_json::from_str(text).map_err(|why| format!("it is not valid JSON: {why}"))?;
        for item in items.into_iter().map(RawValue::get) {
            rows.add(text, item.as_ptr().addr() - text.as_ptr().addr(), first_object(item).0)?;
        }
    } else {
        let mut rest = text.trim_start();
        while !rest.is_empty() {
            let (object, length) = first_object(rest);
            rows.add(text, text.len() - rest.len(), object)?;
            rest =
                rest[length..].trim_start_matches(|next: char| next.is_whitespace() || next == ',');
        }
    }

    let Rows { header, mut rows, .. } = rows;
    if rows.windows(2).any(|pair| pair[0].place == pair[1].place) {
        (1..).zip(&mut rows).for_each(|(item, row)| row.place.item = Some(item));
    }
    if finder.columns(&header).is_none() {
        return Err(match rows.first() {
            None => "it is an empty array".to_owned(),
            Some(Row { flaw: Some(flaw), place, .. }) => format!("{place} {flaw}"),
            Some(_) => finder.no_header(Some(&header)),
        });
    }
    Ok(finder.gather([header].into_iter().chain(rows).map(Ok))?.expect("the header was found"))
}

/// The object that `text` begins with, and its length. What is no JSON is as long as its line.
pub(super) fn first_object(text: &str) -> (Object, usize) {
    let window = &text.as_bytes()[..text.len().min(LONGEST_OBJECT)];
    let mut values = Deserializer::from_slice(window).into_iter();
    let flaw = match values.next() {
        Some(Ok(Value::Object(object))) => return (Ok(object), values.byte_offset()),
        Some(Err(why)) if why.is_eof() && window.len() < text.len() => format!(
            "begins a value of over {} kB: the rows must be in an array of their own, or one on each line",
            LONGEST_OBJECT >> 10
        ),
        // The parser counts lines from the value's start, and not from the file's.
        Some(Err(why)) => {
            format!(
                "is not valid JSON: {}",
                why.to_string().split(" at line").next().unwrap_or_default()
            )
        }
        _ => "is not a JSON object".to_owned(),
    };
    (Err(flaw), text.find('\n').unwrap_or(text.len()))
}

#[derive(Default)]
struct Rows {
    header: Row,
    keys: HashSet<String>,
    rows: Vec<Row>,
    /// Where the last row began, and how many lines ended before it.
    offset: usize,
    breaks: u64,
}

impl Rows {
    /// Adds the object that begins at `offset` in `text`.
    fn add(&mut self, text: &str, offset: usize, object: Object) -> Result<(), String> {
        self.breaks += text[self.offset..offset].matches('\n').count() as u64;
        self.offset = offset;
        let mut row = Row::on(self.breaks + 1);
        match object {
            Ok(object) => self.fill(&mut row, &object),
            Err(flaw) => row.flaw = Some(flaw),
        }
        self.rows.push(row);
        if self.rows.len() > MOST_ROWS {
            Err(too_large(MOST_ROWS, "rows"))
        } else if self.rows.len() * self.header.len() > MOST_CELLS {
            Err(too_large(MOST_CELLS, "cells"))
        } else {
            Ok(())
        }
    }

    fn fill(&mut self, row: &mut Row, object: &Map<String, Value>) {
        for key in object.keys() {
            if self.keys.insert(key.clone()) {
                self.header.push(Kind::Text, key);
            }
        }
        for key in self.header.cells() {
            push(row, object.get(key.text).unwrap_or(&Value::Null));
        }
        // Unlike a blank line, an object with nothing in it stands for a row.
        if row.is_blank() {
            row.flaw = Some("has no values".to_owned());
        }
    }
}

pub(super) fn push(row: &mut Row, value: &Value) {
    match value {
        Value::Null => row.push(Kind::Text, ""),
        Value::String(text) => row.push(Kind::Text, text),
        Value::Bool(flag) => row.push_any(Kind::Flag, Some(flag)),
        Value::Number(number) => row.push_any(Kind::Number, Some(number)),
        nested => row.push_any(Kind::Nested, Some(nested)),
    }
}
