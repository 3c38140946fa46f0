//! The TOML file from which a collection is made.

use serde::Deserialize;
use serde::de::DeserializeOwned;
use toml::{Spanned, Table};

use super::CollectionName;
use crate::pipstep::{Board, Tier};
use crate::{Schedule, TomlError};

/// What a collection is to be like.
#[derive(Clone, Debug)]
pub struct CollectionPlan {
    /// Its name.
    pub name: CollectionName,
    /// What players see it called.
    pub title: String,
    /// At least one.
    pub chapters: Vec<ChapterPlan>,
}

/// What one chapter is to be like.
#[derive(Clone, Debug)]
pub struct ChapterPlan {
    /// What players see it called.
    pub title: String,
    /// What it opens with.
    pub text: Option<String>,
    /// How many boards it has, those that are listed among them.
    pub count: usize,
    /// What the generator's boards must meet. A chapter whose boards are all listed needs none.
    pub tier: Option<Tier>,
    /// The boards that it lists by their codes.
    pub codes: Vec<Board>,
    /// The boards that it lists by their ids in the bank.
    pub bank: Vec<u32>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct CollectionFile {
    name: Spanned<CollectionName>,
    title: Option<String>,
    chapters: Vec<Spanned<Table>>,
}

impl CollectionPlan {
    /// The most boards in one collection.
    pub const MOST_BOARDS: usize = 2000;
    /// The most chapters in one. Their list fills a page of the book.
    pub const MOST_CHAPTERS: usize = 100;

    /// Reads a file's `text`, whose chapters may name the tiers of `schedule`.
    pub fn read(text: &str, schedule: &Schedule) -> Result<Self, TomlError> {
        let CollectionFile { name, title, chapters } = TomlError::read(text)?;
        let (start, name) = (name.span().start, name.into_inner());
        let why = match chapters.len() {
            _ if name == CollectionName::LESSONS => {
                Some("the name \"lessons\" is the built-in collection's".to_owned())
            }
            1..=Self::MOST_CHAPTERS => None,
            count => Some(format!(
                "a collection has 1 to {} chapters, and this has {count}",
                Self::MOST_CHAPTERS
            )),
        };
        why.map_or(Ok(()), |why| Err(TomlError::at(text, start, why)))?;

        let (mut plans, mut boards) = (Vec::new(), 0);
        for (number, chapter) in (1..).zip(chapters) {
            let start = chapter.span().start;
            let at = |why| TomlError::at(text, start, format!("in chapter {number}, {why}"));
            let plan = ChapterPlan::read(number, chapter.into_inner(), schedule).map_err(at)?;
            boards += plan.count;
            if boards > Self::MOST_BOARDS {
                let most = Self::MOST_BOARDS;
                return Err(at(format!("the boards come to {boards}, and the limit is {most}")));
            }
            plans.push(plan);
        }
        Ok(Self { name, title: title.unwrap_or_else(|| name.to_string()), chapters: plans })
    }
}

/// Takes `key` out of a chapter's `settings`.
fn take<T: DeserializeOwned>(settings: &mut Table, key: &str) -> Result<Option<T>, String> {
    let value = settings.remove(key).map(toml::Value::try_into).transpose();
    value.map_err(|why| format!("{key}: {}", why.message().trim()))
}

impl ChapterPlan {
    fn read(number: usize, mut settings: Table, schedule: &Schedule) -> Result<Self, String> {
        let title = take(&mut settings, "title")?.unwrap_or_else(|| format!("Chapter {number}"));
        let (text, count) = (take(&mut settings, "text")?, take::<u32>(&mut settings, "count")?);
        let codes: Vec<Board> = take(&mut settings, "codes")?.unwrap_or_default();
        let bank: Vec<u32> = take(&mut settings, "bank")?.unwrap_or_default();

        let tier = (!settings.is_empty()).then(|| schedule.tier_from(settings, None));
        let tier = tier.transpose().map_err(|why| match why.starts_with("unknown field") {
            true => format!("{why}, or `title`, `text`, `count`, `tier`, `codes`, `bank`"),
            false => why,
        })?;
        tier.iter().try_for_each(Tier::check)?;

        let listed = codes.len() + bank.len();
        let count = count.map_or(listed, |count| count as usize);
        Err(match count {
            0 => "there are no boards: give it a count of 1 or more".to_owned(),
            _ if count < listed => format!("count is {count}, but {listed} boards are listed"),
            _ if count > listed && tier.is_none() => {
                "the generator needs a tier, such as tier = \"thursday\"".to_owned()
            }
            _ => return Ok(Self { title, text, count, tier, codes, bank }),
        })
    }
}
