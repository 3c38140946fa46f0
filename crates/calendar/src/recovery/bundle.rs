//! Reading the bundle that is to be adopted. It may be as a cut upload left it, so the days' own
//! files say what players have, and the listings are believed only as far as a cut cannot explain them.

use std::collections::{BTreeMap, BTreeSet};

use pipmill_data::Header;
use pipmill_hosting::Deployed;
use pipmill_publisher::documents::{Collection, Corrections, Document, Heading, Index, Manifest};
use pipmill_publisher::{Address, Folder, sha256};
use pipmill_rules::{Correction, DailyGame, Date};

use crate::releases::rows::DayFiles;
use crate::{
    Error, Finding, RELEASE_AHEAD, Refusal, Result, SOLUTIONS_BEHIND, load_collection,
    load_document, load_index,
};

/// More missing days' files, or missing revisions, than this are damage rather than a cut.
const MOST_FILES_CUT: i64 = 1000;

fn unlike_the_manifest(address: Address) -> Finding {
    Finding::error("wrong_hash", format!("{address} is not as the manifest says"))
}

pub(crate) fn cannot(why: impl ToString) -> Error {
    Refusal::CannotAdopt(why.to_string()).into()
}

/// One game's file for one day.
#[derive(Clone, Copy)]
pub struct LiveFile {
    pub(crate) revision: u32,
    /// Whether the solution of that very revision is there too.
    pub has_solution: bool,
    /// Whether the manifest lists it, and so the upload that sent it was finished.
    pub(crate) is_listed: bool,
}

/// A bundle that is to be adopted.
pub struct Bundle {
    /// The folder that holds it, or its copy.
    pub folder: Folder,
    /// As it would be if the last upload had finished.
    pub index: Index,
    /// The last day of the last upload that did finish.
    pub(crate) indexed_through: Option<Date>,
    manifest: Manifest,
    /// The days' files that players have.
    pub files: BTreeMap<(Date, DailyGame), LiveFile>,
    pub(crate) corrections: Vec<Correction>,
    /// Each collection's file, and its bytes.
    pub collections: Vec<(Collection, String)>,
    /// What no cut can explain.
    pub findings: Vec<Finding>,
    /// Whether a solution is of a later revision than its day.
    pub has_stray_solution: bool,
}

impl Bundle {
    /// A first upload that was cut has no index, and is taken to be of the calendar with this `header`.
    pub fn open(folder: Folder, header: &Header) -> Result<Self> {
        let found = Deployed::Folder(folder.clone()).days()?.into_iter();
        let found = BTreeSet::from_iter(found.map(|(game, date)| (date, game)));
        let index = load_index(&folder, found.len())?;
        let manifest = load_document::<Manifest>(&folder, Address::Manifest)?;
        let listed = load_document::<Corrections>(&folder, Address::Corrections)?;
        // An index goes up after the other two, so with one there, all three must be sound.
        let is_indexed = folder.read(&Address::Index.to_string())?.is_some();
        let unloaded = [index.as_ref().err(), manifest.as_ref().err(), listed.as_ref().err()];
        let unloaded = unloaded.into_iter().flatten().filter(|_| is_indexed);
        let findings = unloaded.map(|finding| Finding::clone(finding)).collect();

        let index = index.or_else(|_| index_for(&folder, header, found.first().copied()))?;
        if index.preview {
            return Err(cannot("it is a preview, whose days were never released"));
        }
        let mut bundle = Self {
            folder,
            indexed_through: index.last,
            index,
            manifest: manifest.unwrap_or_default(),
            files: BTreeMap::new(),
            corrections: listed.unwrap_or_default().corrections,
            collections: Vec::new(),
            findings,
            has_stray_solution: false,
        };
        bundle.read_days(found)?;
        bundle.read_collections()?;
        Ok(bundle)
    }

    fn read_collections(&mut self) -> Result<()> {
        let listed = self.manifest.files.keys().filter_map(|path| Address::collection_at(path));
        for name in BTreeSet::from_iter(listed.chain(self.folder.collections()?)) {
            let address = Address::Collection(name);
            match load_collection(&self.folder, name)? {
                // A later revision goes up before the manifest that lists it.
                Ok(file) if file.heading.revision == 1 && self.vouched(address)? == Some(false) => {
                    self.findings.push(unlike_the_manifest(address));
                }
                Ok(file) => self.collections.push((file, self.text(address)?)),
                Err(unloaded) => self.findings.push(*unloaded),
            }
        }
        Ok(())
    }

    /// Whether a file is as the manifest lists it, if it is there and is listed.
    fn vouched(&self, address: Address) -> Result<Option<bool>> {
        let path = address.to_string();
        let both = self.manifest.files.get(&path).zip(self.folder.read(&path)?);
        Ok(both.map(|(hash, bytes)| *hash == sha256(bytes)))
    }

