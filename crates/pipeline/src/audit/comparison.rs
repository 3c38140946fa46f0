//! A bundle's `v1/`, against what the database's releases imply for the days that it declares.
//!
//! A bundle may be an earlier night's. It must then hold all that was released by the end of that
//! night, and what it lacks of later nights is only a warning.

use std::collections::{BTreeMap, BTreeSet};

use pipmill_calendar::{
    Calendar, Finding, RELEASE_AHEAD, Result, Revision, SOLUTIONS_BEHIND, load_document,
};
use pipmill_data::Release;
use pipmill_publisher::documents::{Corrections, Index, Manifest};
use pipmill_publisher::{Address, Folder, PLAYED, conformance, listed_month, sha256};
use pipmill_rules::{DailyGame, Date};

use super::schemas::{is_ours, schemas_due};
use super::scope::Scope;

struct Comparison<'a> {
    calendar: &'a Calendar,
    folder: &'a Folder,
    index: &'a Index,
    scope: Scope,
    /// The night that wrote the bundle, unless a clock that went back has made dates useless.
    night: Option<Date>,
    /// Whether later nights have released anything.
    is_outdated: bool,
    findings: Vec<Finding>,
}

fn differs(message: impl ToString) -> Finding {
    Finding::error("database_differs", message)
}

/// Where the bundle is not what the database released.
pub(crate) fn disagreements(
    calendar: &Calendar,
    folder: &Folder,
    paths: &[String],
    index: &Index,
    scope: Scope,
) -> Result<Vec<Finding>> {
    let mut comparison = Comparison {
        calendar,
        folder,
        index,
        scope,
        night: None,
        is_outdated: false,
        findings: Vec::new(),
    };
    comparison.header()?;
    comparison.solutions()?;
    comparison.last_day()?;
    comparison.days(paths)?;
    comparison.corrections()?;
    comparison.collections(paths)?;
    comparison.other_files(paths)?;
    let Comparison { mut findings, is_outdated, .. } = comparison;
    findings.retain(|finding| scope.covers(finding));
    let message = "the bundle is an earlier night's, and the database has released more since";
    findings.extend(is_outdated.then(|| Finding::warning("outdated", message)));
    Ok(findings)
}

