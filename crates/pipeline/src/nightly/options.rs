//! What a night is asked to do.

use pipmill_calendar::{Backups, Mill, Plan, Private, Reach, Result, Seen, Writer, absolute};
use pipmill_data::Routine;
use pipmill_hosting::Bucket;
use pipmill_tables::TableFile;

use crate::{ExportOptions, Settings};

/// What a night is to do. Of all that follows the bundle, only the upload can fail it.
#[derive(Clone, Debug)]
pub struct NightOptions {
    /// The calendar to create if there is none.
    pub first_use: Option<Plan>,
    /// Where and how to write the bundle.
    pub export: ExportOptions,
    /// The bucket to put it in, which also counts as the live site.
    pub upload: Option<Bucket>,
    /// A folder of logs, which are imported where they have changed since the night before.
    pub plays: Option<TableFile>,
    /// Where to back up.
    pub backups: Backups,
}

impl NightOptions {
    /// The night that the settings ask for.
    pub fn of(mill: &Mill, settings: &Settings) -> Self {
        Self {
            first_use: None,
            export: ExportOptions::of(settings),
            upload: mill.publishing.bucket(),
            plays: settings.logs(None),
            backups: Backups::of(mill),
        }
    }

    pub(crate) fn backups(&self) -> Option<&Backups> {
        Some(&self.backups).filter(|backups| backups.keep > 0)
    }

    /// Refuses a private folder that an upload would take along.
    pub(crate) fn check(&self, mill: &Mill) -> Result<()> {
        let backups = self.backups().map(|it| (Private::Calendar, it.folder.as_path()));
        let plays = self.plays.as_ref().map(|it| (Private::Plays, it.path()));
        let (mut bundles, out) = (Seen::folders(mill), &self.export.out);
        bundles.retain(|known| *known != absolute(out));
        let bundles = Vec::from_iter(bundles.iter().chain([out]).map(|root| Reach::of(root)));
        backups.into_iter().chain(plays).try_for_each(|(what, folder)| {
            what.check_outside_site(mill, folder).and_then(|()| what.check(folder, &bundles))
        })
    }

    pub(crate) fn routine(&self, writer: &Writer) -> Routine {
        Routine {
            folder: writer.folder_name(&self.export.out),
            bucket: self.upload.as_ref().map(Bucket::to_string),
            pages: !self.export.json_only,
            keep_days: self.export.keep_days,
            backups: self.backups().map(|backups| writer.folder_name(&backups.folder)),
            copied: self.backups().is_some() && writer.mill.publishing.copies_backups == Some(true),
        }
    }
}
