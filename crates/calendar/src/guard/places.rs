//! Where players get their days, and looking there.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use pipmill_hosting::{Bucket, Deployed, Listings};
use pipmill_publisher::Folder;

use super::compare::{wrong_by_unlisted_files, wrong_database};
use super::seen::Seen;
use crate::{Calendar, Result, absolute};

/// Where one run publishes. What it leaves out is taken from the settings, or from earlier nights.
#[derive(Clone, Default)]
pub struct Places {
    /// The bundle's folder.
    pub folder: Option<PathBuf>,
    /// The bucket that it is uploaded to.
    pub bucket: Option<Bucket>,
    /// The live site.
    pub deployed: Option<Deployed>,
}

fn in_folder(root: &Path) -> Deployed {
    Deployed::Folder(Folder::new(root))
}

fn each_once(mut folders: Vec<PathBuf>) -> Vec<PathBuf> {
    let mut listed = BTreeSet::new();
    folders.retain(|folder| listed.insert(absolute(folder)));
    folders
}

impl Calendar {
    /// The places that can show all that players have. With a bucket or a named site, a folder here is
    /// only a step on the way, and may be as old as the calendar.
    pub fn live_places(&self, tonight: &Places) -> Result<Vec<Deployed>> {
        let bucket = tonight.bucket.clone().or(self.usual_bucket()?);
        let mut places =
            Vec::from_iter(bucket.iter().map(Deployed::from).chain(tonight.deployed.clone()));
        if places.is_empty() {
            let folders = match self.usual_folder()? {
                // Any other may be left over from a trial, and then shows nothing.
                Some(usual) => {
                    let released = self.released_through()?;
                    let is_up_to_date = |root: &PathBuf| {
                        in_folder(root).index().is_some_and(|it| it.last >= released)
                    };
                    tonight
                        .folder
                        .clone()
                        .filter(is_up_to_date)
                        .into_iter()
                        .chain([usual])
                        .collect()
                }
                None => tonight.folder.clone().into_iter().chain(self.known_folders()?).collect(),
            };
            places.extend(each_once(folders).iter().map(|root| in_folder(root)));
        }
        places.extend(self.mill.publishing.live_site());
        Ok(places)
    }

    /// The folders that may hold the calendar's bundle.
    fn known_folders(&self) -> Result<Vec<PathBuf>> {
        let noted = self.usual_folder()?.into_iter().chain(Seen::folders(&self.mill));
        Ok(each_once(noted.chain([self.mill.publishing.folder()]).collect()))
    }

    /// Looks for signs that players have more than this calendar: in its own folders and, if it is a
    /// backup or a copy, in its bucket and on its live site. Any such sign then blocks a release.
    pub fn look_at_players(&self, tonight: &Places) -> Result<()> {
        if self.is_in_doubt()? {
            self.compare_with(&self.live_places(tonight)?)?;
        }
        // An export makes its own check of the folder that it writes to.
        self.look_at_folders(tonight.folder.as_deref())
    }

    /// Looks for signs that players have more, in this machine's folders alone.
    pub(crate) fn look_nearby(&self) -> Result<()> {
        let mut places = self.live_places(&Places::default())?;
        places.retain(|place| place.is_folder());
        self.compare_with(&places)?;
        self.look_at_folders(None)
    }

    fn look_at_folders(&self, except: Option<&Path>) -> Result<()> {
        let except = except.map(absolute);
        let others =
            self.own_folders()?.into_iter().filter(|it| Some(absolute(it.root())) != except);
        for folder in others {
            // A folder that cannot be read is no reason to stop an export to another.
            wrong_database(&mut Listings::of(&Deployed::Folder(folder)), Some(self)).ok();
        }
        Ok(())
    }

    /// The folders here that hold a bundle of this calendar.
    pub fn own_folders(&self) -> Result<Vec<Folder>> {
        let (id, folders) = (self.header()?.id, self.known_folders()?.into_iter());
        let is_ours = |root: &PathBuf| {
            in_folder(root).index().is_some_and(|index| index.calendar == id && !index.preview)
        };
        Ok(folders.filter(is_ours).map(Folder::new).collect())
    }

    /// The first of the calendar's places that can be read and contradicts it.
    pub(crate) fn contradiction(&self) -> Result<Option<Deployed>> {
        let mut places = self.live_places(&Places::default())?;
        places.retain(|place| !place.is_folder());
        for place in places.into_iter().chain(self.own_folders()?.into_iter().map(Deployed::Folder))
        {
            if wrong_database(&mut Listings::of(&place), Some(self))?.is_some() {
                return Ok(Some(place));
            }
        }
        Ok(None)
    }

    /// Ends the doubt, for this run, if one of `places` has our bundle and none has more than we do.
    fn compare_with(&self, places: &[Deployed]) -> Result<()> {
        self.mill.observer.begin("Comparing with what players have", 0);
        let (mut obstacles, mut is_compared, mut is_all_empty) = (Vec::new(), false, true);
        for place in places {
            let mut published = Listings::of(place);
            let mut mismatch = wrong_database(&mut published, Some(self))?;
            if mismatch.is_none() && !is_compared && published.unread.is_empty() {
                mismatch = wrong_by_unlisted_files(&mut published, self)?;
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
