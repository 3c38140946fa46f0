//! The exported bundle. Each request reads its day afresh, so an export takes effect at once.

use std::path::Path;

use pipmill_publisher::documents::{Document, Index, PipfoldDay, PipstepDay};
use pipmill_publisher::{Address, Folder};
use pipmill_rules::{DailyGame, Date};

use crate::blocking::aside;
use crate::error::{Error, Result};
use crate::failure::{Answer, Failure};

pub(crate) struct Bundle(Folder);

impl Bundle {
    pub(crate) fn open(root: &Path) -> Result<Self> {
        let folder = Folder::new(root);
        let index = folder.read(&Address::Index.to_string())?;
        match index.and_then(|bytes| Index::from_json(bytes).ok()) {
            None => Err(Error::NoBundle(root.to_owned())),
            Some(index) if index.preview => Err(Error::Preview(root.to_owned())),
            Some(_) => Ok(Self(folder)),
        }
    }

    pub(crate) fn root(&self) -> &Path {
        self.0.root()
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

    async fn read<D: Document + Send + 'static>(&self, address: Address) -> Answer<Option<D>> {
        let folder = self.0.clone();
        aside(move || {
            let bytes = folder.read(&address.to_string()).map_err(Failure::unavailable)?;
            let damaged = |error| Failure::unavailable(format!("{address} is damaged: {error}"));
            bytes.map(D::from_json).transpose().map_err(damaged)
        })
        .await
    }

    async fn day<D: Document + Send + 'static>(&self, game: DailyGame, date: Date) -> Answer<D> {
        let day = self.read(Address::Day(game, date)).await?;
        day.ok_or_else(|| Failure::not_found("no_such_day", format!("{date} has no {game}")))
    }

    pub(crate) async fn index(&self) -> Answer<Index> {
        let index = self.read(Address::Index).await?;
        index.ok_or_else(|| Failure::unavailable(Error::NoBundle(self.root().to_owned())))
    }

    pub(crate) async fn pipfold(&self, date: Date) -> Answer<PipfoldDay> {
        self.day(DailyGame::Pipfold, date).await
    }

    pub(crate) async fn pipstep(&self, date: Date) -> Answer<PipstepDay> {
        self.day(DailyGame::Pipstep, date).await
    }
}
