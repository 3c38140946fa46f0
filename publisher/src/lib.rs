//! Days to files, and back: the bundle's documents, its layout, and writing it safely.
//!
//! ```
//! use pipmill_publisher::Address;
//! use pipmill_publisher::documents::{BoardFields, Document, Heading, PipstepDay};
//! use pipmill_rules::{DailyGame, Score};
//!
//! let (date, board) = ("2027-01-04".parse()?, ".#.../54F../.#S../...../.....:564".parse()?);
//! let heading = Heading { date, number: 1, revision: 1, title: None };
//! let board = BoardFields::new(&board, 11, Score::from_tenths(125));
//! let file = PipstepDay { heading, board }.to_json();
//! assert_eq!(Address::Day(DailyGame::Pipstep, date).to_string(), "v1/pipstep/2027-01-04.json");
//! assert_eq!(PipstepDay::from_json(file)?.board.par, 11);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod documents;
mod folder;
mod layout;
mod markup;
mod month;
mod picture;
mod print;
mod schemas;
mod sharing;
mod site;
mod tables;
mod token;
mod writer;

pub use folder::{FileError, Folder};
pub use layout::{Address, File, content_type, listed_month, pack_path, sha256, url_path};
pub use picture::{Picture, is_marked_private, marked_private};
pub use print::{PRIVATE_MARK, Printout, book};
pub use schemas::schemas;
pub use sharing::{FEED, SiteUrl, is_same_page, pictured_day};
pub use site::{
    ENGLISH_STRINGS, Remark, Review, Site, SiteFile, SiteSettings, conformance, page_mark,
};
pub use tables::{table, table_path};
pub use token::{PLAYED, Token, played_file};
pub use writer::{BundleWriter, Tally, WriteError};
