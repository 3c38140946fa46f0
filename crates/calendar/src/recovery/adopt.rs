//! Taking a bundle's released days over, so that the calendar goes on from what players have.

use std::collections::BTreeSet;

use pipmill_data::{EntryState, Header, Release, Sighting, Snapshot};
use pipmill_generator::pipfold;
use pipmill_publisher::documents::{Document, Heading, Index, PipfoldDay};
use pipmill_rules::{Correction, DailyGame, Date};

use super::bundle::{Bundle, cannot};
use crate::guard::seeds::fingerprint;
use crate::releases::rows::DayFiles;
use crate::words::listed;
use crate::{Error, Refusal, Result, Revision, Transaction};

/// What a bundle has to give.
#[derive(Default)]
struct News {
    /// Files that we never gave players, or whose stored bytes are damaged.
    releases: Vec<DayFiles>,
    /// The days and games whose rows must follow their newest release.
    rows: BTreeSet<(Date, DailyGame)>,
    /// The days on which players have something that we had not.
    days: BTreeSet<Date>,
}

/// What an adoption took over.
#[derive(Default)]
pub struct Adoption {
    /// On how many days players had something that we had not.
    pub days: usize,
    /// Our own files that were taken back by force.
    pub overruled: Vec<(Date, DailyGame)>,
}

