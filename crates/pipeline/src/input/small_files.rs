//! Files that are read whole.

use std::path::Path;

use pipmill_calendar::{Error, Result};
use pipmill_rules::Schedule;
use pipmill_rules::pipfold::Game;
use pipmill_tables::{file_name, read_text};

/// The largest schedule, collection, settings file or game, in bytes. Real ones are far smaller.
const LARGEST_SMALL_FILE: usize = 1 << 20;

/// Reads a schedule from a TOML file.
pub fn read_schedule(path: &Path) -> Result<Schedule> {
    let text = small_text(path)?;
    text.parse()
        .map_err(|why| Error::Input(format!("{} is not a valid schedule: {why}", file_name(path))))
}

/// Reads a Pipfold game from a JSON file.
pub fn read_game(path: &Path) -> Result<Game> {
    small_text(path)?.parse().map_err(|why| {
        Error::Input(format!(
            "{} is not a game, which looks like {}: {why}",
            file_name(path),
            Game::SHAPE
        ))
    })
}

/// A small file's text. One that was copied from a web page has no-break spaces for plain ones.
pub(crate) fn small_text(path: &Path) -> Result<String> {
    Ok(read_text(path, LARGEST_SMALL_FILE)?.replace('\u{a0}', " "))
}
