//! The public face of the pipeline: each method is one call to a job.

mod editing;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use pipmill_generator::Seed;
use pipmill_publisher::{Address, File};
use pipmill_rules::Date;
use pipmill_rules::pipfold::{Game, Tray};
use pipmill_rules::pipstep::{Board, Route};
use pipmill_solver::Cpu;

use crate::calendar::Seen;
use crate::files::backups::hold_settings_of;
use crate::files::disk;
use crate::files::privacy::Private;
use crate::files::table::limits::LARGEST_TABLE;
use crate::jobs::{
    alerts, audit, check, export, fill, find, nightly, past, pictures, played, plays, publish,
    recover, status, upload, view,
};
use crate::{
    Adopted, Audit, Backups, Change, CheckedGame, CheckedRoute, DayName, DayView, Deployed, Engine,
    Error, ExportOptions, Exported, FileAudit, Filled, Fitted, Fix, Forgotten, Found, Founded,
    Grounds, ImportOptions, Imported, Night, NightOptions, Outline, PastDay, Pictured, Plan,
    Played, PlaysImported, PlaysReport, Printed, Published, Restored, Result, Rotated, Scope,
    Search, Setting, Settings, Status, TableFile, UploadOptions, Uploaded, settings,
};

/// Told how a long job is going.
pub trait Observer: Send + Sync {
    /// A stage of `steps` steps begins. With 0 steps, its length is unknown.
    fn begin(&self, _stage: &str, _steps: usize) {}
    /// One more step is done.
    fn step(&self) {}
    /// The job is waiting for another to finish.
    fn waiting(&self, _for_what: &str) {}
    /// The calendar was brought up to this version's format, and its old self is kept as `copy`.
    fn migrated(&self, _copy: &Path) {}
    /// Something is wrong that the job's own result has no place for.
    fn warn(&self, _warning: &str) {}
    /// Whether someone is there to answer a question.
    fn can_ask(&self) -> bool {
        false
    }
    /// Asks them, and says whether they agreed.
    fn confirm(&self, _question: &str) -> bool {
        false
    }
}

/// An observer that ignores all progress.
#[derive(Clone, Copy, Debug)]
pub struct Unobserved;

impl Observer for Unobserved {}

/// One calendar, and the circumstances in which jobs run on it.
#[derive(Clone)]
pub struct Mill {
    /// The calendar's file, which need not exist yet.
    pub database: PathBuf,
    /// The date that the job takes for today.
    pub today: Date,
    /// Whether that date came from the clock.
    pub by_the_clock: bool,
    /// What its settings file says, once [`Self::read_settings`] has read it.
    pub settings: Arc<Settings>,
    /// Whether jobs work on a scratch copy and write no file.
    pub dry_run: bool,
    /// How long a job waits for another.
    pub patience: Duration,
    /// The name that the history gives to changes.
    pub who: String,
    /// The solvers.
    pub engine: Arc<Engine>,
    /// Who hears of progress.
    pub observer: Arc<dyn Observer>,
}

impl Mill {
    /// The largest sheet, in bytes.
    pub const LARGEST_SHEET: usize = LARGEST_TABLE;

    /// A mill for the calendar at `database`, which waits a minute for other jobs and is silent.
    pub fn new(database: impl Into<PathBuf>, today: Date) -> Self {
        Self {
            database: database.into(),
            today,
            by_the_clock: false,
            settings: Arc::default(),
            dry_run: false,
            patience: Duration::from_secs(60),
            who: "unknown".to_owned(),
            engine: Arc::new(Engine::new(Cpu::best())),
            observer: Arc::new(Unobserved),
        }
    }

    /// Reads the settings file, if there is one. If that fails, only its alerts are in force.
    pub fn read_settings(&mut self) -> Result<()> {
        Settings::read(&self.database)
            .map(|settings| self.settings = settings.into())
            .inspect_err(|_| self.settings = Settings::alerts_of(&self.database).into())
    }

    /// Each setting's value in force, and where that came from.
    pub fn settings_in_force(&self) -> Result<Vec<Setting>> {
        settings::list(self)
    }

    /// Whether there is no calendar, and no sign of a lost one. A settings file is such a sign, also
    /// while it is still inside its backup on a new machine.
    pub(crate) fn is_first_use(&self) -> Result<bool> {
        Ok(self.settings.file.is_none()
            && !disk::exists(&self.database)?
            && !hold_settings_of(&Backups::of(self).folder, &self.database))
    }

    /// Creates the calendar, with no days yet, and a settings file. Refuses if its file exists.
    pub fn init(&self, plan: &Plan) -> Result<Founded> {
        fill::init(self, plan)
    }

    /// Fills the calendar's missing days through `through`, or else for a year ahead. If there is
    /// no calendar and no settings file, one is first created by `first_use`.
    pub fn generate(&self, first_use: Option<&Plan>, through: Option<Date>) -> Result<Filled> {
        fill::generate(self, first_use, through)
    }

