//! An editor's changes. The command line and the desk each build an [`Edit`](request::Edit), and
//! [`apply`](apply::apply) makes it.

pub(crate) mod apply;
pub(crate) mod bank;
pub(crate) mod bank_file;
pub(crate) mod boards;
pub(crate) mod editor;
pub(crate) mod request;
