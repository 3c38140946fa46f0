//! A JSON array of objects, or one object after another as in JSON Lines.

use serde::de::IgnoredAny;
use serde_json::{Deserializer, Map, Value};

use crate::header::HEADER_ROWS;
use crate::limits::LONGEST_ROW;
use crate::text::is_overlong;
use crate::{Kind, Row, TableError, Text, bare};

/// Whether `start` opens an object or an array of them, or has a line of JSON soon after a first
/// that was cut off. A title above a CSV table does neither.
pub(crate) fn is_json(start: &str) -> bool {
    let lines = start.lines().filter(|line| !line.trim_start().starts_with(COMMENT));
    let mut marks = lines.flat_map(str::chars).filter(|symbol| !symbol.is_whitespace());
    let is_object = |line| first_object(line).is_ok_and(|(object, _)| !object.is_empty());
    matches!(
        (marks.next(), marks.next()),
        (Some('{'), Some('"' | '}')) | (Some('['), Some('{' | ']'))
    ) || start.lines().take(HEADER_ROWS).any(is_object)
}

/// No line of JSON can begin so, since a string cannot hold a line's end.
const COMMENT: &str = "//";

#[derive(Default)]
pub(crate) struct JsonReader<'a> {
    /// The ways into nested objects whose ends become keys, such as `properties.route`.
    paths: Vec<&'a str>,
    /// Whether an array must be valid to its end. A log's need not be, since it may still be growing.
    is_strict: bool,
    /// How many values have been read, if the file is an array.
    items: Option<u64>,
    /// Whether an array has begun and not ended.
    is_open: bool,
    has_begun: bool,
    /// The keys of the last object, in the order of its row's cells.
    pub(crate) keys: Row,
    /// Whether they differ from those of the object before it.
    pub(crate) has_new_keys: bool,
}

impl<'a> JsonReader<'a> {
    pub(crate) fn new(paths: Vec<&'a str>, is_strict: bool) -> Self {
        Self { paths, is_strict, ..Self::default() }
    }

    /// Reads the next object into `row`, and says whether there was one.
    pub(crate) fn read(&mut self, text: &mut Text, row: &mut Row) -> Result<bool, TableError> {
        if !self.pass_filler(text)? {
            let cut =
                || TableError::in_file(text.path(), "it is not valid JSON: its array never ends");
            return if self.is_strict && self.is_open { Err(cut()) } else { Ok(false) };
        }
        row.clear(text.line());
        self.items = self.items.map(|items| items + 1);
        (row.place.item, self.has_begun, self.has_new_keys) = (self.items, true, false);
        let ahead = text.ahead()?;
        let why = match first_object(ahead) {
            Ok((object, length)) => {
                self.fill(row, object);
                text.pass(length);
                return Ok(true);
            }
            Err(why) => why,
        };
        let mut values = Deserializer::from_str(ahead).into_iter::<IgnoredAny>();
        match self.items.map(|_| values.next()) {
            Some(Some(Ok(_))) => {
                let length = values.byte_offset();
                text.pass(length);
            }
            // Nothing shows where the array's next item begins.
            Some(_) if self.is_strict || is_overlong(ahead) => {
                return Err(TableError::in_file(text.path(), format!("{} {why}", row.place)));
            }
            _ => text.pass_line()?,
        }
        row.problem = Some(why);
        Ok(true)
    }

    /// Moves past all that lies between two objects, and says whether anything is left.
    fn pass_filler(&mut self, text: &mut Text) -> Result<bool, TableError> {
        let mut is_filler = |next: char| match next {
            '[' | ']' if self.items.is_some() || !self.has_begun => {
                (self.items, self.is_open) = (self.items.or(Some(0)), next == '[');
                true
            }
            _ => next.is_whitespace() || matches!(next, ',' | '\u{feff}'),
        };
        while text.pass_while(&mut is_filler)? {
            if !text.ahead()?.starts_with(COMMENT) {
                return Ok(true);
            }
            text.pass_line()?;
        }
        Ok(false)
    }

    fn fill(&mut self, row: &mut Row, mut object: Map<String, Value>) {
        for &path in &self.paths {
            if let Some(value) = reach(&object, path).cloned() {
                object.entry(path).or_insert(value);
            }
        }
        self.has_new_keys = !object.keys().eq(self.keys.texts());
        if self.has_new_keys {
            self.keys.clear(0);
            object.keys().for_each(|key| self.keys.push(Kind::Text, key));
        }
        for value in object.values() {
            match value {
                Value::Null => row.push(Kind::Text, ""),
                Value::String(text) => row.push(Kind::Text, text),
                Value::Bool(flag) => row.push_any(Kind::Flag, Some(flag)),
                Value::Number(number) => row.push_any(Kind::Number, Some(number)),
                nested => row.push_any(Kind::Nested, Some(nested)),
            }
        }
    }
}

/// The value at the end of `path`. Its keys are matched as headings are.
fn reach<'a>(object: &'a Map<String, Value>, path: &str) -> Option<&'a Value> {
    let (key, rest) = path.split_once('.').map_or((path, None), |(key, rest)| (key, Some(rest)));
    let alike = || object.iter().find(|(own, _)| bare(own) == bare(key)).map(|(_, value)| value);
    let value = object.get(key).or_else(alike)?;
    rest.map_or(Some(value), |rest| reach(value.as_object()?, rest))
}

/// The object that `text` begins with and its length, or else what is wrong with its line.
fn first_object(text: &str) -> Result<(Map<String, Value>, usize), String> {
    let within = &text.as_bytes()[..text.len().min(LONGEST_ROW)];
    let mut values = Deserializer::from_slice(within).into_iter();
    Err(match values.next() {
        Some(Ok(Value::Object(object))) => return Ok((object, values.byte_offset())),
        Some(Err(why)) if why.is_eof() && within.len() < text.len() => format!(
            "begins a value of over {} kB: the rows must be in an array of their own, or one on each line",
            LONGEST_ROW >> 10
        ),
        // The parser counts lines from the value's start, and not from the file's.
        Some(Err(why)) => {
            let why = why.to_string();
            format!("is not valid JSON: {}", why.split(" at line").next().unwrap_or_default())
        }
        _ => "is not a JSON object".to_owned(),
    })
}
