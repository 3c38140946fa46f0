//! Text as people save it: in any common encoding, with any line ends. All input is decoded here.

use std::borrow::Cow;
use std::io::{BufRead, BufReader, Cursor, Read};
use std::path::{Path, PathBuf};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::bytes::{check_text, open};
use crate::limits::LONGEST_ROW;
use crate::{TableError, read_bytes};

/// The bytes read at a time.
const BLOCK: usize = 256 << 10;

/// What a text's encoding shows of whether it can have lost letters in being saved.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Encoded {
    /// Nothing: it may be UTF-8, or what was left when a code page had no such letters.
    Ascii,
    /// It has a byte order mark, or letters in UTF-8.
    Unicode,
    /// It is in one of the older encodings, and which one is a guess.
    CodePage,
}

fn decode(line: &[u8]) -> (Cow<'_, str>, Encoded) {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    let is_beyond_ascii = detector.feed(line, true);
    // The hint of a Western country makes Windows-1252 the likeliest of the code pages.
    let encoding = detector.guess(Some(b"uk"), Utf8Detection::Allow);
    let encoded = match is_beyond_ascii {
        false => Encoded::Ascii,
        true if encoding == UTF_8 => Encoded::Unicode,
        true => Encoded::CodePage,
    };
    (encoding.decode_without_bom_handling(line).0, encoded)
}

/// `raw` without any byte order mark, and in UTF-8 if it had one.
pub(crate) fn unmarked(raw: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(raw)
}

