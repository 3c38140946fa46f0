//! The revisions of released days, and which of them players have.

use std::collections::{BTreeMap, BTreeSet};

use pipmill_data::{DataError, Hashed, Release};
use pipmill_publisher::documents::{Document, PipfoldDay, PipstepDay};
use pipmill_publisher::{Address, Folder};
use pipmill_rules::pipfold::Tray;
use pipmill_rules::pipstep::Board;
use pipmill_rules::{Correction, DailyGame, Date};

use super::render::unexplained;
use crate::{Calendar, Error, Finding, Result, in_parallel};

/// Which revision of a released day is meant.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Revision {
    /// The latest that an export has carried: the one that players have.
    Live,
    /// The latest, even if it still waits for an export.
    Newest,
    /// The one with this number.
    Numbered(u32),
}

impl Revision {
    fn admits(self, release: &Release) -> bool {
        match self {
            Self::Live => release.released_on.is_some(),
            Self::Newest => true,
            Self::Numbered(number) => release.revision == number,
        }
    }
}

/// How the bytes of a released day have lasted.
pub enum Kept {
    /// The stored copy matches its hash.
    Intact(Release),
    /// The stored copy is damaged, and this is what it was.
    Recovered(Release),
    /// No two copies agree.
    Lost,
}

impl Kept {
    /// What is wrong, if anything is.
    pub fn finding(&self, date: Date, game: DailyGame) -> Option<Finding> {
        let message = "the released bytes are lost or altered: mend them with `pipmill adopt` on an \
            intact bundle, or restore a backup";
        let finding = || Finding::error("release_changed", message).on(date, game);
        (!matches!(self, Self::Intact(_))).then(finding)
    }

    /// The release, unless it is lost.
    pub fn release(self) -> Option<Release> {
        match self {
            Self::Intact(release) | Self::Recovered(release) => Some(release),
            Self::Lost => None,
        }
    }
}

impl Calendar {
    /// Every stored revision of one game on one day, in order, waiting ones too.
    pub fn revisions(&self, date: Date, game: DailyGame) -> Result<Vec<Release>> {
        let mut releases = self.store.releases(date, date)?;
        releases.retain(|release| release.game == game);
        Ok(releases)
    }

    /// One of them as it is stored, damaged or not. A draft has none.
    pub fn stored(&self, date: Date, game: DailyGame, which: Revision) -> Result<Option<Release>> {
        Ok(self.revisions(date, game)?.into_iter().rfind(|release| which.admits(release)))
    }

    /// One of them as it was released, or an error if its bytes are past recovery.
    pub fn release(&self, date: Date, game: DailyGame, which: Revision) -> Result<Option<Release>> {
        let Some(stored) = self.stored(date, game, which)? else { return Ok(None) };
        let cause =
            "its released bytes were lost or altered: `pipmill adopt` mends them".to_owned();
        let release = match which {
            Revision::Numbered(_) => self.recover(date, game, Some(stored), None)?.release(),
            Revision::Live | Revision::Newest => self.latest(date, game, which)?,
        };
        Ok(Some(release.ok_or(DataError::Damaged { date, game, cause })?))
    }

    /// The newest revision of a released day, unless it is past recovery.
    pub(crate) fn newest(&self, date: Date, game: DailyGame) -> Result<Option<Release>> {
        self.latest(date, game, Revision::Newest)
    }

    fn latest(&self, date: Date, game: DailyGame, which: Revision) -> Result<Option<Release>> {
        let mut both = self.kept(date, date, which, None)?.into_iter();
        Ok(both.find(|&(_, of, _)| of == game).and_then(|(.., kept)| kept.release()))
    }

    /// Both games on each released day from `from` to `through`. The files in `bundle` help to
    /// recover what is damaged.
    pub fn kept(
        &self,
        from: Date,
        through: Date,
        which: Revision,
        bundle: Option<&Folder>,
    ) -> Result<Vec<(Date, DailyGame, Kept)>> {
        let stored = self.store.releases(from, through)?.into_iter();
        let stored = stored.filter(|release| which.admits(release));
        let mut latest: BTreeMap<_, _> = in_parallel(stored, |release| {
            ((release.date, release.game), (release.is_intact(), release))
        })
        .collect();
        // An earlier revision must not stand in for one whose row is gone.
        for made in self.store.corrections()? {
            let key = (made.date, made.game);
            if latest.get(&key).is_some_and(|(_, ours)| ours.revision < made.revision)
                && !self.is_invented(&made)?
            {
                latest.remove(&key);
            }
        }
        let days = from.through(through).flat_map(|date| DailyGame::ALL.map(|game| (date, game)));
        days.map(|(date, game)| {
            let kept = match latest.remove(&(date, game)) {
                Some((true, intact)) => Kept::Intact(intact),
                other => self.recover(date, game, other.map(|(_, damaged)| damaged), bundle)?,
            };
            Ok((date, game, kept))
        })
        .collect()
    }

