//! The exported bundle. Each request reads its day afresh, so an export takes effect at once.

mod cached;
mod public;

use std::path::Path;
use std::sync::Arc;

use pipmill_publisher::documents::{Document, Index, Manifest, PipfoldDay, PipstepDay};
use pipmill_publisher::{Address, Folder};
use pipmill_rules::{DailyGame, Date};

use self::cached::Cached;
use self::public::has_day;
use crate::api_error::{Answer, ApiError};
use crate::blocking::aside;
use crate::error::{Error, Result};

#[derive(Clone)]
pub(crate) struct Bundle {
    folder: Folder,
    index: Arc<Cached<Index>>,
    manifest: Arc<Cached<Manifest>>,
    is_private: fn(&Path) -> bool,
}

impl Bundle {
    pub(crate) fn open(root: &Path, is_private: fn(&Path) -> bool) -> Result<Self> {
        let (index, manifest) = (Cached::new().into(), Cached::new().into());
        let bundle = Self { folder: Folder::new(root), index, manifest, is_private };
        bundle.released_index().map(|_| bundle)
    }

    pub(crate) fn root(&self) -> &Path {
        self.folder.root()
    }

    /// Refuses a place for private data from which it would be served.
    pub(crate) fn keep_out(&self, path: &Path) -> Result<()> {
        let path = std::path::absolute(path)?;
        let root = self.root().canonicalize()?;
        let mut places = path.ancestors().filter_map(|place| place.canonicalize().ok());
        match places.next() {
            Some(place) if place.starts_with(root) => Err(Error::Exposed(path, self.root().into())),
            _ => Ok(()),
        }
    }

    fn read<D: Document>(&self, address: Address) -> Result<Option<D>> {
        let path = address.to_string();
        let damaged = |why| Error::Damaged(self.root().join(&path), format!("{why}"));
        self.folder.read(&path)?.map(D::from_json).transpose().map_err(damaged)
    }

    /// The index, unless it is a preview's. Nothing in the folder is used without it.
    pub(crate) fn released_index(&self) -> Result<Arc<Index>> {
        let read = || match self.read::<Index>(Address::Index)? {
            None => Err(Error::NoBundle(self.root().to_owned())),
            Some(index) if index.preview => Err(Error::Preview(self.root().to_owned())),
            Some(index) => Ok(index),
        };
        self.index.get(&self.root().join(Address::Index.to_string()), read)
    }

    async fn day<D: Document + Send + 'static>(&self, game: DailyGame, date: Date) -> Answer<D> {
        let bundle = self.clone();
        let read = move || {
            let is_released = has_day(&*bundle.released_index()?, date);
            Ok(if is_released { bundle.read(Address::Day(game, date))? } else { None })
        };
        let missing = || ApiError::not_found("no_such_day", format!("{date} has no {game}"));
        aside(read).await?.ok_or_else(missing)
    }

    pub(crate) async fn pipfold(&self, date: Date) -> Answer<PipfoldDay> {
        self.day(DailyGame::Pipfold, date).await
    }

    pub(crate) async fn pipstep(&self, date: Date) -> Answer<PipstepDay> {
        self.day(DailyGame::Pipstep, date).await
    }
}
