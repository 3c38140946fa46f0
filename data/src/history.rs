//! Changes to the calendar, kept so that they can be read and undone.

use std::collections::BTreeMap;

use pipmill_rules::pipstep::TwinKey;
use pipmill_rules::{CollectionName, Date};
use rusqlite::{OptionalExtension, Row, params};
use serde::{Deserialize, Serialize};

use crate::columns::{Json, Text, json, text};
use crate::{
    BankChange, BoardRecord, CollectionRows, DataError, Header, Marks, Result, Store, TrayRecord,
};

/// Some parts of the calendar at one moment. `None` in a map is a missing or damaged row.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Snapshot {
    /// Some days' boards.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub boards: BTreeMap<Date, Option<BoardRecord>>,
    /// Some days' trays.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub trays: BTreeMap<Date, Option<TrayRecord>>,
    /// Some days' marks.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub marks: BTreeMap<Date, Marks>,
    /// Some collections, each with some of its boards.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub collections: BTreeMap<CollectionName, CollectionRows>,
    /// The launch date.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub launch: Option<Date>,
    /// The version of the schedule in force.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub schedule: Option<u32>,
}

/// One change to the calendar.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Entry {
    /// Its place in the history, from 1.
    pub id: u32,
    /// When it was made, in UTC.
    pub at: String,
    /// Who made it.
    pub who: String,
    /// Whether that name is only claimed, by someone who was not signed in under it.
    pub claimed: bool,
    /// What it was, such as `swap 2027-01-04 2027-01-11`.
    pub action: String,
    /// Why.
    pub reason: Option<String>,
    /// Whether it can be undone.
    pub state: EntryState,
    /// What it changed, as that was.
    pub before: Snapshot,
    /// What it changed, as that became.
    pub after: Snapshot,
    /// What it changed in the bank.
    pub bank: Vec<BankChange>,
    /// On an undo that can be taken back, the entry that it reverted.
    pub reverts: Option<u32>,
}

/// Where an entry stands as to undoing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display, strum::EnumString)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum EntryState {
    /// In force.
    Done,
    /// Reverted by a later entry.
    Undone,
    /// It reverted an earlier entry.
    Undo,
    /// Neither it nor anything before it can be undone.
    Final,
}

fn read(row: &Row<'_>) -> rusqlite::Result<Entry> {
    Ok(Entry {
        id: row.get("id")?,
        at: row.get("at")?,
        who: row.get("who")?,
        claimed: row.get("claimed")?,
        action: row.get("action")?,
        reason: row.get("reason")?,
        state: text(row, "state")?,
        before: json(row, "before")?,
        after: json(row, "after")?,
        bank: row.get::<_, Option<Json<_>>>("bank")?.map_or(Vec::new(), |changes| changes.0),
        reverts: row.get("reverts")?,
    })
}

impl Store {
    /// What the calendar now holds for the parts that `like` has.
    pub fn snapshot(&self, like: &Snapshot) -> Result<Snapshot> {
        fn each<T, U>(
            like: &BTreeMap<Date, U>,
            read: impl Fn(Date) -> Result<T>,
        ) -> Result<BTreeMap<Date, T>> {
            like.keys().map(|&date| Ok((date, read(date)?))).collect()
        }
        let (header, mut collections) = (self.header()?, BTreeMap::new());
        for (&name, like) in &like.collections {
            let CollectionRows { record, mut boards } = self.collection(name)?;
            let boards = like.boards.keys().map(|&it| (it, boards.remove(&it).flatten())).collect();
            collections.insert(name, CollectionRows { record, boards });
        }
        Ok(Snapshot {
            collections,
            boards: each(&like.boards, |date| DataError::sound(self.board(date)))?,
            trays: each(&like.trays, |date| DataError::sound(self.tray(date)))?,
            marks: each(&like.marks, |date| self.marks(date))?,
            launch: like.launch.and(Some(header.launch)),
            schedule: like.schedule.and(Some(header.schedule)),
        })
    }

    /// Makes the calendar hold what `snapshot` has.
    pub fn apply(&self, snapshot: &Snapshot) -> Result<()> {
        // All go before any comes, or two boards changing places would trip the twin key.
        snapshot.boards.keys().try_for_each(|&date| self.remove_board(date))?;
        for (&date, board) in &snapshot.boards {
            board.iter().try_for_each(|board| self.add_board(date, board))?;
        }
        for (&date, tray) in &snapshot.trays {
            self.remove_tray(date)?;
            tray.iter().try_for_each(|tray| self.add_tray(date, tray))?;
        }
        snapshot.marks.iter().try_for_each(|(&date, marks)| self.put_marks(date, marks))?;
        snapshot
            .collections
            .iter()
            .try_for_each(|(&name, rows)| self.put_collection(name, rows))?;
        let header = self.header()?;
        self.put_header(&Header {
            launch: snapshot.launch.unwrap_or(header.launch),
            schedule: snapshot.schedule.unwrap_or(header.schedule),
            ..header
        })
    }

