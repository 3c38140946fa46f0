//! Where else a puzzle is in use. None is ever used twice.

use pipmill_rules::CollectionName;
use pipmill_rules::pipstep::Board;

use super::past::past_name;
use crate::{Calendar, Result};

impl Calendar {
    /// Says so if a day, the imported history, the bank or any collection but one that is `excepted` has
    /// this puzzle.
    pub(crate) fn twin_of(
        &self,
        board: &Board,
        excepted: Option<CollectionName>,
    ) -> Result<Option<String>> {
        let key = board.twin_key();
        let dated = self.twin(key)?.map(|date| format!("the one on {date}"));
        let past = self.store.past_twins(key)?.first().map(past_name);
        let banked = self.store.banked_twin(key)?.map(|id| format!("board {id} in the bank"));
        let collected =
            self.store.collections_with(key)?.into_iter().find(|&it| Some(it) != excepted);
        let collected = collected.map(|name| format!("one in the collection {name}"));
        Ok(dated
            .or(past)
            .or(banked)
            .or(collected)
            .map(|twin| format!("{board} is a twin of {twin}")))
    }

    /// Whether this puzzle is in use nowhere, and no curator has turned it down.
    pub(crate) fn is_fresh(&self, board: &Board) -> Result<bool> {
        Ok(self.twin_of(board, None)?.is_none() && !self.store.is_rejected(board.twin_key())?)
    }
}
