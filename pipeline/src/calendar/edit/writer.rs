//! The right to change a calendar.

use std::ops::Deref;

use crate::calendar::Calendar;
use crate::files::lock::{self, Lock};
use crate::{Mill, Result};

/// A calendar, open for change. No other job changes it until this is dropped.
pub(crate) struct Writer {
    pub(super) calendar: Calendar,
    pub(super) _lock: Option<Lock>,
}

impl Deref for Writer {
    type Target = Calendar;

    fn deref(&self) -> &Calendar {
        &self.calendar
    }
}

impl Writer {
    /// Opens the calendar once every other job has finished with it. A dry run gets a scratch copy.
    pub(crate) fn open(mill: &Mill) -> Result<Self> {
        // Looking first means that no lock file appears beside a file that is not ours.
        let found = Calendar::open(mill)?;
        if mill.dry_run {
            let calendar = Calendar { store: found.store.scratch_copy()?, ..found };
            return Ok(Self { calendar, _lock: None });
        }
        drop(found);
        let lock = lock::calendar(mill)?;
        Ok(Self { calendar: Calendar::open(mill)?, _lock: lock })
    }
}
