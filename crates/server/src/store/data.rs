//! All that is kept about one player, as JSON. It is written a piece at a time, so that sending it
//! takes little memory however much there is.

use rusqlite::{Connection, params};
use serde_json::value::RawValue;
use serde_json::{Value, json};
use utoipa::ToSchema;

use super::accounts::Account;
use super::plays::moves_in;
use super::{Sql, all, json_in, one, parsed};

/// A piece ends once it has this many bytes.
const PIECE: usize = 128_000;

/// All that is kept about a player, but for the hashes of their secrets and dice not yet rolled.
#[derive(ToSchema)]
#[expect(dead_code, reason = "it describes what `Download` writes")]
pub(crate) struct PlayerData {
    /// Their account.
    account: Account,
    names: Vec<String>,
    sessions_expire: Vec<String>,
    solos: Vec<Value>,
    rooms: Vec<String>,
    plays: Vec<Value>,
    #[schema(value_type = Object)]
    progress: Value,
}

/// What is still to be written of a player's data.
pub(crate) enum Download {
    Whole(Account),
    Plays { account: i64, after: Option<i64> },
    Progress { account: i64, after: Option<String> },
}

impl Download {
    /// The next piece of the JSON, and what is left after it.
    pub(crate) fn next_piece(self, db: &Connection) -> Sql<(String, Option<Self>)> {
        let (mut piece, mut left) = (String::new(), Some(self));
        while let Some(next) = left.take_if(|_| piece.len() < PIECE) {
            left = next.write_to(&mut piece, db)?;
        }
        Ok((piece, left))
    }

    /// Writes the opening or one row.
    fn write_to(self, json: &mut String, db: &Connection) -> Sql<Option<Self>> {
        let comma_if = |follows: bool| if follows { "," } else { "" };
        let (text, left) = match self {
            Self::Whole(account) => {
                let left = Self::Plays { account: account.id, after: None };
                let fields = brief_fields(db, account)?.to_string();
                (format!(r#"{},"plays":["#, &fields[..fields.len() - 1]), Some(left))
            }
            Self::Plays { account, after } => match play_after(db, account, after)? {
                Some((puzzle, play)) => {
                    let left = Self::Plays { account, after: Some(puzzle) };
                    (format!("{}{play}", comma_if(after.is_some())), Some(left))
                }
                None => (r#"],"progress":{"#.into(), Some(Self::Progress { account, after: None })),
            },
            Self::Progress { account, after } => match entry_after(db, account, &after)? {
                Some((key, value)) => {
                    let text = format!("{}{}:{value}", comma_if(after.is_some()), json!(key));
                    (text, Some(Self::Progress { account, after: Some(key) }))
                }
                None => ("}}".into(), None),
            },
        };
        json.push_str(&text);
        Ok(left)
    }
}

fn brief_fields(db: &Connection, account: Account) -> Sql<Value> {
    let own = [account.id];
    let texts = |sql| all(db, sql, own, |row| row.get::<_, String>(0));
    let solos = "SELECT moves FROM solos WHERE account = ?";
    Ok(json!({
        "account": account,
        "names": texts("SELECT folded FROM names WHERE account = ? ORDER BY 1")?,
        "sessions_expire": texts("SELECT date(expires, 'unixepoch') FROM sessions WHERE account = ?")?,
        "solos": all(db, solos, own, |row| parsed::<Value>(row, 0))?,
        "rooms": texts("SELECT code FROM rooms WHERE ?1 IN (host, friend) ORDER BY 1")?,
    }))
}

fn play_after(db: &Connection, account: i64, puzzle: Option<i64>) -> Sql<Option<(i64, Value)>> {
    let sql = "
        SELECT game, nullif(date, ''), nullif(revision, 0), nullif(score, -1), verdict, luck, moves,
            puzzle
        FROM plays JOIN puzzles ON puzzles.id = puzzle
        WHERE account = ? AND puzzle > ? ORDER BY puzzle LIMIT 1";
    one(db, sql, [account, puzzle.unwrap_or(i64::MIN)], |row| {
        let (key, moves) = moves_in(row)?;
        let play = json!({
            "of": row.get::<_, String>(0)?,
            "date": row.get::<_, Option<String>>(1)?,
            "revision": row.get::<_, Option<u32>>(2)?,
            "score": row.get::<_, Option<u32>>(3)?,
            "verdict": row.get::<_, String>(4)?,
            "luck": row.get::<_, Option<f64>>(5)?,
            key: moves,
        });
        Ok((row.get("puzzle")?, play))
    })
}

fn entry_after(
    db: &Connection,
    account: i64,
    key: &Option<String>,
) -> Sql<Option<(String, Box<RawValue>)>> {
    // The empty key is a key too.
    let sql = "SELECT key, value FROM progress
               WHERE account = ?1 AND key >= coalesce(?2, '') AND key IS NOT ?2 ORDER BY key LIMIT 1";
    one(db, sql, params![account, key], |row| Ok((row.get(0)?, json_in(row, 1)?)))
}
