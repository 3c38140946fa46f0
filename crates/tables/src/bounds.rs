//! Refusing a small workbook that unpacks to a huge one, before the library holds any of it.

use std::fmt::Display;
use std::io::{self, BufReader, Cursor, Read, Write};

use pipmill_rules::Quoted;
use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

use crate::LARGEST_TABLE;
use crate::limits::too_large;

/// All of a workbook's parts together, in bytes. A century of days as `.ods` is about 50 MB.
const LARGEST_UNPACKED: usize = 100 << 20;
/// The parser holds one tag or text at a time, and copies it.
const LONGEST_TEXT: usize = 1 << 20;
/// Worksheets are streamed. These parts are held whole, so their tags are limited as well.
const HELD_PARTS: [(&str, usize); 4] = [
    ("sharedstrings.xml", 2_000_000),
    ("styles.xml", 300_000),
    ("workbook.xml", 100_000),
    (".rels", 100_000),
];
/// The library holds every cell of an `.ods` file, the empty ones too, in about 150 bytes.
const MOST_ODS_CELLS: usize = 1_000_000;

pub(crate) enum Archive {
    Xlsx,
    /// With what the library does not say of it.
    Ods {
        /// Whether its serial numbers count from 1904.
        is_1904: bool,
        /// Whether a formula has no result at all, as against an empty text.
        lacks_results: bool,
    },
}

/// Says which kind of workbook `bytes` would be, if it is of a size that can be read.
pub(crate) fn check(bytes: &[u8]) -> Result<Archive, String> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(unreadable)?;
    let is_book =
        |name: &str| name == "content.xml" || name.contains("workbook.") || name.starts_with("xl/");
    if !archive.file_names().flatten().any(|name| is_book(&name.to_lowercase())) {
        return Err("it is a zip archive, and no workbook: unpack it".to_owned());
    }
    let mut left = LARGEST_UNPACKED;
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(unreadable)?;
        let name = String::from_utf8_lossy(part.name_raw()).to_lowercase();
        // The sizes that an archive declares may be false, so each part is unpacked and counted.
        let mut tally = Tally::default();
        let size = io::copy(&mut part.take(left as u64 + 1), &mut tally).map_err(unreadable)?;
        let unpacked = || too_large(LARGEST_UNPACKED >> 20, "MB once unpacked");
        left = left.checked_sub(size as usize).ok_or_else(unpacked)?;
        if name.ends_with(".xml") && tally.longest > LONGEST_TEXT {
            return Err(too_large(LONGEST_TEXT >> 20, "MB in one cell"));
        }
        if let Some((part, most)) = HELD_PARTS.into_iter().find(|(part, _)| name.ends_with(part))
            && tally.tags > most
        {
            return Err(too_large(most, &format!("tags in {part}")));
        }
    }
    let Some(content) = archive.index_for_name("content.xml") else { return Ok(Archive::Xlsx) };
    check_ods(archive.by_index(content).map_err(unreadable)?)
}

/// Counts the XML tags in what is written to it, and the longest run from one to the next.
#[derive(Default)]
struct Tally {
    tags: usize,
    run: usize,
    longest: usize,
}

impl Write for Tally {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut from = 0;
        for tag in memchr::memchr_iter(b'<', bytes) {
            self.longest = self.longest.max(self.run + tag - from);
            (self.tags, self.run, from) = (self.tags + 1, 0, tag);
        }
        self.run += bytes.len() - from;
        self.longest = self.longest.max(self.run);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// How far an `.ods` sheet reaches, with its repeated rows, cells and spaces written out.
#[derive(Default)]
struct Extent {
    /// The rows so far, and how often the present one is repeated.
    rows: usize,
    row_repeats: usize,
    /// The cells so far in the present row, and how often the last is repeated.
    columns: usize,
    cell_repeats: usize,
    /// The last row and column that hold anything.
    height: usize,
    width: usize,
}

/// An `.ods` file can say in a few bytes that a cell is repeated a billion times.
fn check_ods(content: impl Read) -> Result<Archive, String> {
    let (mut xml, mut buffer) =
        (quick_xml::Reader::from_reader(BufReader::new(content)), Vec::new());
    let (mut at, mut earlier, mut parsed, mut bytes) = (Extent::default(), 0, 0, 0);
    let (mut is_1904, mut lacks_results) = (false, false);
    loop {
        buffer.clear();
        let event = xml.read_event_into(&mut buffer).map_err(unreadable)?;
        if let Event::Empty(tag) = &event {
            lacks_results |= matches!(tag.try_get_attribute("table:formula"), Ok(Some(_)));
        }
        let text = match event {
            Event::Eof => return Ok(Archive::Ods { is_1904, lacks_results }),
            Event::Text(text) => text.len(),
            Event::Start(tag) | Event::Empty(tag) => match tag.name().as_ref() {
                "table:table" => {
                    earlier += at.height * at.width + 1;
                    at = Extent::default();
                    0
                }
                "table:table-row" => {
                    at.row_repeats = count(&tag, "table:number-rows-repeated");
                    (at.rows, at.columns, at.cell_repeats) = (at.rows + at.row_repeats, 0, 0);
                    0
                }
                "table:table-cell" | "table:covered-table-cell" => {
                    // Empty cells are written out too, unless they end their row.
                    parsed += at.cell_repeats;
                    at.cell_repeats = count(&tag, "table:number-columns-repeated");
                    at.columns += at.cell_repeats;
                    let held = held_bytes(&tag);
                    if held > 0 {
                        (at.height, at.width) = (at.rows, at.width.max(at.columns));
                    }
                    held
                }
                "table:null-date" => {
                    let date = tag.try_get_attribute("table:date-value").ok().flatten();
                    is_1904 = date.is_some_and(|date| date.value.starts_with("1904"));
                    0
                }
                "text:s" => count(&tag, "text:c"),
                _ => 0,
            },
            _ => 0,
        };
        bytes = text.saturating_mul(at.row_repeats * at.cell_repeats).saturating_add(bytes);
        if at.height.saturating_mul(at.width).saturating_add(earlier).max(parsed) > MOST_ODS_CELLS {
            return Err(too_large(MOST_ODS_CELLS, "cells in an .ods file; .xlsx may have more"));
        } else if bytes > LARGEST_TABLE {
            return Err(too_large(LARGEST_TABLE >> 20, "MB of text"));
        }
    }
}

/// The number in an attribute, which is 1 if it is left out. No sheet has more rows than the cap.
fn count(tag: &BytesStart<'_>, name: &str) -> usize {
    let given = tag.try_get_attribute(name).ok().flatten();
    given.map_or(1, |number| number.value.parse().unwrap_or(usize::MAX).clamp(1, 1 << 21))
}

/// How much a cell's attributes hold: nothing, if it has neither value nor formula.
fn held_bytes(tag: &BytesStart<'_>) -> usize {
    let holds = |name: &str| name.starts_with("office:") || name == "table:formula";
    let attributes = tag.attributes().flatten();
    attributes.filter(|held| holds(held.key.as_ref())).map(|held| held.value.len() + 1).sum()
}

pub(crate) fn unreadable(why: impl Display) -> String {
    let why = Quoted::new(&why.to_string());
    format!("it cannot be read as an .xlsx or .ods workbook, so save it again as one: {why}")
}
