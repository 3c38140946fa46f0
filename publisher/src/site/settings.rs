//! `[site]` in the settings. Its values are judged with the site's files, so that a slip in one of
//! them stops no night.

use std::str::FromStr;

use serde::{Deserialize, Serialize};
use toml::Spanned;

use super::Site;
use super::links::{Link, Mentions};
use super::review::{Lines, Review};

const LONGEST_NAME: usize = 60;
/// Of links, and of origins.
const MOST_LISTED: usize = 20;

/// `[site]`, as it is written.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields, expecting = "a section")]
pub struct SiteSettings {
    name: Option<Spanned<String>>,
    language: Option<Spanned<String>>,
    accent: Option<Spanned<String>>,
    links: Option<Vec<WrittenLink>>,
    allow: Option<Vec<Spanned<String>>>,
    lessons: Option<bool>,
    #[serde(skip)]
    lines: Lines,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(deny_unknown_fields, expecting = "a link, as in { text = 'Privacy', to = 'privacy/' }")]
struct WrittenLink {
    text: Spanned<String>,
    to: Spanned<String>,
}

/// A name, or the text of a link.
struct Label(String);

impl FromStr for Label {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.chars().count() {
            1..=LONGEST_NAME if !text.contains(char::is_control) => Ok(Self(text.to_owned())),
            _ => Err(format!("this takes one line of 1 to {LONGEST_NAME} characters")),
        }
    }
}

impl SiteSettings {
    /// Notes the file and the text that these were read from, so that a remark can give its line.
    pub fn locate(&mut self, file: String, text: &str) {
        self.lines = Lines::of(file, text);
    }

    /// Whether the bundle is to have the lessons.
    pub fn wants_lessons(&self) -> bool {
        self.lessons != Some(false)
    }

    pub(super) const fn has_language(&self) -> bool {
        self.language.is_some()
    }

    /// Gives `site` each value that is sound.
    pub(super) fn apply(&self, site: &mut Site, mentions: &mut Mentions, review: &mut Review) {
        let given = |value: &&Spanned<String>| !value.get_ref().trim().is_empty();
        let [name, language, accent] =
            [&self.name, &self.language, &self.accent].map(|value| value.as_ref().filter(given));
        site.name = name.and_then(|name| self.parse(name, review)).map(|Label(name)| name);
        site.language = language.and_then(|tag| self.parse(tag, review)).unwrap_or_default();
        site.accent = accent.and_then(|colour| self.parse(colour, review));
        let doubts = [
            language.zip(site.language.warning()),
            accent.zip(site.accent.and_then(|it| it.warning())),
        ];
        for (written, why) in doubts.into_iter().flatten() {
            review.warnings.push(self.lines.remark(written.span().start, why));
        }

        let (links, origins) = (self.links.iter().flatten(), self.allow.iter().flatten());
        for WrittenLink { text, to } in links.clone() {
            let (text, link) = (self.parse(text, review), self.parse::<Link>(to, review));
            if let (Some(Label(text)), Some(link)) = (text, link) {
                mentions.links_to(&link, self.lines.remark(to.span().start, ""));
                site.links.push((text, link));
            }
        }
        site.allowed = origins.clone().filter_map(|origin| self.parse(origin, review)).collect();
        let extras =
            [links.map(|link| &link.to).nth(MOST_LISTED), origins.clone().nth(MOST_LISTED)];
        for extra in extras.into_iter().flatten() {
            let why = format!("a list has at most {MOST_LISTED} entries");
            review.mistakes.push(self.lines.remark(extra.span().start, why));
        }
    }

    fn parse<T: FromStr<Err = String>>(
        &self,
        value: &Spanned<String>,
        review: &mut Review,
    ) -> Option<T> {
        let note = |why| review.mistakes.push(self.lines.remark(value.span().start, why));
        value.get_ref().trim().parse().map_err(note).ok()
    }
}