    /// The time in UTC, as the history gives it.
    pub fn now(&self) -> Result<String> {
        Ok(self.row("SELECT strftime('%Y-%m-%dT%H:%M:%SZ', 'now')", [], |row| row.get(0))?)
    }

    /// Appends to the history.
    pub fn add_entry(&self, entry: &Entry) -> Result<()> {
        let Entry { id, at, who, claimed, action, reason, state, before, after, bank, reverts } =
            entry;
        let (before, after) = (Json(before), Json(after));
        let bank = (!bank.is_empty()).then_some(Json(bank));
        self.execute(
            "INSERT INTO history
                (id, at, who, claimed, action, reason, state, before, after, bank, reverts)
             VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            params![
                id,
                at,
                who,
                claimed,
                action,
                reason,
                Text(state),
                before,
                after,
                bank,
                reverts
            ],
        )
    }

    /// The latest `count` entries, newest first; only those that touch `date`, if it is given.
    pub fn history(&self, count: u32, date: Option<Date>) -> Result<Vec<Entry>> {
        let sql = "SELECT * FROM history WHERE ?1 IS NULL OR instr(after, '\"' || ?1 || '\":')
            ORDER BY id DESC LIMIT ?2";
        self.rows(sql, params![date.map(Text), count], read)
    }

    /// The entry with this number.
    pub fn entry(&self, id: u32) -> Result<Option<Entry>> {
        Ok(self.row("SELECT * FROM history WHERE id = ?", [id], read).optional()?)
    }

    /// The entries in force that came after `id`, newest first.
    pub fn in_force_after(&self, id: u32) -> Result<Vec<Entry>> {
        let sql =
            "SELECT * FROM history WHERE id > ? AND state IN ('done', 'final') ORDER BY id DESC";
        self.rows(sql, [id], read)
    }

    /// The latest undo that stands, unless another change has been made since.
    pub fn last_undo(&self) -> Result<Option<Entry>> {
        let sql = "SELECT * FROM history WHERE state = 'undo' AND action LIKE 'undo %'
            AND id > (SELECT ifnull(max(id), 0) FROM history WHERE state IN ('done', 'final'))
            ORDER BY id DESC LIMIT 1";
        Ok(self.row(sql, [], read).optional()?)
    }

    /// Notes that an entry is in force again.
    pub fn mark_redone(&self, entry: u32) -> Result<()> {
        self.execute("UPDATE history SET state = 'done' WHERE id = ?", [entry])
    }

    /// The latest entry that is still in force.
    pub fn last_in_force(&self) -> Result<Option<Entry>> {
        let sql = "SELECT * FROM history WHERE state IN ('done', 'final') ORDER BY id DESC LIMIT 1";
        Ok(self.row(sql, [], read).optional()?)
    }

    /// The number of the latest entry, or 0 before any.
    pub fn latest_entry(&self) -> Result<u32> {
        Ok(self.row("SELECT ifnull(max(id), 0) FROM history", [], |row| row.get(0))?)
    }

    /// Notes that an entry is reverted. The boards that it rejected then count as rejected no more.
    pub fn mark_undone(&self, entry: u32) -> Result<()> {
        self.execute("UPDATE history SET state = 'undone' WHERE id = ?", [entry])
    }

    /// Notes that `entry` replaced a board with this key.
    pub fn reject(&self, key: TwinKey, entry: u32) -> Result<()> {
        self.execute(
            "REPLACE INTO rejected (twin_key, entry) VALUES (?, ?)",
            params![Text(key), entry],
        )
    }

    /// The latest entry that replaced a board with this key, if it can be read.
    pub fn rejecting_entry(&self, key: TwinKey) -> Result<Option<Entry>> {
        let sql = "SELECT history.* FROM rejected JOIN history ON id = entry
            WHERE twin_key = ? ORDER BY id";
        Ok(self.readable_rows(sql, [Text(key)], read)?.pop())
    }

    /// Whether a curator has replaced a board with this key.
    pub fn is_rejected(&self, key: TwinKey) -> Result<bool> {
        let sql = "SELECT EXISTS (SELECT 1 FROM rejected JOIN history ON id = entry
            WHERE twin_key = ? AND state != 'undone')";
        Ok(self.row(sql, [Text(key)], |row| row.get(0))?)
    }
}
