//! The context in which every job runs.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use pipmill_hosting::{Bucket, Deployed};
use pipmill_publisher::{SiteSettings, SiteUrl};
use pipmill_rules::Date;
use pipmill_solver::Cpu;

use crate::{Engine, Observer, Unobserved};

/// One calendar, and the circumstances in which jobs run on it.
#[derive(Clone)]
pub struct Mill {
    /// The calendar's file, which need not exist yet.
    pub database: PathBuf,
    /// The date that the job takes for today.
    pub today: Date,
    /// Whether that date came from the clock.
    pub by_the_clock: bool,
    /// What its settings say of where it is published and backed up.
    pub publishing: Publishing,
    /// Whether jobs work on a scratch copy and write no file.
    pub dry_run: bool,
    /// How long a job waits for another.
    pub max_wait: Duration,
    /// The name that the history gives to changes.
    pub who: String,
    /// Whether they are signed in under that name. Any other is only claimed.
    pub is_signed_in: bool,
    /// The solvers.
    pub engine: Arc<Engine>,
    /// Who hears of progress.
    pub observer: Arc<dyn Observer>,
}

impl Mill {
    /// A mill for the calendar at `database`, which waits a minute for other jobs and is silent.
    pub fn new(database: impl Into<PathBuf>, today: Date) -> Self {
        Self {
            database: database.into(),
            today,
            by_the_clock: false,
            publishing: Publishing::default(),
            dry_run: false,
            max_wait: Duration::from_secs(60),
            who: "unknown".to_owned(),
            is_signed_in: false,
            engine: Arc::new(Engine::new(Cpu::best())),
            observer: Arc::new(Unobserved),
        }
    }
}

/// The settings that a calendar's safeguards heed. One that is left out is `None`.
#[derive(Clone, Debug, Default)]
pub struct Publishing {
    /// The bundle's folder.
    pub out: Option<PathBuf>,
    /// The bucket, or that there is none on purpose.
    pub upload: Option<Option<Bucket>>,
    /// The address that players load.
    pub site_url: Option<SiteUrl>,
    /// Whether only approved days are released.
    pub require_approval: Option<bool>,
    /// Whether the pages are left out.
    pub json_only: Option<bool>,
    /// What `[site]` says of the pages.
    pub site: SiteSettings,
    /// Whether the pages report first tries.
    pub reports_plays: bool,
    /// Where `site/` lies, or would.
    pub site_folder: Option<PathBuf>,
    /// The folder of nightly backups.
    pub backups: Option<PathBuf>,
    /// How many of them are kept.
    pub keep_backups: Option<u16>,
    /// Whether a command takes them off the machine.
    pub copies_backups: Option<bool>,
}

impl Publishing {
    /// The bundle's folder, which is `public` unless it is set.
    pub fn folder(&self) -> PathBuf {
        self.out.clone().unwrap_or_else(|| "public".into())
    }

    /// The bucket, if there is one.
    pub fn bucket(&self) -> Option<Bucket> {
        self.upload.clone().flatten()
    }

    /// The site that players load, if its address is set.
    pub fn live_site(&self) -> Option<Deployed> {
        Some(Deployed::from(&*self.site_url.as_ref()?.to_string()))
    }
}
