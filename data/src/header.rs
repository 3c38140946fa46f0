//! What holds for the calendar as a whole: its name and launch, its seeds and its schedules.

use pipmill_rules::{DailyGame, Date, Schedule};
use rusqlite::{OptionalExtension, params};
use serde::{Deserialize, Serialize};

use crate::columns::{Text, optional_text, text};
use crate::seal::table;
use crate::strays::DATED;
use crate::{Result, Store};

/// The calendar's own row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Header {
    /// Its public name.
    pub id: String,
    /// The first day played.
    pub launch: Date,
    /// That day's number.
    pub first_number: u32,
    /// The first day held, if those before it were lost with an earlier database.
    pub held_from: Option<Date>,
    /// When it was created.
    pub created_on: Date,
    /// The latest "today" of any export.
    pub exported_on: Option<Date>,
    /// The last day whose solutions are out.
    pub solutions_through: Option<Date>,
    /// The seed in force.
    pub seed: u32,
    /// The version of the schedule in force.
    pub schedule: u32,
}

impl Header {
    /// The first day that the calendar must hold.
    pub fn first_day(&self) -> Date {
        self.held_from.unwrap_or(self.launch)
    }

    /// The number that players see on `date`. Days before the launch have none.
    pub fn number(&self, date: Date) -> Option<u32> {
        u32::try_from(date - self.launch).ok()?.checked_add(self.first_number)
    }
}

/// What a new calendar starts with.
#[derive(Clone, Copy)]
pub struct NewCalendar<'a> {
    /// Its public name.
    pub id: &'a str,
    /// The secret seed.
    pub secret: &'a str,
    /// The tiers.
    pub schedule: &'a Schedule,
    /// The first day played.
    pub launch: Date,
    /// That day's number.
    pub first_number: u32,
    /// Today.
    pub created_on: Date,
}

/// Where generated content came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Source {
    /// The generator's version.
    pub generator: u32,
    /// Which of the calendar's seeds.
    pub seed: u32,
}

impl Source {
    pub(crate) fn read(row: &rusqlite::Row<'_>) -> rusqlite::Result<Option<Self>> {
        let both = row.get::<_, Option<u32>>("generator")?.zip(row.get("seed")?);
        Ok(both.map(|(generator, seed)| Self { generator, seed }))
    }
}

impl Store {
    /// A new calendar with no days. It lives nowhere until [`Store::copy_to`] gives it a file.
    pub fn create(new: NewCalendar<'_>) -> Result<Self> {
        let NewCalendar { id, secret, schedule, launch, first_number, created_on } = new;
        let store = Self::scratch()?;
        let (seed, schedule) = (store.add_seed(secret)?, store.add_schedule(schedule, None)?);
        store.execute(
            "INSERT INTO calendar (id, launch, first_number, created_on, seed, schedule)
             VALUES (?, ?, ?, ?, ?, ?)",
            params![id, Text(launch), first_number, Text(created_on), seed, schedule],
        )?;
        Ok(store)
    }

    /// The calendar's own row.
    pub fn header(&self) -> Result<Header> {
        Ok(self.row("SELECT * FROM calendar", [], |row| {
            Ok(Header {
                id: row.get("id")?,
                launch: text(row, "launch")?,
                first_number: row.get("first_number")?,
                held_from: optional_text(row, "held_from")?,
                created_on: text(row, "created_on")?,
                exported_on: optional_text(row, "exported_on")?,
                solutions_through: optional_text(row, "solutions_through")?,
                seed: row.get("seed")?,
                schedule: row.get("schedule")?,
            })
        })?)
    }

    /// Replaces the calendar's own row. The file is not touched if nothing differs.
    pub fn put_header(&self, header: &Header) -> Result<()> {
        if self.header()? == *header {
            return Ok(());
        }
        self.execute(
            "UPDATE calendar SET id = ?, launch = ?, first_number = ?, held_from = ?, created_on = ?,
                exported_on = ?, solutions_through = ?, seed = ?, schedule = ?",
            params![
                header.id,
                Text(header.launch),
                header.first_number,
                header.held_from.map(Text),
                Text(header.created_on),
                header.exported_on.map(Text),
                header.solutions_through.map(Text),
                header.seed,
                header.schedule,
            ],
        )
    }

