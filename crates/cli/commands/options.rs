//! The options that several commands take.

use std::ffi::OsStr;
use std::marker::PhantomData;
use std::path::Path;
use std::str::FromStr;

use anyhow::Result;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Arg, Args, Command};
use pipmill_calendar::EditOptions;
use pipmill_rules::Date;
use pipmill_tables::TableFile;
use strum::VariantNames;

use super::Context;
use crate::when::When;

/// The options that every edit takes.
#[derive(Args)]
pub(crate) struct Why {
    /// Why, for the history
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub(super) reason: Option<String>,
}

/// The options of an edit that moves boards.
#[derive(Args)]
pub(crate) struct WhyAndForce {
    #[command(flatten)]
    pub(super) why: Why,
    /// Waive the tier and the gates that the board breaks; needs --reason
    #[arg(long, requires = "reason")]
    pub(super) force: bool,
}

impl From<Why> for EditOptions {
    fn from(why: Why) -> Self {
        Self { reason: why.reason, ..Self::default() }
    }
}

impl From<WhyAndForce> for EditOptions {
    fn from(options: WhyAndForce) -> Self {
        Self { force: options.force, ..options.why.into() }
    }
}

/// The day that a command is about.
#[derive(Args)]
pub(crate) struct Day {
    /// 2027-01-04, today, tomorrow or +7
    #[arg(allow_negative_numbers = true)]
    pub(super) date: When,
}

/// The day that a command is about, or the first of several.
#[derive(Args)]
pub(crate) struct DayOrMore {
    #[command(flatten)]
    pub(super) first: Day,
    /// The last day of a range
    #[arg(long, value_name = "DATE", allow_negative_numbers = true)]
    pub(super) through: Option<When>,
}

impl DayOrMore {
    pub(super) fn ends(&self, context: &Context) -> (Date, Date) {
        (context.date(self.first.date), context.date(self.through.unwrap_or(self.first.date)))
    }

    pub(super) fn dates(&self, context: &Context) -> Result<(Date, Option<Date>)> {
        let (first, last) = self.ends(context);
        anyhow::ensure!(first <= last, "{first} is after --through {last}");
        Ok((first, Some(last)))
    }
}

/// A range of days.
#[derive(Args)]
pub(crate) struct Days {
    /// The first day
    #[arg(long, value_name = "DATE", allow_negative_numbers = true)]
    pub(super) from: Option<When>,
    /// The last day
    #[arg(long, value_name = "DATE", allow_negative_numbers = true)]
    pub(super) through: Option<When>,
}

impl Days {
    pub(super) fn dates(&self, context: &Context) -> Result<(Option<Date>, Option<Date>)> {
        match [self.from, self.through].map(|when| when.map(|when| context.date(when))) {
            [Some(from), Some(through)] if from > through => {
                anyhow::bail!("--from {from} is after --through {through}")
            }
            [from, through] => Ok((from, through)),
        }
    }
}

/// Where in a file the table and its columns are.
#[derive(Args)]
pub(crate) struct Columns {
    /// Find a column under another heading, as in date=day or, in JSON, date=event.day; date= leaves it out
    #[arg(long, value_name = "NAME=HEADING", requires = "file", value_parser = name_and_heading)]
    pub(super) column: Vec<(String, String)>,
    /// Read only the rows that have this value, as in event=played; may be repeated
    #[arg(long = "where", value_name = "HEADING=VALUE", requires = "file", value_parser = heading_and_value)]
    pub(super) wanted: Vec<(String, String)>,
    /// The sheet to read, in a workbook where several hold such a table
    #[arg(long, value_name = "NAME", requires = "file")]
    pub(super) worksheet: Option<String>,
}

fn name_and_heading(text: &str) -> Result<(String, String), &'static str> {
    let (name, heading) =
        text.split_once('=').ok_or("write it as NAME=HEADING, such as date=day")?;
    Ok((name.to_owned(), heading.trim().to_owned()))
}

fn heading_and_value(text: &str) -> Result<(String, String), &'static str> {
    let pair = name_and_heading(text).ok().filter(|(heading, _)| !heading.trim().is_empty());
    pair.ok_or("write it as HEADING=VALUE, such as event=played")
}

impl Columns {
    pub(super) const fn are_given(&self) -> bool {
        !self.column.is_empty() || !self.wanted.is_empty() || self.worksheet.is_some()
    }

    pub(super) fn of(&self, path: &Path) -> TableFile {
        TableFile::new(path).with(self.column.clone(), self.wanted.clone(), self.worksheet.clone())
    }
}

/// Reads one of a closed set of names, which the help and the completions then list. It may be typed
/// in any case, with hyphens, and with a space after the comma before it.
#[derive(Clone)]
pub(super) struct OneOf<T>(PhantomData<T>);

pub(super) const fn one_of<T>() -> OneOf<T> {
    OneOf(PhantomData)
}

impl<T> TypedValueParser for OneOf<T>
where
    T: FromStr<Err = strum::ParseError> + VariantNames + Clone + Send + Sync + 'static,
{
    type Value = T;

    fn parse_ref(
        &self,
        command: &Command,
        arg: Option<&Arg>,
        typed: &OsStr,
    ) -> Result<T, clap::Error> {
        let name = typed.to_string_lossy().trim().to_lowercase().replace('-', "_");
        let parser = PossibleValuesParser::new(T::VARIANTS).try_map(|name| name.parse());
        parser.parse_ref(command, arg, name.as_ref())
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(T::VARIANTS.iter().map(PossibleValue::new)))
    }
}
