//! Leaderboards. Nothing here counts plays one by one, so a page takes as long whoever has played.

use std::collections::BTreeMap;

use rusqlite::{Connection, Row, params};
use serde::Serialize;
use utoipa::ToSchema;

use super::{Sql, all, plays};

const TOP: u32 = 20;
/// How many are shown above the player, and how many below.
const NEIGHBOURS: u32 = 3;

#[derive(Default, Serialize, ToSchema)]
pub(crate) struct Leaderboard {
    /// The top twenty and then, for someone signed in, those around them. Ties share a rank,
    /// and whoever made the score first is listed first.
    entries: Vec<Entry>,
    /// How many are on the whole board.
    players: u32,
    /// The result of whoever is signed in, if they have one.
    you: Option<Placing>,
}

#[derive(Serialize, ToSchema)]
struct Entry {
    rank: u32,
    name: String,
    score: u32,
    /// Whether players are left out between this entry and the one before.
    after_gap: bool,
}

#[derive(Serialize, ToSchema)]
pub(crate) struct Placing {
    name: String,
    score: u32,
    /// Null if the game is not on the board.
    rank: Option<u32>,
    /// Whether it waits for the operator's review.
    held: bool,
}

/// How many listed players have each score. An unfinished play has none.
#[derive(Default)]
pub(crate) struct Tallies(Vec<(Option<u32>, u32)>);

impl Tallies {
    pub(crate) fn of(db: &Connection, puzzle: i64) -> Sql<Self> {
        let sql = "SELECT nullif(score, -1), players FROM tallies WHERE puzzle = ?";
        all(db, sql, [puzzle], |row| row.try_into()).map(Self)
    }

    pub(crate) fn count(&self, counts: impl Fn(Option<u32>) -> bool) -> u32 {
        self.0.iter().filter(|(score, _)| counts(*score)).map(|(_, players)| players).sum()
    }

    fn rank(&self, score: u32) -> u32 {
        1 + self.count(|other| other > Some(score))
    }

    fn placing(&self, play: &plays::Finished) -> Placing {
        let rank = play.is_listed.then(|| self.rank(play.score));
        Placing { name: play.name.clone(), score: play.score, rank, held: play.is_held }
    }
}

pub(crate) fn placing(db: &Connection, puzzle: i64, account: i64) -> Sql<Option<Placing>> {
    let tallies = Tallies::of(db, puzzle)?;
    Ok(plays::finished(db, puzzle, account)?.map(|play| tallies.placing(&play)))
}

/// The next `count` lines from `place`, going up or down. Going down includes it. Each has its
/// place, its name and its score.
fn lines(
    db: &Connection,
    puzzle: i64,
    place: i64,
    upwards: bool,
    count: u32,
) -> Sql<Vec<(i64, (String, u32))>> {
    let (side, order) = if upwards { ("<", "DESC") } else { (">=", "ASC") };
    let sql = format!(
        "SELECT place, name, score FROM (
             SELECT place, score, account FROM plays
             WHERE puzzle = ? AND listed = 1 AND place {side} ? ORDER BY place {order} LIMIT ?)
         JOIN accounts ON id = account WHERE score >= 0"
    );
    let read = |row: &Row| Ok((row.get(0)?, (row.get(1)?, row.get(2)?)));
    all(db, &sql, params![puzzle, place, count], read)
}

pub(crate) fn leaderboard(db: &Connection, puzzle: i64, account: Option<i64>) -> Sql<Leaderboard> {
    let tallies = Tallies::of(db, puzzle)?;
    let own = account.map(|account| plays::finished(db, puzzle, account)).transpose()?.flatten();
    let mut shown = BTreeMap::from_iter(lines(db, puzzle, i64::MIN, false, TOP + 1)?);
    let first_below_top = (shown.len() > TOP as usize).then(|| shown.pop_last()).flatten();
    if let Some(own) = own.as_ref().filter(|own| own.is_listed) {
        shown.extend(lines(db, puzzle, own.place, true, NEIGHBOURS)?);
        shown.extend(lines(db, puzzle, own.place, false, NEIGHBOURS + 1)?);
    }
    let has_gap = first_below_top.is_some_and(|(place, _)| !shown.contains_key(&place));
    let entry = |(line, (name, score))| Entry {
        rank: tallies.rank(score),
        name,
        score,
        after_gap: has_gap && line == TOP,
    };
    Ok(Leaderboard {
        entries: (0..).zip(shown.into_values()).map(entry).collect(),
        players: tallies.count(|score| score.is_some()),
        you: own.map(|own| tallies.placing(&own)),
    })
}