    fn read_days(&mut self, mut days: BTreeSet<(Date, DailyGame)>) -> Result<()> {
        // A day that either listing names was live, so ours must never take its place.
        let listed = self.manifest.files.keys().filter_map(|path| Address::of(path)?.day());
        let listed = BTreeSet::from_iter(listed.map(|(game, date)| (date, game)));
        self.index.first = self.index.first.or(listed.first().map(|&(date, _)| date));
        days.extend(listed);
        // Earlier days are those that the upload was deleting.
        days.retain(|&(date, _)| Some(date) >= self.index.first);
        days.extend(self.index.days().flat_map(|date| DailyGame::ALL.map(|game| (date, game))));
        let corrections = self.vouched(Address::Corrections)?;
        let mut is_correcting = self.corrections.iter().any(|it| Some(it.date) < self.index.first);
        for &(date, game) in &days {
            is_correcting |= self.read_day(date, game, corrections != Some(true))?;
        }
        if corrections == Some(false) && !is_correcting {
            self.findings.push(unlike_the_manifest(Address::Corrections));
        }

        let Some(&(last, _)) = days.last() else { return Ok(()) };
        let first = self.index.first.unwrap_or(self.index.launch);
        if (last - first) * 2 > days.len() as i64 + MOST_FILES_CUT {
            let what = format!("it has a file for {last}, far beyond its other days");
            self.findings.push(Finding::error("stray_file", what));
        }
        (self.index.first, self.index.last) = (Some(first), Some(last));
        Ok(())
    }

    /// Reads one game's files for one day, and says whether they are a correction whose upload was cut.
    /// Those go up before the list of corrections, and that before the manifest, so the list may be
    /// old or else `is_list_new`.
    fn read_day(&mut self, date: Date, game: DailyGame, is_list_new: bool) -> Result<bool> {
        let (day, solution) = (Address::Day(game, date), Address::Solution(game, date));
        let revision = match load_document::<Heading>(&self.folder, day)? {
            Ok(heading) => heading.revision,
            Err(unloaded) => {
                self.findings.push(*unloaded);
                return Ok(false);
            }
        };
        let solved = load_document::<Solved>(&self.folder, solution)?.map(|solved| solved.revision);
        let has_solution = solved.as_ref().ok() == Some(&revision);
        match solved {
            Ok(solved) => self.has_stray_solution |= solved > revision,
            Err(why) => self.findings.extend(self.index.has_solutions(date).then_some(*why)),
        }
        let is_listed = self.vouched(day)? == Some(true);
        self.files.insert((date, game), LiveFile { revision, has_solution, is_listed });

        let owned_up = self.corrections.iter().filter(|it| (it.date, it.game) == (date, game));
        let owned_up = Vec::from_iter(owned_up.map(|made| made.revision));
        let unexplained = i64::from(revision) - 1 - owned_up.len() as i64;
        let is_cut = revision > 1 && !is_listed && (unexplained > 0 || is_list_new);
        let allowed = 0..=if is_cut { MOST_FILES_CUT } else { 0 };
        if !allowed.contains(&unexplained) || !owned_up.iter().zip(2..).all(|(&is, due)| is == due)
        {
            let list = Address::Corrections;
            let what = format!("it is at revision {revision}, and {list} does not say so");
            self.findings.push(Finding::error("wrong_revision", what).on(date, game));
        }
        for address in [day].into_iter().chain(has_solution.then_some(solution)) {
            if !is_cut && self.vouched(address)? == Some(false) {
                self.findings.push(unlike_the_manifest(address).on(date, game));
            }
        }
        Ok(is_cut)
    }

    pub(crate) fn day_files(&self, date: Date, game: DailyGame) -> Result<DayFiles> {
        let has_solution = self.files.get(&(date, game)).is_some_and(|file| file.has_solution);
        let solution = has_solution.then(|| self.text(Address::Solution(game, date)));
        DayFiles::new(date, game, self.text(Address::Day(game, date))?, solution.transpose()?)
    }

    fn text(&self, address: Address) -> Result<String> {
        let text =
            self.folder.read(&address.to_string())?.and_then(|it| String::from_utf8(it).ok());
        text.ok_or_else(|| cannot(format!("{address} changed while it was being read")))
    }

    /// When it was last exported, by its own dates.
    pub(crate) fn exported_on(&self) -> Option<Date> {
        self.index.solutions_through.map(|over| over + SOLUTIONS_BEHIND)
    }

    /// When players first had a file, as near as the bundle tells.
    pub(crate) fn released_on(&self, date: Date, revision: u32) -> Date {
        let by = self.exported_on().unwrap_or(self.index.launch + (SOLUTIONS_BEHIND - 1));
        if revision == 1 { by.min(date - RELEASE_AHEAD) } else { by }
    }
}

/// What both games' solutions begin with.
#[derive(serde::Serialize, serde::Deserialize)]
struct Solved {
    revision: u32,
}

impl Document for Solved {}

/// An index of no days for `header`'s calendar, or for one that begins on the `first` file's day if
/// that has another number.
fn index_for(folder: &Folder, header: &Header, first: Option<(Date, DailyGame)>) -> Result<Index> {
    let first =
        first.map(|(date, game)| load_document::<Heading>(folder, Address::Day(game, date)));
    let first = first.transpose()?.and_then(Result::ok);
    let other = first.filter(|first| header.number(first.date) != Some(first.number));
    let (launch, first_number) =
        other.map_or((header.launch, header.first_number), |first| (first.date, first.number));
    Ok(Index {
        calendar: header.id.clone(),
        launch,
        first_number,
        first: None,
        last: None,
        solutions_through: None,
        preview: false,
    })
}