impl Comparison<'_> {
    /// Notes that the bundle lacks something that players were given on `since`.
    fn lacks(&mut self, since: Option<Date>, finding: Finding) {
        if since.is_none_or(|since| Some(since) <= self.night) {
            self.findings.push(finding);
        } else {
            self.is_outdated = true;
        }
    }

    fn header(&mut self) -> Result<()> {
        let (index, header) = (self.index, self.calendar.header()?);
        for (what, theirs, ours) in [
            ("calendar", format!("{:?}", index.calendar), format!("{:?}", header.id)),
            ("launch", index.launch.to_string(), header.launch.to_string()),
            ("first number", index.first_number.to_string(), header.first_number.to_string()),
        ] {
            let message = format!("the bundle's {what} is {theirs}, and the database's is {ours}");
            self.findings.extend((theirs != ours).then(|| differs(message)));
        }
        Ok(())
    }

    /// Works out which night wrote the bundle, and holds its solutions to that.
    fn solutions(&mut self) -> Result<()> {
        let (header, solved) = (self.calendar.header()?, self.index.solutions_through);
        let ever = header.exported_on.map(|exported| exported - SOLUTIONS_BEHIND);
        if let Some(last) = solved.filter(|&last| Some(last) > ever) {
            let message = format!("the bundle has solutions through {last}, which no export wrote");
            self.findings.push(Finding::error("early_solution", message));
        }
        let Some(last) = self.index.last else {
            // The last bundle with no days is that of the night before the launch was due.
            self.night = Some(header.launch - RELEASE_AHEAD - 1);
            return Ok(());
        };
        // An adopted day may have come without its first revision, and so without its date.
        let first = self.calendar.stored(last, DailyGame::Pipstep, Revision::Numbered(1))?;
        let released_on = first.and_then(|first| first.released_on).unwrap_or(last - RELEASE_AHEAD);
        let night = solved.map_or(released_on, |solved| released_on.max(solved + SOLUTIONS_BEHIND));
        let from_launch = |date: Option<Date>| date.filter(|&date| date >= header.launch);
        let mut due = from_launch(Some(last.min(night - SOLUTIONS_BEHIND)));
        if due <= header.solutions_through {
            self.night = Some(night);
        } else {
            // Its last day went out under a fast clock, so allow tonight's bundle and last night's.
            due = from_launch(header.solutions_through.map(|latest| latest - 1));
        }
        if let Some(due) = due.filter(|&due| Some(due) > solved) {
            self.findings.push(differs(format!("the bundle should have solutions through {due}")));
        }
        Ok(())
    }

    fn last_day(&mut self) -> Result<()> {
        let Some(last) =
            self.calendar.released_through()?.filter(|&last| Some(last) > self.index.last)
        else {
            return Ok(());
        };
        let next =
            self.index.last.map_or_else(|| self.calendar.first_day(), |last| Ok(last + 1))?;
        let message =
            format!("the database has released through {last}, and the bundle stops short of that");
        if self.scope.has_date(last) {
            // With no day to date it by, it passes only for the bundle before the very first day's.
            let is_dated = self.index.last.is_some() || next == last;
            let since = self.calendar.given_on(next, DailyGame::Pipstep, 1)?.filter(|_| is_dated);
            self.lacks(since, differs(message));
        }
        Ok(())
    }

    /// Compares every day's files, also those that lie outside the index's days.
    fn days(&mut self, paths: &[String]) -> Result<()> {
        let mut files = BTreeMap::<_, Vec<Address>>::new();
        for address in paths
            .iter()
            .filter(|path| self.scope.has_path(path))
            .filter_map(|path| Address::of(path))
        {
            address.day().into_iter().for_each(|day| files.entry(day).or_default().push(address));
        }
        for ((game, date), addresses) in files {
            let mut given = self.calendar.revisions(date, game)?;
            given.retain(|ours| ours.released_on.is_some());
            for address in addresses {
                let bytes = self.folder.read(&address.to_string())?.unwrap_or_default();
                self.file(address, &bytes, &given, date, game);
            }
        }
        Ok(())
    }

    fn file(
        &mut self,
        address: Address,
        bytes: &[u8],
        given: &[Release],
        date: Date,
        game: DailyGame,
    ) {
        let Some(latest) = given.last() else {
            let message = format!("the bundle has {address}, and the database has not released it");
            return self.findings.push(differs(message).on(date, game));
        };
        let is_it = |ours: &Release| {
            let file = if matches!(address, Address::Day(..)) { &ours.day } else { &ours.solution };
            file.text.as_bytes() == bytes
        };
        let message =
            format!("{address} is not what the database released as revision {}", latest.revision);
        let finding = differs(message).on(date, game);
        match given.iter().position(is_it).map(|place| given.get(place + 1)) {
            None => self.findings.push(finding),
            // A day that has left the index may linger, as it was, where nobody deletes.
            Some(Some(next)) if Some(date) >= self.index.first => {
                self.lacks(next.released_on, finding)
            }
            Some(_) => {}
        }
    }

    fn corrections(&mut self) -> Result<()> {
        let Ok(Corrections { corrections }) = load_document(self.folder, Address::Corrections)?
        else {
            return Ok(());
        };
        let ours = self.calendar.corrections(None)?.0.into_iter();
        let mut ours: BTreeMap<_, _> =
            ours.map(|made| ((made.date, made.game, made.revision), made.reason)).collect();
        for made in corrections {
            let message = match ours.remove(&(made.date, made.game, made.revision)) {
                Some(reason) if reason == made.reason => continue,
                Some(_) => "gives another reason than the database does for",
                None => "lists a correction that the database did not release, as",
            };
            let message = format!("{} {message} revision {}", Address::Corrections, made.revision);
            self.findings.push(differs(message).on(made.date, made.game));
        }
        for (date, game, revision) in ours.into_keys() {
            let message = format!("{} does not list revision {revision}", Address::Corrections);
            self.lacks(
                self.calendar.given_on(date, game, revision)?,
                differs(message).on(date, game),
            );
        }
        Ok(())
    }

    /// A bundle may have any revision of a collection that was exported, and must have the one of its night.
    fn collections(&mut self, paths: &[String]) -> Result<()> {
        let (exported, live) =
            (self.calendar.exported_collections()?, self.calendar.live_collections()?);
        let held = paths.iter().filter_map(|path| Address::collection_at(path));
        for name in BTreeSet::from_iter(held.chain(live.iter().map(|it| it.name))) {
            let (address, mut given) =
                (Address::Collection(name), exported.iter().filter(|it| it.name == name));
            let theirs = self.folder.read(&address.to_string())?.map(sha256);
            if theirs.is_some_and(|hash| !given.any(|ours| ours.sha256 == hash)) {
                let finding =
                    differs(format!("{address} is not a file that the database exported"));
                self.findings.push(finding.about(DailyGame::Pipstep));
            } else if let Some(next) = given.next() {
                let finding =
                    differs(format!("the bundle lacks revision {} of {address}", next.revision));
                self.lacks(next.exported_on, finding.about(DailyGame::Pipstep));
            }
        }
        Ok(())
    }

    /// The schemas and vectors, and anything else under `v1/` that the manifest vouches for. Once a
    /// release's differ from ours, its fixture fails here until [`is_ours`] admits them.
    fn other_files(&mut self, paths: &[String]) -> Result<()> {
        let ours = [schemas_due(self.folder)?, conformance()].concat();
        for file in &ours {
            if !self.folder.read(&file.path)?.is_some_and(|bytes| is_ours(file, &bytes)) {
                self.findings.push(differs(format!("{} is not as pipmill writes it", file.path)));
            }
        }
        let Ok(Manifest { files }) = load_document(self.folder, Address::Manifest)? else {
            return Ok(());
        };
        for path in paths.iter().filter(|path| path.starts_with("v1/") && files.contains_key(*path))
        {
            if Address::of(path).is_none()
                && listed_month(path).is_none()
                && path != PLAYED
                && ours.iter().all(|file| file.path != *path)
            {
                self.findings
                    .push(differs(format!("{path} is in the manifest, and no export writes it")));
            }
        }
        Ok(())
    }
}
