use std::fmt;

use pipmill_rules::Date;
use sha2::{Digest, Sha256};

use crate::draws::Draws;

/// The secret that all content comes from. Whoever has it knows every future tray.
#[derive(Clone, PartialEq, Eq)]
pub struct Seed(String);

impl Seed {
    /// Any text will do, but a short one can be guessed from the released dice.
    pub fn new(secret: impl Into<String>) -> Self {
        Self(secret.into())
    }

    /// The secret itself.
    pub fn reveal(&self) -> &str {
        &self.0
    }

    /// A public name for the calendar that this seed starts on `launch`.
    pub fn calendar_id(&self, launch: Date) -> String {
        hex::encode(&self.key("calendar", launch, 0)[..8])
    }

    /// A seed of its own for each `purpose`, which tells nothing of this one.
    pub fn branch(&self, purpose: &str) -> Self {
        Self(hex::encode(self.key(&format!("branch {}", hex::encode(purpose)), Date::MIN, 0)))
    }

    /// A stream of its own for each purpose, date and attempt, so that none tells of another.
    pub(crate) fn draws(&self, purpose: &str, date: Date, attempt: u32) -> Draws {
        Draws::new(self.key(purpose, date, attempt))
    }

    fn key(&self, purpose: &str, date: Date, attempt: u32) -> [u8; 32] {
        // The secret comes last, and nothing before it holds a slash, so no two texts are alike.
        Sha256::digest(format!("pipmill/{purpose}/{date}/{attempt}/{}", self.0)).into()
    }
}

impl fmt::Debug for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Seed(..)")
    }
}
