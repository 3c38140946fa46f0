//! Each player's first try at a day's puzzle, and their best solo game.

use pipmill_rules::{DailyGame, Date};
use rusqlite::{Connection, Row, params};
use serde::Serialize;
use serde_json::{Value, json};

use super::{Sql, all, number, one, parsed, run};

/// The puzzle that solo games are kept under.
pub(crate) const SOLO: i64 = 0;
const UNFINISHED: i64 = -1;

/// One revision of a day's tray or board.
pub(crate) struct Puzzle {
    pub(crate) date: Date,
    pub(crate) game: DailyGame,
    pub(crate) content: String,
}

impl Puzzle {
    fn key(&self) -> (String, &'static str, &str) {
        (self.date.to_string(), self.game.into(), &self.content)
    }

    /// Its id, if anyone has played it.
    pub(crate) fn find(&self, db: &Connection) -> Sql<Option<i64>> {
        let sql = "SELECT id FROM puzzles WHERE date = ? AND game = ? AND content = ?";
        one(db, sql, self.key(), |row| row.get(0))
    }

    pub(crate) fn find_or_add(&self, db: &Connection) -> Sql<i64> {
        let sql = "INSERT INTO puzzles (date, game, content) VALUES (?, ?, ?) RETURNING id";
        self.find(db)?.map_or_else(|| number(db, sql, self.key()), Ok)
    }
}

pub(crate) struct Play {
    pub(crate) revision: u32,
    pub(crate) moves: String,
    /// Points or rolls, if it is finished.
    pub(crate) score: Option<u32>,
    /// The luck for which to hold it.
    pub(crate) luck: Option<f64>,
}

/// A play that was finished.
pub(crate) struct Finished {
    /// Where it comes in its leaderboard's order.
    pub(crate) place: i64,
    pub(crate) name: String,
    pub(crate) moves: String,
    pub(crate) score: u32,
    pub(crate) is_listed: bool,
    pub(crate) is_held: bool,
}

pub(crate) fn finished(db: &Connection, puzzle: i64, account: i64) -> Sql<Option<Finished>> {
    let sql = "SELECT moves, score, listed, verdict = 'held', name, place
               FROM plays JOIN accounts ON accounts.id = account
               WHERE account = ? AND puzzle = ? AND score >= 0";
    one(db, sql, [account, puzzle], |row| {
        let (moves, score, name, place) = (row.get(0)?, row.get(1)?, row.get(4)?, row.get(5)?);
        Ok(Finished { place, name, moves, score, is_listed: row.get(2)?, is_held: row.get(3)? })
    })
}

/// Stores `play` in place of any that the account has for this puzzle.
pub(crate) fn put(db: &Connection, puzzle: i64, account: i64, play: &Play) -> Sql<()> {
    let sql = "
        INSERT INTO plays (puzzle, account, revision, moves, score, luck, verdict, hidden)
        VALUES (?1, ?2, ?3, ?4, ?5, ?6, iif(?6 IS NULL, 'fair', 'held'),
                EXISTS (SELECT 1 FROM accounts WHERE id = ?2 AND (hidden OR banned)))
        ON CONFLICT (account, puzzle) DO UPDATE
        SET (revision, moves, score, luck, verdict) = (?3, ?4, ?5, ?6, excluded.verdict),
            id = iif(score = ?5, id, (SELECT max(id) + 1 FROM plays))";
    let score = play.score.map_or(UNFINISHED, i64::from);
    run(db, sql, params![puzzle, account, play.revision, play.moves, score, play.luck]).map(drop)
}

/// Keeps the account's play of this puzzle out of the logs, for good.
pub(crate) fn leave_unlogged(db: &Connection, puzzle: i64, account: i64) -> Sql<()> {
    run(db, "UPDATE plays SET logged = 0 WHERE account = ? AND puzzle = ?", [account, puzzle])
        .map(drop)
}

