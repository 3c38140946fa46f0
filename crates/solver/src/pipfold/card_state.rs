use pipmill_rules::pipfold::{BoxSet, Card, PIPFOLD_BONUS, ScoreBox, TOP_BONUS, TOP_TARGET};

/// All that matters of a card to the rest of the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct CardState {
    pub(super) filled: BoxSet,
    /// The top section's points, up to 63.
    pub(super) top: u8,
    /// Whether the Pipfold box holds 50.
    pub(super) fifty: bool,
}

impl CardState {
    pub(super) fn of(card: &Card) -> Self {
        Self {
            filled: card.filled(),
            top: card.top_points().min(TOP_TARGET),
            fifty: card.has_fifty(),
        }
    }

    /// The state after `points` go in `score_box`, and any top bonus that they earn.
    #[inline(always)]
    pub(super) fn after(self, score_box: ScoreBox, points: u8) -> (Self, u32) {
        let top = self.top + if BoxSet::TOP.contains(score_box) { points } else { 0 };
        let next = Self {
            filled: self.filled.with(score_box),
            top: top.min(TOP_TARGET),
            fifty: self.fifty || (score_box == ScoreBox::Pipfold && points > 0),
        };
        (next, if self.top < TOP_TARGET && top >= TOP_TARGET { TOP_BONUS } else { 0 })
    }

    /// What five of a kind earns besides its box.
    #[inline(always)]
    pub(super) const fn pipfold_bonus(self) -> u32 {
        if self.fifty { PIPFOLD_BONUS } else { 0 }
    }

    /// The values that `fifty` can have once these boxes are filled.
    pub(super) const fn fifties(filled: BoxSet) -> &'static [bool] {
        if filled.contains(ScoreBox::Pipfold) { &[false, true] } else { &[false] }
    }
}

/// The top totals, up to 63, that the `filled` boxes can have.
pub(super) fn top_totals(filled: BoxSet) -> impl Iterator<Item = u8> {
    let mut totals = 1_u128;
    for face in filled.iter().filter_map(ScoreBox::face) {
        totals = (0..=5).fold(0, |more, dice| more | totals << (dice * face.pips()));
    }
    (0..=TOP_TARGET).filter(move |&top| match top {
        TOP_TARGET => totals >> top != 0,
        _ => totals >> top & 1 != 0,
    })
}
