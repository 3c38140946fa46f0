//! Finishing, in an adoption, what a cut upload began.

use std::collections::BTreeSet;

use pipmill_data::Release;
use pipmill_rules::{Correction, DailyGame};

use super::bundle::{Bundle, cannot};
use crate::days::state::Wanted;
use crate::making::create::random_seed;
use crate::releases::rows::DayFiles;
use crate::words::listed;
use crate::{Result, Revision, Transaction, require};

/// What players are told of a correction whose own reason never reached them.
const LOST_REASON: &str = "Corrected";

impl Transaction<'_> {
    /// The files that neither players nor our releases have, on days up to the bundle's last.
    pub(crate) fn holes(&self, bundle: &Bundle) -> Result<Wanted> {
        let mut holes = Wanted::default();
        for date in bundle.index.days().filter(|&date| Some(date) > bundle.indexed_through) {
            for game in DailyGame::ALL {
                let is_held = self.stored(date, game, Revision::Newest)?.is_some();
                if !is_held && !bundle.files.contains_key(&(date, game)) {
                    holes.of(game).insert(date);
                }
            }
        }
        Ok(holes)
    }

    /// Our own drafts must fill the `holes`, since days are released whole and in order. This holds
    /// them to the rules of any release, and must come while they are still drafts.
    pub(crate) fn prepare_to_fill(&mut self, holes: &Wanted) -> Result<()> {
        let needs_a_seed = holes.days().next().is_some() && self.seed_refusal()?.is_some();
        for &date in &holes.boards {
            if self.requires_approval()? && (needs_a_seed || !self.marks(date)?.approved) {
                let rotate = if needs_a_seed { "`pipmill seed rotate` and then " } else { "" };
                return Err(cannot(format!(
                    "an upload was cut before the board of {date}, so ours must go out in its place, \
                     and needs approval. Run {rotate}`pipmill calendar approve {date}`, and adopt again"
                )));
            }
        }
        if needs_a_seed {
            self.rotate_seed(&random_seed()?, false)?;
            let why = "the seed was replaced, since it may have been retired and a day needed it";
            self.notices.push(why.to_owned());
        }
        Ok(())
    }

    pub(crate) fn fill_holes(&mut self, bundle: &Bundle, holes: &Wanted) -> Result<()> {
        let days = BTreeSet::from_iter(holes.days());
        for &date in &days {
            let is_hole = |game| holes.has(game, date);
            let (mut unfit, proved) = (Wanted::default(), self.prove(&[date])?);
            for game in proved.iter().flat_map(|day| &day.errors).filter_map(|error| error.game) {
                unfit.of(game).extend(is_hole(game).then_some(date));
            }
            self.regenerate(&unfit)?;
            let mut errors = self.prove(&[date])?.remove(0).errors;
            errors.retain(|error| error.game.is_some_and(is_hole));
            require("a day that the upload left out fails its proof", errors)?;
            for game in DailyGame::ALL.into_iter().filter(|&game| is_hole(game)) {
                let released_on = Some(bundle.released_on(date, 1));
                let release = self.rendered(date, game)?.map(|it| Release { released_on, ..it });
                release.iter().try_for_each(|release| self.store.add_release(release))?;
            }
        }
        if !days.is_empty() {
            self.notices.push(format!(
                "an upload was cut, and what it left out of these days is released from this \
                 calendar's own drafts: {}",
                listed(&days)
            ));
        }
        Ok(())
    }

    /// Gives each live revision a reason, and carries a new title to the game that it had not reached.
    pub(crate) fn finish_corrections(&mut self, bundle: &Bundle) -> Result<()> {
        let mut unexplained = BTreeSet::new();
        for (&(date, game), file) in bundle.files.iter().filter(|(_, file)| !file.is_listed) {
            let mut reason = LOST_REASON.to_owned();
            for revision in 2..=file.revision {
                let mut known = self.store.corrections()?.into_iter();
                match known.find(|it| (it.date, it.game, it.revision) == (date, game, revision)) {
                    Some(made) => reason = made.reason,
                    None => {
                        reason = LOST_REASON.to_owned();
                        let made = Correction { date, game, revision, reason: reason.clone() };
                        self.store.add_correction(&made)?;
                        unexplained.insert(date);
                    }
                }
            }
            let title = |files: Option<DayFiles>| files.map(|files| files.heading.title);
            let Some(live) = title(self.newest_files(date, game)?) else { continue };
            for other in DailyGame::ALL.into_iter().filter(|&other| other != game) {
                if title(self.newest_files(date, other)?).is_some_and(|theirs| theirs != live) {
                    for release in self.retitle(date, &[other], live.clone())? {
                        self.add_waiting(&release, &reason)?;
                    }
                }
            }
        }
        if !unexplained.is_empty() {
            self.notices.push(format!(
                "an upload was cut before the reasons for these days' corrections, so players will \
                 read only \"{LOST_REASON}\": {}",
                listed(&unexplained)
            ));
        }
        Ok(())
    }
}
