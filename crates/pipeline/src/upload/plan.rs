//! What a bucket needs in order to hold a bundle. Its own manifest says what it has, so a night asks
//! as little of it after ten years as after one.

use std::collections::{BTreeMap, BTreeSet};

use pipmill_calendar::{Error, Result, WrongDatabase};
use pipmill_hosting::{Client, Deployed, Tag, is_plain};
use pipmill_publisher::documents::{
    CollectionBrief, Corrections, Document, Heading, Index, Manifest,
};
use pipmill_publisher::{Address, is_same_page, listed_month, pictured_day, sha256};
use pipmill_rules::{CollectionName, DailyGame, Date};
use rayon::prelude::*;

use super::requests::{StoredFile, failed, get};
use super::source::Source;

/// With more files than this to send, the bucket is listed, rather than asked for each.
pub(crate) const MANY: usize = 100;

/// How far an upload trusts the folder and the bucket.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UploadMode {
    /// The bucket's manifest says what it has.
    Changes,
    /// Every file is compared, and the pages are sent again.
    Repair,
    /// An export has just mended the folder, so a page unlike the manifest is one that it spared, and
    /// has warned of.
    AfterExport,
}

/// A file to write or delete, and the version of it that the bucket was seen to have.
pub(crate) struct Step {
    pub(crate) path: String,
    pub(crate) seen: Option<Tag>,
}

/// The manifest or the index: what the bucket has, and what it is to have.
pub(crate) struct Listing {
    pub(crate) step: Step,
    pub(crate) theirs: Option<Vec<u8>>,
    pub(crate) ours: Vec<u8>,
}

impl Listing {
    fn new(address: Address, theirs: Option<StoredFile>, ours: Vec<u8>) -> Self {
        let (theirs, seen) = theirs.map(|found| (found.bytes, found.tag)).unzip();
        Self { step: Step { path: address.to_string(), seen }, theirs, ours }
    }

    pub(crate) fn differs(&self) -> bool {
        self.theirs.as_ref() != Some(&self.ours)
    }
}

pub(crate) struct UploadPlan {
    pub(crate) send: Vec<Step>,
    pub(crate) delete: Vec<Step>,
    /// The files of a past month that loses days. They are sent as those days are deleted.
    pub(crate) shorten: Vec<Step>,
    /// The files that are not sent, since the bucket has someone else's in their place.
    pub(crate) blocked: Vec<String>,
    pub(crate) manifest: Listing,
    pub(crate) index: Listing,
}

/// The bundle, beside what the bucket is known to hold.
struct Inventory<'a> {
    source: &'a Source,
    client: &'a Client<'a>,
    mode: UploadMode,
    /// What the last whole upload sent, by the bucket's manifest.
    listed: BTreeMap<String, String>,
    /// What is really there, of the files that were looked for.
    tags: BTreeMap<String, Tag>,
    /// The bytes of those that were fetched on the way.
    fetched: BTreeMap<String, Vec<u8>>,
}

#[derive(PartialEq)]
enum Action {
    Send,
    IsThere,
    /// Someone has replaced the page in the folder, and theirs is no part of the bundle.
    LeaveOut,
    /// The bucket has someone else's file in its place.
    Blocked,
}

fn list(client: &Client<'_>, start: &str, after: Option<&str>) -> Result<BTreeMap<String, Tag>> {
    client.list(start, after).map_err(failed(client, "list", start))
}

/// The revision in a day's file or a collection's.
fn revision(file: &[u8]) -> Option<u32> {
    let of_collection = || Some(CollectionBrief::of_file(file).ok()?.heading.revision);
    Heading::from_json(file).ok().map(|heading| heading.revision).or_else(of_collection)
}

