//! Walls that an editor drew are decoration, and need not matter.

use std::borrow::Cow;
use std::collections::BTreeSet;

use pipmill_rules::pipstep::{Board, Tier, TwinKey};

use super::Calendar;
use crate::Result;

/// The boards whose walls an editor sketched.
#[derive(Default)]
pub(crate) struct Sketched(BTreeSet<TwinKey>);

impl Sketched {
    pub(crate) fn has(&self, board: &Board) -> bool {
        !self.0.is_empty() && self.0.contains(&board.twin_key())
    }

    /// `tier` as it applies to `board`.
    pub(super) fn applied<'a>(&self, tier: &'a Tier, board: &Board) -> Cow<'a, Tier> {
        if self.has(board) { Cow::Owned(tier.decorated_like(board)) } else { Cow::Borrowed(tier) }
    }
}

impl Calendar {
    pub(crate) fn sketched(&self) -> Result<Sketched> {
        Ok(Sketched(self.store.sketched()?))
    }
}