    /// Releases the days that are due, and brings the bundle up to date.
    pub fn export(&self, options: &ExportOptions) -> Result<Exported> {
        export::export(self, options)
    }

    /// Writes every day and every solution to a folder of its own, and releases nothing.
    pub fn preview(&self, options: &ExportOptions) -> Result<Exported> {
        export::preview(self, options)
    }

    /// Fills the calendar for a year ahead, releases the days that are due and writes the bundle.
    /// If there is no calendar and no settings file, one is first created by `first_use`.
    pub fn nightly(&self, first_use: Option<&Plan>, options: &NightOptions) -> Result<Night> {
        nightly::nightly(self, first_use, options)
    }

    /// Notes and tells of a night that `error` kept from beginning, and gives that back.
    pub fn night_failed(&self, error: Error) -> Error {
        nightly::report_failure(self, error)
    }

    /// Carries the waiting corrections to the calendar's folder and bucket, and releases no new day.
    pub fn publish(&self, catch_up: bool) -> Result<Published> {
        publish::publish(self, catch_up)
    }

    /// Makes a correction, and does the same.
    pub fn correct_and_publish(
        &self,
        correction: (Date, Fix),
        grounds: &Grounds,
        catch_up: bool,
    ) -> Result<(Change, Published)> {
        publish::correct_and_publish(self, correction, grounds, catch_up)
    }

    /// Makes a bucket hold the bundle in `root`. It needs no calendar.
    pub fn upload(&self, root: &Path, options: &UploadOptions) -> Result<Uploaded> {
        upload::upload(self, root, options)
    }

    /// Proves the database.
    pub fn audit(&self, scope: Scope) -> Result<Audit> {
        audit::audit(self, scope)
    }

    /// Proves the bundle in `root` from its files alone. With `compare`, also checks that it is
    /// what this mill's database released.
    pub fn audit_bundle(&self, root: &Path, scope: Scope, compare: bool) -> Result<Audit> {
        audit::audit_bundle(self, root, scope, compare)
    }

    /// Proves another program's boards and pars, with no calendar. With `out`, the table is written
    /// there with what was proved, in the format that its extension names.
    pub fn audit_file(&self, file: &TableFile, out: Option<&Path>) -> Result<FileAudit> {
        past::audit_file(self, file, out)
    }

    /// Keeps another program's boards as history, all of them or none. If there is no calendar, one
    /// is created that goes on from them.
    pub fn import(
        &self,
        file: &TableFile,
        options: &ImportOptions,
        grounds: &Grounds,
    ) -> Result<Imported> {
        past::import(self, file, options, grounds)
    }

    /// Replays the plays in these logs, or in the logs of any that is a folder, and keeps each
    /// player's first of each day and game.
    pub fn import_plays(&self, logs: &[TableFile]) -> Result<PlaysImported> {
        plays::import(self, logs)
    }

    /// Deletes a player's plays, and keeps them out of every later import.
    pub fn forget_player(&self, player: &str) -> Result<Forgotten> {
        plays::forget(self, player)
    }

    /// Deletes the plays of the days from `from` to `through`, so that they can be imported afresh.
    pub fn clear_plays(&self, from: Option<Date>, through: Option<Date>) -> Result<Forgotten> {
        plays::clear(self, from, through)
    }

    /// How players did on the days from `from` to `through`.
    pub fn plays(&self, from: Option<Date>, through: Option<Date>) -> Result<PlaysReport> {
        plays::report(self, from, through)
    }

    /// The same for one day, with where players went wrong.
    pub fn day_plays(&self, name: DayName) -> Result<PlaysReport> {
        plays::day_report(self, name)
    }

    /// Fits a model to the plays. With `adopting`, one that wins is put in force on those grounds.
    pub fn fit(&self, adopting: Option<&Grounds>) -> Result<Fitted> {
        plays::fit(self, adopting)
    }

    /// Checks the calendar, and the live site if given. With `approved_days`, a draft that is due
    /// for release within so many days is a problem unless it is approved.
    pub fn status(
        &self,
        deployed: Option<&Deployed>,
        approved_days: Option<u32>,
    ) -> Result<Status> {
        status::status(self, deployed, approved_days)
    }

    /// Gives `troubles` to the settings' command for alerts.
    pub fn alert(&self, troubles: &[String]) {
        alerts::send_trouble(self, troubles);
    }

    /// For when [`Self::status`] fails: writes gauges that say so, in place of the last good ones.
    pub fn write_failed_prometheus(&self, path: &Path) -> Result<()> {
        status::write_unknown(self, path)
    }

    /// Refuses a place for players' private data if it lies in a bundle, or belongs to a calendar.
    pub fn check_private(&self, path: &Path) -> Result<()> {
        Seen::check_private(self, Private::Plays, path)
    }

