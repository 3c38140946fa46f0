//! Whether what a published bundle gives players is this calendar's.

use std::collections::{BTreeMap, BTreeSet};

use pipmill_data::Sighting;
use pipmill_publisher::documents::{Correction, Document, Heading};
use pipmill_publisher::{Address, sha256};
use pipmill_rules::{DailyGame, Date};

use crate::calendar::{Calendar, RELEASE_AHEAD, Revision};
use crate::files::bucket::Tag;
use crate::files::deployed::Published;
use crate::{Deployed, Error, Result};

/// How a published bundle shows that the database is not the one that wrote it.
#[derive(Clone, Debug, thiserror::Error)]
#[expect(missing_docs, reason = "each message says what its mismatch is")]
pub enum Mismatch {
    #[error("holds a released calendar, but there is no database. {RECOVERY}")]
    NoDatabase,
    #[error("holds another calendar ({theirs}; this database's is {ours}). {RECOVERY}")]
    OtherCalendar { theirs: String, ours: String },
    #[error("has released {0}, which this database has not. {RECOVERY}")]
    Ahead(Date),
    #[error("has a {0} that this database never released. {RECOVERY}")]
    Disagrees(Address),
    #[error(
        "holds a preview, and a preview and a released bundle never share a folder. Export to \
         another, or delete its v1; and if it was ever published, run `pipmill seed rotate`"
    )]
    Preview,
    #[error("holds a released bundle, and a preview and a released bundle never share a folder")]
    Released,
    #[error(
        "has released {date} ({game}, revision {revision}), which this database has not. Nothing \
         is released until {TAKE_OVER}"
    )]
    Unadopted { date: Date, game: DailyGame, revision: u32 },
    #[error(
        "is a backup or a copy, and players may have days that it lacks{}. Nothing is released \
         until a night finds that they have no more, or {TAKE_OVER}",
        String::from_iter(.0.iter().map(|obstacle| format!("; {obstacle}")))
    )]
    Unchecked(Vec<String>),
}

const TAKE_OVER: &str = "`pipmill adopt` has taken over what players have: give it their folder, \
    bucket or address, unless the settings name that. If players have no more than this calendar, \
    say so with `pipmill adopt --nothing --reason TEXT`";

const RECOVERY: &str = "Going on could change days that players have, so nothing was written. \
    Check --db and the working folder. If the right database is lost or out of date, \
    give that place to `pipmill adopt`, which takes its released days over";

/// After this many failed requests, a site is asked for no more days.
const MOST_FAILURES: usize = 3;

/// What a bundle's listings say of a day's file, where that is not what we gave players.
#[derive(Default)]
struct Claim {
    hash: Option<String>,
    revision: Option<u32>,
}

/// The game, day and hash of each file that we have given players.
type Given = BTreeSet<(DailyGame, Date, String)>;

