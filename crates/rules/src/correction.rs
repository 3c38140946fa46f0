//! What players are told when a released day changes.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{DailyGame, Date};

/// One change to a released day.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Correction {
    /// The day.
    pub date: Date,
    /// `pipstep` or `pipfold`.
    #[schemars(with = "String")]
    pub game: DailyGame,
    /// The revision that it made.
    pub revision: u32,
    /// Why. Show it as text, never as markup.
    pub reason: String,
}