impl UploadPlan {
    /// Makes every check that can refuse an upload, and changes nothing. A bundle with no pages
    /// leaves the bucket's as they are, unless it `removes_pages`.
    pub(crate) fn new(
        source: &Source,
        client: &Client<'_>,
        mode: UploadMode,
        removes_pages: bool,
    ) -> Result<Self> {
        let index_path = Address::Index.to_string();
        let (their_index, their_manifest) =
            (get(client, &index_path)?, get(client, Address::Manifest)?);
        let listed = their_manifest.as_ref().and_then(|it| Manifest::from_json(&it.bytes).ok());
        let (listed, tags, fetched) =
            (listed.unwrap_or_default().files, BTreeMap::new(), BTreeMap::new());
        let mut inventory = Inventory { source, client, mode, listed, tags, fetched };
        let theirs = their_index.as_ref().and_then(|found| Index::from_json(&found.bytes).ok());
        inventory.check_calendar(theirs.as_ref())?;

        // A manifest that is not the index's own may list files that a cut run has deleted.
        let index_hash = their_index.as_ref().map(|found| sha256(&found.bytes));
        let is_whole =
            index_hash.is_some() && inventory.listed.get(&index_path) == index_hash.as_ref();
        let doubtful = inventory.look(is_whole && mode != UploadMode::Repair)?;
        // The files themselves may show later days, which a cut run has listed nowhere.
        inventory.check_calendar(theirs.as_ref())?;
        let actions: Vec<_> =
            doubtful.par_iter().map(|path| inventory.judge(path)).collect::<Result<_>>()?;

        let (mut send, mut blocked, mut manifest) =
            (Vec::new(), Vec::new(), source.manifest.clone());
        let is_page = |path: &String| !path.starts_with("v1/");
        if !removes_pages && !manifest.files.keys().any(is_page) {
            manifest.files.extend(inventory.listed.clone().into_iter().filter(|it| is_page(&it.0)));
        }
        for (path, action) in doubtful.into_iter().zip(actions) {
            if action == Action::Send {
                send.push(Step { seen: inventory.tags.get(&path).cloned(), path });
            } else if action != Action::IsThere {
                blocked.extend((action == Action::Blocked).then(|| path.clone()));
                manifest.files.remove(&path);
                manifest.files.extend(inventory.listed.get(&path).map(|hash| (path, hash.clone())));
            }
        }
        let delete =
            inventory.stale(&manifest, theirs.and_then(|index| index.solutions_through))?;
        let deleted = delete.iter().filter_map(|it| Some(Address::of(&it.path)?.day()?.1.month()));
        let months =
            BTreeSet::from_iter(deleted.filter(|month| Some(month.last()) < source.index.last));
        let is_shortened = |Step { path, .. }: &Step| {
            listed_month(path).is_some_and(|month| months.contains(&month))
                && inventory.listed.contains_key(path)
        };
        let (shorten, send) = send.into_iter().partition(is_shortened);
        Ok(Self {
            send,
            delete,
            shorten,
            blocked,
            manifest: Listing::new(Address::Manifest, their_manifest, manifest.to_json().into()),
            index: Listing::new(Address::Index, their_index, source.read(&index_path)?),
        })
    }

    /// How many files it writes.
    pub(crate) fn written(&self) -> usize {
        let listings = [&self.manifest, &self.index].into_iter().filter(|it| it.differs());
        self.send.len() + self.shorten.len() + listings.count()
    }
}