    /// The site's address, if one is remembered and has not rotted.
    pub fn site_url(&self) -> Result<Option<String>> {
        Ok(self
            .readable_rows("SELECT site_url FROM calendar", [], |row| row.get(0))?
            .pop()
            .flatten())
    }

    /// Remembers another, or none. The file is not touched if nothing differs.
    pub fn put_site_url(&self, url: Option<&str>) -> Result<()> {
        self.execute("UPDATE calendar SET site_url = ?1 WHERE site_url IS NOT ?1", [url])
    }

    /// Keeps a secret, and gives its number.
    pub fn add_seed(&self, secret: &str) -> Result<u32> {
        Ok(self.row("INSERT INTO seeds (secret) VALUES (?) RETURNING id", [secret], |row| {
            row.get(0)
        })?)
    }

    /// The secret with this number.
    pub fn seed(&self, number: u32) -> Result<String> {
        Ok(self.row("SELECT secret FROM seeds WHERE id = ?", [number], |row| row.get(0))?)
    }

    /// Every secret that the calendar has had, by number.
    pub fn seeds(&self) -> Result<Vec<(u32, String)>> {
        self.rows("SELECT id, secret FROM seeds", [], |row| row.try_into())
    }

    /// Keeps a schedule, whose par rates are those of any stored `model`, and gives its version.
    pub fn add_schedule(&self, schedule: &Schedule, model: Option<u32>) -> Result<u32> {
        let sql = "INSERT INTO schedules (toml, model) VALUES (?, ?) RETURNING version";
        let version = self.row(sql, params![schedule.text(), model], |row| row.get(0))?;
        self.put_special_days(version, schedule).map(|()| version)
    }

    pub(crate) fn put_special_days(&self, version: u32, schedule: &Schedule) -> Result<()> {
        let sql = "REPLACE INTO special_days (schedule, day, weekday, tier) VALUES (?, ?, ?, ?)";
        schedule.special_days().try_for_each(|(day, weekday, tier)| {
            self.execute(sql, params![version, day, Text(weekday), tier.name])
        })
    }

    /// The schedule with this version, under its model.
    pub fn schedule(&self, version: u32) -> Result<Schedule> {
        let sql = "SELECT toml FROM schedules WHERE version = ?";
        let schedule: Schedule = self.row(sql, [version], |row| text(row, "toml"))?;
        Ok(schedule.under(self.model_of(version)?.map(|(_, model)| model)))
    }

    /// The version of every schedule that the calendar has had.
    pub fn schedule_versions(&self) -> Result<Vec<u32>> {
        self.rows("SELECT version FROM schedules", [], |row| row.get(0))
    }

    /// Every schedule that the calendar has had, by version.
    pub fn schedules(&self) -> Result<Vec<(u32, Schedule)>> {
        let versions = self.schedule_versions()?.into_iter();
        versions.map(|version| Ok((version, self.schedule(version)?))).collect()
    }

    /// The days from `from` to `through` on which `game` has content, in order.
    pub fn dates(&self, game: DailyGame, from: Date, through: Date) -> Result<Vec<Date>> {
        let sql =
            format!("SELECT date FROM {} WHERE date BETWEEN ? AND ? ORDER BY date", table(game));
        self.readable_rows(&sql, [Text(from), Text(through)], |row| text(row, "date"))
    }

    /// The last day on which either game has content.
    pub fn last_day(&self) -> Result<Option<Date>> {
        Ok(self.last_date("boards")?.max(self.last_date("trays")?))
    }

    pub(crate) fn last_date(&self, table: &str) -> Result<Option<Date>> {
        let sql = format!("SELECT date FROM {table} WHERE {DATED} ORDER BY date DESC LIMIT 1");
        Ok(self.row(&sql, [], |row| text(row, "date")).optional()?)
    }
}
