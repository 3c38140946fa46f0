//! The right to change a calendar.

use std::ops::Deref;

use crate::lock::{self, Lock};
use crate::{Calendar, Mill, Private, Result, disk};

/// A calendar, open for change. No other job changes it until this is dropped.
pub struct Writer {
    pub(crate) calendar: Calendar,
    _lock: Option<Lock>,
}

impl Deref for Writer {
    type Target = Calendar;

    fn deref(&self) -> &Calendar {
        &self.calendar
    }
}

impl Writer {
    /// Opens the calendar once every other job has finished with it. A dry run gets a scratch copy.
    pub fn open(mill: &Mill) -> Result<Self> {
        // Looking first means that no lock file appears beside a file that is not ours.
        let found = Calendar::open_file(mill)?;
        Private::Calendar.check(&mill.database, &[])?;
        if mill.dry_run {
            return Ok(Self::unsaved(found.scratch_copy()?));
        }
        drop(found);
        Self::locked(mill, lock::calendar(mill)?)
    }

    /// The only place where a file is migrated: under the lock, and after a copy is kept.
    pub(crate) fn locked(mill: &Mill, lock: Option<Lock>) -> Result<Self> {
        let calendar = Calendar::open_file(mill)?;
        if !calendar.store.is_up_to_date()? {
            let copy = disk::keep_format(&mill.database, &calendar.store)?;
            // A failure leaves the file as it was, and copies of that must not pile up.
            calendar.store.migrate().inspect_err(|_| drop(std::fs::remove_file(&copy)))?;
            mill.observer.migrated(&copy);
        }
        Ok(Self { calendar, _lock: lock })
    }

    /// A calendar that has no file, and so needs no lock.
    pub(crate) const fn unsaved(calendar: Calendar) -> Self {
        Self { calendar, _lock: None }
    }
}
