//! The real binary, driven in temporary folders.

mod ageing;
mod audit;
mod bundle;
mod crashes;
mod curation;
mod desk;
mod docs;
mod edits;
mod generation;
mod hostile;
mod interface;
mod nightly;
mod pipfold;
mod pipstep;
mod quality;
mod recovery;
mod released;
mod serve;
mod serving;
mod sheets;
mod signatures;
mod status;
mod workshop;
