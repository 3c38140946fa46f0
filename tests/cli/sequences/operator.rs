//! An operator who does anything at all, and then does what the messages advise.

use std::fs;

use pipmill_calendar::{Backups, DayName, EditOptions, Error, Mill, Plan, Result};
use pipmill_generator::Seed;
use pipmill_pipeline::{
    self as pipeline, Edit, ExportOptions, Exported, ImportOptions, NightOptions, Scope, Settings,
};
use pipmill_rules::pipstep::Board;
use pipmill_rules::{DailyGame, Date, Schedule, Weekday};
use pipmill_tables::TableFile;

use super::Luck;
use super::players::{Players, SECRET};
use crate::workshop::Workshop;

const UNDO: Edit = Edit::Undo { entry: None };
const REMAKE: Edit = Edit::Remake { from: None, through: None };

const FOLDERS: [&str; 2] = ["one", "two"];

/// Each hits the day `@`, or else the calendar as a whole.
const DAMAGE: [&str; 18] = [
    "UPDATE boards SET par = par + 2 WHERE date = @",
    "UPDATE boards SET code = 'rot' WHERE date = @",
    "UPDATE boards SET revision = revision + 1 WHERE date = @",
    "UPDATE OR IGNORE boards SET date = date || 'x' WHERE date = @",
    "DELETE FROM boards WHERE date = @",
    "UPDATE trays SET ceiling = ceiling + 1 WHERE date = @",
    "UPDATE OR IGNORE trays SET date = date || 'x' WHERE date = @",
    "DELETE FROM trays WHERE date = @",
    "UPDATE releases SET day = day || ' ' WHERE date = @",
    "UPDATE releases SET solution = '{}' WHERE date = @",
    "UPDATE releases SET day_sha256 = 'rot' WHERE date = @",
    "DELETE FROM releases WHERE date = @ AND game = 'pipstep' AND released_on IS NOT NULL",
    "UPDATE calendar SET solutions_through = @",
    "UPDATE calendar SET held_from = @ WHERE held_from IS NULL",
    "UPDATE calendar SET first_number = first_number + 1 WHERE EXISTS (SELECT 1 FROM releases)",
    "DELETE FROM corrections WHERE date < @",
    "UPDATE collection_files SET file = file || ' '",
    "UPDATE collection_boards SET par = par + 2 WHERE number = 1",
];

pub(super) struct Operator {
    shop: Workshop,
    luck: Luck,
    /// The true date, and the one on the clock.
    today: Date,
    clock: Date,
    /// The folder with the latest export.
    latest: Option<&'static str>,
    backups: Vec<String>,
    is_damaged: bool,
    pub(super) players: Players,
    pub(super) log: Vec<String>,
}

/// Quick boards on every day but `unmeetable`.
fn schedule(least_par: u64, unmeetable: Option<Date>) -> Schedule {
    let tier = format!("size = 5\nchips = 2\nwalls = 4\npar = [{least_par}, 30]\ntight = false\n");
    let mut text =
        Weekday::ALL.map(|day| format!("[{}]\n{tier}", day.to_string().to_lowercase())).concat();
    text += "[tiers.never]\nsize = 3\nchips = 1\nwalls = 0\npar = 40\n[days]\n";
    text.extend(unmeetable.map(|date| format!("\"{date}\" = \"never\"\n")));
    text.parse().unwrap()
}

impl Operator {
    pub(super) fn new(sequence: u64) -> Self {
        // Dates end with this year, so a night fills two months rather than twelve.
        let today = Date::new(9999, 11, 1).unwrap();
        let mut operator = Self {
            shop: Workshop::empty(),
            luck: Luck::new(sequence),
            today,
            clock: today,
            latest: None,
            backups: Vec::new(),
            is_damaged: false,
            players: Players::default(),
            log: Vec::new(),
        };
        let mut plan = operator.plan();
        plan.launch = Some(today - 4);
        operator
            .run("generate", |mill| pipeline::generate(mill, Some(&plan), Some(today + 20)))
            .unwrap();
        operator.back_up();
        operator
    }

    fn seed(&self) -> Seed {
        Seed::new(format!("{SECRET} {} {}", self.luck.sequence, self.log.len()))
    }

    fn plan(&self) -> Plan {
        let mut plan = Plan::new(schedule(7, None));
        plan.seed = Some(self.seed());
        plan
    }

    fn fail(&self, why: &str) -> ! {
        panic!("{}\nsequence {}: {why}", self.log.join("\n"), self.luck.sequence)
    }

    /// Runs a command that exports nothing.
    fn run<T>(&mut self, line: &str, command: impl FnOnce(&Mill) -> Result<T>) -> Result<T> {
        self.run_into(None, line, command)
    }

