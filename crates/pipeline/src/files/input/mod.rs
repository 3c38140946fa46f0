//! Files as people save them: in any common encoding, with any line ends, and never too large.

mod boards;
mod window;

use std::fs::File;
use std::io::{self, BufRead, Read};
use std::path::Path;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;
use pipmill_publisher::FileError;
use pipmill_rules::Schedule;
use pipmill_rules::pipfold::Game;

use crate::{Error, Result};
pub use boards::Boards;
pub(crate) use window::Window;

/// The largest schedule, settings file or game, in bytes. Real ones are a thousandth of this.
const LARGEST_SMALL_FILE: usize = 1 << 20;

/// For a message about something that is no Pipfold game.
pub(crate) const GAME_SHAPE: &str = r#"[{"holds": [[3,3]], "box": "threes"}, …]"#;

/// Reads a schedule from a TOML file.
pub fn schedule(path: &Path) -> Result<Schedule> {
    let text = pasted(path)?;
    text.parse()
        .map_err(|why| Error::Input(format!("{} is not a valid schedule: {why}", name(path))))
}

/// Reads a Pipfold game from a JSON file.
pub fn game(path: &Path) -> Result<Game> {
    pasted(path)?.parse().map_err(|why| {
        Error::Input(format!("{} is not a game, which looks like {GAME_SHAPE}: {why}", name(path)))
    })
}

/// A small file's text, without what pasting from a chat or a web page adds to it.
pub(crate) fn pasted(path: &Path) -> Result<String> {
    let bytes = bytes(path, LARGEST_SMALL_FILE)?;
    let text = text(&name(path), &bytes, LARGEST_SMALL_FILE)?.replace('\u{a0}', " ");
    Ok(text
        .split_inclusive('\n')
        .map(|line| if line.starts_with("```") { "\n" } else { line })
        .collect())
}

/// What messages call the file.
pub(crate) fn name(path: &Path) -> String {
    if path == Path::new("-") { "standard input".to_owned() } else { path.display().to_string() }
}

/// Opens a file, or standard input for `-`.
pub(crate) fn open(path: &Path) -> Result<Box<dyn Read>> {
    if path == Path::new("-") {
        return Ok(Box::new(io::stdin()));
    }
    Ok(Box::new(File::open(path).map_err(FileError::of("read", path))?))
}

/// A file's bytes, or just enough of them to show that there are more than `limit`.
pub(crate) fn bytes(path: &Path, limit: usize) -> Result<Vec<u8>> {
    Ok(up_to(limit, open(path)?).map_err(FileError::of("read", path))?)
}

pub(crate) fn up_to(limit: usize, source: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(limit as u64 + 1).read_to_end(&mut bytes).map(|_| bytes)
}

/// A stream as UTF-8, if its first bytes give its encoding away, and otherwise as it is.
pub(crate) fn decoded(mut raw: impl BufRead + 'static) -> io::Result<Box<dyn Read>> {
    Ok(match sniff(raw.fill_buf()?) {
        Some(encoding) => {
            Box::new(DecodeReaderBytesBuilder::new().encoding(Some(encoding)).build(raw))
        }
        None => Box::new(raw),
    })
}

pub(crate) fn check_size(name: &str, bytes: &[u8], limit: usize) -> Result<()> {
    if bytes.len() > limit {
        return Err(Error::Input(format!("{name} is too large: the limit is {} MB", limit >> 20)));
    }
    Ok(())
}

/// The text of a file of at most `limit` bytes, with `\n` for every line end.
pub(crate) fn text(name: &str, bytes: &[u8], limit: usize) -> Result<String> {
    check_size(name, bytes, limit)?;
    if bytes.starts_with(b"PK\x03\x04") {
        let why = "a workbook or an archive: save it as plain text or CSV";
        return Err(Error::Input(format!("{name} is {why}")));
    }
    let text = match sniff(bytes) {
        Some(encoding) => encoding.decode(bytes).0,
        None => eight_bit(bytes),
    };
    Ok(plain_line_ends(&text))
}

pub(super) fn plain_line_ends(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// Which way [`text`] took a file, and so whether it can have lost letters in being saved.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Encoded {
    Unicode,
    /// Nothing in it tells: it may be UTF-8, or what was left when a code page had no such letters.
    Ascii,
    /// It was read as Windows-1252, and may have been any code page.
    CodePage,
}

impl Encoded {
    pub(crate) fn of(bytes: &[u8]) -> Self {
        match sniff(bytes) {
            None if bytes.is_ascii() => Self::Ascii,
            None if str::from_utf8(bytes).is_err() => Self::CodePage,
            _ => Self::Unicode,
        }
    }
}

/// The encoding that the first bytes give away: by a byte order mark, or by UTF-16's zeros.
fn sniff(start: &[u8]) -> Option<&'static Encoding> {
    Encoding::for_bom(start).map(|(encoding, _)| encoding).or(match start {
        [1..=255, 0, ..] => Some(UTF_16LE),
        [0, 1..=255, ..] => Some(UTF_16BE),
        _ => None,
    })
}

/// UTF-8 if the bytes are that, and otherwise what Windows calls ANSI.
fn eight_bit(bytes: &[u8]) -> std::borrow::Cow<'_, str> {
    std::str::from_utf8(bytes).map_or_else(|_| WINDOWS_1252.decode(bytes).0, Into::into)
}
