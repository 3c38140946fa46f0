//! Tables as people hand them over, and as we hand them back: CSV, workbooks and JSON.
//!
//! Each format yields [`Row`]s of typed cells. The header is then found, and the columns named, in
//! the same way for all of them.

mod author;
mod bounds;
mod bytes;
pub mod damage;
mod dates;
mod delimited;
mod error;
mod file;
mod filter;
mod header;
mod json_rows;
mod limits;
mod read;
mod row;
mod stream;
mod table;
mod text;
mod times;
mod values;
mod workbook;
mod write;

pub use bytes::{is_workbook, read_bytes};
pub use dates::{DateOrder, is_ambiguous, moment, read_column, utc_date, weekday_named};
pub use error::{TableError, file_name};
pub use file::TableFile;
pub use header::{Layout, bare, list_headings};
pub use limits::LARGEST_TABLE;
pub use row::{Cell, Kind, Place, Row};
pub use stream::{Opened, Streamed};
pub use table::Table;
pub use text::{Encoded, Text, plain_line_ends, read_text};
pub use values::{FALSE, TRUE, unescape, whole_number};
pub use write::{Column, Format};