    fn run_into<T>(
        &mut self,
        out: Option<&'static str>,
        line: &str,
        command: impl FnOnce(&Mill) -> Result<T>,
    ) -> Result<T> {
        let mut mill = self.shop.mill();
        mill.today = self.clock;
        let result = command(&mill);
        let outcome = result.as_ref().map_or_else(Error::to_string, |_| "done".to_owned());
        self.log.push(format!("{} {line}: {outcome}", self.clock));
        // A night that cannot make a day which is due still exports those before it.
        let out = out.filter(|_| matches!(result, Ok(_) | Err(Error::UnmetTier(_))));
        self.latest = out.or(self.latest);
        for folder in FOLDERS {
            let looked =
                self.players.look(folder, self.shop.files(folder), self.clock, out == Some(folder));
            looked.unwrap_or_else(|why| self.fail(&why));
        }
        if result.as_ref().is_err_and(|error| {
            !self.is_damaged && ["database", "io", "disproved"].contains(&error.kind())
        }) {
            self.fail("nothing is damaged");
        }
        result
    }

    fn options(&mut self, folder: &str) -> ExportOptions {
        let mut options = ExportOptions {
            out: self.shop.path(folder),
            ..ExportOptions::of(&Settings::default())
        };
        options.json_only = true;
        options.keep_days = (self.luck.below(4) == 0).then_some(2);
        options
    }

    fn night(&mut self, folder: &'static str, options: &ExportOptions) -> Result<Exported> {
        let line = format!("nightly {folder} {:?}", options.keep_days);
        self.run_into(Some(folder), &line, |mill| {
            Ok(pipeline::nightly(
                mill,
                &Settings::default(),
                &NightOptions {
                    export: options.clone(),
                    ..NightOptions::of(mill, &Settings::default())
                },
            )?
            .exported)
        })
    }

    fn back_up(&mut self) {
        let name = format!("backup-{}.db", self.log.len());
        let path = self.shop.path(&name);
        if self.run(&name, |mill| pipeline::backup(mill, &Settings::default(), &path)).is_ok() {
            self.backups.push(name);
        }
    }

    fn restore(&mut self, name: &str) {
        let path = self.shop.path(name);
        self.run(&format!("restore {name}"), |mill| {
            pipeline::restore(mill, &Settings::default(), &path)
        })
        .unwrap_or_else(|_| self.fail("no restore"));
    }

    fn adopt(&mut self, folder: &str) {
        let (path, plan) = (self.shop.path(folder), self.plan());
        self.run(&format!("adopt {folder}"), |mill| {
            pipeline::adopt(
                mill,
                &Settings::default(),
                Some(&path.as_path().into()),
                &plan,
                &EditOptions::default(),
            )
        })
        .ok();
    }

    fn rotate(&mut self) -> Result<()> {
        let (old, new) = (pipeline::seed(&self.shop.mill())?, self.seed());
        let released = pipeline::outline(&self.shop.mill())?.released_through;
        self.run("rotate", |mill| {
            pipeline::rotate_seed(
                mill,
                &Settings::default(),
                Some(&new),
                false,
                &EditOptions::default(),
            )
        })?;
        self.players.retire(old, released);
        Ok(())
    }

    fn set_schedule(&mut self, unmeetable: Option<Date>) {
        let schedule = schedule(7 + self.luck.below(3), unmeetable);
        self.run(&format!("schedule {unmeetable:?}"), |mill| {
            pipeline::apply(mill, Edit::Schedule { toml: schedule.into() }, &EditOptions::default())
        })
        .ok();
    }

    pub(super) fn step(&mut self) {
        let (date, folder) =
            (self.today + (self.luck.below(14) as i64 - 5), self.luck.one_of(&FOLDERS));
        let mut options = self.options(folder);
        match self.luck.below(46) {
            0..=5 => {
                self.today = self.today + 1;
                self.clock = self.today;
                self.night(folder, &options).ok();
            }
            6 | 7 => {
                options.release_through = (self.luck.below(2) == 0).then_some(date);
                let line = format!(
                    "export {folder} {:?} {:?}",
                    options.keep_days, options.release_through
                );
                self.run_into(Some(folder), &line, |mill| pipeline::export(mill, &options)).ok();
            }
            8 => {
                self.clock = self.today + self.luck.one_of(&[-6, 6]);
                self.night(folder, &options).ok();
                self.clock = self.today;
            }
            9..=21 => self.edit(date),
            22 => self.import(date),
            23..=25 => self.back_up(),
            26..=28 => {
                let backup = self.luck.one_of(&self.backups.clone());
                self.restore(&backup);
            }
            29 | 30 => self.adopt(folder),
            31 => drop(self.rotate()),
            32 => {
                let unmeetable = (self.luck.below(2) == 0).then_some(date + 12);
                self.set_schedule(unmeetable);
            }
            33 | 34 => {
                let damage = self.luck.one_of(&DAMAGE).replace('@', &format!("'{date}'"));
                self.shop.sql(&damage);
                self.log.push(damage);
                self.is_damaged = true;
            }
            35 => self.leak(folder),
            36 => self.lose_the_database(),
            37..=42 => self.collect(),
            _ => drop(self.recover()),
        }
    }