    /// The hash of each file as players should have it: the days' from `from` to `through`, and the
    /// collections'.
    pub fn given_hashes(&self, from: Date, through: Date) -> Result<BTreeMap<Address, String>> {
        let exported =
            self.store.release_hashes(from, through)?.into_iter().filter(|ours| ours.exported);
        let days = exported.map(|ours| (Address::Day(ours.game, ours.date), ours.day));
        let collections = self.live_collections()?.into_iter();
        Ok(days.chain(collections.map(|it| (Address::Collection(it.name), it.sha256))).collect())
    }

    /// The days and games with a correction that no export has carried yet.
    pub fn waiting(&self) -> Result<Vec<(Date, DailyGame)>> {
        Ok(self.store.waiting()?)
    }

    /// The corrections that wait, and those released from the day `since` on, each with whether it waits.
    pub fn corrections_since(&self, since: Date) -> Result<Vec<(Correction, bool)>> {
        Ok(self.store.corrections_since(since)?)
    }

    /// Whether `bytes` are what the row of a released day gives, which shows a file to be ours
    /// even where its release is lost.
    pub(crate) fn renders(&self, date: Date, game: DailyGame, bytes: &[u8]) -> Result<bool> {
        if !self.is_released(date)? || date < self.first_day()? {
            return Ok(false);
        }
        let Some(rendered) = self.rendered(date, game)? else { return Ok(false) };
        let stored = self.stored(date, game, Revision::Numbered(rendered.revision))?;
        Ok(stored.is_none() && rendered.day.text.as_bytes() == bytes)
    }

    /// Whether neither a release nor the day's row bears a correction out.
    pub(crate) fn is_invented(&self, made: &Correction) -> Result<bool> {
        let Correction { date, game, revision, .. } = *made;
        if date < self.first_day()? {
            return Ok(self.header()?.held_from.is_none());
        }
        let stored = self.stored(date, game, Revision::Newest)?;
        let rendered =
            self.rendered(date, game)?.filter(|_| self.is_released(date).is_ok_and(|is| is));
        Ok(revision < 2 || stored.iter().chain(&rendered).all(|ours| ours.revision < revision))
    }

    /// Whether both games of a day are held at the revision that players have.
    pub(crate) fn is_held(
        &self,
        date: Date,
        corrected: &BTreeSet<(Date, DailyGame, u32)>,
    ) -> Result<bool> {
        for game in DailyGame::ALL {
            let Some(ours) = self.stored(date, game, Revision::Live)? else { return Ok(false) };
            if corrected.contains(&(date, game, ours.revision.saturating_add(1))) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// A file's bytes stand in four places: the stored text, its hash, the day's row and the
    /// `bundle`. Any two that agree are believed.
    fn recover(
        &self,
        date: Date,
        game: DailyGame,
        stored: Option<Release>,
        bundle: Option<&Folder>,
    ) -> Result<Kept> {
        let stored = match stored {
            Some(stored) if stored.is_intact() => return Ok(Kept::Intact(stored)),
            damaged => damaged,
        };
        let rendered = self.rendered(date, game)?;
        let written =
            |address: Address| String::from_utf8(bundle?.read(&address.to_string()).ok()??).ok();
        let Some(stored) = stored else {
            let day = written(Address::Day(game, date));
            let agreed = rendered.filter(|rendered| day.as_ref() == Some(&rendered.day.text));
            return Ok(agreed.map_or(Kept::Lost, Kept::Recovered));
        };
        let agreed = |stored: &Hashed, rendered: Vec<String>, address| {
            let others = Vec::from_iter(rendered.into_iter().chain(written(address)));
            let hashed = others.iter().chain([&stored.text]).find(|text| stored.matches(text));
            let text = hashed.or(others.iter().find(|&text| *text == stored.text));
            text.cloned().map(Hashed::new)
        };
        let (day, solution) = rendered.map(|ours| (ours.day.text, ours.solution.text)).unzip();
        let forms = solution.iter().cloned().chain(solution.as_deref().and_then(unexplained));
        let day = agreed(&stored.day, Vec::from_iter(day), Address::Day(game, date));
        let solution = agreed(&stored.solution, forms.collect(), Address::Solution(game, date));
        let recovered = |(day, solution)| Kept::Recovered(Release { day, solution, ..stored });
        Ok(day.zip(solution).map_or(Kept::Lost, recovered))
    }
}

fn damaged(release: &Release, cause: impl ToString) -> Error {
    DataError::Damaged { date: release.date, game: release.game, cause: cause.to_string() }.into()
}

/// The board in a release, and its par.
pub fn released_board(release: &Release) -> Result<(Board, u32)> {
    let day = PipstepDay::from_json(&release.day.text).map_err(|cause| damaged(release, cause))?;
    Ok((day.board.code.parse().map_err(|cause| damaged(release, cause))?, day.board.par))
}

/// The dice in a release.
pub fn released_tray(release: &Release) -> Result<Tray> {
    Ok(PipfoldDay::from_json(&release.day.text).map_err(|cause| damaged(release, cause))?.tray())
}
