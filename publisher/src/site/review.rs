//! What there is to say of a studio's site, by file and line.

use std::fmt;

use serde::Serialize;

/// Something that is said of one place in a studio's files.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Remark {
    /// The file, as in `site/style.css`.
    pub file: String,
    /// The line, unless it is about the whole file.
    pub line: Option<usize>,
    /// What is wrong there.
    pub message: String,
}

impl Remark {
    /// A remark on the whole of the file at `path` in `site/`.
    pub fn on(path: &str, message: impl ToString) -> Self {
        Self { file: format!("site/{path}"), line: None, message: message.to_string() }
    }
}

impl fmt::Display for Remark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self { file, line: Some(line), message } => write!(f, "{file}, line {line}: {message}"),
            Self { file, line: None, message } => write!(f, "{file}: {message}"),
        }
    }
}

/// All that was found in a site.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Review {
    /// With any of these, the site is not published.
    pub mistakes: Vec<Remark>,
    /// What may not turn out as it was meant.
    pub warnings: Vec<Remark>,
    /// The strings that a translation lacks, which are shown in English.
    pub missing_strings: Vec<String>,
    /// The plural forms that it lacks, as in `pipstep.stars.few`, for which `other` is shown.
    pub missing_forms: Vec<String>,
    /// How many of its strings are still the English ones. Some, such as names, are meant to be.
    pub untranslated: usize,
}

/// A file that is being read. It turns places in its text into lines.
#[derive(Clone, Debug, Default)]
pub(super) struct Lines {
    file: String,
    ends: Vec<usize>,
}

impl Lines {
    pub(super) fn of(file: String, text: &str) -> Self {
        Self { file, ends: text.match_indices('\n').map(|(end, _)| end).collect() }
    }

    /// A remark on the line that has the byte at `offset`.
    pub(super) fn remark(&self, offset: usize, message: impl ToString) -> Remark {
        let line = 1 + self.ends.partition_point(|&end| end < offset);
        Remark { file: self.file.clone(), line: Some(line), message: message.to_string() }
    }
}