    fn edit(&mut self, date: Date) {
        let words = format!("Words {}", self.log.len());
        let edit_options = &EditOptions { reason: Some(words.clone()), force: true, seen: None };
        let (kind, game, flag) =
            (self.luck.below(20), self.luck.one_of(&DailyGame::ALL), self.luck.below(2) == 0);
        let board =
            ["S.1/.../2.F:123", "S.3/.1./2.F:123", "S4./..5/6.F:123", "S..1/..../.3../2..F:123"];
        let board: Board = self.luck.one_of(&board).parse().unwrap();
        let released = date - 3;
        let (through, text, keep) = (None, words.clone(), None);
        let edited = self.run(&format!("edit {kind} of {date} or {released}"), |mill| {
            let edit = match kind {
                0 => Edit::Reroll { date, through, order: None, keep },
                1 => Edit::Swap { date, other: date + 3 },
                2 => Edit::Set { sketched: None, date, code: board, keep },
                3 => Edit::Lock { date, through, locked: flag },
                4 => Edit::Approve { from: date, through: date + 2, approved: flag },
                5 => Edit::Title { date, through, text },
                6 => Edit::Note { date: date + 4, text: SECRET.to_owned() },
                7 => Edit::Sheet {
                    file: TableFile::new("a sheet"),
                    bytes: Some(format!("date,title\n{},{words}", date + 4).into()),
                },
                8 => Edit::Correct { date: released, code: board, waiver: None },
                9 => Edit::Recompute { date: released, game },
                10 | 11 => Edit::CorrectTitle { date: released, text },
                12 => Edit::Launch { date: date - 3 },
                13 => REMAKE,
                14 => Edit::BankAdd {
                    sketched: None,
                    code: board.into(),
                    note: Some(SECRET.to_owned()),
                    author: None,
                },
                15 => {
                    let id = pipeline::bank(mill, false)?.first().map_or(0, |banked| banked.id);
                    Edit::BankUse { id, date, keep: Some(true) }
                }
                16 => Edit::Undo {
                    entry: Some(pipeline::history(mill, 4, None)?.last().map_or(0, |it| it.id)),
                },
                17 => Edit::Redo,
                _ => UNDO,
            };
            pipeline::apply(mill, edit, edit_options)
        });
        edited.ok();
    }

    /// Makes or changes a collection, and as often as not releases it.
    fn collect(&mut self) {
        let (name, count) = ("spring".parse().unwrap(), 2 + self.luck.below(3));
        let toml = format!("name = 'spring'\n[[chapters]]\ntier = 'monday'\ncount = {count}");
        let keep = Some(self.luck.below(2) == 0);
        let edit = match self.luck.below(6) {
            0 => Edit::CollectionRemove { name },
            1 | 2 => Edit::CollectionReplace { name, number: 1, code: None, bank: None, keep },
            _ => Edit::CollectionMake { toml },
        };
        let release = (self.luck.below(3) > 0).then_some(Edit::CollectionRelease { name });
        for edit in [edit].into_iter().chain(release) {
            let line = format!("{edit:?}");
            self.run(&line, |mill| pipeline::apply(mill, edit, &EditOptions::default())).ok();
        }
    }

    /// Imports the board of `date`, draft or not, as one that was played just before the launch.
    fn import(&mut self, date: Date) {
        let (mill, path) = (self.shop.mill(), self.shop.path("past.csv"));
        let Ok((played, outline)) = pipeline::played_board(&mill, DayName::Date(date), None)
            .and_then(|played| Ok((played, pipeline::outline(&mill)?)))
        else {
            return;
        };
        let before = outline.launch - 1 - self.luck.below(3) as i64;
        self.shop.write("past.csv", format!("date,code\n{before},{}", played.board));
        let options = ImportOptions { plan: self.plan(), launch: None, first_number: None };
        let line = format!("import {date} as {before}");
        self.run(&line, |mill| {
            pipeline::import(mill, &TableFile::new(path), &options, &EditOptions::default())
        })
        .ok();
    }

