//! The error of every job.

use std::any::Any;
use std::path::{Path, PathBuf};

use pipmill_data::DataError;
use pipmill_hosting::Deployed;
use pipmill_publisher::{FileError, WriteError};
use pipmill_rules::Date;
use pipmill_tables::TableError;

use crate::{Finding, Refusal, UnmetTier, WrongDatabase};

/// The result of a job.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a job could not be done. Nothing is lost, and running it again is safe.
#[derive(Debug, thiserror::Error, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
#[expect(missing_docs, reason = "each message says what its error is")]
pub enum Error {
    #[error("there is no calendar at {}: check --db and the working folder, \
        bring it back with `pipmill restore`, or create one with `pipmill init`", .0.display())]
    NoCalendar(PathBuf),
    #[error("{} already exists, and was left untouched", .0.display())]
    Exists(PathBuf),
    #[error("{0} holds no bundle: {why}", why = why_no_bundle(.0))]
    NoBundle(String),
    #[error(
        "{0} holds no bundle: it has no v1/index.json. If the bundle is lost, run `pipmill adopt --nothing --reason TEXT`"
    )]
    #[strum(serialize = "no_bundle")]
    NothingToAdopt(String),
    #[error("the calendar has no {what} for {date}{why}")]
    NoSuchDay { what: &'static str, date: Date, why: String },
    #[error("gave up after waiting {seconds} s for {what}; try again, or allow longer with --wait")]
    Busy { what: String, seconds: u64 },
    #[error("today is {today}, which is {} days after {since}. A release cannot be undone, so check \
        the clock; if it is right, pass --catch-up", *today - *last)]
    CatchUp { today: Date, last: Date, since: String },
    #[error(
        "this calendar releases by the real clock, on which it is {clock} and not yet {today}. \
        Going on would freeze days and give their answers away early. To look ahead, use `pipmill \
        export --preview --out DIR`; if it is meant, pass --catch-up"
    )]
    #[strum(serialize = "catch_up")]
    AheadOfTheClock { today: Date, clock: Date },
    #[error(
        "the launch after the imported boards was {days} days ago, on {launch}, and every day since \
        would be released for good. If the old game ran on, import its later boards too, or move the \
        launch with `pipmill calendar launch`; if it is meant, pass --catch-up"
    )]
    #[strum(serialize = "catch_up")]
    AfterImport { launch: Date, days: i64 },
    #[error("{place} {mismatch}")]
    WrongDatabase { place: String, mismatch: WrongDatabase },
    #[error(transparent)]
    #[strum(serialize = "schedule_unmet")]
    UnmetTier(#[from] Box<UnmetTier>),
    #[error("{}, so nothing was changed:{}", what, Finding::list(findings))]
    Disproved { what: &'static str, findings: Vec<Finding> },
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error("{0}")]
    Input(String),
    #[error(transparent)]
    Database(#[from] DataError),
    #[error(transparent)]
    #[strum(serialize = "io")]
    File(#[from] FileError),
    #[error(transparent)]
    #[strum(serialize = "io")]
    Write(#[from] WriteError),
    #[error("the system gave no random numbers for a seed: {0}")]
    #[strum(serialize = "io")]
    Random(getrandom::Error),
    #[error("{0}")]
    Exposed(String),
    #[error("the plays in {} cannot be used: {cause}", path.display())]
    Plays { path: PathBuf, cause: String },
    #[error("{0}")]
    Upload(String),
    #[error("{place} could not be read: {why}")]
    #[strum(serialize = "io")]
    Unreadable { place: String, why: String },
    #[error("pipmill met a bug: {0}")]
    Internal(String),
}

fn why_no_bundle(place: &str) -> &'static str {
    match place.contains("://") {
        true => "this command takes only a folder",
        false => "it has no v1 folder, which `pipmill nightly` writes",
    }
}

impl From<UnmetTier> for Error {
    fn from(unmet: UnmetTier) -> Self {
        Box::new(unmet).into()
    }
}

impl From<TableError> for Error {
    fn from(error: TableError) -> Self {
        match error {
            TableError::Invalid(why) => Self::Input(why),
            TableError::Unreadable(path, cause) => FileError::of("read", &path)(cause).into(),
        }
    }
}

impl Error {
    /// The error for a panic that was caught.
    pub fn of_panic(payload: &(dyn Any + Send)) -> Self {
        let text = payload.downcast_ref::<String>().map(String::as_str);
        Self::Internal(text.or(payload.downcast_ref().copied()).unwrap_or("it panicked").to_owned())
    }

    /// The error for a `place` whose bundle shows that another database wrote it.
    pub fn wrong_database(place: &Deployed, mismatch: WrongDatabase) -> Self {
        Self::WrongDatabase { place: place.to_string(), mismatch }
    }

    /// The error for a day that lacks `what`, and that `pipmill generate` would make.
    pub fn missing(what: &'static str, date: Date) -> Self {
        Self::NoSuchDay { what, date, why: ": run `pipmill generate`".to_owned() }
    }

    /// The error for an output that would lie among a bundle's own files.
    pub fn among_documents(path: &Path) -> Self {
        let why = "lies among a bundle's own files, which only an export may write";
        Self::Input(format!("{} {why}", path.display()))
    }

    /// A fixed name for machines, such as `no_calendar` or `refused`.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Database(error) if error.is_busy() => "busy",
            _ => self.into(),
        }
    }

    /// The claims that failed their proof, or the rules that an edit would break.
    pub fn findings(&self) -> &[Finding] {
        match self {
            Self::Disproved { findings, .. }
            | Self::Refused(Refusal::Breaches(findings, _) | Refusal::Import { findings, .. }) => {
                findings
            }
            _ => &[],
        }
    }

    /// Whether a check found something wrong, as opposed to the job being impossible.
    pub const fn is_finding(&self) -> bool {
        matches!(self, Self::Disproved { .. })
    }
}
