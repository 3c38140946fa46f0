//! The header and the corrections, proved against the releases. Those are what players have, so
//! where the two disagree, the releases are right.

use std::collections::BTreeMap;

use pipmill_publisher::documents::{Corrections, Document, Heading, PipstepDay};
use pipmill_publisher::{Address, Folder};
use pipmill_rules::{Correction, DailyGame, Date, Quoted};

use super::revisions::Revision;
use crate::{Calendar, Finding, Result, SOLUTIONS_BEHIND, require};

/// Released days are read this many at a time, which bounds the memory that they take.
const BATCH: i64 = 366;
/// One rotted date can open a gap of centuries, and a list of its days would help nobody.
const MOST_FINDINGS: usize = 20;

/// How every message about damage to released days begins.
pub const DAMAGED: &str = "the calendar is damaged";
const MEND: &str = "mend it with `pipmill adopt` on an intact bundle, or restore a backup";

/// What the check before an export found.
#[derive(Default)]
pub struct Damage {
    /// Damage that the export can get round.
    pub(crate) passable: Vec<Finding>,
    /// Damage that would put something false in the bundle.
    pub fatal: Vec<Finding>,
}

impl Damage {
    /// Both kinds, the fatal first.
    pub fn all(self) -> impl Iterator<Item = Finding> {
        self.fatal.into_iter().chain(self.passable)
    }
}

fn wrong_header(what: String, remedy: &str) -> Finding {
    Finding::error("wrong_header", format!("{what}: {remedy}"))
}

impl Calendar {
    /// Whether the launch and the first number still give the numbers that were released.
    fn numbering_finding(&self) -> Result<Option<Finding>> {
        let header = self.header()?;
        let early = self.store.release_hashes(Date::MIN, header.launch - 1)?;
        if let Some(first) = early.first().filter(|first| first.date < header.launch) {
            let what = format!(
                "the launch is stored as {}, but {} was released",
                header.launch, first.date
            );
            return Ok(Some(wrong_header(what, MEND)));
        }
        let Some(last) = self.released_through()? else { return Ok(None) };
        let intact =
            self.store.releases(last - 1, last)?.into_iter().filter(|ours| ours.is_intact());
        let mut headings = intact.filter_map(|ours| Heading::from_json(ours.day.text).ok());
        let wrong =
            headings.rfind(|released| header.number(released.date) != Some(released.number));
        Ok(wrong.map(|Heading { date, number, .. }| {
            let what = format!("{date} was released as number {number}, which the stored launch and first number do not give");
            wrong_header(what, MEND)
        }))
    }

    /// Fails if they do not, since any file made meanwhile would have a wrong number.
    pub(crate) fn check_numbering(&self) -> Result<()> {
        require(DAMAGED, Vec::from_iter(self.numbering_finding()?))
    }

    /// The fields of the header that are wrong, but that an export works out afresh.
    fn stale_header_findings(&self) -> Result<Vec<Finding>> {
        let (header, remedy) = (self.header()?, "the next export puts that right");
        let mut findings = Vec::new();
        let first = self.first_day()?;
        if header.first_day() != first {
            let what = format!(
                "the calendar is stored as beginning on {}, but it begins on {first}",
                header.first_day()
            );
            findings.push(wrong_header(what, remedy));
        }
        let over = header.exported_on.map(|exported| exported - SOLUTIONS_BEHIND);
        if let Some(through) = header.solutions_through
            && Some(through) > over.min(self.released_through()?)
        {
            let what =
                format!("solutions are stored as out through {through}, which no export wrote");
            findings.push(wrong_header(what, remedy));
        }
        Ok(findings)
    }

    /// For each day from `first` whose Pipstep has been corrected, the code of each revision that
    /// players have had.
    pub fn corrected_boards(&self, first: Date) -> Result<BTreeMap<Date, BTreeMap<u32, String>>> {
        let mut boards = BTreeMap::new();
        for (date, game, latest) in self.store.revised()? {
            if game == DailyGame::Pipstep && date >= first {
                let releases = self.store.releases(date, date)?;
                let given =
                    releases.iter().filter(|one| one.game == game && one.revision <= latest);
                let codes = given.filter_map(|release| {
                    Some((
                        release.revision,
                        PipstepDay::from_json(&release.day.text).ok()?.board.code,
                    ))
                });
                boards.insert(date, codes.collect());
            }
        }
        Ok(boards)
    }

