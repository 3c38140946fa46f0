//! The strategy in under a megabyte, for a client that gives advice or plays the house.

use pipmill_rules::pipfold::{BoxSet, ScoreBox, TOP_TARGET, Table};

use super::advice::Outlook;
use super::card_state::CardState;
use super::{Advice, Strategy, Style};

impl Strategy {
    /// A compact table counts in these parts of a point, which leaves room for 327 points.
    pub const COMPACT_SCALE: u16 = 200;

    /// The points still to come from every card, as little-endian 16-bit numbers: by filled
    /// boxes, then without and with a 50, then by top total.
    pub fn compact(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        for filled in BoxSet::every() {
            for &fifty in CardState::fifties(filled) {
                for top in undecided_tops(filled).chain([TOP_TARGET]) {
                    let future = self.future(CardState { filled, top, fifty });
                    let parts = (future * f64::from(Self::COMPACT_SCALE)).round() as u16;
                    bytes.extend(parts.to_le_bytes());
                }
            }
        }
        bytes
    }

    /// Every legal option at `table` in tie order, valued as a player of this style values it.
    /// This is what a client's engine should find from the compact table.
    pub fn weigh(&self, table: &Table, style: Style) -> Vec<Advice> {
        Outlook::new(self, style, table.card).options_at(table)
    }
}

/// The top totals that leave the bonus in doubt. Any other has the same future as 63.
fn undecided_tops(filled: BoxSet) -> impl Iterator<Item = u8> {
    let most = |boxes: BoxSet| -> u8 {
        boxes.iter().filter_map(ScoreBox::face).map(|face| 5 * face.pips()).sum()
    };
    TOP_TARGET.saturating_sub(most(BoxSet::TOP.except(filled)))..TOP_TARGET.min(most(filled) + 1)
}
