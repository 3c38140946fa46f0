//! Why an edit was not made, in the words that users read.

use pipmill_rules::pipstep::Board;
use pipmill_rules::{CollectionName, Date, Quoted};

use crate::Finding;

/// Why an edit was not made.
#[derive(Clone, Debug, thiserror::Error)]
#[expect(missing_docs, reason = "each message says what its refusal is")]
pub enum Refusal {
    #[error(
        "{0} is released, and players may have it: only `pipmill calendar correct` can change it"
    )]
    Released(Date),
    #[error("{0} is still a draft, so edit it rather than correct it")]
    NotReleased(Date),
    #[error("{0} is locked: unlock it first")]
    Locked(Date),
    #[error("the board {0} is unsolvable")]
    Unsolvable(Board),
    #[error("that would break the calendar's rules:{}\n{}", Finding::list(&Finding::grouped(.0)), self.way_on(.1))]
    Breaches(Vec<Finding>, &'static str),
    #[error("{0} needs a reason: give one with --reason")]
    NoReason(&'static str),
    #[error("a {what} has at most {most} characters, and this has {length}")]
    TooLong { what: &'static str, most: usize, length: usize },
    #[error(
        "{id} is not a candidate for {date}: list them again with `pipmill calendar candidates {date}`"
    )]
    NoSuchCandidate { date: Date, id: Quoted },
    #[error("no fresh board was found for {0}: widen its tier, or set one by hand")]
    NoCandidates(Date),
    #[error("a swap needs two different days")]
    SameDay,
    #[error("days are already released, so the launch date is fixed")]
    Launched,
    #[error("there is nothing to undo")]
    NothingToUndo,
    #[error("{0}")]
    CannotUndo(String),
    #[error(
        "{0} has changed since you last looked, so this edit was not made: reload and try again"
    )]
    Stale(String),
    #[error("the sheet was not applied, and nothing was changed:\n  {}", .0.join("\n  "))]
    Sheet(Vec<String>),
    #[error("the bundle cannot be adopted: {0}")]
    CannotAdopt(String),
    #[error(
        "the seed in force has been retired, and an older copy of the calendar has brought it back. \
         Nothing is released until `pipmill seed rotate` has replaced it again"
    )]
    RetiredSeed,
    #[error(
        "this calendar is a backup, and nothing here shows whether its seed was replaced after it \
         was made. Nothing is released until `pipmill seed rotate` has given it a new one, or it is \
         restored from within its whole folder of nightly backups"
    )]
    UncheckedSeed,
    #[error("nothing was released, since that was not confirmed")]
    Unconfirmed,
    #[error(
        "the file was not imported, and nothing was changed:{}\n{remedy}",
        Finding::list_some(findings)
    )]
    Import { findings: Vec<Finding>, remedy: String },
    #[error(
        "the calendar's dates and numbers must come after those of its history, and so after {0}"
    )]
    BeforePast(String),
    #[error("days are already released, so their numbers are fixed")]
    Numbered,
    #[error(
        "the tier {0} asks for a par_rate, and the calendar has no fitted model to give one: leave \
         it out until `pipmill plays fit --apply` has adopted one"
    )]
    NoModel(Quoted),
    #[error("the history has no entry {0}")]
    NoSuchEntry(u32),
    #[error("there is nothing to redo: an undo can be taken back only until the next change")]
    NothingToRedo,
    #[error("the bank has no board {0}: `pipmill bank list` shows what it holds")]
    NotBanked(u32),
    #[error("that candidate is board {0} in the bank now, so use it from there")]
    AlreadyBanked(u32),
    #[error("nothing was put in the bank:\n  {}", .0.join("\n  "))]
    Bank(Vec<String>),
    #[error("there is no collection {0}: `pipmill collection list` shows those that there are")]
    NoCollection(CollectionName),
    #[error("{name} has no board {number}: its boards run from 1 to {count}")]
    NoSuchNumber { name: CollectionName, number: u32, count: usize },
    #[error("{0}")]
    Collection(String),
    #[error("no such board can exist in the tier {tier}: {why}")]
    Impossible { tier: Quoted, why: String },
    #[error("{attempts} attempts found no such board in the tier {tier}: {why}")]
    NotFound { tier: Quoted, attempts: u32, why: String },
}

impl Refusal {
    /// Whether the same edit would pass with `force` and a reason.
    pub fn is_waivable(&self) -> bool {
        matches!(self, Self::Breaches(breaches, _) if breaches.iter().all(Finding::is_waivable))
    }

    fn way_on(&self, flags: &str) -> String {
        if self.is_waivable() {
            format!("To do it all the same, pass {flags}.")
        } else {
            "A twin is never allowed, even with --force.".to_owned()
        }
    }
}
