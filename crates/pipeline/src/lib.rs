//! The settings, and the jobs that join the calendar, its hosting and its plays. Each job is a
//! function of a [`Mill`](pipmill_calendar::Mill), and none prints.
//!
//! Each job has a folder or a file.
//!
//! ```text
//! nightly/  export/  upload/  fill.rs               making days, and getting them to players
//! publish.rs  delivery.rs                           getting corrections to them, and seeing that they arrive
//! audit/  status/  alerts.rs                        proving them again, and watching
//! edit/  sheet/  past/  recover/                    changing the calendar
//! browse/                                           looking at it
//! site/                                             a studio's own folder, and which site goes out
//! settings/                                         pipmill.toml, which only this reads
//! input/  typed.rs  json.rs                         what the command line and the desk read, and answer
//! ```
//!
//! ```
//! use pipmill_calendar::{Mill, Plan};
//! use pipmill_pipeline::{ExportOptions, Settings, export, generate};
//! use pipmill_rules::{Schedule, Weekday};
//!
//! let tier = "size = 5\nchips = 2\nwalls = 3\npar = [9, 12]\n";
//! let week = Weekday::ALL.map(|day| format!("[{day}]\n{tier}").to_lowercase());
//! let schedule: Schedule = week.concat().parse()?;
//!
//! let (folder, today) = (tempfile::tempdir()?, "2027-01-04".parse()?);
//! let mill = Mill::new(folder.path().join("pipmill.db"), today);
//! generate(&mill, Some(&Plan::new(schedule)), Some(today + 7))?;
//! let out = folder.path().join("public");
//! let exported = export(&mill, &ExportOptions { out, ..ExportOptions::of(&Settings::default()) })?;
//! assert_eq!(exported.last, Some(today + 3));
//! assert!(folder.path().join("public/v1/pipstep/2027-01-04.json").exists());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod alerts;
mod audit;
mod browse;
mod delivery;
mod edit;
mod export;
mod fill;
mod input;
pub mod json;
mod nightly;
mod past;
mod publish;
mod recover;
mod settings;
mod sheet;
mod shell;
mod site;
mod status;
mod typed;
mod upload;

pub use alerts::send_alert;
pub use audit::bundle::audit_bundle;
pub use audit::database::audit;
pub use audit::report::Audit;
pub use audit::scope::Scope;
pub use browse::appraisal::{Appraisal, appraise};
pub use browse::bank::{BankedView, bank};
pub use browse::bounds::Bounds;
pub use browse::candidates::{Candidate, candidates};
pub use browse::check::{CheckedGame, CheckedRoute, Traced, check_game, check_route};
pub use browse::collections::{
    Book, ChapterView, CollectedView, CollectionView, PlaceView, collected_board, collection,
    collection_file, collections, print_collection,
};
pub use browse::days::{
    BoardView, DayView, Outline, TrayView, day, days, history, outline, schedule,
};
pub use browse::find::{BoardState, FoundBoard, Scored, Search, Sort, find};
pub use browse::inbox::{Inbox, inbox};
pub use browse::pictures::{Pictured, Printed, draw, print};
pub use browse::played::{Played, date_of, played_board, played_tray, playtest_file};
pub use delivery::{Deliveries, deliveries};
pub use edit::apply::apply;
pub use edit::request::Edit;
pub use export::options::ExportOptions;
pub use export::run::{Exported, export, preview};
pub use fill::{generate, init};
pub use input::boards::Boards;
pub use input::small_files::{read_game, read_schedule};
pub use nightly::options::NightOptions;
pub use nightly::outcome::{Night, night_failed};
pub use nightly::run::nightly;
pub use past::audit::{FileAudit, audit_file};
pub use past::import::{ImportOptions, Imported, import};
pub use past::survey::FileSummary;
pub use past::view::{PastBoardView, PastDay, past_day};
pub use publish::{Published, correct_and_publish, publish};
pub use recover::adopt::{Adopted, adopt, adopt_nothing};
pub use recover::backup::{backup, copy_released};
pub use recover::restore::restore;
pub use recover::seed::{rotate_seed, seed};
pub use settings::desk_address::DeskAddress;
pub use settings::file::Settings;
pub use settings::listing::{Setting, SettingSource, settings_in_force};
pub use sheet::write::{Sheeted, sheet, write_sheet};
pub use site::choice::check_site;
pub use site::init::init_site;
pub use status::live::{Live, SiteState};
pub use status::prometheus::write_failed_prometheus;
pub use status::run::{Status, status};
pub use typed::Typed;
pub use upload::plan::UploadMode;
pub use upload::run::{Uploaded, upload};
