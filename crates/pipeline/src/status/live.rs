//! Whether a player could play on the live site, and would get our bytes.

use std::fmt::Display;

use pipmill_calendar::{Calendar, Mill, RELEASE_AHEAD, Result, at_most, is_over, wrong_database};
use pipmill_hosting::{Deployed, Listings, Served, files_to_play, serving_problem, why_behind};
use pipmill_publisher::documents::Index;
use pipmill_publisher::{Address, SiteFile, sha256};
use pipmill_rules::Date;
use schemars::JsonSchema;
use serde::Serialize;

/// How many broken files are named before they are only counted.
const FILES_NAMED: usize = 4;

/// What the live site holds.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Live {
    /// Its last day.
    pub last: Option<Date>,
    /// How many days it has after today.
    pub days_left: i64,
    /// Whether each of its days is our latest revision of that day.
    pub matches: bool,
}

/// The live site in a word: the last of these that is true of it.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema, strum::Display,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum SiteState {
    /// Players get all that they should.
    Up,
    /// It lacks the latest night, or a correction.
    Behind,
    /// It gave no answer, or only errors of its own, at every try.
    Down,
    /// It answers, but not with what it should.
    Wrong,
}

/// What one look at a site has found.
pub(crate) struct Visit<'a> {
    place: &'a Deployed,
    pub(crate) state: SiteState,
    pub(crate) live: Option<Live>,
    pub(crate) problems: Vec<String>,
    /// Once it is down, it is asked for nothing more.
    is_down: bool,
}

impl<'a> Visit<'a> {
    /// Looks at `place`, which should have the days through `expected`.
    pub(crate) fn to(
        place: &'a Deployed,
        mill: &Mill,
        calendar: &Calendar,
        expected: Option<Date>,
    ) -> Result<Self> {
        let mut published = Listings::of(place);
        let mismatch =
            wrong_database(&mut published, Some(calendar))?.map(|mismatch| mismatch.to_string());
        let Listings { is_down, index, .. } = &published;
        let mut visit = Self {
            place,
            state: SiteState::Up,
            live: None,
            problems: Vec::new(),
            is_down: *is_down,
        };
        let unread = if *is_down { SiteState::Down } else { SiteState::Wrong };
        visit.note(unread, published.unchecked(expected.is_some()));
        visit.note(SiteState::Wrong, early(mill, place, place.solved_through(index.as_ref())));

        let mut difference = mismatch.map(|mismatch| (SiteState::Wrong, mismatch));
        if let Some(index) = index {
            if difference.is_none() {
                let ours = calendar.released_through()?;
                let late = (index.last < expected).then(|| why_behind(place, index, ours));
                visit.note(SiteState::Behind, late);
                difference = visit.stale_day(mill, calendar, &published, index)?;
            }
            let days_left = index.last.map_or(0, |last| (last - mill.today).max(0));
            let matches = difference.is_none() && published.manifest.is_some();
            visit.live = Some(Live { last: index.last, days_left, matches });
            visit.load_pages(calendar, &published, index)?;
        }
        if let Some((state, difference)) = difference {
            visit.note(state, Some(format!("{place} {difference}")));
        }
        Ok(visit)
    }

    fn note(&mut self, state: SiteState, problem: Option<String>) {
        if let Some(problem) = problem {
            self.state = self.state.max(state);
            self.problems.push(problem);
        }
    }

    /// The file at `path`, or why the site does not give it. While it is down, nothing is known.
    fn fetch(&mut self, path: &str) -> Option<Result<Served, String>> {
        match (!self.is_down).then(|| self.place.fetch(path))? {
            Ok(file) => Some(file.ok_or("is missing".to_owned())),
            Err(failure) if !failure.is_down => Some(Err(format!("is not given ({failure})"))),
            Err(failure) => {
                self.is_down = true;
                let problem =
                    format!("{} is down, at least in part: {path}: {failure}", self.place);
                self.note(SiteState::Down, Some(problem));
                None
            }
        }
    }

    /// Says so if any day is not as we last released it.
    fn stale_day(
        &mut self,
        mill: &Mill,
        calendar: &Calendar,
        published: &Listings<'_>,
        index: &Index,
    ) -> Result<Option<(SiteState, String)>> {
        let listed = published.manifest.as_ref().map(|manifest| &manifest.files);
        let (first, last) = index.first.zip(index.last).unwrap_or((Date::MAX, Date::MIN));
        let playing = mill.today - 1..=mill.today + RELEASE_AHEAD;
        let stale = |(address, ours): (Address, String)| {
            let path = address.to_string();
            let is_listed = listed.map(|files| files.get(&path) == Some(&ours));
            // The days being played are fetched, since a host can lose a file.
            let is_there = match address.day() {
                Some((_, date)) if playing.contains(&date) => {
                    self.fetch(&path).map(|file| file.is_ok_and(|file| sha256(file.bytes) == ours))
                }
                _ => is_listed,
            };
            let (state, how) = match is_listed {
                Some(false) => (SiteState::Behind, ""),
                _ => (SiteState::Wrong, ", with --repair if it is in a bucket"),
            };
            let problem =
                || (state, format!("lacks our latest {path}: upload the bundle again{how}"));
            (is_there == Some(false)).then(problem)
        };
        Ok(calendar.given_hashes(first, last)?.into_iter().find_map(stale))
    }

    fn load_pages(
        &mut self,
        calendar: &Calendar,
        published: &Listings<'_>,
        index: &Index,
    ) -> Result<()> {
        let Some(manifest) = &published.manifest else { return Ok(()) };
        // Hosts keep some of a studio's own files for themselves, and rewrite others.
        let sources = calendar.site_files()?;
        let is_static =
            |path| sources.iter().any(|it| SiteFile::at(&it.0) == Some(SiteFile::Static(path)));
        let files = files_to_play(manifest, index, calendar.mill.today);
        let broken = files.filter(|&(path, _)| !is_static(path)).filter_map(|(path, hash)| {
            let problem =
                self.fetch(path)?.map_or_else(Some, |file| serving_problem(path, hash, &file))?;
            Some(format!(
                "{} {problem}",
                path.strip_suffix("/index.html").map_or(path.to_owned(), |it| format!("{it}/"))
            ))
        });
        let broken = at_most(FILES_NAMED, broken.collect());
        let problem = format!("{} cannot be played in full: {}", self.place, broken.join("; "));
        self.note(SiteState::Wrong, (!broken.is_empty()).then_some(problem));
        Ok(())
    }
}

/// The problem if `place` has solutions through a day that is not over.
pub(crate) fn early(mill: &Mill, place: impl Display, solved: Option<Date>) -> Option<String> {
    let last = solved.filter(|&last| !is_over(last, mill.today))?;
    Some(format!(
        "{place} has solutions through {last}, which is not over yet: check the clock. An export \
         on the true date withdraws them"
    ))
}
