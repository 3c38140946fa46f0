//! How a job says what it is doing, since no library prints.

use std::path::Path;

/// Told how a long job is going.
pub trait Observer: Send + Sync {
    /// A stage of `steps` steps begins. With 0 steps, its length is unknown.
    fn begin(&self, _stage: &str, _steps: usize) {}
    /// One more step is done.
    fn step(&self) {}
    /// The job is waiting for another to finish.
    fn waiting(&self, _for_what: &str) {}
    /// The calendar was brought up to this version's format, and its old self is kept as `copy`.
    fn migrated(&self, _copy: &Path) {}
    /// Something is wrong that the job's own result has no place for.
    fn warn(&self, _warning: &str) {}
    /// Whether someone is there to answer a question.
    fn can_ask(&self) -> bool {
        false
    }
    /// Asks them, and says whether they agreed.
    fn confirm(&self, _question: &str) -> bool {
        false
    }
}

/// An observer that ignores all progress.
#[derive(Clone, Copy, Debug)]
pub struct Unobserved;

impl Observer for Unobserved {}