/// What lies at a day's address.
enum Found {
    /// That day's file, at this revision.
    Day(u32, Vec<u8>),
    Garbled(Vec<u8>),
    /// Nothing, in a folder. A site's "not found" may be a cache's, and counts as `Unknown`.
    Nothing,
    Unknown,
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
        match calendar {
            Some(calendar) => self.other_days(calendar),
            None => {
                let mut days = self.place.days()?.into_iter();
                let has_days = self.listed_days().next().is_some()
                    || days.any(|(game, date)| matches!(self.look(game, date), Found::Day(..)));
                Ok(has_days.then_some(Mismatch::NoDatabase))
            }
        }
    }

    /// The same for files that no listing owns up to, such as a cut upload leaves. This reads every
    /// day, so it is for a calendar that is in doubt.
    pub(super) fn unlisted_mismatch(&mut self, calendar: &Calendar) -> Result<Option<Mismatch>> {
        let is_ours = |address: Address, tag: &Tag| {
            let ours = address.day().map(|(game, date)| calendar.revisions(date, game));
            ours.into_iter()
                .flatten()
                .flatten()
                .any(|ours| ours.released_on.is_some() && tag.is_of(ours.day.text.as_bytes()))
        };
        let (index, manifest) = (self.index.as_ref(), self.manifest.as_ref());
        let live = self.place.live_days(index, manifest, calendar.mill.today, is_ours);
        let live = live.map_err(|why| self.unread.push(why.to_string())).unwrap_or_default();
        let (mut mismatch, mut more) = (None, Vec::new());
        for (address, bytes) in live {
            let (Some((game, date)), Ok(heading)) = (address.day(), Heading::from_json(bytes))
            else {
                continue;
            };
            let file = Sighting::new(date, game, heading.revision, self.place);
            if heading.date == date && !calendar.has_given(&file)? {
                mismatch.get_or_insert(Mismatch::Disagrees(address));
                more.push(file);
            }
        }
        if self.index.is_some() && !more.is_empty() {
            calendar.notice(more)?;
        }
        Ok(mismatch)
    }

    /// The first sign of a day that `calendar` never gave players.
    fn other_days(&mut self, calendar: &Calendar) -> Result<Option<Mismatch>> {
        let released = calendar.released_through()?;
        let (place, mut days) = (self.place, Ok(Vec::new()));
        let given = rayon::in_place_scope(|scope| {
            scope.spawn(|_| days = place.days());
            calendar.store.release_hashes(Date::MIN, Date::MAX)
        });
        let given: Given = given?
            .into_iter()
            .filter(|ours| ours.exported)
            .map(|ours| (ours.game, ours.date, ours.day))
            .collect();
        let (mut mismatch, mut more) = (None, Vec::new());

        let last = self.index.as_ref().and_then(|index| index.last);
        if let Some(last) = last.filter(|&last| Some(last) > released) {
            mismatch = Some(Mismatch::Ahead(last));
            // An index that names a day which is not there may only be damaged.
            if !matches!(self.look(DailyGame::Pipstep, last), Found::Nothing) {
                more.push(Sighting::new(last, DailyGame::Pipstep, 1, self.place));
            }
        }
        for ((date, game), claim) in self.claims(calendar, &given, days?)? {
            // Once there is a mismatch, only corrections have anything to add to it.
            if mismatch.is_some() && claim.revision.is_none() {
                continue;
            }
            if let Some(file) = self.other_file(calendar, date, game, claim)? {
                more.push(file);
                mismatch.get_or_insert(if Some(date) > released {
                    Mismatch::Ahead(date)
                } else {
                    Mismatch::Disagrees(Address::Day(game, date))
                });
            }
        }

        // A folder with no index to name its calendar is ours only if it has a file of ours.
        let is_ours = || {
            matches!(self.place, Deployed::Url(_))
                || self.index.is_some()
                || self.listed_days().any(|file| given.contains(&file))
        };
        if !more.is_empty() && is_ours() {
            calendar.notice(more)?;
        }
        Ok(mismatch)
    }

    /// The days that need a closer look, of those listed and the `days` that have a file. The
    /// manifest spares reading those that it vouches for, which is nearly all of them.
    fn claims(
        &self,
        calendar: &Calendar,
        given: &Given,
        mut days: Vec<(DailyGame, Date)>,
    ) -> Result<BTreeMap<(Date, DailyGame), Claim>> {
        // With nothing to list the days, those being played and the next are asked for by name. A
        // bucket is always asked for the next, which another machine's cut upload may have left.
        let (today, is_unlisted) = (calendar.mill.today, self.manifest.is_none());
        let playing = (today - 1).through(today + RELEASE_AHEAD).filter(|_| is_unlisted);
        let next = calendar.drafts(Date::MAX)?.next();
        let named = playing.chain(next.filter(|_| is_unlisted || !self.place.is_site()));
        let named = named.filter(|_| self.answered);
        days.extend(named.flat_map(|date| DailyGame::ALL.map(|game| (game, date))));
        let mut claims: BTreeMap<_, _> =
            days.into_iter().map(|(game, date)| ((date, game), Claim::default())).collect();
        for file in self.listed_days() {
            let day = (file.1, file.0);
            if given.contains(&file) {
                claims.remove(&day);
            } else {
                claims.entry(day).or_default().hash = Some(file.2);
            }
        }
        // A cut upload may leave days that the index has dropped, and they cannot be adopted.
        let first =
            self.index.as_ref().and_then(|index| index.first).min(Some(calendar.first_day()?));
        claims.retain(|&(date, _), _| Some(date) >= first);
        let ours = calendar.store.corrections()?.into_iter();
        let ours: BTreeSet<_> = ours.map(|made| (made.date, made.game, made.revision)).collect();
        for &Correction { date, game, revision, .. } in &self.corrections {
            if !ours.contains(&(date, game, revision)) {
                let claim = claims.entry((date, game)).or_default();
                claim.revision = claim.revision.max(Some(revision));
            }
        }
        Ok(claims)
    }

    /// The file of a day that players have here, if `calendar` never gave it to them. The file is
    /// believed if it can be read, and otherwise the listings are.
    fn other_file(
        &mut self,
        calendar: &Calendar,
        date: Date,
        game: DailyGame,
        claim: Claim,
    ) -> Result<Option<Sighting>> {
        let place = self.place;
        let file = |revision, sha256| {
            let mut file = Sighting::new(date, game, revision, place);
            file.sha256 = sha256;
            file
        };
        let is_damage = match self.look(game, date) {
            Found::Day(revision, bytes) => {
                let hash = Some(sha256(&bytes));
                let is_ours = calendar.has_given(&file(revision, hash.clone()))?
                    || calendar.renders(date, game, &bytes)?;
                // Bytes that no manifest vouches for may be rot or a host's doing, so they stop
                // this run and are not held against later ones.
                return Ok((!is_ours).then(|| {
                    file(revision, hash.filter(|hash| Some(hash) == claim.hash.as_ref()))
                }));
            }
            Found::Garbled(bytes) => claim.hash == Some(sha256(bytes)),
            Found::Nothing => true,
            Found::Unknown => false,
        };
        if let Some(corrected) = claim.revision.map(|revision| file(revision, None))
            && !calendar.has_given(&corrected)?
        {
            return Ok(Some(corrected));
        }
        // The manifest tells that the file is another, and not which revision: ours at the least.
        let ours = calendar.stored(date, game, Revision::Given)?.map_or(1, |ours| ours.revision);
        Ok(claim.hash.filter(|_| !is_damage).map(|hash| file(ours, Some(hash))))
    }

    fn look(&mut self, game: DailyGame, date: Date) -> Found {
        if self.unread.len() >= MOST_FAILURES {
            return Found::Unknown;
        }
        match (self.fetch(Address::Day(game, date)), self.place) {
            (Some(Some(bytes)), _) => match Heading::from_json(&bytes) {
                Ok(heading) if heading.date == date => Found::Day(heading.revision, bytes),
                _ => Found::Garbled(bytes),
            },
            (Some(None), Deployed::Folder(_)) => Found::Nothing,
            _ => Found::Unknown,
        }
    }
}
