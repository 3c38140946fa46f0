use std::path::PathBuf;

use pipmill_rules::{DailyGame, Date};
use rusqlite::ErrorCode;

/// Why the calendar could not be read or written.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "each message says what its error is")]
pub enum DataError {
    #[error("{} is not a pipmill calendar, and was left untouched", .0.display())]
    NotOurs(PathBuf),
    #[error("{} was written by a newer pipmill (its format is {found}, and this one reads up to \
        {known}), and was left untouched: upgrade pipmill", path.display())]
    Newer { path: PathBuf, found: u32, known: u32 },
    #[error("the stored {game} for {date} is damaged: {cause}")]
    Damaged { date: Date, game: DailyGame, cause: String },
    #[error("the database could not be used: {0}")]
    Sqlite(rusqlite::Error),
}

impl From<rusqlite::Error> for DataError {
    fn from(error: rusqlite::Error) -> Self {
        Self::Sqlite(error)
    }
}

impl DataError {
    /// Takes a damaged row for a missing one, where the caller means to replace it anyway.
    pub fn sound<T>(row: Result<Option<T>, Self>) -> Result<Option<T>, Self> {
        match row {
            Err(Self::Damaged { .. }) => Ok(None),
            other => other,
        }
    }

    /// Whether another program held the database for longer than we would wait.
    pub fn is_busy(&self) -> bool {
        matches!(self, Self::Sqlite(error) if error.sqlite_error_code() == Some(ErrorCode::DatabaseBusy))
    }

    /// Tells a row that holds nonsense from a database that cannot be read at all.
    pub(crate) fn in_day(error: rusqlite::Error, date: Date, game: DailyGame) -> Self {
        use rusqlite::Error::{
            FromSqlConversionFailure, IntegralValueOutOfRange, InvalidColumnType, Utf8Error,
        };
        match error {
            FromSqlConversionFailure(_, _, cause) => {
                Self::Damaged { date, game, cause: cause.to_string() }
            }
            IntegralValueOutOfRange(_, number) => {
                Self::Damaged { date, game, cause: format!("the number {number} is out of range") }
            }
            InvalidColumnType(..) | Utf8Error(..) => {
                Self::Damaged { date, game, cause: error.to_string() }
            }
            other => Self::Sqlite(other),
        }
    }
}
