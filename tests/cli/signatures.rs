//! The types of the released jobs. cargo-semver-checks holds names and shapes, but does not compare the
//! types of parameters and results, so these are held by compiling.
#![expect(clippy::type_complexity, reason = "the types are the point")]

use std::ops::RangeInclusive;
use std::path::Path;
use std::time::Duration;

use pipmill_data::Store;
use pipmill_pipeline::*;
use pipmill_publisher::{Address, File};
use pipmill_rules::pipfold::{Game, Tray};
use pipmill_rules::pipstep::{Board, Route};
use pipmill_rules::{Date, Schedule};

use crate::workshop::{Workshop, day};

const _: fn(&Mill, &Plan) -> Result<Founded> = Mill::init;
const _: fn(&Mill, Option<&Plan>, Option<Date>) -> Result<Filled> = Mill::generate;
const _: [fn(&Mill, &ExportOptions) -> Result<Exported>; 2] = [Mill::export, Mill::preview];
const _: fn(&Mill, Option<&Plan>, &ExportOptions, Option<&Backups>) -> Result<Night> =
    Mill::nightly;
const _: fn(&Mill, Scope) -> Result<Audit> = Mill::audit;
const _: fn(&Mill, &Path, Scope, bool) -> Result<Audit> = Mill::audit_bundle;
const _: fn(&Mill, Option<&Deployed>, Option<u32>) -> Result<Status> = Mill::status;
const _: fn(&Status, &Path) -> Result<()> = Status::write_prometheus;

const _: fn(&Mill, &Path) -> Result<()> = Mill::backup;
const _: fn(&Mill, &Path) -> Result<Restored> = Mill::restore;
const _: fn(&Mill, &Path, &Plan, &Grounds) -> Result<Adopted> = Mill::adopt;
const _: fn(&Mill) -> Result<Seed> = Mill::seed;
const _: fn(&Mill, Option<&Seed>, bool, &Grounds) -> Result<Rotated> = Mill::rotate_seed;

const _: fn(&Mill) -> Result<Outline> = Mill::outline;
const _: fn(&Mill, Date, bool) -> Result<DayView> = Mill::day;
const _: fn(&Mill, Date, Date, bool) -> Result<Vec<DayView>> = Mill::days;
const _: fn(&Mill, u32, Option<Date>) -> Result<Vec<HistoryEntry>> = Mill::history;
const _: fn(&Mill) -> Result<(u32, Schedule)> = Mill::schedule;
const _: fn(&Mill, u32) -> Result<Date> = Mill::date_of;
const _: fn(&Mill, Date, Option<u32>) -> Result<Played> = Mill::played_board;
const _: fn(&Mill, Date) -> Result<Tray> = Mill::played_tray;
const _: fn(&Mill, Date, &Board) -> Result<Vec<File>> = Mill::playtest;
const _: fn(&Mill, Date, &Board) -> Result<Appraisal> = Mill::appraise;
const _: fn(&Mill, Date, Wish) -> Result<Vec<Candidate>> = Mill::candidates;

const _: [fn(&Mill, Date, &Grounds) -> Result<Change>; 2] = [Mill::reroll, Mill::move_launch];
const _: [fn(&Mill, Date, &str, &Grounds) -> Result<Change>; 3] =
    [Mill::pick, Mill::title, Mill::note];
const _: fn(&Mill, Date, &Board, &Grounds) -> Result<Change> = Mill::set;
const _: fn(&Mill, Date, Date, &Grounds) -> Result<Change> = Mill::swap;
const _: fn(&Mill, Date, bool, &Grounds) -> Result<Change> = Mill::lock;
const _: fn(&Mill, Date, Date, bool, &Grounds) -> Result<Change> = Mill::approve;
const _: fn(&Mill, Date, Fix, &Grounds) -> Result<Change> = Mill::correct;
const _: fn(&Mill, &Schedule, &Grounds) -> Result<Change> = Mill::set_schedule;
const _: fn(&Mill, Option<Date>, Option<Date>, &Grounds) -> Result<Change> = Mill::remake;
const _: fn(&Mill, &Grounds) -> Result<Change> = Mill::undo;

