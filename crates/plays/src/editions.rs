//! What players were given on a day, for judging what they did with it.

use pipmill_calendar::{Calendar, DayName, Result, Revision, released_board, released_tray};
use pipmill_data::{PastBoard, PlayedPuzzle};
use pipmill_publisher::documents::{Document, PipfoldDay};
use pipmill_rules::{DailyGame, Date};

/// One revision that reached players.
pub(crate) struct Edition {
    pub(crate) revision: u32,
    /// When it went out, if that is known.
    pub(crate) released_on: Option<Date>,
    /// Shared with any earlier revision that differs only in title.
    pub(crate) given: PlayedPuzzle,
}

/// Each revision of a day that players have had, in order. A day of the imported history has one
/// board, with its proved par.
pub(crate) fn editions(
    calendar: &Calendar,
    name: DayName,
    game: DailyGame,
) -> Result<Vec<Edition>> {
    if let Some(past) = calendar.past_board(name)? {
        let PastBoard { date, number, board, par, .. } = past;
        let given = PlayedPuzzle { date, number, game, revision: 1, content: board.code(), par };
        let only = Edition { revision: 1, released_on: None, given };
        return Ok(Vec::from_iter((game == DailyGame::Pipstep).then_some(only)));
    }
    let date = calendar.own_date(name)?;
    let mut editions: Vec<Edition> = Vec::new();
    for stored in calendar.revisions(date, game)? {
        let (revision, released_on) = (stored.revision, stored.released_on);
        let which = released_on.and(Some(Revision::Numbered(revision)));
        let Some(release) = which.map(|it| calendar.release(date, game, it)).transpose()?.flatten()
        else {
            continue;
        };
        let (content, par) = match game {
            DailyGame::Pipstep => released_board(&release).map(|(it, par)| (it.code(), par))?,
            DailyGame::Pipfold => {
                let par = PipfoldDay::from_json(&release.day.text).map_or(0, |day| day.par);
                (released_tray(&release)?.to_string(), par)
            }
        };
        let mut earlier = editions.iter().map(|edition| &edition.given);
        let same = earlier.find(|it| (&it.content, it.par) == (&content, par));
        let (first, number) =
            (same.map_or(revision, |it| it.revision), calendar.header()?.number(date));
        let given = PlayedPuzzle { date: Some(date), number, game, revision: first, content, par };
        editions.push(Edition { revision, released_on, given });
    }
    Ok(editions)
}
