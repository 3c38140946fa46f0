//! Tables as people hand them over, and as we hand them back: CSV, workbooks and JSON.
//!
//! Each format yields [`Row`]s of typed cells. The header is then found, and the columns named, in
//! the same way for all of them.

pub(crate) mod bounds;
pub(crate) mod bytes;
pub(crate) mod dates;
pub(crate) mod delimited;
pub(crate) mod error;
pub(crate) mod file;
pub(crate) mod header;
pub(crate) mod json;
pub(crate) mod limits;
pub(crate) mod row;
pub(crate) mod stream;
pub(crate) mod table;
pub(crate) mod text;
pub(crate) mod values;
pub(crate) mod whole;
pub(crate) mod workbook;
pub(crate) mod write;
