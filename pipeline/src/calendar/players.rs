//! Whether what a published bundle gives players is this calendar's.

use std::collections::{BTreeMap, BTreeSet};

use pipmill_data::Sighting;
use pipmill_publisher::documents::{Document, Heading};
use pipmill_publisher::{Address, sha256};
use pipmill_rules::{DailyGame, Date};

use super::{Calendar, RELEASE_AHEAD, Seen};
use crate::files::deployed::Published;
use crate::{Deployed, Error, Result};

/// How a published bundle shows that the database is not the one that wrote it.
#[derive(Clone, Debug, thiserror::Error)]
#[expect(missing_docs, reason = "each message says what its mismatch is")]
#[non_exhaustive]
pub enum Mismatch {
    #[error("holds a released calendar, but there is no database. {RECOVERY}")]
    NoDatabase,
    #[error("holds another calendar ({theirs}; this database's is {ours}). {RECOVERY}")]
    OtherCalendar { theirs: String, ours: String },
    #[error("has released {0}, which this database has not. {RECOVERY}")]
    Ahead(Date),
    #[error("has a {0} that this database never released. {RECOVERY}")]
    Disagrees(Address),
    #[error("holds a preview, and a preview and a released bundle never share a folder")]
    Preview,
    #[error("holds a released bundle, and a preview and a released bundle never share a folder")]
    Released,
    #[error(
        "has released {date} ({game}, revision {revision}), which this database has not. Nothing \
         is released until `pipmill adopt DIR` has taken that over from a copy of the bundle. If \
         players never got it, say so with `pipmill adopt --nothing --reason TEXT`"
    )]
    Unadopted { date: Date, game: DailyGame, revision: u32 },
}

const RECOVERY: &str = "Going on could change days that players have, so nothing was written. \
    Check --db and the working folder. If the right database is lost or out of date, \
    `pipmill adopt` takes the released days over from a copy of the bundle";

/// What a bundle's listings say of a day's file, where that is not what we gave players.
#[derive(Clone, Copy, Default)]
struct Claim<'a> {
    hash: Option<&'a String>,
    revision: Option<u32>,
}

impl Deployed {
    /// The error for `mismatch` here.
    pub(crate) fn refuse(&self, mismatch: Mismatch) -> Error {
        Error::WrongDatabase { place: self.to_string(), mismatch }
    }
}

