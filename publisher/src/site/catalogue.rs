//! The site's words: the English of `strings.toml`, and a studio's own in their place.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use pipmill_rules::Quoted;
use serde::{Deserialize, Serialize};
use serde_json::json;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::language::Language;
use super::review::{Lines, Review};
use crate::markup::escape;

/// Every string in English, as TOML with notes for a translator.
pub const ENGLISH_STRINGS: &str = include_str!("../../strings.toml");

const PLURAL_FORMS: [&str; 6] = ["zero", "one", "two", "few", "many", "other"];
const LONGEST_STRING: usize = 2000;

#[derive(Clone, Deserialize, Serialize)]
#[serde(untagged)]
enum Text {
    Plain(String),
    /// By plural category. It always has `other`.
    Plural(BTreeMap<String, String>),
}

impl Text {
    fn other(&self) -> &str {
        match self {
            Self::Plain(text) => text,
            Self::Plural(forms) => &forms["other"],
        }
    }
}

/// By section and name, as in `pipstep.stars`.
type Strings = BTreeMap<String, Text>;

static ENGLISH: LazyLock<Strings> = LazyLock::new(|| {
    let sections: BTreeMap<String, Strings> =
        toml::from_str(ENGLISH_STRINGS).expect("the tests read every string");
    let keyed = |(section, strings): (String, Strings)| {
        strings.into_iter().map(move |(name, text)| (format!("{section}.{name}"), text))
    };
    sections.into_iter().flat_map(keyed).collect()
});

/// The text before the first `{name}`, that name, and the rest. Other braces are plain text.
fn split_at_blank(text: &str) -> Option<(&str, &str, &str)> {
    text.match_indices('{').find_map(|(open, _)| {
        let is_in_name = |symbol: char| symbol.is_alphanumeric() || matches!(symbol, '_' | ' ');
        let inside = &text[open + 1..];
        let (name, rest) = inside.split_at(inside.find(|symbol| !is_in_name(symbol))?);
        Some((&text[..open], name, rest.strip_prefix('}')?)).filter(|_| !name.trim().is_empty())
    })
}

fn blanks(text: &str) -> BTreeSet<&str> {
    let splits = std::iter::successors(split_at_blank(text), |(.., rest)| split_at_blank(rest));
    splits.map(|(_, name, _)| name).collect()
}

/// A studio's own strings.
#[derive(Clone, Default)]
pub(crate) struct Catalogue(Strings);

impl Catalogue {
    /// The string at `key`, with its values in place.
    pub(crate) fn say(&self, key: &str, values: &[(&str, &str)]) -> String {
        self.fill(key, values, str::to_owned)
    }

    /// The string at `key` as HTML or XML. Its values must be markup already.
    pub(crate) fn markup(&self, key: &str, values: &[(&str, &str)]) -> String {
        self.fill(key, values, escape)
    }

    fn fill(&self, key: &str, values: &[(&str, &str)], write: fn(&str) -> String) -> String {
        let (mut filled, mut text) =
            (String::new(), self.0.get(key).unwrap_or(&ENGLISH[key]).other());
        while let Some((before, name, rest)) = split_at_blank(text) {
            let value = values.iter().find(|value| value.0 == name);
            filled
                .extend([&write(before), value.expect("a string has only its English's blanks").1]);
            text = rest;
        }
        filled + &write(text)
    }

    pub(super) fn is_replaced(&self, key: &str) -> bool {
        self.0.get(key).is_some_and(|own| own.other() != ENGLISH[key].other())
    }

    pub(super) fn is_mostly_replaced(&self) -> bool {
        2 * self.0.keys().filter(|key| self.is_replaced(key)).count() > ENGLISH.len()
    }

