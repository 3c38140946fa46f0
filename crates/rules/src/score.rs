use std::fmt;

use serde::{Deserialize, Serialize};

/// A difficulty from 0 to 100, held in whole tenths so that no float decides content.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "f64", try_from = "f64")]
pub struct Score(u16);

impl Score {
    /// 100.
    pub const MAX: Self = Self(1000);

    /// The score of this many tenths, or 100 if that is more.
    pub fn from_tenths(tenths: u32) -> Self {
        Self(tenths.min(Self::MAX.tenths()) as u16)
    }

    /// 0 to 1,000.
    pub const fn tenths(self) -> u32 {
        self.0 as u32
    }
}

impl From<Score> for f64 {
    fn from(score: Score) -> Self {
        f64::from(score.0) / 10.0
    }
}

impl TryFrom<f64> for Score {
    type Error = String;

    fn try_from(score: f64) -> Result<Self, String> {
        if (0.0..=100.0).contains(&score) {
            Ok(Self((score * 10.0).round() as u16))
        } else {
            Err(format!("a difficulty runs from 0 to 100, not {score}"))
        }
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}.{}", self.0 / 10, self.0 % 10))
    }
}

/// A figure as JSON shows it: to six decimals, and never a negative zero.
pub fn rounded(number: f64) -> f64 {
    (number * 1e6).round() / 1e6 + 0.0
}
