//! How the rules' values go into columns and come back.

use std::error::Error;
use std::fmt::Display;
use std::str::FromStr;

use pipmill_rules::Score;
use rusqlite::ToSql;
use rusqlite::types::{Assign, FromSql, FromSqlError, FromSqlResult, ValueRef};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// A value stored in its own notation.
pub(crate) struct Text<T>(pub(crate) T);

impl<T: Display> ToSql for Text<T> {
    fn to_sql(&self, column: Assign<'_>) -> rusqlite::Result<()> {
        self.0.to_string().to_sql(column)
    }
}

impl<T: FromStr<Err: Error + Send + Sync + 'static>> FromSql for Text<T> {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        value.as_str()?.parse().map(Self).map_err(FromSqlError::other)
    }
}

/// A value stored as JSON.
pub(crate) struct Json<T>(pub(crate) T);

impl<T: Serialize> ToSql for Json<T> {
    fn to_sql(&self, column: Assign<'_>) -> rusqlite::Result<()> {
        let json = serde_json::to_string(&self.0);
        json.map_err(|error| rusqlite::Error::ToSqlConversionFailure(error.into()))?.to_sql(column)
    }
}

impl<T: DeserializeOwned> FromSql for Json<T> {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        serde_json::from_str(value.as_str()?).map(Self).map_err(FromSqlError::other)
    }
}

/// A difficulty, stored as people read it.
pub(crate) struct Real(pub(crate) Score);

impl FromSql for Real {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        Score::try_from(value.as_f64()?)
            .map(Self)
            .map_err(|cause| FromSqlError::Other(cause.into()))
    }
}

pub(crate) fn text<T>(row: &rusqlite::Row<'_>, column: &str) -> rusqlite::Result<T>
where
    Text<T>: FromSql,
{
    row.get::<_, Text<T>>(column).map(|text| text.0)
}

/// A column's text even if its bytes have rotted, for the caller to find fault with.
pub(crate) fn lossy(
    row: &rusqlite::Row<'_>,
    column: impl rusqlite::RowIndex,
) -> rusqlite::Result<String> {
    let bytes = row.get_ref(column)?.as_bytes().unwrap_or_default();
    // The strict reading is several times as fast, and every night reads the whole archive.
    Ok(str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes).into(), str::to_owned))
}

pub(crate) fn optional_text<T>(row: &rusqlite::Row<'_>, column: &str) -> rusqlite::Result<Option<T>>
where
    Text<T>: FromSql,
{
    Ok(row.get::<_, Option<Text<T>>>(column)?.map(|text| text.0))
}

pub(crate) fn json<T: DeserializeOwned>(
    row: &rusqlite::Row<'_>,
    column: &str,
) -> rusqlite::Result<T> {
    row.get::<_, Json<T>>(column).map(|json| json.0)
}