    /// Tries to write something private into a folder that holds a bundle.
    fn leak(&mut self, folder: &'static str) {
        if self.shop.files(folder).is_empty() {
            return;
        }
        let (path, kind) = (self.shop.path(&format!("{folder}/private")), self.luck.below(4));
        let (options, backups) = (self.options(folder), Backups { folder: path.clone(), keep: 1 });
        let leaked = self.run(&format!("leak {kind} into {folder}"), |mill| match kind {
            0 => pipeline::backup(mill, &Settings::default(), &path),
            1 => pipeline::write_sheet(mill, &path, Date::MIN, Date::MAX).map(drop),
            2 => pipeline::preview(
                mill,
                &ExportOptions { out: path.clone(), ..ExportOptions::of(&Settings::default()) },
            )
            .map(drop),
            _ => pipeline::nightly(
                mill,
                &Settings::default(),
                &NightOptions {
                    export: options,
                    backups,
                    ..NightOptions::of(mill, &Settings::default())
                },
            )
            .map(drop),
        });
        assert_eq!(leaked.unwrap_err().kind(), "exposed");
    }

    /// Ruins the database, or loses it with all that is beside it, and then follows the manual.
    fn lose_the_database(&mut self) {
        let backup = self.luck.one_of(&self.backups.clone());
        self.log.push("the database is lost".to_owned());
        let Some(latest) = self.latest.filter(|_| self.luck.below(2) == 0) else {
            self.shop.write("pipmill.db", "ruined");
            return self.restore(&backup);
        };
        for name in ["pipmill.db", "pipmill.db.seen"] {
            fs::remove_file(self.shop.path(name)).ok();
        }
        if self.luck.below(2) == 0 {
            self.restore(&backup);
        }
        self.adopt(latest);
        if !self.log.last().unwrap().ends_with("done") {
            fs::remove_file(self.shop.path("pipmill.db")).unwrap();
            self.adopt(latest);
        }
    }

    /// Runs the night, and does what its messages say until it goes out. Gives its folder.
    fn recover(&mut self) -> &'static str {
        let folder = self.luck.one_of(&FOLDERS);
        let (mut options, mut adoptions) = (self.options(folder), 0);
        let edit_options =
            &EditOptions { reason: Some("As advised".to_owned()), ..EditOptions::default() };
        for _ in 0..12 {
            let said = match self.night(folder, &options) {
                Ok(night) if night.held_back.is_empty() => {
                    let due = Some(self.today + 3).filter(|&due| due >= night.launch);
                    return if night.last >= due {
                        folder
                    } else {
                        self.fail("the night fell short")
                    };
                }
                Ok(night) => night.held_back.iter().map(|finding| finding.to_string()).collect(),
                Err(error) => error.to_string(),
            };
            if said.contains("--catch-up") {
                options.catch_up = true;
            } else if said.contains("pipmill schedule set") {
                self.set_schedule(None);
            } else if said.contains("pipmill seed rotate") {
                self.rotate().unwrap_or_else(|_| self.set_schedule(None));
            } else if said.contains("pipmill adopt") {
                adoptions += 1;
                if adoptions == 1 {
                    FOLDERS.iter().for_each(|folder| self.adopt(folder));
                    let mut answers = self.log.iter().rev().take(FOLDERS.len());
                    if answers.any(|said| said.contains("restore a backup from before")) {
                        self.restore(&self.backups[0].clone());
                        adoptions = 0;
                    }
                } else if said.contains("adopt --nothing") {
                    // Both folders have dropped those days, so no bundle is left that has them.
                    self.run("adopt nothing", |mill| pipeline::adopt_nothing(mill, edit_options))
                        .ok();
                } else if said.contains("pipmill calendar undo") {
                    if self.run("undo", |mill| pipeline::apply(mill, UNDO, edit_options)).is_err() {
                        self.fail("the correction can be neither mended nor undone");
                    }
                } else if said.contains("restore a backup") {
                    self.restore(&self.backups[0].clone());
                    adoptions = 0;
                } else {
                    self.fail("adoption did not help");
                }
            } else if self
                .run("remake", |mill| pipeline::apply(mill, REMAKE, edit_options))
                .is_err()
            {
                self.set_schedule(None);
            }
        }
        self.fail("the night never went out")
    }

    /// Ends with a night that goes out, and that passes the audit unless rows were damaged.
    pub(super) fn finish(&mut self) {
        let folder = self.recover();
        let (mill, scope) =
            (self.shop.mill(), Scope { game: Some(DailyGame::Pipstep), ..Scope::default() });
        let mut findings =
            pipeline::audit_bundle(&mill, &self.shop.path(folder), scope, !self.is_damaged)
                .unwrap()
                .findings;
        if !self.is_damaged {
            findings.extend(pipeline::audit(&mill, scope).unwrap().findings);
        }
        findings.retain(|finding| finding.is_error());
        if !findings.is_empty() {
            self.fail(&format!("{findings:#?}"));
        }
    }
}