/// A Daily Tray that is off the leaderboard until the operator has judged it.
#[derive(Clone, Debug, Serialize)]
pub struct HeldGame {
    /// The tray's day.
    pub date: Date,
    /// The player's name.
    pub name: String,
    /// What it scored.
    pub score: u32,
    /// The points that its gambles gained beyond what could be expected.
    pub luck: f64,
    /// How many trays this player has finished.
    pub trays: u32,
    /// How many of those were held, this one included.
    pub times_held: u32,
    /// The game, as `pipmill pipfold check` reads it.
    pub game: pipmill_rules::pipfold::Game,
}

pub(crate) fn held(db: &Connection) -> Sql<Vec<HeldGame>> {
    let sql = "
        SELECT date, name, score, round(luck, 1), moves,
            (SELECT count(*) FROM plays own JOIN puzzles ON puzzles.id = own.puzzle
             WHERE own.account = plays.account AND game = 'pipfold' AND own.score >= 0),
            (SELECT count(own.luck) FROM plays own WHERE own.account = plays.account)
        FROM plays JOIN puzzles ON puzzles.id = puzzle JOIN accounts ON accounts.id = account
        WHERE verdict = 'held' AND NOT banned ORDER BY date, score DESC, name";
    all(db, sql, [], |row| {
        Ok(HeldGame {
            date: parsed(row, 0)?,
            name: row.get(1)?,
            score: row.get(2)?,
            luck: row.get(3)?,
            game: parsed(row, 4)?,
            trays: row.get(5)?,
            times_held: row.get(6)?,
        })
    })
}

pub(crate) fn count_held(db: &Connection) -> Sql<i64> {
    let sql = "SELECT count(*) FROM plays JOIN accounts ON accounts.id = account
               WHERE verdict = 'held' AND NOT banned";
    number(db, sql, [])
}

/// Approves or rejects the account's finished tray of that date. Says whether there is one.
pub(crate) fn judge(db: &Connection, account: i64, date: Date, approve: bool) -> Sql<bool> {
    let sql = "
        UPDATE plays SET verdict = iif(?, 'approved', 'rejected')
        WHERE account = ? AND score >= 0
            AND puzzle IN (SELECT id FROM puzzles WHERE date = ? AND game = 'pipfold')";
    Ok(run(db, sql, params![approve, account, date.to_string()])? > 0)
}

/// The columns `game` and `moves` as `plays import` reads them: a `route` or a `game`.
pub(super) fn moves_in(row: &Row) -> Sql<(&'static str, Value)> {
    let column = row.as_ref().column_index("moves")?;
    Ok(match row.get::<_, String>("game")?.as_str() {
        "pipstep" => ("route", row.get::<_, String>(column)?.into()),
        _ => ("game", parsed(row, column)?),
    })
}

/// Hands over a date's plays as rows of a log. Those in doubt would teach nothing about difficulty,
/// and are left out.
pub(crate) fn log<E: From<rusqlite::Error>>(
    db: &Connection,
    date: Date,
    mut take: impl FnMut(String) -> Result<(), E>,
) -> Result<(), E> {
    let mut query = db.prepare_cached(
        "SELECT alias, revision, game, moves
         FROM puzzles JOIN plays ON puzzle = puzzles.id JOIN accounts ON accounts.id = account
         WHERE date = ? AND verdict IN ('fair', 'approved') AND logged AND NOT banned
         ORDER BY plays.id",
    )?;
    let mut rows = query.query_map([date.to_string()], |row| {
        let (player, revision, (key, moves)): (String, u32, _) =
            (row.get(0)?, row.get(1)?, moves_in(row)?);
        Ok(json!({"player": player, "date": date, "revision": revision, key: moves}).to_string())
    })?;
    rows.try_for_each(|row| take(row?))
}

/// The days in this range on which anyone has played.
pub(crate) fn dates(db: &Connection, from: Date, through: Date) -> Sql<Vec<Date>> {
    let sql = "SELECT DISTINCT date FROM puzzles WHERE date BETWEEN ? AND ? ORDER BY date";
    all(db, sql, [from.to_string(), through.to_string()], |row| parsed(row, 0))
}