    /// The corrections that players have: one for each revision after the first, and no other. A
    /// reason that is lost or altered is taken from `bundle` if that has it.
    pub fn corrections(&self, bundle: Option<&Folder>) -> Result<(Vec<Correction>, Damage)> {
        let (mut listed, mut damage) = (BTreeMap::new(), Damage::default());
        let wrong = |date, game, what: String| {
            Finding::error("wrong_revision", format!("{what}: {MEND}")).on(date, game)
        };
        for made in self.store.corrections()? {
            if self.is_invented(&made)? {
                let what = format!(
                    "a correction is stored for revision {}, which was never made",
                    made.revision
                );
                damage.passable.push(wrong(made.date, made.game, what));
            } else {
                listed.insert((made.date, made.game, made.revision), made.reason);
            }
        }
        let bytes =
            bundle.and_then(|folder| folder.read(&Address::Corrections.to_string()).ok()?);
        let published =
            Corrections::from_json(bytes.unwrap_or_default()).unwrap_or_default().corrections;
        let published: BTreeMap<_, _> = published
            .into_iter()
            .map(|made| ((made.date, made.game, made.revision), made.reason))
            .collect();
        for (date, game, latest) in self.store.revised()? {
            for key @ (.., revision) in (2..=latest).map(|revision| (date, game, revision)) {
                if let Some(stored) = listed.get_mut(&key) {
                    // Where the two differ, the history decides whose is the damage.
                    if let Some(theirs) = published.get(&key).filter(|&theirs| theirs != stored)
                        && self.was_reason(date, theirs)
                    {
                        stored.clone_from(theirs);
                        damage.passable.push(wrong(
                            date,
                            game,
                            format!("the reason for revision {revision} was altered"),
                        ));
                    }
                    continue;
                }
                let finding = wrong(
                    date,
                    game,
                    format!("revision {revision} was released, and its reason is lost"),
                );
                let Some(reason) = published.get(&key).cloned() else {
                    damage.fatal.push(finding);
                    break;
                };
                listed.insert(key, reason);
                damage.passable.push(finding);
            }
        }
        let correction =
            |((date, game, revision), reason)| Correction { date, game, revision, reason };
        let mut listed: Vec<Correction> = listed.into_iter().map(correction).collect();
        // The bundle lists a day's games by name.
        listed.sort_by_cached_key(|made| (made.date, made.game.to_string()));
        Ok((listed, damage))
    }

    /// Whether someone gave `reason` for a change to `date`.
    fn was_reason(&self, date: Date, reason: &str) -> bool {
        let entries = self.entries_on(date);
        entries.iter().any(|entry| entry.reason.as_deref() == Some(reason))
    }

    /// All that is wrong with the header, the corrections, the schedules and the collections' bytes.
    pub fn ledger_damage(&self, bundle: Option<&Folder>) -> Result<Damage> {
        let (_, mut damage) = self.corrections(bundle)?;
        damage.fatal.extend(self.numbering_finding()?);
        damage.passable.extend(self.stale_header_findings()?);
        damage.passable.extend(self.stray_findings(true, MEND)?);
        self.note_collection_damage(bundle, &mut damage)?;
        let versions = self.store.schedule_versions()?.into_iter();
        damage.passable.extend(versions.filter(|&version| self.store.schedule(version).is_err()).map(|version| {
            let message = format!(
                "version {version} of the schedule cannot be read, so the gates of its boards are \
                 not checked: restore a backup"
            );
            Finding::error("malformed", message)
        }));
        Ok(damage)
    }

    /// The ledger's damage, and all that is wrong with the bytes of the days released from `earliest` on.
    pub fn released_damage(&self, earliest: Date, bundle: Option<&Folder>) -> Result<Damage> {
        let (mut damage, index) = (self.ledger_damage(bundle)?, self.released_index(earliest)?);
        for from in index.days().step_by(BATCH as usize) {
            let through = index.last.map_or(from, |last| last.min(from + (BATCH - 1)));
            for (date, game, kept) in self.kept(from, through, Revision::Live, bundle)? {
                let finding = kept.finding(date, game);
                let list =
                    if kept.release().is_some() { &mut damage.passable } else { &mut damage.fatal };
                list.extend(finding.filter(|_| list.len() < MOST_FINDINGS));
            }
            if damage.fatal.len() >= MOST_FINDINGS {
                break;
            }
        }
        Ok(damage)
    }

    /// A finding for each row whose date is no date.
    pub(crate) fn stray_findings(&self, released: bool, remedy: &str) -> Result<Vec<Finding>> {
        let finding = |(table, date): (&str, String)| {
            let date = Quoted::new(&date);
            Finding::error(
                "malformed",
                format!("a row of {table} is dated {date}, which is no date: {remedy}"),
            )
        };
        Ok(self.store.strays(released)?.into_iter().map(finding).collect())
    }

    /// The day on which players first had this revision, or else the next that we hold.
    pub fn given_on(&self, date: Date, game: DailyGame, revision: u32) -> Result<Option<Date>> {
        let mut later =
            self.revisions(date, game)?.into_iter().filter(|ours| ours.revision >= revision);
        Ok(later.find_map(|ours| ours.released_on))
    }
}
