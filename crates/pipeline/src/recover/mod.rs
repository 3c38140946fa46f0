//! Getting over a lost server, an old backup or a leaked seed.

pub(crate) mod adopt;
pub(crate) mod backup;
pub(crate) mod own_files;
pub(crate) mod restore;
pub(crate) mod seed;
