//! What the fuzz targets share.

use std::fmt::{Debug, Display};
use std::path::PathBuf;
use std::str::FromStr;
use std::sync::LazyLock;

use pipmill_calendar::{Error, Mill};
use pipmill_pipeline as pipeline;
use pipmill_rules::Date;
use pipmill_tables::TableFile;
use tempfile::TempDir;

/// Parses `text`. What is accepted must print as something that reads back the same, and what is
/// refused must say why.
pub fn round_trip<T>(text: &str) -> Option<T>
where
    T: FromStr<Err: Display> + Display + Debug + PartialEq,
{
    let value = explained(text.parse::<T>())?;
    assert_eq!(value.to_string().parse().ok().as_ref(), Some(&value));
    Some(value)
}

/// The value, or else nothing once the error has shown that it has a message.
pub fn explained<T>(result: Result<T, impl Display>) -> Option<T> {
    result.inspect_err(|why| assert!(!why.to_string().is_empty())).ok()
}

/// A path for a file of this process's own.
pub fn scratch() -> PathBuf {
    static FOLDER: LazyLock<TempDir> = LazyLock::new(|| TempDir::new().unwrap());
    FOLDER.path().join("scratch")
}

/// A file of past boards is audited or refused, and every finding says why.
pub fn audit_table(bytes: &[u8]) {
    std::fs::write(scratch(), bytes).unwrap();
    let audited =
        pipeline::audit_file(&Mill::new("none", Date::MIN), &TableFile::new(scratch()), None);
    assert!(matches!(audited, Ok(_) | Err(Error::Input(_) | Error::File(_))), "{audited:?}");
    for finding in explained(audited).iter().flat_map(|found| &found.audit.findings) {
        assert!(!finding.message.is_empty());
    }
}
