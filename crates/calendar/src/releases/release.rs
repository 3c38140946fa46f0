//! Proving days once more, and recording them as released. Nothing else releases a day of ours.

use std::collections::BTreeMap;

use pipmill_data::{Header, KeptFiles, Release, Routine, WhichNight};
use pipmill_publisher::{Folder, SiteUrl};
use pipmill_rules::{CollectionName, DailyGame, Date};

use super::ledger::DAMAGED;
use super::render::differences;
use super::revisions::Revision;
use crate::days::drafts::Proved;
use crate::{Finding, Result, Writer, is_over, require};

/// The days proved at a time, which bounds the memory that catching up takes.
const BATCH: usize = 64;

/// What one release did.
#[derive(Default)]
pub struct Released {
    /// The days that it released.
    pub days: Vec<Date>,
    /// How many corrections it released.
    pub corrections: usize,
    /// The collections of which it exported a new revision.
    pub collections: Vec<CollectionName>,
    /// Why days, corrections or collections that were due still wait.
    pub held_back: Vec<Finding>,
    /// Damage that the bundle does not suffer from.
    pub damage: Vec<Finding>,
    /// The last day whose solutions were out, if that is a day that is not over.
    pub early_solutions: Option<Date>,
}

impl Writer {
    /// Releases the waiting corrections. Unless `due` is [`Date::MIN`], it also releases the waiting
    /// collections, and the drafts through then as far as the first that fails its proofs or, with
    /// `needs_approval`, is not approved. Nothing is released unless a true bundle of the days from
    /// `earliest` on can then be written to `folder`.
    pub fn release_due(
        &self,
        due: Date,
        needs_approval: bool,
        earliest: Date,
        folder: &Folder,
    ) -> Result<Released> {
        self.store.write(|store| {
            self.check_can_release(earliest)?;
            self.check_numbering()?;
            self.end_doubt()?;
            let real_clock = Some(self.mill.by_the_clock || self.runs_by_the_clock()?);
            store.change_safeguards(|safeguards| safeguards.real_clock = real_clock)?;
            let solved = self.header()?.solutions_through;
            let early_solutions = solved.filter(|&last| !is_over(last, self.mill.today));
            let mut released = Released { early_solutions, ..Released::default() };
            self.release_corrections(&mut released)?;
            self.release_drafts(due, needs_approval, &mut released)?;
            if due > Date::MIN {
                let (names, held_back) = self.export_collections()?;
                released.collections = names;
                released.held_back.extend(held_back);
            }

            let (header, first) = (self.header()?, self.first_day()?);
            store.put_header(&Header {
                held_from: (first > header.launch).then_some(first),
                exported_on: header.exported_on.max(Some(self.mill.today)),
                solutions_through: self.solutions_due()?,
                ..header
            })?;
            let damage = self.released_damage(earliest, Some(folder))?;
            require(DAMAGED, damage.fatal)?;
            Ok(Released { damage: damage.passable, ..released })
        })
    }

    /// Remembers the site's address for later exports, or forgets it.
    pub fn remember_site(&self, site: Option<&SiteUrl>) -> Result<()> {
        self.store.write(|store| Ok(store.put_site_url(site.map(SiteUrl::to_string).as_deref())?))
    }

    /// Remembers the files of the site that has been published, which are in order.
    pub fn remember_site_files(&self, files: &[(String, Vec<u8>)]) -> Result<()> {
        if self.site_files()? == files {
            return Ok(());
        }
        self.store.write(|store| Ok(store.put_files(KeptFiles::Site, files)?))
    }

    /// Remembers since when the pages have reported plays, or that they do not.
    pub fn remember_reporting(&self) -> Result<()> {
        let (known, mill) = (self.reporting_since()?, &self.mill);
        let since = mill.publishing.reports_plays.then(|| known.unwrap_or(mill.today));
        if since == known {
            return Ok(());
        }
        self.store.write(|store| Ok(store.put_reporting_since(since)?))
    }

    /// Remembers what tonight has done, and gives a warning for each thing that it has dropped.
    pub fn remember_night(&self, tonight: Routine, approval: bool) -> Result<Vec<String>> {
        self.store.write(|store| {
            store.change_safeguards(|safeguards| safeguards.require_approval = approval)?;
            store.put_routine(WhichNight::Last, &tonight)?;
            let usual = store.routine(WhichNight::Usual)?.unwrap_or(tonight.clone());
            let (usual, dropped) = self.compare_routines(usual, tonight);
            store.put_routine(WhichNight::Usual, &usual)?;
            Ok(dropped)
        })
    }

    /// A day's corrections go out together or not at all, since its title is in both games.
    fn release_corrections(&self, released: &mut Released) -> Result<()> {
        let mut waiting = BTreeMap::<Date, Vec<DailyGame>>::new();
        for (date, game) in self.waiting()? {
            waiting.entry(date).or_default().push(game);
        }
        for (date, games) in waiting {
            let mut errors: Vec<Finding> =
                self.prove(&[date])?.into_iter().flat_map(|day| day.errors).collect();
            errors.retain(|error| error.game.is_some_and(|game| games.contains(&game)));
            for &game in &games {
                let both =
                    self.stored(date, game, Revision::Newest)?.zip(self.rendered(date, game)?);
                let is_as_proved = both.is_none_or(|(waiting, proved)| {
                    waiting.is_intact()
                        && differences(&waiting.day.text, &proved.day.text).is_empty()
                });
                let message = "its correction is no longer as it was made";
                errors.extend(
                    (!is_as_proved)
                        .then(|| Finding::error("release_changed", message).on(date, game)),
                );
            }
            if errors.is_empty() {
                games.iter().try_for_each(|&game| {
                    self.store.release_waiting(date, game, self.mill.today)
                })?;
                released.corrections += games.len();
            } else {
                let message = "its correction waits: mend the day with `pipmill adopt` on the \
                    bundle, or withdraw it with `pipmill calendar undo`";
                errors.push(Finding::error("correction_waits", message).on(date, games[0]));
            }
            released.held_back.extend(errors);
        }
        Ok(())
    }

    fn release_drafts(
        &self,
        due: Date,
        needs_approval: bool,
        released: &mut Released,
    ) -> Result<()> {
        let last = self.last_day()?.map_or(Date::MIN, |last| last.min(due));
        let drafts: Vec<Date> = self.drafts(last)?.collect();
        self.mill.observer.begin("Proving days for release", drafts.len());
        for batch in drafts.chunks(BATCH) {
            for Proved { date, board, tray, errors } in self.prove(batch)? {
                let (Ok(board), Ok(tray), []) = (board, tray, &errors[..]) else {
                    released.held_back.extend(errors);
                    return Ok(());
                };
                if needs_approval && !self.marks(date)?.approved {
                    let rest =
                        if date < last { format!(" --through {last}") } else { String::new() };
                    let message = format!(
                        "it is not approved, so it waits, and every later day with it: look at what \
                         is due, and then run `pipmill calendar approve {date}{rest}`"
                    );
                    released.held_back.push(Finding {
                        date: Some(date),
                        ..Finding::error("unapproved", message)
                    });
                    return Ok(());
                }
                for release in [self.board_release(date, &board)?, self.tray_release(date, &tray)?]
                {
                    self.store
                        .add_release(&Release { released_on: Some(self.mill.today), ..release })?;
                }
                released.days.push(date);
            }
        }
        Ok(())
    }
}
