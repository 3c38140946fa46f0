use std::collections::BTreeMap;
use std::str::FromStr;
use std::sync::Arc;

use serde::Deserialize;
use toml::Spanned;

use crate::pipstep::{Model, Tier};
use crate::{Date, Quoted, Weekday};

/// Which tier of board each day gets. Read from TOML, whose text it keeps.
#[derive(Clone, Debug)]
pub struct Schedule {
    text: String,
    tiers: BTreeMap<String, Tier>,
    dates: BTreeMap<Date, String>,
    /// Keyed by month and day.
    yearly: BTreeMap<(u32, u32), String>,
}

/// What is wrong with a schedule, and on which line.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{cause}", line.map(|line| format!("line {line}: ")).unwrap_or_default())]
pub struct ScheduleError {
    line: Option<usize>,
    cause: String,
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
    days: BTreeMap<String, Spanned<String>>,
}

impl Schedule {
    /// The TOML that it was read from.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The tier for `date`: its own if it has one, else its yearly day's, else its weekday's.
    pub fn tier(&self, date: Date) -> &Tier {
        match self.dates.get(&date).or_else(|| self.yearly.get(&month_and_day(date))) {
            Some(name) => &self.tiers[name],
            None => &self.tiers[&tier_name(date.weekday())],
        }
    }

    /// Every tier: the weekdays' from Monday on, and then the others by name.
    pub fn tiers(&self) -> impl Iterator<Item = &Tier> {
        let week = Weekday::ALL.map(tier_name);
        let mut tiers = Vec::from_iter(self.tiers.values());
        tiers.sort_by_key(|tier| week.iter().position(|day| *day == tier.name).unwrap_or(7));
        tiers.into_iter()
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

    fn add_day(&mut self, day: &str, tier: &str) -> Result<(), String> {
        let name = tier.to_lowercase();
        if !self.tiers.contains_key(&name) {
            let known = self.tiers.keys().map(String::as_str).collect::<Vec<_>>().join(", ");
            return Err(format!("there is no tier {}; the tiers are {known}", Quoted::new(tier)));
        }
        // 2000 was a leap year, so it has every yearly day.
        if let Ok(date) = format!("2000-{day}").parse() {
            self.yearly.insert(month_and_day(date), name);
        } else if let Ok(date) = day.parse() {
            self.dates.insert(date, name);
        } else {
            return Err(format!(
                "{} is no day: write YYYY-MM-DD for one date, or MM-DD for every year",
                Quoted::new(day)
            ));
        }
        Ok(())
    }
}

impl FromStr for Schedule {
    type Err = ScheduleError;

    fn from_str(text: &str) -> Result<Self, ScheduleError> {
        let at = |offset: usize, cause: String| {
            let line = text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1;
            ScheduleError { line: Some(line), cause }
        };
        let file: ScheduleFile = toml::from_str(text).map_err(|error| {
            let cause = error.message().trim().to_owned();
            // An empty span at the very start stands for the file as a whole.
            match error.span().filter(|span| span.end > 0) {
                Some(span) => at(span.start, cause),
                None => ScheduleError { line: None, cause },
            }
        })?;

        let mut schedule = Self {
            text: text.to_owned(),
            tiers: BTreeMap::new(),
            dates: BTreeMap::new(),
            yearly: BTreeMap::new(),
        };
        let ScheduleFile { monday, tuesday, wednesday, thursday, friday, saturday, sunday, .. } =
            file;
        let week = [monday, tuesday, wednesday, thursday, friday, saturday, sunday];
        for (name, tier) in Weekday::ALL.map(tier_name).into_iter().zip(week).chain(file.tiers) {
            let offset = tier.span().start;
            schedule.add_tier(&name, tier.into_inner()).map_err(|cause| at(offset, cause))?;
        }
        for (day, tier) in file.days {
            schedule.add_day(&day, tier.get_ref()).map_err(|cause| at(tier.span().start, cause))?;
        }
        Ok(schedule)
    }
}

fn tier_name(weekday: Weekday) -> String {
    weekday.to_string().to_lowercase()
}

fn month_and_day(date: Date) -> (u32, u32) {
    (date.month().number(), date.day())
}
