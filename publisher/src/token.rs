//! How a page reports a first try: it requests `v1/played?TOKEN`, which the host then logs.

use pipmill_rules::{DailyGame, Date};

use crate::File;

/// The path of the file that is requested.
pub const PLAYED: &str = "v1/played";

/// That file. Only its address matters.
pub fn played_file() -> File {
    File::new(PLAYED, "ok\n")
}

/// What a token claims. `site/common/reports.js` writes them.
///
/// ```
/// # use pipmill_publisher::Token;
/// let id = "0123456789abcdef".repeat(2);
/// let text = format!("played1_96f5324a9d15be31_{id}_pipstep_2027-01-04_1_1799064000000_UULD_end");
/// assert_eq!(Token::parse(&text).map(|token| token.moves), Some("UULD"));
/// assert!(Token::parse(&text[..text.len() - 5]).is_none());
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    /// The calendar's id, since two bundles may share a log.
    pub calendar: &'a str,
    /// The browser's random id.
    pub player: &'a str,
    /// The game.
    pub game: DailyGame,
    /// The puzzle's day.
    pub date: Date,
    /// The puzzle's revision.
    pub revision: u32,
    /// The moment of play, in milliseconds since 1970.
    pub time: i64,
    /// A route, or a Pipfold game in the short form in which plays are stored.
    pub moves: &'a str,
}

impl<'a> Token<'a> {
    /// What each begins with. Some logs keep a query apart from its path.
    pub const START: &'static str = "played1_";
    /// What each ends with, so that one that was cut off is not taken for a give-up.
    pub const END: &'static str = "_end";
    /// The most bytes in one. Every host takes an address of this length.
    pub const LONGEST: usize = 2000;

    /// Whether a token can have this byte. No log escapes any of them.
    pub const fn may_have(byte: u8) -> bool {
        byte.is_ascii_alphanumeric() || matches!(byte, b'.' | b'_' | b'-')
    }

    /// Reads `text`, if it is a whole token. Its moves are not looked at.
    pub fn parse(text: &'a str) -> Option<Self> {
        let is_plain = text.len() <= Self::LONGEST && text.bytes().all(Self::may_have);
        let fields =
            text.strip_prefix(Self::START)?.strip_suffix(Self::END).filter(|_| is_plain)?;
        let mut fields = fields.splitn(7, '_');
        let is_id = |id: &&str| id.len() == 32 && id.bytes().all(|byte| byte.is_ascii_hexdigit());
        Some(Self {
            calendar: fields.next()?,
            player: fields.next().filter(is_id)?,
            game: fields.next()?.parse().ok()?,
            date: fields.next()?.parse().ok()?,
            revision: fields.next()?.parse().ok()?,
            time: fields.next()?.parse().ok()?,
            moves: fields.next()?,
        })
    }
}
