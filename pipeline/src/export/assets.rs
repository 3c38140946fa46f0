//! The files of a bundle that belong to no day.

use pipmill_publisher::{File, schemas, site};

use crate::Engine;

pub(super) fn assets(_engine: &Engine, json_only: bool) -> Vec<File> {
    let mut files = schemas();
    if !json_only {
        files.extend(site());
    }
    files
}
