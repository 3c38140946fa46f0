//! Players' names: the only text that one player can show another.

use std::ops::RangeInclusive;

use pipmill_rules::pipfold::HousePlayer;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;
use unicode_security::{
    GeneralSecurityProfile, RestrictionLevel, RestrictionLevelDetection, skeleton,
};

use crate::api_error::{Answer, ApiError};

const LENGTHS: RangeInclusive<usize> = 2..=24;
/// The dots stand between the parts of Japanese, Chinese and Catalan names.
const SEPARATORS: [char; 6] = [' ', '-', '_', '\'', '・', '·'];
/// Persian and the scripts of India need these to shape their letters.
const JOINERS: [char; 2] = ['\u{200c}', '\u{200d}'];
/// Accents that are characters of their own, and can be piled up.
const LOOSE_ACCENTS: RangeInclusive<char> = '\u{300}'..='\u{36f}';
/// Like the house players', these would seem to speak for the site, even with an accent added.
const STAFF: &str = "admin administrator moderator operator support pipmill pipfold pipstep";
/// What the site writes where a name could stand.
const LABELS: [&str; 3] = ["You", "Par", "Ceiling"];

/// A name that may be taken, unless another player has one like it.
#[derive(Clone, Debug)]
pub(crate) struct Name {
    pub(crate) shown: String,
    pub(crate) folded: String,
    pub(crate) likeness: String,
}

impl Name {
    /// Any text as a name. Whether it is a fit one is for [`Name::check`] to say.
    pub(crate) fn new(typed: &str) -> Self {
        // Phones curl the apostrophe.
        let normal: String = typed.replace(['’', '‘'], "'").nfkc().collect();
        let shown = normal.split_whitespace().collect::<Vec<_>>().join(" ");
        Self { folded: shown.to_lowercase(), likeness: likeness(&shown), shown }
    }

    pub(crate) fn taken() -> ApiError {
        ApiError::conflict("name_taken", "that name is taken, or looks too much like one that is")
    }

    /// Whether this is `other` but for capitals, Turkish ones too, and joiners, which nobody sees.
    pub(crate) fn is_spelled_as(&self, other: &Self) -> bool {
        let bare = |name: &Self| {
            name.folded.replace("i\u{307}", "i").replace('ı', "i").replace(JOINERS, "")
        };
        bare(self) == bare(other)
    }

    /// Whether a reader could take the two for each other. `Mi11ie` and `MiIIie` pass for
    /// `Millie`, but `Nell` does not pass for `Neil`, nor `Lan` for `Ian`.
    pub(crate) fn passes_for(&self, other: &Self) -> bool {
        let is_like = |(&one, &other): (&char, &char)| match (one.min(other), one.max(other)) {
            ('1', 'I' | 'L' | 'i' | 'l') | ('I', 'i' | 'l') | ('L', 'l') => true,
            _ => one == other,
        };
        let (ours, theirs) = (shapes(&self.shown), shapes(&other.shown));
        self.is_spelled_as(other)
            || (ours.len() == theirs.len() && ours.iter().zip(&theirs).all(is_like))
    }

    pub(crate) fn check(&self) -> Answer<()> {
        let house = HousePlayer::ALL.map(|player| player.to_string());
        let mut official = house.iter().map(String::as_str).chain(STAFF.split(' '));
        if official.any(|name| likeness(name) == self.likeness)
            || LABELS.iter().any(|label| self.passes_for(&Self::new(label)))
        {
            return Err(Self::taken());
        }
        let symbols = Vec::from_iter(self.shown.chars());
        let letters = self.shown.replace(SEPARATORS, "").replace(JOINERS, "");
        let before = [' '].iter().chain(&symbols);
        let (case, fault) = if !LENGTHS.contains(&symbols.len()) {
            ("length", "a name has from 2 to 24 characters")
        } else if !before.zip(&symbols).all(|(&before, &symbol)| may_follow(before, symbol)) {
            ("symbols", "a name has only letters, digits, spaces, apostrophes, - and _")
        } else if !self.shown.starts_with(char::is_alphanumeric) {
            ("start", "a name begins with a letter or a digit")
        } else if !letters.as_str().check_restriction_level(RestrictionLevel::HighlyRestrictive) {
            ("alphabet", "a name keeps to one alphabet")
        } else {
            return Ok(());
        };
        Err(ApiError::invalid("bad_name", fault).in_case(case))
    }
}

fn may_follow(before: char, symbol: char) -> bool {
    let is_letter = |symbol: char| symbol.is_alphanumeric() || is_combining_mark(symbol);
    if JOINERS.contains(&symbol) {
        is_letter(before) && !before.is_ascii()
    } else if LOOSE_ACCENTS.contains(&symbol) {
        before.is_alphabetic() && symbol.identifier_allowed()
    } else {
        SEPARATORS.contains(&symbol) || (is_letter(symbol) && symbol.identifier_allowed())
    }
}

