//! Files as people save them: in any common encoding, with any line ends, and never too large.

mod boards;

use std::path::Path;

use pipmill_rules::Schedule;
use pipmill_rules::pipfold::Game;

use super::table::error::file_name;
use super::table::text::read_text;
use crate::{Error, Result};

pub use boards::Boards;

/// The largest schedule, settings file or game, in bytes. Real ones are a thousandth of this.
const LARGEST_SMALL_FILE: usize = 1 << 20;

/// For a message about something that is no Pipfold game.
pub(crate) const GAME_SHAPE: &str = r#"[{"holds": [[3,3]], "box": "threes"}, …]"#;

/// Reads a schedule from a TOML file.
pub fn schedule(path: &Path) -> Result<Schedule> {
    let text = small_text(path)?;
    text.parse()
        .map_err(|why| Error::Input(format!("{} is not a valid schedule: {why}", file_name(path))))
}

/// Reads a Pipfold game from a JSON file.
pub fn game(path: &Path) -> Result<Game> {
    small_text(path)?.parse().map_err(|why| {
        Error::Input(format!(
            "{} is not a game, which looks like {GAME_SHAPE}: {why}",
            file_name(path)
        ))
    })
}

/// A small file's text. One that was copied from a web page has no-break spaces for plain ones.
pub(crate) fn small_text(path: &Path) -> Result<String> {
    Ok(read_text(path, LARGEST_SMALL_FILE)?.replace('\u{a0}', " "))
}
