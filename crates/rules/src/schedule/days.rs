//! The `[days]` of a schedule: which days are special, and what each gets.

use std::fmt;
use std::sync::Arc;

use serde::de::{self, Deserialize, Deserializer, MapAccess, Visitor};
use toml::Table;

use super::LONGEST_TITLE;
use crate::{Date, Quoted, Weekday};

/// A day that has a title, or another tier than its weekday's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Special {
    Once(Date),
    /// A month and a day, in the years when they fall on this weekday.
    Yearly(u32, u32, Weekday),
}

impl Special {
    /// The entries that could name `date`. The first that does wins.
    pub(super) fn naming(date: Date) -> [Self; 2] {
        [Self::Once(date), Self::Yearly(date.month().number(), date.day(), date.weekday())]
    }

    pub(super) fn weekday(self) -> Weekday {
        match self {
            Self::Once(date) => date.weekday(),
            Self::Yearly(.., weekday) => weekday,
        }
    }
}

impl fmt::Display for Special {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Once(date) => date.fmt(f),
            Self::Yearly(month, day, _) => write!(f, "{month:02}-{day:02}"),
        }
    }
}

/// One day, or a range with both ends included.
#[derive(Clone, Copy)]
pub(super) struct Span {
    /// A yearly span lies in 2000, which was a leap year and so has every day.
    first: Date,
    last: Date,
    is_yearly: bool,
}

impl Span {
    pub(super) fn read(key: &str) -> Result<Self, String> {
        let (first, last) = key.split_once("..").unwrap_or((key, key));
        let ends = |year: &str| {
            let [first, last] =
                [first, last].map(|end| format!("{year}{}", end.trim()).parse().ok());
            first.zip(last)
        };
        match (ends("2000-"), ends("")) {
            (Some((first, last)), _) => Ok(Self { first, last, is_yearly: true }),
            (_, Some((first, last))) if first <= last => Ok(Self { first, last, is_yearly: false }),
            (_, Some(_)) => Err(format!("the range {} ends before it begins", Quoted::new(key))),
            _ => Err(format!(
                "{} is no day: write YYYY-MM-DD for one date, MM-DD for every year, or two of a \
                 kind with .. between them for a range",
                Quoted::new(key)
            )),
        }
    }

    /// How many days it has. A yearly one may run over the new year.
    pub(super) fn len(self) -> i64 {
        self.last - self.first + if self.last < self.first { 367 } else { 1 }
    }

    pub(super) fn days(self) -> Vec<Special> {
        if !self.is_yearly {
            return self.first.through(self.last).map(Special::Once).collect();
        }
        let dates = (0..self.len()).map(|days| self.first + days);
        let dates = dates.map(|date| if date.year() == 2000 { date } else { date - 366 });
        let yearly =
            |date: Date, weekday| Special::Yearly(date.month().number(), date.day(), weekday);
        dates.flat_map(|date| Weekday::ALL.map(|weekday| yearly(date, weekday))).collect()
    }
}

/// What some days get.
pub(super) struct Given {
    /// Unless the entry has nothing but a title.
    pub(super) tier: Option<SpecialTier>,
    pub(super) title: Option<Arc<str>>,
}

pub(super) enum SpecialTier {
    /// The tier of this name.
    Tier(String),
    /// Their own weekday's tier, or the one that `tier` names, with these settings changed.
    Changes(Table),
}

impl<'de> Deserialize<'de> for Given {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(GivenVisitor)
    }
}

struct GivenVisitor;

impl<'de> Visitor<'de> for GivenVisitor {
    type Value = Given;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a tier's name in quotes, or settings such as { symmetric = true }")
    }

    fn visit_str<E: de::Error>(self, name: &str) -> Result<Given, E> {
        Ok(Given { tier: Some(SpecialTier::Tier(name.to_owned())), title: None })
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Given, A::Error> {
        let mut changes = Table::deserialize(de::value::MapAccessDeserializer::new(map))?;
        let title = changes.remove("title").map(|title| {
            let text = title.as_str().filter(|text| text.chars().count() <= LONGEST_TITLE);
            let shape =
                || format!("a title is text in quotes, of at most {LONGEST_TITLE} characters");
            text.map(Arc::from).ok_or_else(|| de::Error::custom(shape()))
        });
        let has_tier = title.is_none() || !changes.is_empty();
        Ok(Given {
            tier: has_tier.then_some(SpecialTier::Changes(changes)),
            title: title.transpose()?,
        })
    }
}