impl Inventory<'_> {
    fn refuse(&self, mismatch: WrongDatabase) -> Error {
        Error::wrong_database(&Deployed::from(self.client.bucket), mismatch)
    }

    /// Refuses a bucket that has another calendar, later days than the bundle, or a collection that it
    /// lacks. Only the lessons ever leave a bundle.
    fn check_calendar(&self, theirs: Option<&Index>) -> Result<()> {
        let ours = &self.source.index;
        let paths = self.listed.keys().chain(self.tags.keys());
        let days = paths.filter_map(|path| Some(Address::of(path)?.day()?.1));
        let last = days.chain(theirs.and_then(|index| index.last)).max();
        let mut lacked =
            self.listed.keys().filter(|it| !self.source.manifest.files.contains_key(*it));
        let lacked = lacked.find_map(|path| {
            Address::collection_at(path).filter(|&it| it != CollectionName::LESSONS)
        });
        let lacked = lacked.map(|name| WrongDatabase::Disagrees(Address::Collection(name)));
        let mismatch = match theirs {
            Some(theirs) if theirs.preview => Some(WrongDatabase::Preview),
            Some(Index { calendar, .. }) if *calendar != ours.calendar => {
                let (theirs, ours) = (calendar.clone(), ours.calendar.clone());
                Some(WrongDatabase::OtherCalendar { theirs, ours })
            }
            _ => last.filter(|_| last > ours.last).map(WrongDatabase::Ahead).or(lacked),
        };
        mismatch.map_or(Ok(()), |mismatch| Err(self.refuse(mismatch)))
    }

    /// Gives the files that may need sending, and notes what the bucket has in their place. One that
    /// is not as the manifest says shows a run that was cut or is still going, so then all are compared.
    fn look(&mut self, is_trusted: bool) -> Result<Vec<String>> {
        let mut all = self.source.manifest.files.clone();
        all.remove(&Address::Index.to_string());
        let changed = all.iter().filter(|&(path, hash)| self.listed.get(path) != Some(hash));
        let mut changed = BTreeSet::from_iter(changed.map(|(path, _)| path.clone()));
        // A solution must not go up beside another revision of its day.
        let days = changed.iter().filter_map(|path| Address::of(path)?.day());
        changed
            .extend(Vec::from_iter(days.map(|(game, date)| Address::Day(game, date).to_string())));

        if is_trusted && changed.len() <= MANY {
            let found = changed.par_iter().map(|path| Ok((path, get(self.client, path)?)));
            let found = found.collect::<Result<Vec<_>>>()?;
            let is_as_listed = |(path, found): &(&String, Option<StoredFile>)| {
                found.as_ref().map(|it| sha256(&it.bytes)).as_ref() == self.listed.get(*path)
            };
            if found.iter().all(is_as_listed) {
                for (path, found) in found {
                    let Some(StoredFile { bytes, tag }) = found else { continue };
                    self.tags.insert(path.clone(), tag);
                    self.fetched.insert(path.clone(), bytes);
                }
                return Ok(Vec::from_iter(changed));
            }
        }
        // Days go up first and are listed last, so no file is seen without the days that it names.
        let tops = BTreeSet::from_iter(all.keys().filter_map(|it| it.split_inclusive('/').next()));
        let pages = tops.into_par_iter().filter(|&top| top != "v1/");
        let pages = pages.map(|top| list(self.client, top, None)).collect::<Result<Vec<_>>>()?;
        self.tags = pages.into_iter().flatten().chain(list(self.client, "v1/", None)?).collect();
        Ok(Vec::from_iter(all.into_keys()))
    }

    fn theirs(&self, path: &str) -> Result<Option<Vec<u8>>> {
        match self.fetched.get(path) {
            None if self.tags.contains_key(path) => Ok(get(self.client, path)?.map(|it| it.bytes)),
            fetched => Ok(fetched.cloned()),
        }
    }

    fn judge(&self, path: &str) -> Result<Action> {
        let is_page = !path.starts_with("v1/") && pictured_day(path).is_none();
        let ours = match self.source.read(path) {
            Err(Error::Input(_)) if is_page && self.mode == UploadMode::AfterExport => {
                return Ok(Action::LeaveOut);
            }
            read => read?,
        };
        let is_there = self.tags.get(path).is_some_and(|tag| tag.is_of(&ours));
        match Address::of(path) {
            Some(address @ (Address::Day(..) | Address::Collection(_))) => {
                self.judge_revised(address, &ours, is_there)
            }
            // A listing does not show types, so a repair sends the pages again whatever their bytes.
            _ if is_there && !(is_page && self.mode == UploadMode::Repair) => Ok(Action::IsThere),
            Some(Address::Corrections) => self.judge_corrections(path, &ours),
            None if is_page && !self.listed.contains_key(path) && !self.has_lost_its_manifest() => {
                self.judge_page(path, &ours)
            }
            _ => Ok(Action::Send),
        }
    }

    /// Whether an upload of ours has been here and left no manifest. Its schemas show that, since
    /// they go up before any page.
    fn has_lost_its_manifest(&self) -> bool {
        self.listed.is_empty() && self.tags.keys().any(|path| path.starts_with("v1/schema/pipstep"))
    }

    /// Only a later revision may replace a day or a collection, unless the manifest shows that it is
    /// ours and the bucket's copy is damaged.
    fn judge_revised(&self, address: Address, ours: &[u8], is_there: bool) -> Result<Action> {
        let path = address.to_string();
        let theirs = if is_there { Some(ours.to_owned()) } else { self.theirs(&path)? };
        let is_ours_listed = self.listed.get(&path).map(|hash| *hash == sha256(ours));
        let is_contested = is_ours_listed == Some(false) && revision(ours) == Some(1);
        let may_replace = |theirs: &[u8]| {
            revision(theirs) < revision(ours)
                || (revision(theirs) == revision(ours) && is_ours_listed == Some(true))
        };
        match theirs {
            Some(theirs) if theirs != ours && !may_replace(&theirs) => {
                Err(self.refuse(WrongDatabase::Disagrees(address)))
            }
            _ if is_contested && self.mode != UploadMode::Repair => Err(Error::Upload(format!(
                "the manifest in {} lists another {path}, so two machines have published there. \
                 Stop all but one, and run `pipmill upload --repair` on that",
                self.client.bucket
            ))),
            Some(theirs) if theirs == ours => Ok(Action::IsThere),
            _ => Ok(Action::Send),
        }
    }

    /// A correction that only the bucket has may be of a day that this bundle leaves out.
    fn judge_corrections(&self, path: &str, ours: &[u8]) -> Result<Action> {
        let [theirs, ours] = [&self.theirs(path)?.unwrap_or_default(), ours].map(|bytes| {
            let made = Corrections::from_json(bytes).unwrap_or_default().corrections.into_iter();
            BTreeSet::from_iter(made.map(|made| (made.date, made.game, made.revision)))
        });
        match theirs.difference(&ours).next() {
            Some(&(date, game, _)) => {
                Err(self.refuse(WrongDatabase::Disagrees(Address::Day(game, date))))
            }
            None => Ok(Action::Send),
        }
    }

    /// A bucket that already has our site is the right one, so its days go up whatever else is there.
    fn judge_page(&self, path: &str, ours: &[u8]) -> Result<Action> {
        match self.theirs(path)?.filter(|theirs| !is_same_page(theirs, ours)) {
            Some(_) if self.listed.contains_key("pipstep/index.html") => Ok(Action::Blocked),
            Some(_) => Err(Error::Upload(format!(
                "{}/{path} was not written by pipmill, and the bundle has a file of that name, so \
                 nothing was sent: move it, or upload under another prefix",
                self.client.bucket
            ))),
            None => Ok(Action::Send),
        }
    }

    /// The files that we sent, that nobody has changed, and that `manifest` has no more. Also any
    /// solution that is not due, since a run that was cut may have listed it nowhere. The bucket's index
    /// has solutions through `solved`.
    fn stale(&self, manifest: &Manifest, solved: Option<Date>) -> Result<Vec<Step>> {
        let index = &self.source.index;
        let gone = self
            .listed
            .par_iter()
            .filter(|(path, _)| is_plain(path) && !manifest.files.contains_key(*path));
        let still_ours = gone.map(|(path, hash)| {
            // A month's files change each night, so a cut run leaves them unlike any manifest.
            let is_ours =
                |it: &StoredFile| listed_month(path).is_some() || sha256(&it.bytes) == *hash;
            Ok(get(self.client, path)?.filter(is_ours).map(|found| (path.clone(), found.tag)))
        });
        let mut stale: BTreeMap<_, _> =
            still_ours.collect::<Result<Vec<_>>>()?.into_iter().flatten().collect();
        // Some servers list from the very start unless the key to list after is one that they have.
        let solved = solved.min(index.solutions_through);
        for game in DailyGame::ALL {
            let last = solved.map(|date| Address::Solution(game, date).to_string());
            let later = list(self.client, &format!("v1/{game}/solutions/"), last.as_deref())?;
            stale.extend(later.into_iter().filter(|(path, _)| {
                matches!(Address::of(path), Some(Address::Solution(_, date)) if !index.has_solutions(date))
            }));
        }
        Ok(stale.into_iter().map(|(path, tag)| Step { path, seen: Some(tag) }).collect())
    }
}