const _: fn(&Mill, Date, Date) -> Result<Vec<u8>> = Mill::sheet;
const _: fn(&Mill, &Path, Date, Date) -> Result<Sheeted> = Mill::write_sheet;
const _: fn(&Mill, &Path, &Grounds) -> Result<Change> = Mill::read_sheet;
const _: fn(&Mill, &str, &[u8], &Grounds) -> Result<Change> = Mill::apply_sheet;

// Those that came with 0.1.1.
const _: fn(&Mill, Option<&Plan>, &ExportOptions, &NightOptions) -> Result<Night> =
    Mill::nightly_with;
const _: fn(&Mill, &Path, &UploadOptions) -> Result<Uploaded> = Mill::upload;
const _: fn(&Mill, &TableFile, Option<&Path>) -> Result<FileAudit> = Mill::audit_file;
const _: fn(&Mill, &TableFile, &ImportOptions, &Grounds) -> Result<Imported> = Mill::import;
const _: [fn(&Mill, &Path) -> Result<()>; 3] =
    [Mill::write_failed_prometheus, Mill::check_private, Mill::copy_released];
const _: fn(&Mill, &Grounds) -> Result<Adopted> = Mill::adopt_nothing;

const _: fn(&Mill, &[TableFile]) -> Result<PlaysImported> = Mill::import_plays;
const _: fn(&Mill, &str) -> Result<Forgotten> = Mill::forget_player;
const _: fn(&Mill, Option<Date>, Option<Date>) -> Result<Forgotten> = Mill::clear_plays;
const _: fn(&Mill, Option<Date>, Option<Date>) -> Result<PlaysReport> = Mill::plays;
const _: fn(&Mill, DayName) -> Result<PlaysReport> = Mill::day_plays;
const _: fn(&Mill, Option<&Grounds>) -> Result<Fitted> = Mill::fit;

const _: fn(&Mill, DayName, bool) -> Result<Option<PastDay>> = Mill::past_day;
const _: fn(&Mill, &Search) -> Result<Vec<Found>> = Mill::find;
const _: fn(&Mill, DayName, Option<u32>) -> Result<Played> = Mill::named_board;
const _: fn(&Mill, Pictured, bool, &Path) -> Result<()> = Mill::draw;
const _: fn(&Mill, Date, Date, Option<&Path>) -> Result<Printed> = Mill::print;
const _: fn(&Mill, &Board, &Route) -> CheckedRoute = Mill::check_route;
const _: fn(&Mill, &Tray, &Game) -> CheckedGame = Mill::check_game;
const _: fn(&Mill, Date, &Board, Address) -> Result<Option<File>> = Mill::playtest_file;
const _: fn(&Mill, Date, Date) -> Result<Vec<u8>> = Mill::workbook;
const _: fn(&Mill, &Schedule) -> ScheduleCheck = Mill::check_schedule;

const _: fn(&Mill, Date, Wish, &Order) -> Result<Vec<Candidate>> = Mill::candidates_to_order;
const _: fn(&Mill, Date, &Replacement, Replaced, &Grounds) -> Result<Change> = Mill::replace;
const _: fn(&Mill, RangeInclusive<Date>, &Order, Replaced, &Grounds) -> Result<Change> =
    Mill::reroll_days;
const _: fn(&Mill, RangeInclusive<Date>, bool, &Grounds) -> Result<Change> = Mill::lock_days;
const _: fn(&Mill, RangeInclusive<Date>, &str, &Grounds) -> Result<Change> = Mill::title_days;
const _: [fn(&Mill, u32, &Grounds) -> Result<Change>; 2] = [Mill::undo_entry, Mill::remove_banked];
const _: fn(&Mill, &Grounds) -> Result<Change> = Mill::redo;
const _: fn(&Mill, bool) -> Result<Vec<BankedView>> = Mill::bank;
const _: fn(&Mill, &Deposit, &Grounds) -> Result<Change> = Mill::deposit;
const _: fn(&Mill, u32, &str, &Grounds) -> Result<Change> = Mill::note_banked;

#[test]
fn a_program_that_opens_a_released_database_itself_can_still_write_to_it() {
    let shop = Workshop::fixture("0.1.0");
    let store = Store::open(&shop.path("pipmill.db"), Duration::ZERO).unwrap();
    let marks = Marks { note: Some("From a script".to_owned()), ..Marks::default() };
    store.write(|store| store.put_marks(day(8).parse().unwrap(), &marks)).unwrap();
    assert_eq!(shop.json("calendar show +8")["note"], "From a script");
}
