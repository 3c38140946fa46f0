use std::str::FromStr;

use strum::VariantArray;

use super::{CardError, Hand};
use crate::{Face, Quoted};

/// One of the card's thirteen boxes.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    strum::Display,
    strum::IntoStaticStr,
    VariantArray,
)]
#[strum(serialize_all = "snake_case")]
#[expect(missing_docs, reason = "the names are the card's")]
pub enum ScoreBox {
    Ones,
    Twos,
    Threes,
    Fours,
    Fives,
    Sixes,
    ThreeOfAKind,
    FourOfAKind,
    FullHouse,
    SmallStraight,
    LargeStraight,
    Pipfold,
    Chance,
}

impl ScoreBox {
    /// Every box, in card order.
    pub const ALL: [Self; 13] = *Self::VARIANTS.first_chunk().unwrap();

    /// The top box that counts `face`.
    pub const fn top(face: Face) -> Self {
        Self::ALL[face.index()]
    }

    /// The face that it counts, if it is a top box.
    pub const fn face(self) -> Option<Face> {
        Face::new(self as u8 + 1)
    }

    /// Its place on the card, from 0.
    pub const fn index(self) -> usize {
        self as usize
    }

    /// What `hand` scores here when it is no joker.
    pub fn points(self, hand: Hand) -> u8 {
        let counts = Face::ALL.map(|face| hand.count(face));
        let alike = |dice: u8| counts.iter().any(|&count| count >= dice);
        let in_a_row = |dice: usize| counts.windows(dice).any(|run| !run.contains(&0));
        let earned = match self {
            Self::ThreeOfAKind => alike(3),
            Self::FourOfAKind => alike(4),
            Self::FullHouse => counts.contains(&3) && counts.contains(&2),
            Self::SmallStraight => in_a_row(4),
            Self::LargeStraight => in_a_row(5),
            Self::Pipfold => alike(5),
            _ => true,
        };
        if earned { self.full_value(hand) } else { 0 }
    }

    /// What `hand` scores here if the box's pattern is taken as met, as it is for a joker.
    pub(super) fn full_value(self, hand: Hand) -> u8 {
        match (self, self.face()) {
            (_, Some(face)) => face.pips() * hand.count(face),
            (Self::FullHouse, _) => 25,
            (Self::SmallStraight, _) => 30,
            (Self::LargeStraight, _) => 40,
            (Self::Pipfold, _) => 50,
            _ => hand.sum(),
        }
    }
}

/// Reads a box's name in any case, with spaces or hyphens for the underscores.
impl FromStr for ScoreBox {
    type Err = CardError;

    fn from_str(text: &str) -> Result<Self, CardError> {
        let name = text.trim().to_lowercase().replace([' ', '-'], "_");
        let known = Self::ALL.into_iter().find(|known| name == <&str>::from(known));
        known.ok_or_else(|| CardError::NoSuchBox(Quoted::new(text)))
    }
}

/// Some of the card's boxes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BoxSet(u16);

impl BoxSet {
    /// No boxes.
    pub const EMPTY: Self = Self(0);
    /// All thirteen.
    pub const ALL: Self = Self(0x1fff);
    /// Ones to Sixes.
    pub const TOP: Self = Self(0x3f);

    /// All 8,192 sets, in the order of [`BoxSet::index`]: each comes after its subsets.
    pub fn every() -> impl DoubleEndedIterator<Item = Self> {
        (0..=Self::ALL.0).map(Self)
    }

    /// The set as bits, Ones lowest, for tables.
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// Whether `score_box` is in the set.
    pub const fn contains(self, score_box: ScoreBox) -> bool {
        self.0 & (1 << score_box.index()) != 0
    }

    /// The set and `score_box`.
    pub const fn with(self, score_box: ScoreBox) -> Self {
        Self(self.0 | (1 << score_box.index()))
    }

    /// The boxes that are not also in `other`.
    pub const fn except(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// How many boxes.
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether there are none.
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The boxes in card order.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = ScoreBox> + Clone {
        let mut left = self.0;
        std::iter::from_fn(move || {
            let first = *ScoreBox::ALL.get(left.trailing_zeros() as usize)?;
            left &= left - 1;
            Some(first)
        })
    }
}

impl FromIterator<ScoreBox> for BoxSet {
    fn from_iter<I: IntoIterator<Item = ScoreBox>>(boxes: I) -> Self {
        boxes.into_iter().fold(Self::EMPTY, Self::with)
    }
}
