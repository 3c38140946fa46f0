use std::str::FromStr;

use super::{BoxSet, Hand, JokerRule, ScoreBox};
use crate::{Face, Quoted};

/// The top section earns its bonus with this many points.
pub const TOP_TARGET: u8 = 63;
/// The bonus for the top section.
pub const TOP_BONUS: u32 = 35;
/// The bonus for each five of a kind scored while the Pipfold box holds 50.
pub const PIPFOLD_BONUS: u32 = 100;

/// A scorecard. Written as `fours=12,pipfold=50`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Card {
    points: [Option<u8>; 13],
    bonuses: u8,
}

/// Why a card cannot be.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "each message says what is wrong")]
pub enum CardError {
    #[error("there is no box {0}; the boxes are {names}",
        names = ScoreBox::ALL.map(|known| known.to_string()).join(", "))]
    NoSuchBox(Quoted),
    #[error("{0} is not a box and its points, such as fours=12")]
    Entry(Quoted),
    #[error("{0} is named twice")]
    Twice(ScoreBox),
    #[error("no five dice score {1} in {0}")]
    Points(ScoreBox, u32),
    #[error("bonuses are paid only once the card has pipfold=50")]
    BonusWithoutFifty,
    #[error("{claimed} bonuses need as many boxes filled by a joker, and the card has {possible}")]
    TooManyBonuses { claimed: u32, possible: usize },
}

impl Card {
    /// The points in `score_box`, if it is filled.
    pub const fn points(&self, score_box: ScoreBox) -> Option<u8> {
        self.points[score_box.index()]
    }

    /// The boxes that are filled.
    pub fn filled(&self) -> BoxSet {
        ScoreBox::ALL.into_iter().filter(|&score_box| self.points(score_box).is_some()).collect()
    }

    /// Whether the game is over.
    pub fn is_full(&self) -> bool {
        self.filled() == BoxSet::ALL
    }

    /// The points in Ones to Sixes, without their bonus.
    pub fn top_points(&self) -> u8 {
        BoxSet::TOP.iter().filter_map(|score_box| self.points(score_box)).sum()
    }

    /// 35 once the top section has 63, and 0 until then.
    pub fn top_bonus(&self) -> u32 {
        if self.top_points() >= TOP_TARGET { TOP_BONUS } else { 0 }
    }

    /// Whether the Pipfold box holds 50, so that more Pipfolds earn a bonus.
    pub fn has_fifty(&self) -> bool {
        self.points(ScoreBox::Pipfold) == Some(50)
    }

    /// How many 100-point bonuses have been paid.
    pub const fn bonuses(&self) -> u8 {
        self.bonuses
    }

    /// The score so far, with both kinds of bonus.
    pub fn total(&self) -> u32 {
        let boxes: u32 = self.points.into_iter().flatten().map(u32::from).sum();
        boxes + self.top_bonus() + PIPFOLD_BONUS * u32::from(self.bonuses)
    }

    /// The card after scoring `hand` in `score_box`, unless that box may not take it.
    pub fn scored(mut self, hand: Hand, score_box: ScoreBox, rule: JokerRule) -> Option<Self> {
        let (_, points) = rule.boxes(self.filled(), hand).find(|&(open, _)| open == score_box)?;
        if self.has_fifty() && hand.five_of_a_kind().is_some() {
            self.bonuses += 1;
        }
        self.points[score_box.index()] = Some(points);
        Some(self)
    }

    /// The card with `claimed` 100-point bonuses, if its boxes allow for that many.
    pub fn with_bonuses(self, claimed: u32) -> Result<Self, CardError> {
        if claimed > 0 && !self.has_fifty() {
            return Err(CardError::BonusWithoutFifty);
        }
        let by_joker = |&score_box: &ScoreBox| {
            let jokers = Face::ALL.map(|face| Some(score_box.full_value([face; 5].into())));
            score_box != ScoreBox::Pipfold && jokers.contains(&self.points(score_box))
        };
        let possible = self.filled().iter().filter(by_joker).count();
        if claimed as usize > possible {
            return Err(CardError::TooManyBonuses { claimed, possible });
        }
        Ok(Self { bonuses: claimed as u8, ..self })
    }
}

impl FromStr for Card {
    type Err = CardError;

    fn from_str(text: &str) -> Result<Self, CardError> {
        let mut card = Self::default();
        for entry in text.split(',').map(str::trim).filter(|entry| !entry.is_empty()) {
            let malformed = || CardError::Entry(Quoted::new(entry));
            let (name, points) = entry.split_once('=').ok_or_else(malformed)?;
            let score_box: ScoreBox = name.parse()?;
            let points: u32 = points.trim().parse().map_err(|_| malformed())?;
            let possible = u8::try_from(points).ok().filter(|&points| can_hold(score_box, points));
            let points = possible.ok_or(CardError::Points(score_box, points))?;
            if card.points[score_box.index()].replace(points).is_some() {
                return Err(CardError::Twice(score_box));
            }
        }
        Ok(card)
    }
}

/// Whether any of the 7,776 rolls scores `points` in `score_box`.
fn can_hold(score_box: ScoreBox, points: u8) -> bool {
    let roll = |number: usize| [1, 6, 36, 216, 1296].map(|place| Face::ALL[number / place % 6]);
    (0..7776).any(|number| score_box.points(roll(number).into()) == points)
}
