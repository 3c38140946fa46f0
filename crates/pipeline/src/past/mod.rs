//! Another program's boards: auditing a file of them, importing it as history, and looking one up.

pub(crate) mod audit;
pub(crate) mod import;
pub(crate) mod order;
pub(crate) mod rows;
pub(crate) mod survey;
pub(crate) mod surveyed;
pub(crate) mod view;