/// The name without its separators, and with only those other characters that are `wanted`.
fn joined(name: &str, wanted: impl Fn(char) -> bool) -> String {
    let mut joined = String::new();
    for word in name.split(SEPARATORS) {
        // 1 11 and 11 1 are easy to tell apart.
        let is_digit = |symbol: char| symbol.is_ascii_digit();
        joined.extend((joined.ends_with(is_digit) && word.starts_with(is_digit)).then_some(' '));
        joined.extend(word.chars().filter(|&symbol| wanted(symbol)));
    }
    joined
}

/// Unicode's skeleton keeps case, so it is taken before and after lowering that.
fn caseless_skeleton(text: &str) -> String {
    skeleton(&skeleton(text).collect::<String>().to_lowercase()).collect()
}

/// What a reader sees of each letter. `I`, `i`, `L` and `l` stay apart, and whatever else looks
/// like one of them becomes `1`.
fn shapes(name: &str) -> Vec<char> {
    let letters = joined(name, |symbol| symbol.is_alphanumeric() || is_combining_mark(symbol));
    let shape = |symbol: char| match symbol {
        'I' | 'i' | 'L' | 'l' => symbol.to_string(),
        _ => caseless_skeleton(&symbol.to_string()).replace(['i', 'l'], "1"),
    };
    letters.nfd().map(shape).collect::<String>().chars().collect()
}

/// The same for all names that might be taken for each other, and for a few more: `Otis`, `0t1s`,
/// `Ötis` and `o_tis` all give `otls`. The file keeps it, to find the names worth comparing.
fn likeness(name: &str) -> String {
    let plain = caseless_skeleton(&joined(name, char::is_alphanumeric));
    plain.replace(|symbol| LOOSE_ACCENTS.contains(&symbol), "").replace('i', "l")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_that_look_alike_pass_for_each_other_and_have_one_likeness() {
        let alike = ["MILLIE", "Mi1lie", "MiIIie", "rnillie", "Мillie", "Ｍｉｌｌｉｅ", "Mіllie"];
        let alike = alike.into_iter().chain(["mil lie", "millie_", "Mil\u{200b}lie", "Mil'lie"]);
        for (one, other) in
            alike.map(|name| (name, "Millie")).chain([("lan", "Ian"), ("ipek", "İpek")])
        {
            let (one, other) = (Name::new(one), Name::new(other));
            assert!(one.passes_for(&other) && other.passes_for(&one), "{one:?}");
            assert_eq!(one.likeness, other.likeness);
        }
        for (one, other) in [
            ("Millie", "Mollie"),
            ("dice 1 11", "dice 11 1"),
            ("राम", "रीमा"),
            ("Nell", "Neil"),
            ("Lan", "Ian"),
            ("Hùng", "Hưng"),
        ] {
            assert!(!Name::new(one).passes_for(&Name::new(other)), "{one}");
        }
    }

    #[test]
    fn real_names_pass_and_tricks_do_not() {
        let fault = |name| Name::new(name).check().err().map(|why| why.message().to_owned());
        for name in
            ["Hancock", "anna1988", "Zoë B", "Nguyễn", "Дмитрий", "李明", "サイコロ7", "लक्ष्मी"]
        {
            assert_eq!(fault(name), None, "{name}");
        }
        for name in
            ["O'Brien", "D’Arcy", "Ẹ̀bùn", "Ṣadé", "ジョン・スミス", "علی\u{200c}رضا", "Pär", "Işık"]
        {
            assert_eq!(fault(name), None, "{name}");
        }
        for (name, cause) in [
            ("0tis", "taken"),
            ("Оtis", "taken"),
            ("Ötis", "taken"),
            ("PAR", "taken"),
            ("ab\u{200d}cd", "only letters"),
            ("P I M", "taken"),
            ("Admin", "taken"),
            ("x", "2 to 24"),
            ("   ", "2 to 24"),
            ("abcdefghijklmnopqrstuvwxy", "2 to 24"),
            ("<b>hi</b>", "only letters"),
            ("example.com", "only letters"),
            ("ab\u{202e}cd", "only letters"),
            ("ab\u{3164}", "only letters"),
            ("zq\u{301}\u{301}\u{301}", "only letters"),
            ("-1", "begins with"),
            ("pаypal", "one alphabet"),
        ] {
            assert!(fault(name).is_some_and(|fault| fault.contains(cause)), "{name}");
        }
    }
}
