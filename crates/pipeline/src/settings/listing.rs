//! Each setting's value in force, and where that came from.

use std::path::PathBuf;

use pipmill_calendar::{Backups, Calendar, Error, Mill, Result};
use pipmill_publisher::Site;
use serde::Serialize;
use serde_json::{Value, json};

use super::file::Settings;

/// Where a value came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum SettingSource {
    /// The settings file.
    File,
    /// The calendar remembers it from an earlier run.
    Calendar,
    /// Nobody has said anything.
    Default,
}

/// One setting.
#[derive(Clone, Debug, Serialize)]
pub struct Setting {
    /// Its section and key, as in `publish.out`.
    pub name: &'static str,
    /// Its value, or null for none.
    pub value: Value,
    /// Where that came from.
    pub source: SettingSource,
}

fn setting(name: &'static str, set: Option<impl Serialize>, default: impl Serialize) -> Setting {
    match set {
        Some(value) => Setting { name, value: json!(value), source: SettingSource::File },
        None => Setting { name, value: json!(default), source: SettingSource::Default },
    }
}

impl Setting {
    fn or_remembered(self, remembered: Option<impl Serialize>) -> Self {
        match remembered.filter(|_| self.source == SettingSource::Default) {
            Some(value) => Self { value: json!(value), source: SettingSource::Calendar, ..self },
            None => self,
        }
    }
}

fn shown(value: &Option<Option<impl ToString>>) -> Option<Option<String>> {
    value.as_ref().map(|value| value.as_ref().map(ToString::to_string))
}

/// Each setting's value in force, and where that came from.
pub fn settings_in_force(mill: &Mill, settings: &Settings) -> Result<Vec<Setting>> {
    let (site_url, is_approval_required) = match Calendar::open(mill) {
        Ok(calendar) => (calendar.site_url()?, calendar.requires_approval()?),
        Err(Error::NoCalendar(_)) => (None, false),
        Err(other) => return Err(other),
    };
    let Settings { publish, backups, alerts, plays, site, .. } = settings;
    // A night goes on without a value of the site's that is unsound, so it is not in force.
    if let Some(mistake) = Site::read(site, &[]).1.mistakes.first() {
        return Err(Error::Input(mistake.to_string()));
    }
    let site = json!(site);
    let of_site = |key: &str| Some(&site[key]).filter(|value| !value.is_null());
    let path = |path: &Option<PathBuf>| path.as_ref().map(|path| path.display().to_string());
    let conceal = |text: &Option<String>| text.as_deref().map(|text| settings.conceal(text));
    let usual = Backups::of(mill);
    Ok(vec![
        setting("publish.out", path(&publish.out), mill.publishing.folder().to_string_lossy()),
        setting("publish.upload", shown(&publish.upload), ()),
        setting("publish.site_url", shown(&publish.site_url), ())
            .or_remembered(site_url.map(|url| url.to_string())),
        setting("publish.require_approval", publish.require_approval, false)
            .or_remembered(is_approval_required.then_some(true)),
        setting("publish.keep_days", publish.keep_days, ()),
        setting("publish.json_only", publish.json_only, false),
        setting("backups.folder", path(&backups.folder), usual.folder.to_string_lossy()),
        setting("backups.keep", backups.keep, usual.keep),
        setting("backups.copy", backups.copy.as_ref().map(conceal), ()),
        setting("alerts.heartbeat", conceal(&alerts.heartbeat), ()),
        setting("alerts.command", conceal(&alerts.command), ()),
        setting("plays.logs", path(&plays.logs), ()),
        setting("plays.report", plays.report, false),
        setting("plays.columns", Some(&plays.columns).filter(|it| !it.is_empty()), ()),
        setting("plays.where", Some(&plays.wanted).filter(|it| !it.is_empty()), ()),
        setting("plays.worksheet", plays.worksheet.as_ref(), ()),
        setting("site.name", of_site("name"), ()),
        setting("site.language", of_site("language"), "en"),
        setting("site.accent", of_site("accent"), ()),
        setting("site.links", of_site("links"), ()),
        setting("site.allow", of_site("allow"), ()),
        setting("site.lessons", of_site("lessons"), true),
        setting("desk.address", shown(&settings.desk.address), ()),
    ])
}
