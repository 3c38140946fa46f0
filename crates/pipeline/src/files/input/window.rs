//! A text of any length, seen a stretch at a time.

use std::io::Read;
use std::path::{Path, PathBuf};

use pipmill_publisher::FileError;

use super::{eight_bit, plain_line_ends};
use crate::Result;

/// The bytes read at a time.
const BLOCK: u64 = 1 << 20;

/// The text ahead of a place in a file, with `\n` for every line end, the last line's too.
pub(crate) struct Window {
    path: PathBuf,
    /// Until it has ended.
    source: Option<Box<dyn Read>>,
    /// Bytes that may be half of a letter or of a line end.
    pending: Vec<u8>,
    text: String,
    at: usize,
    line: u64,
    /// Whether the file ended in the middle of a line.
    is_cut: bool,
}

impl Window {
    /// How far ahead it sees at least, in bytes.
    pub(crate) const REACH: usize = 64 << 10;

    pub(crate) fn new(path: &Path, source: Box<dyn Read>) -> Self {
        let (path, source, pending, text) = (path.into(), Some(source), Vec::new(), String::new());
        Self { path, source, pending, text, at: 0, line: 1, is_cut: false }
    }

    /// The line that the text ahead begins on, from 1.
    pub(crate) const fn line(&self) -> u64 {
        self.line
    }

    /// Whether what was last passed ran to the file's end, and had no line end of its own.
    pub(crate) const fn passed_a_cut_line(&self) -> bool {
        self.is_cut && self.at == self.text.len()
    }

    /// All that is left, or else more than [`Self::REACH`] of it.
    pub(crate) fn ahead(&mut self) -> Result<&str> {
        while self.source.is_some() && self.text.len() - self.at <= Self::REACH {
            self.read_block()?;
        }
        Ok(&self.text[self.at..])
    }

    /// Moves on by `bytes` of the text ahead.
    pub(crate) fn pass(&mut self, bytes: usize) {
        let passed = &self.text.as_bytes()[self.at..self.at + bytes];
        self.line += memchr::memchr_iter(b'\n', passed).count() as u64;
        self.at += bytes;
    }

    /// Moves on to the next line, however far away that is.
    pub(crate) fn pass_line(&mut self) -> Result<()> {
        loop {
            let ahead = self.ahead()?;
            let (end, all) = (ahead.find('\n'), ahead.len());
            self.pass(end.map_or(all, |end| end + 1));
            if end.is_some() || all == 0 {
                return Ok(());
            }
        }
    }

    /// Moves past what `is_filler`, and says whether anything is left.
    pub(crate) fn pass_while(&mut self, is_filler: impl Fn(char) -> bool) -> Result<bool> {
        loop {
            let ahead = self.ahead()?;
            let (all, left) = (ahead.len(), ahead.trim_start_matches(&is_filler).len());
            self.pass(all - left);
            if left > 0 || all == 0 {
                return Ok(left > 0);
            }
        }
    }

    fn read_block(&mut self) -> Result<()> {
        let Self { path, source: Some(source), pending, text, .. } = self else { return Ok(()) };
        let read = source.take(BLOCK).read_to_end(pending).map_err(FileError::of("read", path))?;
        let has_ended = (read as u64) < BLOCK;
        let last_whole = pending.iter().rposition(|&byte| byte.is_ascii() && byte != b'\r');
        let whole = last_whole.filter(|_| !has_ended).map_or(pending.len(), |last| last + 1);

        // Line by line, so that one line of noise does not change how the others are read.
        let lines = pending[..whole].split_inclusive(|&byte| byte == b'\n').map(eight_bit);
        let block = lines.collect::<String>();
        text.drain(..std::mem::take(&mut self.at));
        text.push_str(&plain_line_ends(&block));
        pending.drain(..whole);
        if has_ended {
            self.is_cut = !text.is_empty() && !text.ends_with('\n');
            text.extend(self.is_cut.then_some('\n'));
            self.source = None;
        }
        Ok(())
    }
}
