//! How large a table may be. These bound the memory that one can take.

/// The largest table, in bytes. A century of days is under 6 MB.
pub const LARGEST_TABLE: usize = 32 << 20;
/// A century is 36,525 rows of 12 cells.
pub(crate) const MOST_ROWS: usize = 100_000;
pub(crate) const MOST_CELLS: usize = 5_000_000;
/// The longest row of CSV or object of JSON, in bytes. A board with all its fields, indented,
/// takes about 2,000.
pub(crate) const LONGEST_ROW: usize = 64 << 10;

pub(crate) fn too_large(limit: usize, unit: &str) -> String {
    format!("it is too large: the limit is {limit} {unit}")
}
