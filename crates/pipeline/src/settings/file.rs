//! The settings file. This is the only place that reads it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use pipmill_calendar::{
    Backups, Error, Mill, Publishing, Result, absolute, disk, hold_settings_of, home,
};
use pipmill_hosting::Bucket;
use pipmill_publisher::{SiteSettings, SiteUrl};
use pipmill_tables::TableFile;
use serde::Deserialize;
use toml::de::DeTable;

use super::desk_address::DeskAddress;
use super::values;
use crate::input::small_files::small_text;

/// What `init` writes.
const TEMPLATE: &str = include_str!("template.toml");

/// What `pipmill.toml` says. A setting that it leaves out is `None`, and one that it turns off with
/// `""` is `Some(None)`.
#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// The file, if there is one.
    #[serde(skip)]
    pub file: Option<PathBuf>,
    pub(crate) publish: PublishSection,
    pub(crate) backups: BackupSection,
    pub(crate) alerts: AlertSection,
    pub(crate) plays: PlaysSection,
    pub(crate) site: SiteSettings,
    pub(crate) desk: DeskSection,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a section")]
pub(crate) struct PublishSection {
    #[serde(deserialize_with = "values::path")]
    pub(crate) out: Option<PathBuf>,
    #[serde(deserialize_with = "values::or_off")]
    pub(crate) upload: Option<Option<Bucket>>,
    #[serde(deserialize_with = "values::or_off")]
    pub(crate) site_url: Option<Option<SiteUrl>>,
    pub(crate) require_approval: Option<bool>,
    #[serde(deserialize_with = "values::kept_days")]
    pub(crate) keep_days: Option<u32>,
    pub(crate) json_only: Option<bool>,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a section")]
pub(crate) struct BackupSection {
    #[serde(deserialize_with = "values::path")]
    pub(crate) folder: Option<PathBuf>,
    pub(crate) keep: Option<u16>,
    #[serde(deserialize_with = "values::or_off")]
    pub(crate) copy: Option<Option<String>>,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a section")]
pub(crate) struct AlertSection {
    #[serde(deserialize_with = "values::secret_address")]
    pub(crate) heartbeat: Option<String>,
    #[serde(deserialize_with = "values::text")]
    pub(crate) command: Option<String>,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a section")]
pub(crate) struct PlaysSection {
    #[serde(deserialize_with = "values::path")]
    pub(crate) logs: Option<PathBuf>,
    pub(crate) report: Option<bool>,
    pub(crate) columns: BTreeMap<String, String>,
    #[serde(rename = "where")]
    pub(crate) wanted: BTreeMap<String, String>,
    pub(crate) worksheet: Option<String>,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a section")]
pub(crate) struct DeskSection {
    #[serde(deserialize_with = "values::or_off")]
    pub(crate) address: Option<Option<DeskAddress>>,
}

/// The settings file of `database`, if it has one.
fn file_of(database: &Path) -> Option<PathBuf> {
    Some(Settings::path_for(database))
        .filter(|path| path != database && path.symlink_metadata().is_ok())
}

/// Gives a new calendar a file in which every setting is commented out, unless it has one.
pub(crate) fn write_template(database: &Path) -> Result<()> {
    let path = Settings::path_for(database);
    if path.symlink_metadata().is_ok() {
        return Ok(());
    }
    disk::write_like(&path, database, TEMPLATE.as_bytes())
}

/// Whether the file at `path` is still as `init` wrote it.
pub(crate) fn is_template(path: &Path) -> bool {
    std::fs::read(path).is_ok_and(|bytes| bytes == TEMPLATE.as_bytes())
}

fn parse(path: &Path) -> Result<Settings> {
    let (name, text) = (path.display(), small_text(path)?);
    let mut settings: Settings = toml::from_str(&text).map_err(|error| {
        let start = error.span().map_or(0, |span| span.start);
        let line = 1 + text.bytes().take(start).filter(|&byte| byte == b'\n').count();
        // The library's own report would quote the line, which may be the heartbeat's.
        let why = match error.message().trim() {
            why if why.ends_with("expected a boolean") => "write true or false, without quotes",
            why if why.contains("string \"") => "this takes no text in quotes",
            "duplicate key" => "this section or setting is there twice: join the two",
            why => why,
        };
        Error::Input(format!("{name}, line {line}: {why}"))
    })?;
    settings.site.locate(name.to_string(), &text);
    Ok(settings)
}

impl Settings {
    /// Where the settings of `database` belong: beside its name or, if that is a link with none beside
    /// it, beside the file itself.
    pub fn path_for(database: &Path) -> PathBuf {
        let named = database.with_extension("toml");
        let is_beside_a_link = database.is_symlink() && named.symlink_metadata().is_err();
        if is_beside_a_link { absolute(database).with_extension("toml") } else { named }
    }

