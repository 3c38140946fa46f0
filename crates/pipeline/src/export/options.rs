//! What an export is asked to do.

use std::path::PathBuf;

use pipmill_calendar::{Calendar, Publishing, Result};
use pipmill_hosting::Deployed;
use pipmill_publisher::SiteUrl;
use pipmill_rules::Date;

use crate::Settings;

/// Where and how to write the bundle.
#[derive(Clone, Debug)]
pub struct ExportOptions {
    /// The folder.
    pub out: PathBuf,
    /// The last day to release, in place of today + 3.
    pub release_through: Option<Date>,
    /// Whether to go on although today is far from the last export, or later than the clock's.
    pub catch_up: bool,
    /// Whether to leave the pages out.
    pub json_only: bool,
    /// How many days before today the bundle keeps. All, unless given.
    pub keep_days: Option<u32>,
    /// The live site, to check that it is this calendar's.
    pub deployed: Option<Deployed>,
    /// Whether the release stops before the first day that is not approved. Unless given, it does if the
    /// calendar remembers that.
    pub require_approval: Option<bool>,
    /// The site's address, for a feed, pictures and link previews. The calendar remembers it, until
    /// it is given `Some(None)`.
    pub site_url: Option<Option<SiteUrl>>,
}

impl ExportOptions {
    /// The bundle that the `settings` ask for.
    pub fn of(settings: &Settings) -> Self {
        let set = &settings.publish;
        Self {
            out: Publishing { out: set.out.clone(), ..Publishing::default() }.folder(),
            release_through: None,
            catch_up: false,
            json_only: set.json_only == Some(true),
            keep_days: set.keep_days,
            deployed: None,
            require_approval: set.require_approval,
            site_url: set.site_url.clone(),
        }
    }

    pub(crate) fn needs_approval(&self, calendar: &Calendar) -> Result<bool> {
        self.require_approval.map_or_else(|| calendar.requires_approval(), Ok)
    }

    /// The first day that the bundle may hold.
    pub(crate) fn earliest(&self, today: Date) -> Date {
        self.keep_days.map_or(Date::MIN, |days| today - i64::from(days))
    }
}
