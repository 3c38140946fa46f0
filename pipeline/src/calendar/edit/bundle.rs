//! Reading the bundle that is to be adopted. It may be as a cut upload left it, so the days' own
//! files say what players have, and the listings are believed only as far as a cut cannot explain them.

use std::collections::BTreeMap;

use pipmill_data::{Correction, Header};
use pipmill_publisher::documents::{Corrections, Document, Heading, Index, Manifest};
use pipmill_publisher::{Address, Folder, sha256};
use pipmill_rules::{DailyGame, Date};

use super::Refusal;
use super::rows::DayFiles;
use crate::calendar::{RELEASE_AHEAD, SOLUTIONS_BEHIND};
use crate::files::documents::{load, load_index};
use crate::{Deployed, Error, Finding, Result};

pub(super) fn cannot(why: impl ToString) -> Error {
    Refusal::CannotAdopt(why.to_string()).into()
}

/// One game's file for one day.
#[derive(Clone, Copy)]
pub(crate) struct LiveFile {
    pub(super) revision: u32,
    /// Whether the solution of that very revision is there too.
    pub(crate) has_solution: bool,
    /// Whether the manifest lists it, and so the upload that sent it was finished.
    pub(super) is_listed: bool,
}

pub(crate) struct Bundle {
    pub(crate) folder: Folder,
    /// As it would be if the last upload had finished.
    pub(crate) index: Index,
    /// The last day of the last upload that did finish.
    pub(super) indexed_through: Option<Date>,
    pub(crate) files: BTreeMap<(Date, DailyGame), LiveFile>,
    pub(super) corrections: Vec<Correction>,
    /// What no cut can explain.
    pub(crate) findings: Vec<Finding>,
    /// Whether a solution is of a later revision than its day.
    pub(crate) has_stray_solution: bool,
}

impl Bundle {
    /// A first upload that was cut has no index, and is taken to be of the calendar with this `header`.
    pub(crate) fn open(folder: Folder, header: &Header) -> Result<Self> {
        let mut findings = Vec::new();
        let is_indexed = folder.read(&Address::Index.to_string())?.is_some();
        let mut days = Vec::from_iter(
            Deployed::Folder(folder.clone()).days()?.into_iter().map(|(game, date)| (date, game)),
        );
        days.sort();
        let index = match load_index(&folder, days.len())? {
            Ok(index) if index.preview => {
                return Err(cannot("it is a preview, whose days were never released"));
            }
            Ok(index) => index,
            Err(unloaded) => {
                findings.extend(is_indexed.then_some(*unloaded));
                index_for(&folder, header, days.first().copied())?
            }
        };
        // Earlier days are those that the upload was deleting.
        days.retain(|&(date, _)| Some(date) >= index.first);
        let manifest = load::<Manifest>(&folder, Address::Manifest)?;
        let listed = load::<Corrections>(&folder, Address::Corrections)?;
        if is_indexed {
            findings.extend(
                [manifest.as_ref().err(), listed.as_ref().err()]
                    .into_iter()
                    .flatten()
                    .map(|it| Finding::clone(it)),
            );
        }
        let corrections =
            listed.unwrap_or_default().corrections.into_iter().map(|made| Correction {
                date: made.date,
                game: made.game,
                revision: made.revision,
                reason: made.reason,
            });
        let mut bundle = Self {
            folder,
            indexed_through: index.last,
            index,
            files: BTreeMap::new(),
            corrections: corrections.collect(),
            findings,
            has_stray_solution: false,
        };
        bundle.read_days(days, &manifest.unwrap_or_default())?;
        Ok(bundle)
    }

    fn read_days(&mut self, mut days: Vec<(Date, DailyGame)>, manifest: &Manifest) -> Result<()> {
        // Whether a file is as the manifest lists it, if it is listed.
        let folder = self.folder.clone();
        let vouched = |address: Address| -> Result<Option<bool>> {
            let (path, listed) = (address.to_string(), manifest.files.get(&address.to_string()));
            Ok(listed.zip(folder.read(&path)?).map(|(hash, bytes)| *hash == sha256(bytes)))
        };
        let has_new_corrections = vouched(Address::Corrections)? != Some(true);
        let mut is_correction_cut =
            self.corrections.iter().any(|it| Some(it.date) < self.index.first);
        days.extend(self.index.days().flat_map(|date| DailyGame::ALL.map(|game| (date, game))));
        days.sort();
        days.dedup();
        for (date, game) in days {
            let (day, solution) = (Address::Day(game, date), Address::Solution(game, date));
            let revision = match load::<Heading>(&folder, day)? {
                Ok(heading) => heading.revision,
                Err(unloaded) => {
                    self.findings.push(*unloaded);
                    continue;
                }
            };
            let solved = load::<Solved>(&folder, solution)?.map(|solved| solved.revision);
            let (has_solution, is_listed) =
                (solved.as_ref().ok() == Some(&revision), vouched(day)?);
            let of_this_day =
                self.corrections.iter().filter(|it| (it.date, it.game) == (date, game));
            let corrected_to = of_this_day.map(|made| made.revision).max().unwrap_or(1);
            // A correction's files go up before the list of corrections, and that before the manifest.
            let is_cut = revision > 1
                && is_listed != Some(true)
                && (corrected_to < revision || has_new_corrections);
            is_correction_cut |= is_cut;

            let mut wrong =
                |kind, what: String| self.findings.push(Finding::error(kind, what).on(date, game));
            if revision == 0 || corrected_to > revision || (corrected_to < revision && !is_cut) {
                let what = format!(
                    "it is at revision {revision}, and {} does not say so",
                    Address::Corrections
                );
                wrong("wrong_revision", what);
            }
            for (address, is_taken) in [(day, true), (solution, has_solution)] {
                if is_taken && !is_cut && vouched(address)? == Some(false) {
                    wrong("wrong_hash", format!("{address} is not as the manifest says"));
                }
            }
            match solved {
                Ok(solved) => self.has_stray_solution |= solved > revision,
                Err(unloaded) => {
                    self.findings.extend(self.index.has_solutions(date).then_some(*unloaded))
                }
            }
            self.files.insert(
                (date, game),
                LiveFile { revision, has_solution, is_listed: is_listed == Some(true) },
            );
        }
        if vouched(Address::Corrections)? == Some(false) && !is_correction_cut {
            let what = format!("{} is not as the manifest says", Address::Corrections);
            self.findings.push(Finding::error("wrong_hash", what));
        }
        let last = self.files.keys().next_back().map(|&(date, _)| date);
        self.index.first = self.index.first.or(last.and(Some(self.index.launch)));
        self.index.last = self.index.last.max(last);
        Ok(())
    }

    pub(super) fn day_files(&self, date: Date, game: DailyGame) -> Result<DayFiles> {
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
    pub(super) fn exported_on(&self) -> Option<Date> {
        self.index.solutions_through.map(|over| over + SOLUTIONS_BEHIND)
    }

    /// When players first had a file, as near as the bundle tells.
    pub(super) fn released_on(&self, date: Date, revision: u32) -> Date {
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
    let first = first.map(|(date, game)| load::<Heading>(folder, Address::Day(game, date)));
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
