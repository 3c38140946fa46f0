use std::fmt;
use std::marker::PhantomData;

use serde::de::{self, Deserialize, Deserializer, IntoDeserializer, SeqAccess, Visitor};
use serde::{Serialize, Serializer};

/// A range with both ends included. A schedule writes it as `[3, 4]`, or as `3` for one value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Band<T> {
    least: T,
    most: T,
}

impl<T: Copy + Ord> Band<T> {
    /// The band between two values, given in either order.
    pub fn between(one: T, other: T) -> Self {
        Self { least: one.min(other), most: one.max(other) }
    }

    /// The low end.
    pub fn least(self) -> T {
        self.least
    }

    /// The high end.
    pub fn most(self) -> T {
        self.most
    }

    /// Whether `value` lies in the band.
    pub fn contains(self, value: T) -> bool {
        (self.least..=self.most).contains(&value)
    }
}

impl<T: fmt::Display + PartialEq> fmt::Display for Band<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.least == self.most {
            write!(f, "{}", self.least)
        } else {
            write!(f, "{} to {}", self.least, self.most)
        }
    }
}

impl<T: Serialize> Serialize for Band<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        [&self.least, &self.most].serialize(serializer)
    }
}

impl<'de, T: Deserialize<'de> + Copy + Ord + fmt::Display> Deserialize<'de> for Band<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(BandVisitor { noun: NUMBER, ends: PhantomData })
    }
}

impl<'de, T: Deserialize<'de> + Copy + Ord + fmt::Display> Band<T> {
    /// Reads a band whose ends are words, such as `"plain"` or `["plain", "choice"]`.
    pub(crate) fn of_words<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(BandVisitor { noun: "word", ends: PhantomData })
    }
}

const NUMBER: &str = "number";

struct BandVisitor<T> {
    /// What each end is written as.
    noun: &'static str,
    ends: PhantomData<T>,
}

impl<'de, T: Deserialize<'de> + Copy + Ord + fmt::Display> Visitor<'de> for BandVisitor<T> {
    type Value = Band<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a {}, or a pair [least, most]", self.noun)
    }

    fn visit_str<E: de::Error>(self, word: &str) -> Result<Band<T>, E> {
        if self.noun == NUMBER {
            return Err(E::invalid_type(de::Unexpected::Str(word), &self));
        }
        T::deserialize(word.into_deserializer()).map(|only| Band::between(only, only))
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<Band<T>, E> {
        T::deserialize(number.into_deserializer()).map(|only| Band::between(only, only))
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Band<T>, E> {
        T::deserialize(number.into_deserializer()).map(|only| Band::between(only, only))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, seq: A) -> Result<Band<T>, A::Error> {
        match Vec::<T>::deserialize(de::value::SeqAccessDeserializer::new(seq))?[..] {
            [only] if self.noun != NUMBER => Ok(Band::between(only, only)),
            [least, most] if least <= most => Ok(Band { least, most }),
            [most, least] => {
                let (noun, quote) = (self.noun, if self.noun == NUMBER { "" } else { "\"" });
                Err(de::Error::custom(format!(
                    "the lower {noun} comes first: write [{quote}{least}{quote}, {quote}{most}{quote}]"
                )))
            }
            ref ends => Err(de::Error::invalid_length(ends.len(), &self)),
        }
    }
}
