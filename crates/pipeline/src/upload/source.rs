//! The bundle that is to be sent. It is what its manifest lists, and nothing else in its folder.

use std::path::Path;

use pipmill_calendar::lock::{self, Lock};
use pipmill_calendar::{Error, Mill, Result};
use pipmill_hosting::is_plain;
use pipmill_publisher::documents::{Document, Index, Manifest};
use pipmill_publisher::{Address, Folder, sha256};
use pipmill_rules::DailyGame;

pub(crate) struct Source {
    folder: Folder,
    pub(crate) index: Index,
    pub(crate) manifest: Manifest,
    _lock: Option<Lock>,
}

fn unfit(root: &Path, why: impl std::fmt::Display) -> Error {
    Error::Input(format!(
        "{} is no whole bundle, so it was not uploaded: {why}. An export mends it, once any page \
         that you have replaced is deleted",
        root.display()
    ))
}

fn load<T: Document>(folder: &Folder, address: Address) -> Result<T> {
    let document = folder.read(&address.to_string())?.and_then(|bytes| T::from_json(bytes).ok());
    document.ok_or_else(|| unfit(folder.root(), format!("{address} is missing or damaged")))
}

impl Source {
    /// Waits for any export to finish with `root`, and keeps others out.
    pub(crate) fn open(mill: &Mill, root: &Path) -> Result<Self> {
        if !root.join("v1").is_dir() {
            return Err(Error::NoBundle(root.display().to_string()));
        }
        let folder = Folder::new(root);
        let lock = lock::folder(mill, &folder)?;
        let index: Index = load(&folder, Address::Index)?;
        if index.preview {
            return Err(Error::Exposed(format!(
                "{} is a preview, with every draft and solution, so it is never uploaded",
                root.display()
            )));
        }
        let source =
            Self { manifest: load(&folder, Address::Manifest)?, folder, index, _lock: lock };
        source.read(&Address::Index.to_string())?;
        let files = source.index.days().flat_map(|date| DailyGame::ALL.map(|game| (game, date)));
        let mut named = files.flat_map(|(game, date)| {
            let solution =
                source.index.has_solutions(date).then_some(Address::Solution(game, date));
            solution.into_iter().chain([Address::Day(game, date)])
        });
        match named.find(|address| !source.manifest.files.contains_key(&address.to_string())) {
            Some(address) => Err(unfit(root, format!("its manifest lacks {address}"))),
            None => Ok(source),
        }
    }

    /// The file at `path`, if it is as the manifest says.
    pub(crate) fn read(&self, path: &str) -> Result<Vec<u8>> {
        let is_listed = |bytes: &Vec<u8>| self.manifest.files.get(path) == Some(&sha256(bytes));
        let bytes = self.folder.read(path)?.filter(|bytes| is_plain(path) && is_listed(bytes));
        bytes
            .ok_or_else(|| unfit(self.folder.root(), format!("{path} is not as its manifest says")))
    }
}
