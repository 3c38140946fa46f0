//! Where players get their days, and looking there.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use pipmill_data::WhichNight;
use pipmill_publisher::Folder;

use super::Seen;
use crate::calendar::Calendar;
use crate::files::paths::{absolute, home};
use crate::{Bucket, Deployed, Mill, Result};

/// Where one run publishes. What it leaves out is taken from the settings, or from earlier nights.
#[derive(Clone, Default)]
pub(crate) struct Places {
    pub(crate) folder: Option<PathBuf>,
    pub(crate) bucket: Option<Bucket>,
    pub(crate) deployed: Option<Deployed>,
}

impl Places {
    /// The places that can show all that players have, the best first. With a bucket, a folder here
    /// is only a step on the way, and may be as old as the calendar.
    pub(crate) fn witnesses(
        &self,
        mill: &Mill,
        calendar: Option<&Calendar>,
    ) -> Result<Vec<Deployed>> {
        let usual = calendar.map(|it| it.store.routine(WhichNight::Usual)).transpose()?.flatten();
        let publish = &mill.settings.publish;
        let remembered = || usual.as_ref()?.bucket.as_ref()?.parse().ok();
        let bucket = self.bucket.clone().or(publish.upload.clone().unwrap_or_else(remembered));
        let mut places =
            Vec::from_iter(bucket.iter().map(Deployed::from).chain(self.deployed.clone()));
        let folders = match places.is_empty() {
            true => self.folders(mill, calendar)?,
            false => Vec::new(),
        };
        places.extend(folders.into_iter().map(|root| Deployed::Folder(Folder::new(root))));
        places.extend(mill.settings.live_site());
        Ok(places)
    }

    /// The folders that may hold the calendar's bundle, each once.
    fn folders(&self, mill: &Mill, calendar: Option<&Calendar>) -> Result<Vec<PathBuf>> {
        let usual = calendar.map(|it| it.store.routine(WhichNight::Usual)).transpose()?.flatten();
        let usual = usual.map(|usual| home(&mill.database).join(usual.folder));
        let named = self.folder.clone().into_iter().chain(mill.settings.publish.out.clone());
        let (all, mut listed) = (named.chain(usual).chain(Seen::folders(mill)), BTreeSet::new());
        Ok(all.chain([mill.settings.out()]).filter(|it| listed.insert(absolute(it))).collect())
    }
}

impl Calendar {
    /// Looks at the calendar's own folders and, if it is in doubt, at whatever else can end that.
    /// Signs that players have more are noted, and [`Self::bars`] then tells of them.
    pub(crate) fn look_at_players(&self, tonight: &Places) -> Result<()> {
        if self.is_in_doubt()? {
            self.compare_with(&tonight.witnesses(&self.mill, Some(self))?)?;
        }
        // An export makes its own check of the folder that it writes to.
        self.look_at_folders(tonight.folder.as_deref())
    }

    /// The same, but only as far as this machine can tell.
    pub(in crate::calendar) fn look_nearby(&self) -> Result<()> {
        let mut witnesses = Places::default().witnesses(&self.mill, Some(self))?;
        witnesses.retain(|place| matches!(place, Deployed::Folder(_)));
        self.compare_with(&witnesses)?;
        self.look_at_folders(None)
    }

    fn look_at_folders(&self, except: Option<&Path>) -> Result<()> {
        let except = except.map(absolute);
        let others =
            self.own_folders()?.into_iter().filter(|it| Some(absolute(it.root())) != except);
        for folder in others {
            // A folder that cannot be read is no reason to stop an export to another.
            Deployed::Folder(folder).published().mismatch(Some(self)).ok();
        }
        Ok(())
    }

    /// The folders here that hold a bundle of this calendar.
    pub(crate) fn own_folders(&self) -> Result<Vec<Folder>> {
        let (id, folders) = (self.header()?.id, Places::default().folders(&self.mill, Some(self))?);
        let is_ours = |folder: &Folder| {
            let index = Deployed::Folder(folder.clone()).index();
            index.is_some_and(|index| index.calendar == id && !index.preview)
        };
        Ok(folders.into_iter().map(Folder::new).filter(is_ours).collect())
    }

    /// The first of the calendar's places that can be read and contradicts it.
    pub(in crate::calendar) fn contradiction(&self) -> Result<Option<Deployed>> {
        let mut places = Places::default().witnesses(&self.mill, Some(self))?;
        places.retain(|place| matches!(place, Deployed::Url(_)));
        for place in places.into_iter().chain(self.own_folders()?.into_iter().map(Deployed::Folder))
        {
            if place.published().mismatch(Some(self))?.is_some() {
                return Ok(Some(place));
            }
        }
        Ok(None)
    }

    /// Ends the doubt, for this run, if one of `witnesses` has our bundle and none has more than we do.
    fn compare_with(&self, witnesses: &[Deployed]) -> Result<()> {
        self.mill.observer.begin("Comparing with what players have", 0);
        let (mut obstacles, mut is_compared, mut is_all_empty) = (Vec::new(), false, true);
        for place in witnesses {
            let mut published = place.published();
            let mut mismatch = published.mismatch(Some(self))?;
            if mismatch.is_none() && !is_compared && published.unread.is_empty() {
                mismatch = published.unlisted_mismatch(self)?;
            }
            let is_whole = published.index.is_some() && published.manifest.is_some();
            is_all_empty &= published.index.is_none() && published.unread.is_empty();
            match (mismatch, published.unread.first()) {
                (Some(_), _) => {
                    obstacles.push(format!("{place} does not agree with it"));
                    (is_compared, is_all_empty) = (false, false);
                    break;
                }
                (None, Some(why)) => obstacles.push(format!("{place} could not be read ({why})")),
                (None, None) if is_whole => is_compared = true,
                (None, None) => obstacles.push(format!("{place} holds no whole bundle")),
            }
        }
        // A new calendar may be made on one machine, and have its first night on another.
        let is_new =
            self.header()?.exported_on.is_none() && !self.store.safeguards()?.unchecked_days;
        let mut learnt = self.learnt.borrow_mut();
        (learnt.is_compared, learnt.obstacles) =
            (is_compared || (is_new && is_all_empty), obstacles);
        Ok(())
    }
}
