//! What a file was last read as, for as long as the file stays the same.

use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use crate::error::Result;

/// A file's inode, its size and the time of its last change.
type Stamp = (u64, u64, i64, i64);

pub(super) struct Cached<T>(Mutex<Option<(Stamp, Arc<T>)>>);

impl<T> Cached<T> {
    pub(super) const fn new() -> Self {
        Self(Mutex::new(None))
    }

    /// Calls `read` only if the file at `path` has changed since that last succeeded.
    pub(super) fn get(&self, path: &Path, read: impl FnOnce() -> Result<T>) -> Result<Arc<T>> {
        let found = path.metadata().ok();
        let now = found.map(|file| (file.ino(), file.len(), file.ctime(), file.ctime_nsec()));
        let mut kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, value)) = kept.as_ref().filter(|(stamp, _)| Some(*stamp) == now) {
            return Ok(value.clone());
        }
        let value = Arc::new(read()?);
        *kept = now.map(|stamp| (stamp, value.clone()));
        Ok(value)
    }
}
