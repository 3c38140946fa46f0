use serde::de::DeserializeOwned;

/// What is wrong with a schedule or a collection's file, and on which line.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{cause}", line.map(|line| format!("line {line}: ")).unwrap_or_default())]
pub struct TomlError {
    line: Option<usize>,
    cause: String,
}

impl TomlError {
    /// The error for a `cause` that lies `offset` bytes into `text`.
    pub(crate) fn at(text: &str, offset: usize, cause: String) -> Self {
        let line = text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1;
        Self { line: Some(line), cause }
    }

    /// Reads `text`, or says why that cannot be done.
    pub(crate) fn read<T: DeserializeOwned>(text: &str) -> Result<T, Self> {
        toml::from_str(text).map_err(|error| {
            let cause = error.message().trim().to_owned();
            // An empty span at the very start stands for the file as a whole.
            match error.span().filter(|span| span.end > 0) {
                Some(span) => Self::at(text, span.start, cause),
                None => Self { line: None, cause },
            }
        })
    }
}
