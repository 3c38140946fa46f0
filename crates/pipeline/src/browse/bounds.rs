//! A range of figures, as people type one.

use std::str::FromStr;

use pipmill_rules::pipstep::Level;
use pipmill_rules::{Quoted, Score};

/// The figures between two ends, both included: `12`, `12..15` or `12-15`, `12..` or `..15`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    least: f64,
    most: f64,
}

impl Bounds {
    /// Reads bounds on the difficulty score, which may also be a label such as `hard`.
    pub fn of_difficulty(text: &str) -> Result<Self, String> {
        let scores = (0..=Score::MAX.tenths()).map(Score::from_tenths);
        let mut labelled =
            scores.filter(|&it| Level::of(it).to_string().eq_ignore_ascii_case(text.trim()));
        match labelled.next().zip(labelled.next_back()) {
            Some((least, most)) => Ok(Self { least: least.into(), most: most.into() }),
            None => text.parse().map_err(|why| format!("{why}; or easy, medium, hard or fiendish")),
        }
    }

    pub(crate) fn contains(self, figure: impl Into<f64>) -> bool {
        (self.least..=self.most).contains(&figure.into())
    }
}

impl FromStr for Bounds {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.trim();
        // A first hyphen is a minus sign.
        let dash = text.char_indices().skip(1).find(|(_, symbol)| matches!(symbol, '-' | '–'));
        let dashed = dash.map(|(at, dash)| (&text[..at], &text[at + dash.len_utf8()..]));
        let (least, most) = text.split_once("..").or(dashed).unwrap_or((text, text));
        let end = |typed: &str, open: f64| match typed.trim() {
            "" if !text.is_empty() => Some(open),
            typed => typed.parse().ok().filter(|end: &f64| end.is_finite()),
        };
        match end(least, f64::MIN).zip(end(most, f64::MAX)) {
            Some((least, most)) if least <= most => Ok(Self { least, most }),
            Some(_) => Err(format!("in {}, the lower end must come first", Quoted::new(text))),
            None => {
                Err(format!("{} is no range: write 12, 12..15, 12.. or ..15", Quoted::new(text)))
            }
        }
    }
}
