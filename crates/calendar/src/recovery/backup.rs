//! Copying the calendar as a backup, which knows that it is one.

use std::path::Path;

use pipmill_data::KeptFiles;

use crate::disk::{self, Readers};
use crate::{Calendar, Finding, Result, require};

impl Calendar {
    /// Puts a checked copy at `path`, with `files` inside it. Only its owner can read it.
    pub fn back_up(&self, path: &Path, files: &[(String, Vec<u8>)]) -> Result<()> {
        disk::write_database(path, Readers::Owner, |empty| {
            let copy = self.store.copy_to(empty)?;
            copy.write(|copy| {
                self.keep_what_is_known(copy)?;
                copy.change_safeguards(|it| (it.unchecked_days, it.unchecked_seed) = (true, true))?;
                Ok::<_, crate::Error>(copy.put_files(KeptFiles::BackedUp, files)?)
            })?;
            let faults = copy.integrity_faults()?;
            let findings = faults.iter().map(|fault| Finding::error("integrity", fault));
            require("the copy of the calendar is damaged", findings.collect())
        })
    }
}
