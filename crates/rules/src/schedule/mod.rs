mod days;

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::str::FromStr;
use std::sync::Arc;

use serde::Deserialize;
use toml::{Spanned, Table, Value};

use crate::pipstep::{Model, Tier};
use crate::{Date, Quoted, TomlError, Weekday};
use days::{Given, Span, Special, SpecialTier};

/// The most days that all the ranges may have between them: some 27 years.
const MOST_IN_RANGES: i64 = 10_000;

/// The most characters in a day's title.
pub const LONGEST_TITLE: usize = 200;

/// Which tier of board each day gets, and any title. Read from TOML, whose text it keeps.
#[derive(Clone, Debug)]
pub struct Schedule {
    text: String,
    tiers: BTreeMap<String, Tier>,
    /// The name of each special day's tier.
    days: BTreeMap<Special, String>,
    titles: BTreeMap<Special, Arc<str>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ScheduleFile {
    monday: Spanned<Tier>,
    tuesday: Spanned<Tier>,
    wednesday: Spanned<Tier>,
    thursday: Spanned<Tier>,
    friday: Spanned<Tier>,
    saturday: Spanned<Tier>,
    sunday: Spanned<Tier>,
    #[serde(default)]
    tiers: BTreeMap<String, Spanned<Tier>>,
    #[serde(default)]
    days: BTreeMap<String, Spanned<Given>>,
}

impl Schedule {
    /// The TOML that it was read from.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The tier for `date`: its own if it has one, else its yearly day's, else its weekday's.
    pub fn tier(&self, date: Date) -> &Tier {
        match Special::naming(date).iter().find_map(|day| self.days.get(day)) {
            Some(name) => &self.tiers[name],
            None => &self.tiers[&tier_name(date.weekday())],
        }
    }

    /// The title that `date` starts with, if any.
    pub fn title(&self, date: Date) -> Option<&str> {
        Special::naming(date).iter().find_map(|day| self.titles.get(day)).map(|title| &**title)
    }

    /// Every tier: the weekdays' from Monday on, and then the others by name.
    pub fn tiers(&self) -> impl Iterator<Item = &Tier> {
        let week = Weekday::ALL.map(tier_name);
        let mut tiers = Vec::from_iter(self.tiers.values());
        tiers.sort_by_key(|tier| week.iter().position(|day| *day == tier.name).unwrap_or(7));
        tiers.into_iter()
    }

    /// Each day with a tier of its own, as `YYYY-MM-DD` or `MM-DD`, on each weekday that it can be.
    pub fn special_days(&self) -> impl Iterator<Item = (String, Weekday, &Tier)> {
        self.days.iter().map(|(day, name)| (day.to_string(), day.weekday(), &self.tiers[name]))
    }

    /// The tier of this name, in any letter case, or a message that lists the names.
    pub fn named(&self, name: &str) -> Result<&Tier, String> {
        self.tiers.get(&name.to_lowercase()).ok_or_else(|| {
            let known = self.tiers.keys().map(String::as_str).collect::<Vec<_>>().join(", ");
            format!("there is no tier {}; the tiers are {known}", Quoted::new(name))
        })
    }

    /// The same schedule, with `model` to give its tiers' boards their par rates.
    #[must_use]
    pub fn under(mut self, model: Option<Model>) -> Self {
        let model = model.map(Arc::new);
        self.tiers.values_mut().for_each(|tier| tier.model.clone_from(&model));
        self
    }

    fn add_tier(&mut self, name: &str, mut tier: Tier) -> Result<(), String> {
        tier.name = name.to_lowercase();
        tier.check().map_err(|cause| format!("in the tier {}, {cause}", Quoted::new(name)))?;
        match self.tiers.insert(tier.name.clone(), tier) {
            Some(_) => Err(format!("there are two tiers called {}", Quoted::new(name))),
            None => Ok(()),
        }
    }

    /// The name of the tier that the entry `key` gives to a day that falls on `weekday`.
    fn tier_given(
        &mut self,
        key: &str,
        given: &SpecialTier,
        weekday: Weekday,
    ) -> Result<String, String> {
        let changes = match given {
            SpecialTier::Tier(name) => return Ok(self.named(name)?.name.clone()),
            SpecialTier::Changes(changes) => changes,
        };
        let own = tier_name(weekday);
        let base = self.base_of(changes, Some(&own))?.map_or(own.as_str(), |base| &base.name);
        let name = format!("{base} ({key})");
        if !self.tiers.contains_key(&name) {
            let hint = "; to start from one tier on every weekday, add a setting such as tier = \"sunday\"";
            self.add_tier(&name, self.tier_from(changes.clone(), Some(&own))?)
                .map_err(|cause| if changes.contains_key("tier") { cause } else { cause + hint })?;
        }
        Ok(name)
    }

