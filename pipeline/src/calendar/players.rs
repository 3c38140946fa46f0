//! What players already have, and whether it is this calendar's.

use std::collections::{BTreeMap, BTreeSet};

use pipmill_publisher::documents::{Document, Heading, Index};
use pipmill_publisher::{Address, sha256};
use pipmill_rules::Date;

use super::Calendar;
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
}

const RECOVERY: &str = "Going on could change days that players have, so nothing was written. \
    Check --db and the working folder. If the right database is lost or out of date, \
    `pipmill adopt` takes the released days over from a copy of the bundle";

impl Deployed {
    /// The error for `mismatch` here.
    pub(crate) fn refuse(&self, mismatch: Mismatch) -> Error {
        Error::WrongDatabase { place: self.to_string(), mismatch }
    }

    /// How what is `published` here contradicts `calendar`, if it does. Mere damage is no
    /// contradiction: the next export mends it.
    pub(crate) fn mismatch(
        &self,
        published: &Published,
        calendar: Option<&Calendar>,
    ) -> Result<Option<Mismatch>> {
        let (mut released, mut known) = (None, BTreeSet::new());
        if let Some(calendar) = calendar {
            released = calendar.released_through()?;
            for hashes in calendar.release_hashes(Date::MIN, Date::MAX)? {
                known.insert((Address::Day(hashes.game, hashes.date), hashes.day));
            }
        }
        let ours = calendar.map(Calendar::header).transpose()?.map(|header| header.id);
        match (&published.index, ours) {
            (Some(index), _) if index.preview => return Ok(Some(Mismatch::Preview)),
            (Some(_), None) => return Ok(Some(Mismatch::NoDatabase)),
            (Some(index), Some(ours)) if index.calendar != ours => {
                return Ok(Some(Mismatch::OtherCalendar { theirs: index.calendar.clone(), ours }));
            }
            (Some(Index { last: Some(last), .. }), _) if Some(*last) > released => {
                return Ok(Some(Mismatch::Ahead(*last)));
            }
            _ => {}
        }

        // The manifest spares reading the days that it vouches for, which is nearly all of them.
        let mut days: BTreeMap<Address, Option<&String>> = BTreeMap::new();
        if let Self::Folder(folder) = self {
            days.extend(folder.list()?.iter().filter_map(|path| Some((Address::of(path)?, None))));
        }
        let listed = published.manifest.iter().flat_map(|manifest| &manifest.files);
        days.extend(listed.filter_map(|(path, hash)| Some((Address::of(path)?, Some(hash)))));
        for (address, listed) in days {
            let Address::Day(_, date) = address else { continue };
            if listed.is_some_and(|hash| known.contains(&(address, hash.clone()))) {
                continue;
            }
            let Ok(Some(bytes)) = self.fetch(address) else { continue };
            let is_a_day = Heading::from_json(&bytes).is_ok_and(|heading| heading.date == date);
            if is_a_day && !known.contains(&(address, sha256(&bytes))) {
                return Ok(Some(match calendar {
                    None => Mismatch::NoDatabase,
                    Some(_) if Some(date) > released => Mismatch::Ahead(date),
                    Some(_) => Mismatch::Disagrees(address),
                }));
            }
        }
        Ok(None)
    }
}