    /// The exports of `catalogue.js` that hold the strings, for the sections that `scripts` name.
    pub(super) fn exports(&self, scripts: &str) -> [(&'static str, serde_json::Value); 2] {
        let after_quotes = scripts.split(['"', '`']);
        let named = BTreeSet::from_iter(after_quotes.filter_map(|it| Some(it.split_once('.')?.0)));
        let is_named = |key: &str| key.split_once('.').is_some_and(|(it, _)| named.contains(it));
        let own = self.0.iter().filter(|(key, _)| is_named(key));
        let english = ENGLISH.iter().filter(|(key, _)| is_named(key) && !self.0.contains_key(*key));
        [("own", json!(BTreeMap::from_iter(own))), ("english", json!(BTreeMap::from_iter(english)))]
    }

    /// Notes the strings and the plural forms that a translation into `language` still needs.
    pub(super) fn note_missing(&self, language: &Language, review: &mut Review) {
        let needed = language.plural_forms();
        review.untranslated = self.0.keys().filter(|key| !self.is_replaced(key)).count();
        for key in ENGLISH.keys() {
            match self.0.get(key) {
                None => review.missing_strings.push(key.clone()),
                Some(Text::Plural(forms)) => {
                    let lacking = needed.iter().filter(|&form| !forms.contains_key(form));
                    review.missing_forms.extend(lacking.map(|form| format!("{key}.{form}")));
                }
                Some(Text::Plain(_)) => {}
            }
        }
    }

    /// Reads a studio's `strings.toml`.
    pub(super) fn read(text: &str, lines: &Lines, review: &mut Review) -> Self {
        let mut reader = Reader { lines, review, strings: Strings::new() };
        match DeTable::parse(text) {
            Ok(table) => reader.table("", table.get_ref()),
            Err(why) => {
                let offset = why.span().unwrap_or_default().start;
                reader.mistake(
                    offset,
                    format!("{}{}", why.message().trim(), look_alike(text, offset)),
                );
            }
        }
        Self(reader.strings)
    }
}

/// Names what a word processor has put in place of TOML's own marks, on the line at `offset`.
fn look_alike(text: &str, offset: usize) -> &'static str {
    let start = text.get(..offset).and_then(|before| before.rfind('\n')).map_or(0, |end| end + 1);
    let outside = text[start..].split(['"', '\'', '\n']).next().unwrap_or_default();
    match outside.chars().find(|symbol| !symbol.is_ascii()) {
        Some('\u{a0}') => ": this line has a no-break space outside its quotes",
        Some('“' | '”' | '„' | '«' | '‘') => ": put straight quotes round the text",
        _ => "",
    }
}

struct Reader<'a> {
    lines: &'a Lines,
    review: &'a mut Review,
    strings: Strings,
}

impl Reader<'_> {
    fn mistake(&mut self, offset: usize, why: impl ToString) {
        self.review.mistakes.push(self.lines.remark(offset, why));
    }

    fn warn(&mut self, offset: usize, why: String) {
        self.review.warnings.push(self.lines.remark(offset, why));
    }

    fn table(&mut self, stem: &str, table: &DeTable<'_>) {
        for (name, value) in table {
            let key = format!("{stem}{}", name.get_ref());
            match (ENGLISH.get(&key), value.get_ref()) {
                (Some(english), _) => {
                    let text = self.string(&key, english, value);
                    self.strings.extend(text.map(|text| (key, text)));
                }
                (None, DeValue::Table(section)) if stem.is_empty() => {
                    self.table(&format!("{key}."), section);
                }
                // It may be one that an earlier version had.
                (None, _) => {
                    let why =
                        format!("there is no string {}, so it is not used", Quoted::new(&key));
                    self.warn(name.span().start, why);
                }
            }
        }
    }

    fn string(&mut self, key: &str, english: &Text, value: &Spanned<DeValue<'_>>) -> Option<Text> {
        let (Text::Plural(_), DeValue::Table(table)) = (english, value.get_ref()) else {
            return self.form(key, english, value).map(Text::Plain);
        };
        let mut forms = BTreeMap::new();
        for (name, form) in table {
            if PLURAL_FORMS.contains(&&**name.get_ref()) {
                forms.extend(self.form(key, english, form).map(|text| (name.to_string(), text)));
            } else {
                let (found, all) = (Quoted::new(name.get_ref()), PLURAL_FORMS.join(", "));
                self.mistake(name.span().start, format!("{found} is not a plural form: {all}"));
            }
        }
        if !forms.is_empty() && !forms.contains_key("other") {
            self.mistake(value.span().start, format!("{key} needs the form `other`"));
        }
        forms.contains_key("other").then_some(Text::Plural(forms))
    }

    /// A string, or one form of it. An empty one is yet to be translated.
    fn form(&mut self, key: &str, english: &Text, value: &Spanned<DeValue<'_>>) -> Option<String> {
        let offset = value.span().start;
        let Some(text) = value.get_ref().as_str() else {
            self.mistake(offset, format!("{key} takes one text in quotes"));
            return None;
        };
        if text.chars().count() > LONGEST_STRING {
            self.mistake(offset, format!("a string has at most {LONGEST_STRING} characters"));
            return None;
        }
        if text.trim().is_empty() {
            return None;
        }
        let (used, given) = (blanks(text), blanks(english.other()));
        let is_count = |name: &str| name == "count" && matches!(english, Text::Plural(_));
        if let Some(unknown) = used.difference(&given).find(|name| !is_count(name)) {
            let english = Quoted::new(english.other());
            self.mistake(offset, format!("{key} has no {{{unknown}}} to fill in: it is {english}"));
            return None;
        }
        // A form may spell its number out, as in "one star".
        for name in given.difference(&used).filter(|name| !is_count(name)) {
            self.warn(offset, format!("{key} leaves out {{{name}}}"));
        }
        Some(text.to_owned())
    }
}
