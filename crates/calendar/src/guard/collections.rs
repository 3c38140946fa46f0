//! Whether players have a collection, or a revision of one, that this calendar never gave them.

use pipmill_hosting::Listings;
use pipmill_publisher::documents::{CollectionBrief, CollectionIndex, Document};
use pipmill_publisher::{Address, sha256};
use pipmill_rules::CollectionName;

use super::seen::{Revisions, Seen};
use super::wrong_database::WrongDatabase;
use crate::{Calendar, Result};

/// The collections that a bundle lists, each with its hash if the manifest is there to give that.
fn listed(listings: &mut Listings<'_>) -> Vec<(CollectionName, Option<String>)> {
    if let Some(manifest) = &listings.manifest {
        let files = manifest.files.iter();
        return files
            .filter_map(|(path, hash)| Some((Address::collection_at(path)?, Some(hash.clone()))))
            .collect();
    }
    let bytes = listings.index.is_some().then(|| listings.fetch(Address::Collections));
    let index = CollectionIndex::from_json(bytes.flatten().flatten().unwrap_or_default());
    index.unwrap_or_default().collections.iter().map(|it| (it.heading.name, None)).collect()
}

/// The first sign of a collection that `calendar` never gave players. Later revisions than its own are
/// noted for later runs.
pub(crate) fn other_collections(
    listings: &mut Listings<'_>,
    calendar: &Calendar,
) -> Result<Option<WrongDatabase>> {
    let (exported, mut mismatch, mut later) =
        (calendar.exported_collections()?, None, Revisions::new());
    for (name, hash) in listed(listings) {
        let (ours, address) =
            (|| exported.iter().filter(|it| it.name == name), Address::Collection(name));
        if ours().any(|ours| Some(&ours.sha256) == hash.as_ref()) {
            continue;
        }
        let is_other = match listings.fetch(address) {
            // A site's "not found" may be a cache's.
            Some(None) => listings.place.is_site(),
            Some(Some(bytes)) => match (CollectionBrief::of_file(&bytes), ours().next_back()) {
                (Err(_), _) => false,
                (Ok(theirs), Some(latest)) if theirs.heading.revision <= latest.revision => {
                    // Bytes that no manifest vouches for are damage, which the next export mends.
                    theirs.heading.revision == latest.revision
                        && hash == Some(sha256(&bytes))
                        && calendar.store.collection_file(latest)?.as_bytes() != bytes
                }
                (Ok(theirs), _) => later.insert(name, theirs.heading.revision).is_none(),
            },
            None => false,
        };
        mismatch = mismatch.or(is_other.then_some(WrongDatabase::Disagrees(address)));
    }
    if listings.index.is_some() && !later.is_empty() {
        let id = calendar.header()?.id;
        calendar.note(|seen| seen.note_collections(&id, &later));
    }
    Ok(mismatch)
}

impl Calendar {
    /// The collections that players are known to have at a later revision than we have given them.
    pub(crate) fn unadopted_collections(&self) -> Result<Revisions> {
        let noted = Seen::read(&self.mill).collections.remove(&self.header()?.id);
        let (mut noted, ours) = (noted.unwrap_or_default(), self.store.live_collections()?);
        let is_heeded = !self.learnt.borrow().ignores_the_note;
        noted.retain(|name, revision| {
            is_heeded
                && self.is_published(*name)
                && ours.get(name).is_none_or(|it| it.revision < *revision)
        });
        Ok(noted)
    }

    /// All that players are known to have, from this calendar or from another copy of it.
    pub(crate) fn known_collections(&self) -> Result<Revisions> {
        let ours = self.store.live_collections()?.into_iter().map(|(name, it)| (name, it.revision));
        Ok(ours.chain(self.unadopted_collections()?).collect())
    }
}
