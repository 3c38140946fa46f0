//! The site's language. A browser's `Intl` does the rest, and would throw on a tag that is malformed.

use std::collections::BTreeSet;
use std::fmt;
use std::str::FromStr;

use intl_pluralrules::{PluralRuleType, PluralRules};
use pipmill_rules::Quoted;
use unic_langid::{CharacterDirection, LanguageIdentifier};

#[derive(Clone)]
pub(crate) struct Language(LanguageIdentifier);

impl Default for Language {
    fn default() -> Self {
        "en".parse().expect("it is a tag")
    }
}

impl FromStr for Language {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        // The standard would also take a word such as "German", which no browser knows.
        let tag = text.parse().ok();
        let tag = tag.filter(|tag: &LanguageIdentifier| tag.language.as_str().len() <= 3);
        let why = || format!("{} is no language tag, such as de or pt-BR", Quoted::new(text));
        tag.map(Self).ok_or_else(why)
    }
}

impl fmt::Display for Language {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Language {
    pub(super) fn is_english(&self) -> bool {
        self.0.language == "en"
    }

    /// The tag for `Intl`. Our English puts the day before the month.
    pub(super) fn locale(&self) -> String {
        if self.0 == "en" { "en-GB".to_owned() } else { self.to_string() }
    }

    /// The value of HTML's `dir`.
    pub(super) fn direction(&self) -> &'static str {
        if self.0.character_direction() == CharacterDirection::RTL { "rtl" } else { "ltr" }
    }

    /// Says so if the tag may be a slip, such as `ger` for `de`.
    pub(super) fn warning(&self) -> Option<String> {
        let why = || format!("no plural rules are known for the language {self}: check its tag");
        self.plural_forms().is_empty().then(why)
    }

    /// The plural categories of the numbers that the games show, if the language is known.
    pub(super) fn plural_forms(&self) -> BTreeSet<String> {
        let language = LanguageIdentifier::from_parts(self.0.language, None, None, &[]);
        let rules = PluralRules::create(language, PluralRuleType::CARDINAL).ok();
        let forms = (0..200).filter_map(|count: u32| rules.as_ref()?.select(count).ok());
        forms.map(|form| format!("{form:?}").to_lowercase()).collect()
    }
}