/// `text` with `\n` for every line end.
pub fn plain_line_ends(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// All the text of a file of at most `limit` bytes, or of standard input for `-`.
pub fn read_text(path: &Path, limit: usize) -> Result<String, TableError> {
    let mut text = Text::of_bytes(path, read_bytes(path, limit)?)?;
    text.read_until(|_| false)?;
    Ok(text.ready)
}

/// A text of any length, seen a stretch at a time. Each line ends in `\n`, the last one too.
pub struct Text {
    path: PathBuf,
    /// Until it has ended.
    source: Option<Box<dyn BufRead>>,
    /// The bytes of a line whose end is still to come.
    pending: Vec<u8>,
    /// What has been decoded, and how much of that has been passed.
    ready: String,
    at: usize,
    line: u64,
    /// Whether the file ended in the middle of a line.
    is_cut: bool,
    pub(crate) encoded: Encoded,
}

impl Text {
    /// Opens a file, or standard input for `-`.
    pub fn open(path: &Path) -> Result<Self, TableError> {
        Self::new(path, BufReader::with_capacity(BLOCK, open(path)?))
    }

    /// The text in `bytes`, which came from `path`.
    pub fn of_bytes(path: &Path, bytes: Vec<u8>) -> Result<Self, TableError> {
        Self::new(path, Cursor::new(bytes))
    }

    pub(crate) fn new(path: &Path, mut raw: impl BufRead + 'static) -> Result<Self, TableError> {
        let start = raw.fill_buf().map_err(TableError::reading(path))?;
        check_text(path, start)?;
        let (mark, source) = (Encoding::for_bom(start), unmarked(raw));
        Ok(Self {
            path: path.to_owned(),
            source: Some(Box::new(BufReader::with_capacity(BLOCK, source))),
            pending: Vec::new(),
            ready: String::new(),
            at: 0,
            line: 1,
            is_cut: false,
            encoded: mark.map_or(Encoded::Ascii, |_| Encoded::Unicode),
        })
    }

    /// The file's path.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The line that the text ahead begins on, from 1.
    pub const fn line(&self) -> u64 {
        self.line
    }

    /// Passes the next line and gives it, or as much of a long one as shows that it has more than
    /// `limit` bytes. It waits for no later line, so a pipe can be answered as it goes.
    pub fn next_line(&mut self, limit: usize) -> Result<Option<&str>, TableError> {
        self.read_until(|ahead| ahead.len() > limit || ahead.contains('\n'))?;
        let (from, ahead) = (self.at, &self.ready[self.at..]);
        let end = memchr::memchr(b'\n', ahead.as_bytes());
        self.at += end.map_or(ahead.len(), |end| end + 1);
        self.line += u64::from(end.is_some());
        Ok((self.at > from).then(|| self.ready[from..self.at].trim_end_matches('\n')))
    }

    /// Whether any more text would have to be waited for.
    pub fn is_drained(&self) -> bool {
        self.ready[self.at..].trim_ascii_start().is_empty()
    }

    /// Whether what was last passed ran to the file's end, and had no line end of its own.
    pub(crate) const fn passed_a_cut_line(&self) -> bool {
        self.is_cut && self.at == self.ready.len()
    }

    /// All that is left, or else more than the longest row's worth.
    pub(crate) fn ahead(&mut self) -> Result<&str, TableError> {
        self.read_until(|ahead| ahead.len() > LONGEST_ROW)?;
        Ok(&self.ready[self.at..])
    }

    /// Moves on by `bytes` of the text ahead.
    pub(crate) fn pass(&mut self, bytes: usize) {
        let passed = &self.ready.as_bytes()[self.at..self.at + bytes];
        self.line += memchr::memchr_iter(b'\n', passed).count() as u64;
        self.at += bytes;
    }

    /// Moves on to the next line, however far away that is.
    pub(crate) fn pass_line(&mut self) -> Result<(), TableError> {
        self.pass_while(|next| next != '\n').map(|has_end| self.pass(has_end.into()))
    }

    /// Moves past what `is_filler`, and says whether anything is left.
    pub(crate) fn pass_while(
        &mut self,
        mut is_filler: impl FnMut(char) -> bool,
    ) -> Result<bool, TableError> {
        loop {
            let ahead = self.ahead()?;
            let (all, left) = (ahead.len(), ahead.trim_start_matches(&mut is_filler).len());
            self.pass(all - left);
            if left > 0 || all == 0 {
                return Ok(left > 0);
            }
        }
    }

    fn read_until(&mut self, is_enough: impl Fn(&str) -> bool) -> Result<(), TableError> {
        while let Some(source) = self.source.as_mut().filter(|_| !is_enough(&self.ready[self.at..]))
        {
            let block = source.fill_buf().map_err(TableError::reading(&self.path))?;
            let (read, pending) = (block.len(), &mut self.pending);
            pending.extend_from_slice(block);
            source.consume(read);
            // A long line is cut where that splits no letter and no CR LF.
            let cut = match memchr::memrchr(b'\n', pending) {
                _ if read == 0 => pending.len(),
                Some(end) => end + 1,
                None if pending.len() <= LONGEST_ROW => continue,
                None => {
                    let is_whole = |&byte: &u8| byte.is_ascii() && byte != b'\r';
                    pending.iter().rposition(is_whole).map_or(pending.len(), |last| last + 1)
                }
            };
            self.take_pending(cut);
            if read == 0 {
                self.is_cut = !self.ready.is_empty() && !self.ready.ends_with('\n');
                self.ready.extend(self.is_cut.then_some('\n'));
                self.source = None;
            }
        }
        Ok(())
    }

    /// Decodes line by line, so that one line of noise does not change how the others are read.
    fn take_pending(&mut self, bytes: usize) {
        let mut block = String::with_capacity(bytes);
        let mut rest = &self.pending[..bytes];
        while !rest.is_empty() {
            // Lines of ASCII cannot mislead, so they go with the first that has anything else.
            let ascii = Encoding::ascii_valid_up_to(rest);
            let end = memchr::memchr2(b'\n', b'\r', &rest[ascii..])
                .map_or(rest.len(), |at| ascii + at + 1);
            let (text, encoded) = decode(rest.split_off(..end).unwrap_or_default());
            block.push_str(&text);
            self.encoded = self.encoded.max(encoded);
        }
        self.pending.drain(..bytes);
        self.ready.drain(..std::mem::take(&mut self.at));
        self.ready.push_str(&plain_line_ends(&block));
    }
}

/// Whether the line that `text` begins with is longer than a row may be.
pub(crate) fn is_overlong(text: &str) -> bool {
    memchr::memchr(b'\n', &text.as_bytes()[..text.len().min(LONGEST_ROW)]).is_none()
}
