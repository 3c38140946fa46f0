//! Days to files, and back: the bundle's documents, its layout, and writing it safely.

pub mod documents;
mod folder;
mod layout;
mod schemas;
mod site;
mod tables;
mod writer;

pub use folder::{FileError, Folder};
pub use layout::{Address, File, sha256};
pub use schemas::schemas;
pub use site::{conformance, site};
pub use tables::{table, table_path};
pub use writer::{BundleWriter, Tally, WriteError};
