//! Carrying released collections to players, and keeping the bytes that they have.

use pipmill_data::{ExportedCollection, Hashed};
use pipmill_publisher::documents::{Collection, Document};
use pipmill_publisher::{Address, File, Folder, sha256};
use pipmill_rules::CollectionName;
use pipmill_rules::pipstep::Board;

use super::state::CollectionState;
use crate::{Calendar, DAMAGED, Damage, Error, Finding, Result, Writer};

fn altered(name: CollectionName) -> Finding {
    let message = "the exported bytes are lost or altered: mend them with `pipmill adopt` on an \
                   intact bundle, or restore a backup";
    Finding::error("release_changed", message).in_collection(name, None)
}

const fn damaged(findings: Vec<Finding>) -> Error {
    Error::Disproved { what: DAMAGED, findings }
}

impl Writer {
    /// Proves the collections that wait, and records them as exported. Gives their names, and why any
    /// others must go on waiting.
    pub(crate) fn export_collections(&self) -> Result<(Vec<CollectionName>, Vec<Finding>)> {
        let (mut names, mut held_back) = (Vec::new(), Vec::new());
        for name in self.waiting_collections()? {
            match self.prove_draft(&self.collection(name)?)? {
                (Some(file), findings) if findings.is_empty() => {
                    self.record_export(&file, file.to_json())?;
                    names.push(name);
                }
                (_, findings) => held_back.extend(findings),
            }
        }
        Ok((names, held_back))
    }
}

impl Calendar {
    /// Notes that players have `file`, whose bytes are `text`.
    pub(crate) fn record_export(&self, file: &Collection, text: String) -> Result<()> {
        let boards = file.boards().filter_map(|it| it.1.board.code.parse::<Board>().ok());
        let (revision, puzzles) =
            ((file.heading.name, file.heading.revision), boards.map(|it| it.twin_key()));
        Ok(self.store.put_collection_file(
            revision,
            &Hashed::new(text),
            self.mill.today,
            puzzles,
        )?)
    }

    /// An exported file's bytes stand in four places: the stored text, its hash, the collection's rows
    /// and the `bundle`. Any two that agree are believed. Says too whether the first two do.
    fn kept_collection(
        &self,
        live: &ExportedCollection,
        bundle: Option<&Folder>,
    ) -> Result<(Option<String>, bool)> {
        let stored = self.store.collection_file(live)?;
        if sha256(&stored) == live.sha256 {
            return Ok((Some(stored), true));
        }
        let path = Address::Collection(live.name).to_string();
        let written = bundle.and_then(|folder| String::from_utf8(folder.read(&path).ok()??).ok());
        let rendered =
            self.collection(live.name).ok().and_then(|it| it.render(self.mill.engine.cpu()).ok());
        let mut others = rendered.map(|file| file.to_json()).into_iter().chain(written);
        Ok((others.find(|text| *text == stored || sha256(text) == live.sha256), false))
    }

    /// The file that players have, unless it is past recovery.
    pub(crate) fn exported_file(&self, live: &ExportedCollection) -> Result<Option<Collection>> {
        Ok(self.kept_collection(live, None)?.0.and_then(|text| Collection::from_json(text).ok()))
    }

    /// Adds what is wrong with the bytes of the collections that players have.
    pub(crate) fn note_collection_damage(
        &self,
        bundle: Option<&Folder>,
        damage: &mut Damage,
    ) -> Result<()> {
        for live in self.live_collections()? {
            match self.kept_collection(&live, bundle)? {
                (_, true) => {}
                (Some(_), _) => damage.passable.push(altered(live.name)),
                (None, _) => damage.fatal.push(altered(live.name)),
            }
        }
        Ok(())
    }

    /// The file of a collection as it stands: the one that players have, or else the one that they
    /// would get.
    pub fn collection_file(&self, name: CollectionName) -> Result<Collection> {
        let edited = self.collection(name)?;
        match self.store.live_collections()?.get(&name) {
            Some(live) if edited.summary.state == CollectionState::Exported => {
                self.exported_file(live)?.ok_or_else(|| damaged(vec![altered(name)]))
            }
            _ => edited.render(self.mill.engine.cpu()).map_err(damaged),
        }
    }

    /// The collections' files for a bundle in `folder`, by name. A `preview` has drafts too.
    pub fn collection_files(&self, folder: &Folder, preview: bool) -> Result<Vec<File>> {
        let file = |name, text: String| File::new(Address::Collection(name), text);
        if preview {
            let names =
                self.store.collections()?.into_keys().filter(|&name| self.is_published(name));
            return names
                .map(|name| Ok(file(name, self.collection_file(name)?.to_json())))
                .collect();
        }
        let kept = |live: &ExportedCollection| {
            let text = self.kept_collection(live, Some(folder))?.0;
            Ok(file(live.name, text.ok_or_else(|| damaged(vec![altered(live.name)]))?))
        };
        self.live_collections()?.iter().map(kept).collect()
    }
}