    /// Reads the settings of `database`. With no file, nothing is set.
    pub fn read(database: &Path) -> Result<Self> {
        let Some(file) = file_of(database) else { return Ok(Self::default()) };
        let mut settings = parse(&file)?;
        let Self { publish, backups, plays, .. } = &mut settings;
        for path in [&mut publish.out, &mut backups.folder, &mut plays.logs].into_iter().flatten() {
            *path = file.with_file_name(&*path);
        }
        Ok(Self { file: Some(file), ..settings })
    }

    /// The alerts of a file that has a slip in it, so that someone can be told of that.
    fn alerts_of(database: &Path) -> Self {
        let file = file_of(database);
        let text = file.as_ref().and_then(|file| small_text(file).ok()).unwrap_or_default();
        let (table, errors) = DeTable::parse_recoverable(&text);
        let slips = Vec::from_iter(errors.iter().filter_map(|error| Some(error.span()?.start)));
        let alert = |name: &str| {
            let value = table.get_ref().get("alerts")?.get_ref().get(name)?;
            // Half of a command must not be run.
            let place = value.span().start..=value.span().end;
            let is_whole = !slips.iter().any(|slip| place.contains(slip));
            values::trimmed(value.get_ref().as_str()?).filter(|_| is_whole)
        };
        let alerts = AlertSection { heartbeat: alert("heartbeat"), command: alert("command") };
        Self { file, alerts, ..Self::default() }
    }

    /// Reads the settings of the calendar of `mill`, and puts them in force there. If that fails, it
    /// gives the error, and settings that have only the file's alerts.
    pub fn load(mill: &mut Mill) -> (Self, Result<()>) {
        let (settings, read) = match Self::read(&mill.database) {
            Ok(settings) => (settings, Ok(())),
            Err(why) => (Self::alerts_of(&mill.database), Err(why)),
        };
        mill.publishing = settings.publishing(&mill.database);
        (settings, read)
    }

    /// The settings that the calendar itself must know.
    pub(crate) fn publishing(&self, database: &Path) -> Publishing {
        let Self { publish, backups, plays, site, .. } = self.clone();
        Publishing {
            out: publish.out,
            upload: publish.upload,
            site_url: publish.site_url.flatten(),
            require_approval: publish.require_approval,
            json_only: publish.json_only,
            site,
            reports_plays: plays.report == Some(true),
            site_folder: Some(self.folder(database).join("site")),
            backups: backups.folder,
            keep_backups: backups.keep,
            copies_backups: backups.copy.map(|command| command.is_some()),
        }
    }

    /// Whether there is no calendar, and no sign of a lost one. A settings file is such a sign, also
    /// while it is still inside its backup on a new machine.
    pub fn is_first_use(&self, mill: &Mill) -> Result<bool> {
        Ok(self.file.is_none()
            && !disk::exists(&mill.database)?
            && !hold_settings_of(&Backups::of(mill).folder, &mill.database))
    }

    /// Where editors open the desk, if it is to be reached from elsewhere.
    pub fn desk_address(&self) -> Option<&DeskAddress> {
        self.desk.address.as_ref()?.as_ref()
    }

    /// Players' logs, in `folder` or else in the settings' own, with the settings' columns.
    pub fn logs(&self, folder: Option<PathBuf>) -> Option<TableFile> {
        let PlaysSection { logs, columns, wanted, worksheet, .. } = self.plays.clone();
        Some(TableFile::new(folder.or(logs)?).with(columns, wanted, worksheet))
    }

    /// Where the shell commands run, and where `site/` lies.
    pub(crate) fn folder(&self, database: &Path) -> PathBuf {
        self.file
            .as_ref()
            .map_or_else(|| home(database), |file| absolute(&file.with_file_name(".")))
    }

    /// `text` without the heartbeat's address, with which anyone could hide a dead machine.
    pub(crate) fn conceal(&self, text: &str) -> String {
        let secret = self.alerts.heartbeat.as_deref().map(|url| url.trim_end_matches('/'));
        secret.map_or_else(|| text.to_owned(), |secret| text.replace(secret, "(hidden)"))
    }
}
