//! Collections: boards in chapters, with no dates.

mod name;
mod plan;

pub use name::CollectionName;
pub use plan::{ChapterPlan, CollectionPlan};
