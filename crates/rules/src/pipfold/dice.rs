//! Dice by value. Their places on the tray never matter.

use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::{Face, Quoted};

/// Up to five dice, kept for the next roll.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "Vec<Face>", try_from = "Vec<Face>")]
pub struct Hold([u8; 6]);

/// The five dice on the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "[Face; 5]", from = "[Face; 5]")]
pub struct Hand(Hold);

/// Why some dice are no hand or hold.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DiceError {
    /// A hold of more than five.
    #[error("a hold has at most five dice, not {0}")]
    TooMany(usize),
    /// A hand that is not five faces.
    #[error("{0} is not five dice: write five digits from 1 to 6, such as 11346")]
    NotAHand(Quoted),
}

impl Hold {
    /// No dice: all five are rolled again.
    pub const NONE: Self = Self([0; 6]);

    /// How many of the dice show `face`.
    pub const fn count(self, face: Face) -> u8 {
        self.0[face.index()]
    }

    /// How many dice.
    #[inline]
    pub fn len(self) -> usize {
        self.0.iter().sum::<u8>().into()
    }

    /// Whether there are none.
    pub fn is_empty(self) -> bool {
        self == Self::NONE
    }

    /// The dice, lowest first.
    pub fn faces(self) -> impl Iterator<Item = Face> {
        Face::ALL
            .into_iter()
            .flat_map(move |face| std::iter::repeat_n(face, self.count(face).into()))
    }

    /// The hand made by adding the first dice of `row`, as many as it takes to have five.
    #[inline]
    pub fn rerolled(mut self, row: [Face; 5]) -> Hand {
        for face in &row[..5 - self.len()] {
            self.0[face.index()] += 1;
        }
        Hand(self)
    }
}

/// Fewest dice first, then lowest values: the order that settles ties between holds.
impl Ord for Hold {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        // With as many dice, the hold with more of a low face has the lower values.
        let rank = |hold: &Self| {
            let [a, b, c, d, e, f] = hold.0;
            u64::from_be_bytes([0, hold.len() as u8, !a, !b, !c, !d, !e, !f])
        };
        rank(self).cmp(&rank(other))
    }
}

impl PartialOrd for Hold {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl TryFrom<Vec<Face>> for Hold {
    type Error = DiceError;

    fn try_from(faces: Vec<Face>) -> Result<Self, DiceError> {
        if faces.len() > 5 {
            return Err(DiceError::TooMany(faces.len()));
        }
        Ok(Self(Face::ALL.map(|face| faces.iter().filter(|&&die| die == face).count() as u8)))
    }
}

impl From<Hold> for Vec<Face> {
    fn from(hold: Hold) -> Self {
        hold.faces().collect()
    }
}

impl fmt::Display for Hold {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits: String = self.faces().map(Face::digit).collect();
        f.pad(if digits.is_empty() { "nothing" } else { &digits })
    }
}

impl fmt::Debug for Hold {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Hand {
    /// All five dice, as a hold.
    pub const fn dice(self) -> Hold {
        self.0
    }

    /// How many of the dice show `face`.
    pub const fn count(self, face: Face) -> u8 {
        self.0.count(face)
    }

    /// The sum of the dice.
    #[inline]
    pub fn sum(self) -> u8 {
        Face::ALL.iter().map(|&face| face.pips() * self.count(face)).sum()
    }

    /// The face that all five show, if they are a Pipfold.
    #[inline]
    pub fn five_of_a_kind(self) -> Option<Face> {
        Face::ALL.into_iter().find(|&face| self.count(face) == 5)
    }

    /// Whether `hold` can be taken from these dice.
    pub fn has(self, hold: Hold) -> bool {
        Face::ALL.iter().all(|&face| hold.count(face) <= self.count(face))
    }

    /// Every different hold that leaves a die to roll, in tie order.
    pub fn holds(self) -> Vec<Hold> {
        let mut holds = Vec::with_capacity(32);
        holds.push(Hold::NONE);
        for face in Face::ALL {
            for earlier in 0..holds.len() {
                for count in 1..=self.count(face) {
                    let mut hold = holds[earlier];
                    hold.0[face.index()] = count;
                    holds.push(hold);
                }
            }
        }
        holds.retain(|&hold| hold != self.0);
        holds.sort_unstable();
        holds
    }
}

impl From<[Face; 5]> for Hand {
    fn from(faces: [Face; 5]) -> Self {
        Hold::NONE.rerolled(faces)
    }
}

impl From<Hand> for [Face; 5] {
    fn from(hand: Hand) -> Self {
        let mut faces = hand.0.faces();
        std::array::from_fn(|_| faces.next().expect("a hand has five dice"))
    }
}

/// Reads five digits, with any spaces or commas between them.
impl FromStr for Hand {
    type Err = DiceError;

    fn from_str(text: &str) -> Result<Self, DiceError> {
        let digits = text.chars().filter(|&symbol| !symbol.is_whitespace() && symbol != ',');
        let faces: Option<Vec<Face>> = digits.map(Face::from_digit).collect();
        let five = faces.and_then(|faces| <[Face; 5]>::try_from(faces).ok());
        five.map(Self::from).ok_or_else(|| DiceError::NotAHand(Quoted::new(text)))
    }
}

impl fmt::Display for Hand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
