//! Accounts and their names.

use pipmill_rules::Date;
use pipmill_web::random_id;
use rusqlite::{Connection, Row, params};
use serde::Serialize;
use utoipa::ToSchema;

use super::{Sql, all, number, one, parsed, run};
use crate::names::Name;

/// A player's account, without its secrets.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Account {
    #[serde(skip)]
    pub(crate) id: i64,
    /// The name that leaderboards show.
    pub name: String,
    /// A random id that never changes. It stands for the player in logs of plays.
    pub player: String,
    /// The day that it was made.
    #[schema(value_type = String, format = Date)]
    pub joined: Date,
    /// Whether the operator has taken it off the leaderboards.
    pub hidden: bool,
    /// Whether the operator has stopped it from signing in.
    pub banned: bool,
}

/// The hashes of an account's secrets.
pub(crate) struct Hashes {
    pub(crate) password: String,
    pub(crate) recovery: String,
}

pub(super) const COLUMNS: &str = "accounts.id, name, alias, joined, accounts.hidden, banned";

pub(super) fn read(row: &Row) -> Sql<Account> {
    Ok(Account {
        id: row.get(0)?,
        name: row.get(1)?,
        player: row.get(2)?,
        joined: parsed(row, 3)?,
        hidden: row.get(4)?,
        banned: row.get(5)?,
    })
}

/// The account that has this name, or has had it.
pub(crate) fn named(db: &Connection, name: &Name) -> Sql<Option<Account>> {
    let mut found = with_names_like(db, name)?.into_iter();
    Ok(found.find(|(_, own)| own.is_spelled_as(name)).map(|(account, _)| account))
}

/// The accounts with a name or a former name of this likeness, and that name. The very same is first.
fn with_names_like(db: &Connection, name: &Name) -> Sql<Vec<(Account, Name)>> {
    let sql = format!(
        "SELECT {COLUMNS}, folded FROM names JOIN accounts ON id = account
         WHERE folded = ?1 OR likeness = ?2 ORDER BY folded != ?1"
    );
    all(db, &sql, [&name.folded, &name.likeness], |row| {
        let (account, folded): (Account, String) = (read(row)?, row.get("folded")?);
        // A former name has lost its capitals.
        let present = Some(Name::new(&account.name)).filter(|present| present.folded == folded);
        Ok((account, present.unwrap_or_else(|| Name::new(&folded))))
    })
}

pub(crate) fn exists(db: &Connection, player: &str) -> Sql<bool> {
    Ok(number(db, "SELECT count(*) FROM accounts WHERE alias = ?", [player])? > 0)
}

/// The newest accounts that have `part`, or something like it, in a name.
pub(crate) fn search(db: &Connection, part: &Name, most: u32) -> Sql<Vec<Account>> {
    let sql = format!(
        "SELECT {COLUMNS} FROM accounts
         WHERE EXISTS (SELECT 1 FROM names WHERE account = id
                       AND (instr(folded, ?) OR instr(likeness, nullif(?, ''))))
         ORDER BY id DESC LIMIT ?"
    );
    all(db, &sql, params![part.folded, part.likeness, most], read)
}

pub(crate) fn count(db: &Connection) -> Sql<i64> {
    number(db, "SELECT count(*) FROM accounts", [])
}

/// Whether any account but `own` has had a name like this one.
pub(crate) fn is_taken(db: &Connection, name: &Name, own: Option<i64>) -> Sql<bool> {
    let found = with_names_like(db, name)?;
    Ok(found.iter().any(|(account, theirs)| Some(account.id) != own && theirs.passes_for(name)))
}

pub(crate) fn create(db: &Connection, name: &Name, hashes: &Hashes, today: Date) -> Sql<Account> {
    let sql = format!(
        "INSERT INTO accounts (name, alias, password, recovery, joined) VALUES (?, ?, ?, ?, ?)
         RETURNING {COLUMNS}"
    );
    let values =
        params![name.shown, random_id(), hashes.password, hashes.recovery, today.to_string()];
    let account = db.prepare_cached(&sql)?.query_row(values, read)?;
    rename(db, account.id, name)?;
    Ok(account)
}

pub(crate) fn rename(db: &Connection, account: i64, name: &Name) -> Sql<()> {
    let sql = "INSERT OR IGNORE INTO names VALUES (?, ?, ?)";
    run(db, sql, params![name.folded, name.likeness, account])?;
    run(db, "UPDATE accounts SET name = ? WHERE id = ?", params![name.shown, account]).map(drop)
}

pub(crate) fn hashes(db: &Connection, account: i64) -> Sql<Option<Hashes>> {
    let read = |row: &Row| Ok(Hashes { password: row.get(0)?, recovery: row.get(1)? });
    one(db, "SELECT password, recovery FROM accounts WHERE id = ?", [account], read)
}

pub(crate) fn set_hashes(db: &Connection, account: i64, hashes: &Hashes) -> Sql<()> {
    let sql =
        "UPDATE accounts SET password = ?, recovery = ?, password_changes = password_changes + 1
         WHERE id = ?";
    run(db, sql, params![hashes.password, hashes.recovery, account]).map(drop)
}

/// Stores whether it is hidden and whether it is banned.
pub(crate) fn restrict(db: &Connection, account: &Account) -> Sql<()> {
    let sql = "UPDATE accounts SET hidden = ?, banned = ? WHERE id = ?";
    run(db, sql, params![account.hidden, account.banned, account.id]).map(drop)
}

/// All that is the account's goes with it, but for its random id.
pub(crate) fn delete(db: &Connection, account: i64) -> Sql<()> {
    run(db, "INSERT OR IGNORE INTO deleted SELECT alias FROM accounts WHERE id = ?", [account])?;
    run(db, "DELETE FROM accounts WHERE id = ?", [account]).map(drop)
}
