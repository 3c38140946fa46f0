//! Taking a bundle's collections over.

use std::collections::{BTreeMap, BTreeSet};

use pipmill_data::{ChapterRecord, Collected, CollectionRecord};
use pipmill_publisher::documents::{Chapter, Collection, Document};
use pipmill_publisher::sha256;
use pipmill_rules::pipstep::Board;

use super::bundle::{Bundle, cannot};
use crate::collections::rows::{Numbered, collected};
use crate::days::state::Wanted;
use crate::words::listed;
use crate::{Result, Transaction};

impl Transaction<'_> {
    /// Takes over the collections that `bundle` has and we lack, and mends ours from the others. Says
    /// whether there were any. Its own win over ours of the same revision if it `overrules`.
    pub(crate) fn adopt_collections(&mut self, bundle: &Bundle, overrules: bool) -> Result<bool> {
        let mut is_news = false;
        for (theirs, text) in &bundle.collections {
            let (name, revision) = (theirs.heading.name, theirs.heading.revision);
            let (mut file, mut text) = (theirs.clone(), text.clone());
            let ours = self.store.live_collections()?.remove(&name);
            if ours.as_ref().is_some_and(|ours| ours.revision > revision) {
                continue;
            }
            let mut is_held = false;
            if let Some(ours) = ours.filter(|ours| ours.revision == revision) {
                let stored = self.store.collection_file(&ours)?;
                let is_intact = sha256(&stored) == ours.sha256;
                is_held = is_intact && stored == text;
                if is_intact && !is_held && !overrules {
                    return Err(cannot(format!(
                        "this database exported another revision {revision} of the collection {name}. \
                         If players have the bundle's and not ours, adopt it again with `--force \
                         --reason TEXT`"
                    )));
                } else if is_intact && !is_held {
                    // Two files have gone out under this revision, and a later one replaces both.
                    file.heading.revision += 1;
                    text = file.to_json();
                }
            }
            if !is_held {
                self.record_export(&file, text)?;
                self.notices.push(format!("the collection {name} was taken over"));
            }
            is_news |= self.follow_file(&file, is_held)? || !is_held;
        }
        Ok(is_news)
    }

    /// Makes a collection's rows say what its `file` does, and says whether they did not. A later draft
    /// stays if the file `is_held`, and so is the one that it grew from.
    fn follow_file(&mut self, file: &Collection, is_held: bool) -> Result<bool> {
        let (name, revision) = (file.heading.name, file.heading.revision);
        let ours = self.store.collection(name)?;
        if is_held && ours.record.as_ref().is_some_and(|ours| ours.revision > revision) {
            return Ok(false);
        }
        // A bundle knows no tiers, nor where a board came from, so those are kept where they can be.
        let chapter = |Chapter { title, text, trick, boards, .. }: &Chapter| {
            let mut own = ours.record.iter().flat_map(|record| &record.chapters);
            let tier = own.find(|own| own.title == *title).and_then(|own| own.tier.clone());
            let (title, text, count) = (title.clone(), text.clone(), boards.len() as u32);
            ChapterRecord { title, text, trick: *trick, tier, count }
        };
        let (title, chapters) =
            (file.heading.title.clone(), file.chapters.iter().map(chapter).collect());
        let record = Some(CollectionRecord { title, revision, released: true, chapters });

        let known = BTreeMap::<Board, &Collected>::from_iter(
            ours.boards.values().flatten().map(|it| (it.board, it)),
        );
        let (mut boards, mut displaced) = (Numbered::new(), BTreeSet::new());
        for (_, listed) in file.boards() {
            let board: Board = listed.board.code.parse().map_err(cannot)?;
            let row = known.get(&board).map(|&row| Ok(row.clone()));
            boards.insert(
                listed.number,
                row.unwrap_or_else(|| self.puzzle_of(&board).map(|it| collected(&it)))?,
            );
            if let Some(date) = self.twin(board.twin_key())?
                && !self.is_released(date)?
            {
                displaced.insert(date);
            }
        }
        if record == ours.record && boards.values().eq(ours.boards.values().flatten()) {
            return Ok(false);
        }
        self.put_collection(name, record, boards)?;
        if !displaced.is_empty() {
            let days = listed(&displaced);
            self.notices.push(format!(
                "these drafts were twins of boards in {name}, and were remade: {days}"
            ));
        }
        self.try_regenerate(&Wanted { boards: displaced, ..Wanted::default() }).map(|_| true)
    }
}
