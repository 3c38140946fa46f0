//! A file that holds a table.

use std::path::{Path, PathBuf};

use crate::header::Finder;
use crate::{Layout, TableError, bare, file_name};

/// A file that holds a table, and where in it things are.
///
/// ```
/// # use pipmill_tables::TableFile;
/// let file = TableFile::new("past.xlsx").worksheet("2026").column("par", "Best moves");
/// ```
#[derive(Clone, Debug, Default)]
pub struct TableFile {
    path: PathBuf,
    columns: Vec<(String, String)>,
    pub(crate) worksheet: Option<String>,
}

impl TableFile {
    /// The table at `path`, or on standard input for `-`.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into(), ..Self::default() }
    }

    /// Finds the column `name` under another heading. With an empty one, it is not read at all.
    #[must_use]
    pub fn column(mut self, name: &str, heading: &str) -> Self {
        self.columns.push((bare(name), heading.to_owned()));
        self
    }

    /// Reads this sheet of a workbook, where several hold such a table.
    #[must_use]
    pub fn worksheet(self, name: &str) -> Self {
        Self { worksheet: Some(name.to_owned()), ..self }
    }

    /// The file's path.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The same columns and worksheet, in another file.
    pub fn at(&self, path: PathBuf) -> Self {
        Self { path, ..self.clone() }
    }

    /// What messages call it.
    pub fn name(&self) -> String {
        file_name(&self.path)
    }

    pub(crate) fn finder<'a>(&'a self, layout: &'a Layout) -> Result<Finder<'a>, TableError> {
        Finder::new(layout, &self.columns).map_err(TableError::Invalid)
    }
}