impl Published<'_> {
    /// How this contradicts `calendar`, if it does. Mere damage is no contradiction, since the
    /// next export mends it. Whatever shows that players have more is noted for later runs, and
    /// whatever could not be read joins [`Self::unread`].
    pub(crate) fn mismatch(&mut self, calendar: Option<&Calendar>) -> Result<Option<Mismatch>> {
        let ours = calendar.map(Calendar::header).transpose()?.map(|header| header.id);
        match (&self.index, ours) {
            (Some(index), _) if index.preview => return Ok(Some(Mismatch::Preview)),
            (Some(_), None) => return Ok(Some(Mismatch::NoDatabase)),
            (Some(index), Some(ours)) if index.calendar != ours => {
                return Ok(Some(Mismatch::OtherCalendar { theirs: index.calendar.clone(), ours }));
            }
            _ => {}
        }
        let Some(calendar) = calendar else {
            let mut days = self.place.days()?.into_iter();
            let listed = self.listed_days().next().is_some();
            let found = listed
                || days.any(|(game, date)| matches!(self.day(game, date), Ok(Some((Some(_), _)))));
            return Ok(found.then_some(Mismatch::NoDatabase));
        };

        let (mut unread, released) = (Vec::new(), calendar.released_through()?);
        let (claims, shares_days) = self.claims(calendar)?;
        let mut mismatch = None;
        let mut more = Vec::new();
        if let Some(last) =
            self.index.as_ref().and_then(|index| index.last).filter(|&last| Some(last) > released)
        {
            mismatch = Some(Mismatch::Ahead(last));
            // An index that names a day which is not there may only be damaged.
            if !matches!(self.day(DailyGame::Pipstep, last), Ok(None)) {
                more.push(Sighting::new(last, DailyGame::Pipstep, 1, self.place));
            }
        }
        for (&(date, game), &claim) in &claims {
            // Once there is a mismatch, only corrections have anything to add to it.
            if mismatch.is_some() && claim.revision.is_none() {
                continue;
            }
            let Some(revision) = self.other_revision(calendar, date, game, claim, &mut unread)?
            else {
                continue;
            };
            let is_ahead = Some(date) > released;
            mismatch.get_or_insert(if is_ahead {
                Mismatch::Ahead(date)
            } else {
                Mismatch::Disagrees(Address::Day(game, date))
            });
            more.push(Sighting::new(date, game, revision, self.place));
        }
        self.unread.append(&mut unread);

        if !more.is_empty() && (self.index.is_some() || shares_days) {
            let id = calendar.header()?.id;
            // This run is stopped either way, so a note that cannot be written changes nothing now.
            Seen::update(&calendar.mill, |seen| seen.sightings.entry(id).or_default().extend(more))
                .ok();
        }
        Ok(mismatch)
    }

    /// The days that need a closer look, and whether the manifest lists any file of ours. It
    /// spares reading the days that it vouches for, which is nearly all of them.
    fn claims(
        &self,
        calendar: &Calendar,
    ) -> Result<(BTreeMap<(Date, DailyGame), Claim<'_>>, bool)> {
        let known = calendar.store.release_hashes(Date::MIN, Date::MAX)?;
        let known: BTreeSet<_> = known
            .iter()
            .filter(|ours| ours.exported)
            .map(|ours| (ours.date, ours.game, &ours.day))
            .collect();
        let mut claims = BTreeMap::new();
        claims.extend(
            self.place.days()?.into_iter().map(|(game, date)| ((date, game), Claim::default())),
        );
        if self.manifest.is_none() && self.answered {
            // With nothing to list the days, those being played and the next are asked for by name.
            let (today, next) = (calendar.mill.today, calendar.drafts(Date::MAX)?.next());
            let days = (today - 1).through(today + RELEASE_AHEAD).chain(next);
            claims.extend(
                days.flat_map(|date| DailyGame::ALL.map(|game| ((date, game), Claim::default()))),
            );
        }
        let mut shares_days = false;
        for (game, date, hash) in self.listed_days() {
            if known.contains(&(date, game, hash)) {
                shares_days = true;
                claims.remove(&(date, game));
            } else {
                claims.entry((date, game)).or_default().hash = Some(hash);
            }
        }
        let ours = calendar.store.corrections()?;
        let ours: BTreeSet<_> =
            ours.iter().map(|made| (made.date, made.game, made.revision)).collect();
        for made in self
            .corrections
            .iter()
            .filter(|made| !ours.contains(&(made.date, made.game, made.revision)))
        {
            let claim = claims.entry((made.date, made.game)).or_default();
            claim.revision = claim.revision.max(Some(made.revision));
        }
        Ok((claims, shares_days))
    }

    /// The revision of a day that players have here, if `calendar` never gave them that file. The
    /// file is believed if it can be read, and otherwise the listings are.
    fn other_revision(
        &self,
        calendar: &Calendar,
        date: Date,
        game: DailyGame,
        claim: Claim<'_>,
        unread: &mut Vec<String>,
    ) -> Result<Option<u32>> {
        // A site that has stopped answering is not asked for one day after another.
        let fetched = if unread.is_empty() { self.day(game, date) } else { Err(String::new()) };
        let file = |revision| Sighting::new(date, game, revision, self.place);
        if let Ok(Some((Some(revision), bytes))) = &fetched {
            let mut seen = file(*revision);
            seen.sha256 = Some(sha256(bytes));
            let is_ours = calendar.has_given(&seen)? || calendar.renders(date, game, bytes)?;
            return Ok((!is_ours).then_some(*revision));
        }
        if let (Err(why), true) = (&fetched, unread.is_empty()) {
            unread.push(why.clone());
        }
        if let Some(revision) = claim.revision
            && !calendar.has_given(&file(revision))?
        {
            return Ok(Some(revision));
        }
        let is_damage = match (&fetched, self.place) {
            (Ok(Some((_, bytes))), _) => claim.hash == Some(&sha256(bytes)),
            (Ok(None), Deployed::Folder(_)) => true,
            _ => false,
        };
        Ok((claim.hash.is_some() && !is_damage).then_some(1))
    }

    /// The bytes at a day's address, with their revision if they are that day's file.
    fn day(&self, game: DailyGame, date: Date) -> Result<Option<(Option<u32>, Vec<u8>)>, String> {
        let address = Address::Day(game, date);
        let bytes = self.place.fetch(address).map_err(|why| format!("{address}: {why}"))?;
        Ok(bytes.map(|bytes| {
            let heading = Heading::from_json(&bytes).ok().filter(|heading| heading.date == date);
            (heading.map(|heading| heading.revision), bytes)
        }))
    }
}