    /// The tier that `settings` name with `tier`, or else the `usual` one.
    fn base_of(&self, settings: &Table, usual: Option<&str>) -> Result<Option<&Tier>, String> {
        match settings.get("tier") {
            None => usual.map(|name| self.named(name)).transpose(),
            Some(Value::String(name)) => self.named(name).map(Some),
            Some(_) => Err("tier is the name of a tier, in quotes".to_owned()),
        }
    }

    /// The tier that has these `settings`, and takes the rest from any that they start from.
    pub(crate) fn tier_from(&self, settings: Table, usual: Option<&str>) -> Result<Tier, String> {
        let base = self.base_of(&settings, usual)?.map(Table::try_from).transpose();
        let mut all = base.map_err(|error| error.to_string())?.unwrap_or_default();
        all.extend(settings.into_iter().filter(|(key, _)| key != "tier"));
        Ok(self.rated(all.try_into().map_err(|error| error.message().trim().to_owned())?))
    }

    /// `tier`, under the model of this schedule's own.
    pub fn rated(&self, tier: Tier) -> Tier {
        Tier { model: self.tiers.values().find_map(|own| own.model.clone()), ..tier }
    }

    /// Where ranges overlap, the shorter wins: for the tier among those that give a tier, and for the
    /// title among those that give a title. An error comes with its place in the text.
    fn add_days(
        &mut self,
        entries: &BTreeMap<String, Spanned<Given>>,
    ) -> Result<(), (usize, String)> {
        let (mut spans, mut in_ranges) = (Vec::new(), 0);
        for (key, given) in entries {
            let at = given.span().start;
            let span = Span::read(key).map_err(|cause| (at, cause))?;
            in_ranges += if span.len() > 1 { span.len() } else { 0 };
            if in_ranges > MOST_IN_RANGES {
                return Err((at, format!("the ranges may have {MOST_IN_RANGES} days in all")));
            }
            spans.push((span, key, given.get_ref(), at));
        }
        spans.sort_by_key(|(span, ..)| Reverse(span.len()));

        let mut claims = BTreeMap::new();
        for (span, key, given, at) in spans {
            for day in span.days() {
                let mut claim = |what: &'static str| match claims
                    .insert((day, what), (span.len(), key))
                {
                    Some((length, other)) if length == span.len() => Err((
                        at,
                        format!("{other:?} and {key:?} both have {day}, and neither is shorter"),
                    )),
                    _ => Ok(()),
                };
                if let Some(tier) = &given.tier {
                    claim("tier")?;
                    let name =
                        self.tier_given(key, tier, day.weekday()).map_err(|cause| (at, cause))?;
                    self.days.insert(day, name);
                }
                if let Some(title) = &given.title {
                    claim("title")?;
                    self.titles.insert(day, title.clone());
                }
            }
        }
        Ok(())
    }
}

impl FromStr for Schedule {
    type Err = TomlError;

    fn from_str(text: &str) -> Result<Self, TomlError> {
        let at = |offset, cause| TomlError::at(text, offset, cause);
        let file: ScheduleFile = TomlError::read(text)?;
        let (tiers, days, titles) = Default::default();
        let mut schedule = Self { text: text.to_owned(), tiers, days, titles };
        let ScheduleFile { monday, tuesday, wednesday, thursday, friday, saturday, sunday, .. } =
            file;
        let week = [monday, tuesday, wednesday, thursday, friday, saturday, sunday];
        for (name, tier) in Weekday::ALL.map(tier_name).into_iter().zip(week).chain(file.tiers) {
            let offset = tier.span().start;
            schedule.add_tier(&name, tier.into_inner()).map_err(|cause| at(offset, cause))?;
        }
        schedule.add_days(&file.days).map_err(|(offset, cause)| at(offset, cause))?;
        Ok(schedule)
    }
}

fn tier_name(weekday: Weekday) -> String {
    weekday.to_string().to_lowercase()
}
