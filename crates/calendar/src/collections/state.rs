//! Which collections the calendar has, and which of them players have.

use std::collections::BTreeMap;

use pipmill_data::{Collected, CollectionRecord, CollectionRows, ExportedCollection};
use pipmill_rules::CollectionName;
use schemars::JsonSchema;
use serde::Serialize;

use crate::{Calendar, Refusal, Result};

/// How far a collection has got, as it stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum CollectionState {
    /// Nobody has released it.
    Draft,
    /// It waits for the next export.
    Released,
    /// An export has carried it.
    Exported,
}

/// A collection in brief.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct CollectionSummary {
    /// Its name.
    pub name: CollectionName,
    /// What players see it called.
    pub title: String,
    /// The revision that it is, or will be.
    pub revision: u32,
    /// How many boards it has.
    pub count: usize,
    /// How far that revision has got.
    pub state: CollectionState,
    /// The latest revision that an export has carried.
    pub exported_revision: Option<u32>,
}

impl CollectionSummary {
    fn new(
        name: CollectionName,
        record: &CollectionRecord,
        exported_revision: Option<u32>,
    ) -> Self {
        let state = match record.released {
            _ if exported_revision >= Some(record.revision) => CollectionState::Exported,
            true => CollectionState::Released,
            false => CollectionState::Draft,
        };
        let (title, revision) = (record.title.clone(), record.revision);
        Self { name, title, revision, count: record.numbers().count(), state, exported_revision }
    }
}

/// A collection as editors have it.
pub struct EditedCollection {
    /// In brief.
    pub summary: CollectionSummary,
    /// All but the boards.
    pub record: CollectionRecord,
    /// By number. A damaged one is missing.
    pub boards: BTreeMap<u32, Collected>,
}

impl Calendar {
    /// Every collection, by name.
    pub fn collections(&self) -> Result<Vec<CollectionSummary>> {
        let (all, live) = (self.store.collections()?, self.store.live_collections()?);
        let exported = |name| live.get(name).map(|live| live.revision);
        Ok(all.iter().map(|(name, it)| CollectionSummary::new(*name, it, exported(name))).collect())
    }

    /// Those that the next export is to carry.
    pub fn waiting_collections(&self) -> Result<Vec<CollectionName>> {
        let released =
            self.collections()?.into_iter().filter(|it| it.state == CollectionState::Released);
        Ok(released.map(|it| it.name).filter(|&name| self.is_published(name)).collect())
    }

    /// The collection of this name, or a refusal.
    pub fn collection(&self, name: CollectionName) -> Result<EditedCollection> {
        let CollectionRows { record, boards } = self.store.collection(name)?;
        let record = record.ok_or(Refusal::NoCollection(name))?;
        let boards = boards.into_iter().filter_map(|(number, it)| Some((number, it?))).collect();
        let summary = CollectionSummary::new(name, &record, self.exported_revision(name)?);
        Ok(EditedCollection { summary, record, boards })
    }

    pub(crate) fn exported_revision(&self, name: CollectionName) -> Result<Option<u32>> {
        Ok(self.store.live_collections()?.get(&name).map(|live| live.revision))
    }

    /// Whether the settings let a bundle have this collection.
    pub(crate) fn is_published(&self, name: CollectionName) -> bool {
        name != CollectionName::LESSONS || self.mill.publishing.site.wants_lessons()
    }

    /// Every revision that an export has carried, by name and then in order.
    pub fn exported_collections(&self) -> Result<Vec<ExportedCollection>> {
        Ok(self.store.exported_collections()?)
    }

    /// The revision of each collection that players should have.
    pub fn live_collections(&self) -> Result<Vec<ExportedCollection>> {
        let live = self.store.live_collections()?.into_values();
        Ok(live.filter(|live| self.is_published(live.name)).collect())
    }
}
