//! A web server's access log, in any format. Nothing in it is read but its tokens.

use std::io::Read;
use std::path::Path;

use memchr::memmem::Finder;
use pipmill_calendar::Result;
use pipmill_publisher::{FileError, PLAYED, Token};
use pipmill_rules::DailyGame;
use pipmill_tables::Opened;

use super::table::LAYOUT;
use crate::claim::{BadRow, Claim, Moves, RowError};
use crate::moves;

/// The bytes read at a time.
const BLOCK: u64 = 256 << 10;
/// Both a report's path and its token have this, so one search finds either.
const WORD: &str = "played";

/// Whether `line` tells of a request. Most formats put one in quotes after a time in brackets.
fn is_request(line: &str) -> bool {
    [Token::START, PLAYED, "HTTP/", "] \""].iter().any(|mark| line.contains(mark))
        || line.split(|symbol: char| !symbol.is_alphanumeric()).any(|word| word == "GET")
}

/// Whether `log` is a server's, and no table. Anyone can put a table's header in a request, so a
/// line that has one is never taken for the header.
pub(crate) fn is_access_log(path: &Path, log: &Opened<'_>) -> Result<bool> {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let is_named = name.contains("log") && (name.contains("access") || name.contains("error"));
    Ok((is_named || is_request(&log.start)) && !log.is_table(&LAYOUT, is_request)?)
}

/// Shows `each` the line of every report in `log`, and its token unless that is broken.
pub(crate) fn each_report(
    path: &Path,
    mut log: impl Read,
    mut each: impl FnMut(u64, Option<Token<'_>>) -> Result<()>,
) -> Result<()> {
    let (finder, mut bytes, mut line) = (Finder::new(WORD), Vec::new(), 1);
    let count_lines = |bytes: &[u8]| memchr::memchr_iter(b'\n', bytes).count() as u64;
    loop {
        let read = log.by_ref().take(BLOCK).read_to_end(&mut bytes);
        let is_last = read.map_err(FileError::of("read", path))? == 0;
        // What begins near the end may go on in the next block.
        let end = bytes.len().saturating_sub(if is_last { 0 } else { Token::LONGEST });
        let mut at = 0;
        while let Some(start) = finder.find(&bytes[at..]).map(|it| at + it).filter(|&it| it < end) {
            line += count_lines(&bytes[at..start]);
            let ahead = &bytes[start..bytes.len().min(start + Token::LONGEST)];
            let word = &ahead[..ahead.iter().take_while(|&&byte| Token::may_have(byte)).count()];
            let text = str::from_utf8(word).expect("it is ASCII");
            let is_path = bytes[..start].last().is_none_or(|&before| before == b'/');
            let query = ahead.strip_prefix(b"played?").filter(|_| is_path);
            if text.starts_with(Token::START) {
                each(line, Token::parse(text))?;
            } else if query.is_some_and(|query| !query.starts_with(Token::START.as_bytes())) {
                each(line, None)?;
            }
            at = start + word.len();
        }
        if is_last {
            return Ok(());
        }
        line += count_lines(&bytes[at..end.max(at)]);
        bytes.drain(..end.max(at));
    }
}

pub(crate) fn claim(token: Token<'_>) -> Result<Claim, RowError> {
    let moves = match token.game {
        DailyGame::Pipstep => Moves::parse(token.game, token.moves)?,
        DailyGame::Pipfold => moves::read(token.moves)
            .map(Moves::Game)
            .ok_or_else(|| BadRow::BadGame.because("its moves are no game"))?,
    };
    Ok(Claim { time: Some(token.time), ..Claim::of(moves, Some(token.revision)) })
}
