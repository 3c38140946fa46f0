use serde::{Deserialize, Serialize};

use super::{BoxSet, Hand, ScoreBox};

/// Where a joker may go. Five of a kind is a joker once the Pipfold box is filled, even with a 0.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
    strum::VariantNames,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
pub enum JokerRule {
    /// Its own top box if that is open; else any bottom box; else a 0 in a top box.
    #[default]
    Standard,
    /// Any open box.
    Free,
}

impl JokerRule {
    /// The boxes that may take `hand` on a card with `filled` boxes, and the points in each.
    #[inline]
    pub fn boxes(self, filled: BoxSet, hand: Hand) -> impl Iterator<Item = (ScoreBox, u8)> + Clone {
        let open = BoxSet::ALL.except(filled);
        let bottom = open.except(BoxSet::TOP);
        let joker = hand.five_of_a_kind().filter(|_| filled.contains(ScoreBox::Pipfold));
        let allowed = match (self, joker.map(ScoreBox::top)) {
            (Self::Standard, Some(own)) if open.contains(own) => BoxSet::EMPTY.with(own),
            (Self::Standard, Some(_)) if !bottom.is_empty() => bottom,
            _ => open,
        };
        allowed.iter().map(move |score_box| match joker {
            Some(_) => (score_box, score_box.full_value(hand)),
            None => (score_box, score_box.points(hand)),
        })
    }
}
