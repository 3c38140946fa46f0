//! A file that holds a table.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crate::header::Finder;
use crate::{Layout, TableError, bare, file_name};

/// A file that holds a table, and where in it things are.
///
/// ```
/// # use pipmill_tables::TableFile;
/// let columns = [("par".to_owned(), "Best moves".to_owned())];
/// let file = TableFile::new("past.xlsx").with(columns, [], Some("2026".to_owned()));
/// ```
#[derive(Clone, Debug, Default)]
pub struct TableFile {
    path: PathBuf,
    columns: Vec<(String, String)>,
    pub(crate) worksheet: Option<String>,
    /// Each heading, with a value that rows must have under it.
    pub(crate) wanted: Vec<(String, String)>,
}

impl TableFile {
    /// The table at `path`, or on standard input for `-`.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into(), ..Self::default() }
    }

    /// Says how to read it.
    ///
    /// Each of the `columns` is a name and the heading to find it under; with an empty one, it is not
    /// read at all. Each of the `wanted` is a heading and a value, and a row is kept only if it has one
    /// of the values under each heading. The `worksheet` is for a workbook where several hold such a table.
    #[must_use]
    pub fn with(
        self,
        columns: impl IntoIterator<Item = (String, String)>,
        wanted: impl IntoIterator<Item = (String, String)>,
        worksheet: Option<String>,
    ) -> Self {
        let columns = columns.into_iter().map(|(name, heading)| (bare(&name), heading)).collect();
        Self { columns, wanted: wanted.into_iter().collect(), worksheet, ..self }
    }

    /// Whether only some of its rows are asked for.
    pub const fn is_filtered(&self) -> bool {
        !self.wanted.is_empty()
    }

    /// All that has been said of how to read it, as text that differs whenever that does.
    pub fn choices(&self) -> String {
        serde_json::json!([self.columns, self.worksheet, self.wanted]).to_string()
    }

    /// The headings that were asked for, and that may lead into JSON as `properties.route` does.
    pub(crate) fn paths(&self) -> Vec<&str> {
        let columns = self.columns.iter().map(|(_, heading)| heading);
        let headings = columns.chain(self.wanted.iter().map(|(heading, _)| heading));
        let paths = headings.map(String::as_str).filter(|heading| heading.contains('.'));
        Vec::from_iter(BTreeSet::from_iter(paths))
    }

    /// The file's path.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The same choices, for another file.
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