    /// Copies the calendar, with its settings and `site/`, to a new file that only its owner can read,
    /// and any plays beside that. Other jobs may run meanwhile.
    pub fn backup(&self, path: &Path) -> Result<()> {
        recover::backup(self, path)
    }

    /// Copies what players already have to a new SQLite file, for analysts. It holds no seed, draft
    /// or note.
    pub fn copy_released(&self, path: &Path) -> Result<()> {
        recover::copy_released(self, path)
    }

    /// Makes the calendar a copy of `backup`, or of the newest in that folder. The file that it
    /// replaces is kept beside it.
    pub fn restore(&self, backup: &Path) -> Result<Restored> {
        recover::restore(self, backup)
    }

    /// Proves the bundle at `place`, or else wherever the calendar is published, and takes over its
    /// released days, with their numbers and their exact bytes. If there is no calendar, one is created
    /// by `plan`.
    pub fn adopt(
        &self,
        place: Option<&Deployed>,
        plan: &Plan,
        grounds: &Grounds,
    ) -> Result<Adopted> {
        recover::adopt(self, place, plan, grounds)
    }

    /// Declares that players never got the days that this calendar is waiting to adopt, so that it
    /// may release again. It needs a reason.
    pub fn adopt_nothing(&self, grounds: &Grounds) -> Result<Adopted> {
        recover::adopt_nothing(self, grounds)
    }

    /// The secret seed in force.
    pub fn seed(&self) -> Result<Seed> {
        recover::seed(self)
    }

    /// Takes a new secret, random unless given, and remakes every unreleased tray and every
    /// unedited draft; with `picked`, the unlocked boards that curators picked too, and those in the
    /// bank that the generator made.
    pub fn rotate_seed(
        &self,
        seed: Option<&Seed>,
        picked: bool,
        grounds: &Grounds,
    ) -> Result<Rotated> {
        recover::rotate_seed(self, seed, picked, grounds)
    }

    /// The calendar's days from `from` to `through`.
    pub fn days(&self, from: Date, through: Date, spoilers: bool) -> Result<Vec<DayView>> {
        view::days(self, from, through, spoilers)
    }

    /// One day of the calendar.
    pub fn day(&self, date: Date, spoilers: bool) -> Result<DayView> {
        view::day(self, date, spoilers)
    }

    /// One day of the imported history, if that has it.
    pub fn past_day(&self, name: DayName, spoilers: bool) -> Result<Option<PastDay>> {
        past::past_day(self, name, spoilers)
    }

    /// The boards of the calendar, of its history and of the bank that match `search`.
    pub fn find(&self, search: &Search) -> Result<Vec<Found>> {
        find::find(self, search)
    }

    /// The calendar at a glance.
    pub fn outline(&self) -> Result<Outline> {
        view::outline(self)
    }

    /// The date of the day that players know by `number`.
    pub fn date_of(&self, number: u32) -> Result<Date> {
        played::date_of(self, number)
    }

    /// The board on `date` as players have it, or had it at an earlier `revision`.
    pub fn played_board(&self, date: Date, revision: Option<u32>) -> Result<Played> {
        played::played_board(self, DayName::Date(date), revision)
    }

    /// The same for a day that may be known by its number alone.
    pub fn named_board(&self, name: DayName, revision: Option<u32>) -> Result<Played> {
        played::played_board(self, name, revision)
    }

    /// Draws a board to `path`, as SVG or PNG by its extension.
    pub fn draw(&self, pictured: Pictured, with_route: bool, path: &Path) -> Result<()> {
        pictures::draw(self, pictured, with_route, path)
    }

    /// Makes a page that prints the boards from `from` to `through`, and writes it to any `path`.
    pub fn print(&self, from: Date, through: Date, path: Option<&Path>) -> Result<Printed> {
        pictures::print(self, from, through, path)
    }

    /// The dice on `date`.
    pub fn played_tray(&self, date: Date) -> Result<Tray> {
        played::played_tray(self, date)
    }

    /// Replays `route` on `board`, and judges it by that board's true par.
    pub fn check_route(&self, board: &Board, route: &Route) -> CheckedRoute {
        check::check_route(self, board, route)
    }

    /// Replays `game` on `tray`, and weighs each of its choices.
    pub fn check_game(&self, tray: &Tray, game: &Game) -> CheckedGame {
        check::check_game(self, tray, game)
    }

    /// The files with which the site's Pipstep page plays `board` as the board of `date`.
    pub fn playtest(&self, date: Date, board: &Board) -> Result<Vec<File>> {
        played::playtest(self, date, board)
    }

    /// The one file of [`Self::playtest`] that lies at `address`, if any does.
    pub fn playtest_file(
        &self,
        date: Date,
        board: &Board,
        address: Address,
    ) -> Result<Option<File>> {
        played::playtest_file(self, date, board, address)
    }
}