impl Transaction<'_> {
    /// Takes over what `bundle` has and we lack.
    pub fn adopt(&mut self, bundle: &Bundle) -> Result<Adoption> {
        let ledger = |edit: &Self| Ok::<_, Error>((edit.header()?, edit.store.corrections()?));
        let before = ledger(self)?;
        let first_before = self.released_through()?.and(Some(self.first_day()?));
        self.store.remove_strays(true)?;
        let refiled = self.refile_releases()?;
        let is_dealing = self.is_dealing(&bundle.index)?;
        self.adopt_header(bundle)?;
        self.check_past_is_past().map_err(|why| match why {
            Error::Refused(clash) => cannot(format!(
                "{clash}, and the bundle's do not. If it is the right bundle, restore a backup from \
                 before that history was imported, and adopt again"
            )),
            other => other,
        })?;
        let overruled = if self.force { self.overrule(bundle)? } else { Vec::new() };
        let mut news = self.compare(bundle)?;
        self.watch_seed(is_dealing, &news)?;
        let holes = self.holes(bundle)?;
        self.prepare_to_fill(&holes)?;
        self.withdraw_overtaken(bundle, &mut news)?;
        let is_news = refiled || !news.rows.is_empty() || !news.releases.is_empty();
        let (days, first) = (news.days.len(), self.store_news(bundle, news)?);
        self.fill_holes(bundle, &holes)?;
        self.finish_corrections(bundle)?;
        // A calendar that had released no day may have just become another.
        let is_news =
            self.adopt_collections(bundle, self.force || first_before.is_none())? || is_news;

        if first > bundle.index.launch && Some(first) > first_before {
            self.notices.push(format!(
                "the bundle has no days before {first}, so the calendar now begins there"
            ));
        }
        self.end_doubt()?;
        if self.lacked_from(Date::MIN)?.is_some() && self.lacked_from(Date::MAX)?.is_none() {
            self.notices.push(
                "players have had some of those earlier days, so an export needs --keep-days until \
                 a fuller bundle is adopted, or `pipmill adopt --nothing` gives them up".to_owned(),
            );
        }
        if is_news || ledger(self)? != before {
            // Undoing anything earlier could bring back what players no longer have.
            self.state = EntryState::Final;
        }
        Ok(Adoption { days, overruled })
    }

    /// Declares that players have nothing beyond this calendar.
    pub fn adopt_nothing(&mut self) -> Result<()> {
        self.reason.as_ref().ok_or(Refusal::NoReason("adopting nothing"))?;
        if let Some(place) = self.contradiction()? {
            return Err(Error::Input(format!(
                "{place} has days that this database has not: run `pipmill adopt {place}`, or \
                 delete it first if it was never published"
            )));
        }
        for (name, revision) in self.unadopted_collections()? {
            self.notices
                .push(format!("players are taken never to have had revision {revision} of {name}"));
            self.state = EntryState::Final;
        }
        let days = self.give_up_sightings()?;
        if !days.is_empty() {
            self.notices.push(format!("players are taken never to have had: {}", listed(&days)));
            self.state = EntryState::Final;
        }
        if self.store.safeguards()?.unchecked_days {
            self.state = EntryState::Final;
        }
        self.end_doubt()
    }

    /// Puts each release whose date or revision has rotted back where its own bytes say that it
    /// belongs. Says whether there was any.
    fn refile_releases(&self) -> Result<bool> {
        let mut refiled = false;
        for row in self.store.release_hashes(Date::MIN, Date::MAX)? {
            for ours in self.revisions(row.date, row.game)?.into_iter().filter(Release::is_intact) {
                let Ok(Heading { date, revision, .. }) = Heading::from_json(&ours.day.text) else {
                    continue;
                };
                if (date, revision) != (ours.date, ours.revision) {
                    self.store.remove_release(&ours)?;
                    if self.stored(date, ours.game, Revision::Numbered(revision))?.is_none() {
                        self.store.add_release(&Release { date, revision, ..ours })?;
                    }
                    refiled = true;
                }
            }
        }
        Ok(refiled)
    }

    fn adopt_header(&mut self, bundle: &Bundle) -> Result<()> {
        let (ours, index) = (self.header()?, &bundle.index);
        let is_numbered_alike =
            (ours.launch, ours.first_number) == (index.launch, index.first_number);
        // Numbers that our own releases contradict are damage, and the bundle's mend them.
        let is_same = (ours.id == index.calendar || self.shares_a_tray(bundle)?)
            && (is_numbered_alike || !self.released_damage(Date::MIN, None)?.fatal.is_empty());
        if !is_same && self.released_through()?.is_some() {
            return Err(cannot(
                "this database has released days of another calendar; adopt into a new one with --db",
            ));
        }
        if ours.launch != index.launch {
            self.apply(&Snapshot { launch: Some(index.launch), ..Snapshot::default() })?;
        }
        Ok(self.store.put_header(&Header {
            id: index.calendar.clone(),
            launch: index.launch,
            first_number: index.first_number,
            // The bundle's own dates say when it was last exported, so the clock is still guarded.
            exported_on: ours.exported_on.max(bundle.exported_on()),
            solutions_through: ours.solutions_through.max(index.solutions_through),
            ..ours
        })?)
    }

    /// Whether the bundle has our last tray's very file, which shows a different id to be damage.
    fn shares_a_tray(&self, bundle: &Bundle) -> Result<bool> {
        let last = self.released_through()?.min(bundle.indexed_through);
        let Some(date) = last.filter(|&last| Some(last) >= bundle.index.first) else {
            return Ok(false);
        };
        let (theirs, ours) = (
            bundle.day_files(date, DailyGame::Pipfold)?,
            self.revisions(date, DailyGame::Pipfold)?,
        );
        Ok(ours.iter().any(|ours| ours.day.text == theirs.day))
    }

    /// Sorts the bundle's files into those that we have and those that are news. It is refused if
    /// one contradicts what we released.
    fn compare(&self, bundle: &Bundle) -> Result<News> {
        let mut news = News::default();
        for &(date, game) in bundle.files.keys() {
            let mut theirs = bundle.day_files(date, game)?;
            if self.contradicts(&theirs)? {
                return Err(cannot(format!(
                    "this database released another {game} for {date}. If players have the \
                     bundle's and not ours, as when two machines have published, adopt it again \
                     with `--force --reason TEXT`"
                )));
            }
            let revision = theirs.heading.revision;
            let same = self.stored(date, game, Revision::Numbered(revision))?;
            let given = self.stored(date, game, Revision::Live)?.map(|ours| ours.revision);
            match same.filter(|ours| ours.released_on.is_some()) {
                Some(ours) if !ours.is_intact() => {
                    let solution =
                        ours.solution.matches(&ours.solution.text).then_some(ours.solution.text);
                    theirs.solution = solution.or(theirs.solution);
                    news.rows.insert((date, game));
                    news.releases.push(theirs);
                }
                Some(_) => {
                    news.rows.extend(self.has_wrong_row(date, game)?.then_some((date, game)))
                }
                None if given > Some(revision) => {}
                None => {
                    news.days.insert(date);
                    news.rows.insert((date, game));
                    news.releases.push(theirs);
                }
            }
        }
        Ok(news)
    }

    /// Whether a day's row no longer says what its newest files do.
    fn has_wrong_row(&self, date: Date, game: DailyGame) -> Result<bool> {
        let Some(files) = self.newest_files(date, game)? else { return Ok(false) };
        Ok(self.rendered(date, game)?.is_none_or(|row| !files.differences(&row).is_empty()))
    }

    /// Whether the seed in force is the one that players' trays last came from, as far as we know.
    fn is_dealing(&self, index: &Index) -> Result<bool> {
        let Some(last) = self.released_through()? else {
            let is_its_first_seed = self.seed()?.calendar_id(index.launch) == index.calendar;
            return Ok(is_its_first_seed
                || (self.header()?.id == index.calendar && self.store.seeds()?.len() == 1));
        };
        let dealt = pipfold::tray(&self.seed()?, last);
        Ok(self.tray(last)?.is_some_and(|record| record.solved.tray == dealt))
    }

    /// Nobody can pick a tray. So if ours was the seed that dealt, and a later tray is not its
    /// own, then it was retired in a rotation that this copy of the calendar never saw.
    fn watch_seed(&self, mut is_dealing: bool, news: &News) -> Result<()> {
        let (seed, released) = (self.seed()?, self.released_through()?);
        let later = news.releases.iter().filter(|files| Some(files.heading.date) > released);
        for day in later.filter_map(|files| PipfoldDay::from_json(&files.day).ok()) {
            let deals = pipfold::tray(&seed, day.heading.date) == day.tray();
            if is_dealing && !deals {
                return Ok(self.store.retire_seed(&fingerprint(seed.reveal()))?);
            }
            is_dealing = deals;
        }
        Ok(())
    }

    /// Withdraws the waiting corrections, if the bundle is of a later export: that would have
    /// carried them, had they not been undone. Damaged ones go too, in both games of their day.
    fn withdraw_overtaken(&mut self, bundle: &Bundle, news: &mut News) -> Result<()> {
        let mut is_later = bundle.index.last > self.released_through()?;
        for &Correction { date, game, revision, .. } in &bundle.corrections {
            is_later |= !self.has_given(&Sighting::new(date, game, revision, ""))?;
        }
        let mut overtaken = news.days.clone();
        for (date, game) in self.waiting()? {
            let mut revisions = self.revisions(date, game)?.into_iter();
            let is_damaged = revisions.any(|ours| ours.released_on.is_none() && !ours.is_intact());
            overtaken.extend((is_later || is_damaged).then_some(date));
            news.rows.extend(self.has_wrong_row(date, game)?.then_some((date, game)));
        }
        let mut dropped = BTreeSet::new();
        for (date, game) in self.waiting()?.into_iter().filter(|(date, _)| overtaken.contains(date))
        {
            let is_out =
                |ours: &Release| news.releases.iter().any(|theirs| theirs.day == ours.day.text);
            for ours in self.revisions(date, game)?.iter().filter(|ours| ours.released_on.is_none())
            {
                if is_out(ours) {
                    self.store.withdraw(date, game, ours.revision)?;
                } else {
                    self.take_back(&[(date, game, ours.revision)])?;
                    dropped.insert(date);
                }
            }
            news.rows.insert((date, game));
        }
        if !dropped.is_empty() {
            self.notices.push(format!(
                "the corrections that were waiting on these days are withdrawn, since a later export \
                 went out without them or they are damaged: {}",
                listed(&dropped)
            ));
        }
        Ok(())
    }

    /// Stores the releases, their rows and the corrections. Gives the calendar's first day.
    fn store_news(&mut self, bundle: &Bundle, news: News) -> Result<Date> {
        // A row follows the newest revision, which is ours if the bundle only mends an older one.
        let (mut newest, mut older) = (Vec::new(), Vec::new());
        let mut rows = news.rows;
        for files in news.releases {
            let key @ (date, game) = (files.heading.date, files.game);
            let ours = self.stored(date, game, Revision::Newest)?.map(|ours| ours.revision);
            if ours > Some(files.heading.revision) {
                older.push(files);
            } else {
                rows.remove(&key);
                newest.push(files);
            }
        }
        let stored = newest.len();
        for (date, game) in rows {
            newest.extend(self.newest_files(date, game)?);
        }

        self.mill.observer.begin("Adopting days", newest.len());
        let displaced = self.put_rows(&newest)?;
        let days: BTreeSet<Date> = newest.iter().map(|files| files.heading.date).collect();
        for files in newest.into_iter().take(stored).chain(older) {
            let (date, game, revision) = (files.heading.date, files.game, files.heading.revision);
            let ours = self.stored(date, game, Revision::Numbered(revision))?;
            let released_on = ours
                .as_ref()
                .and_then(|ours| ours.released_on)
                .or(Some(bundle.released_on(date, revision)));
            let rendered =
                self.rendered(date, game)?.filter(|rendered| rendered.revision == revision);
            if let Some(base) = rendered.or(ours.filter(|_| files.solution.is_some())) {
                self.store.remove_release(&base)?;
                self.store.add_release(&Release { released_on, ..files.release(base) })?;
            }
        }

        for made in self.store.corrections()? {
            if self.is_invented(&made)? {
                self.store.remove_correction(&made)?;
            }
        }
        let ours = self.store.corrections()?;
        bundle
            .corrections
            .iter()
            .filter(|made| !ours.contains(made))
            .try_for_each(|made| self.store.add_correction(made))?;

        // A bundle that leaves old days out may begin after a gap in ours, or may fill one.
        let header = self.header()?;
        let first = self.first_held(header.held_from.max(bundle.index.first))?;
        self.store.put_header(&Header {
            held_from: (first > header.launch).then_some(first),
            ..header
        })?;
        self.settle(&days, displaced)?;
        Ok(first)
    }
}
