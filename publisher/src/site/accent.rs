//! A studio's colour, made readable on each kind of page. No one colour can be read both on light
//! paper and on dark, so each gets the nearest shade that can.

use std::fmt;
use std::str::FromStr;

use pipmill_rules::Quoted;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Colour([u8; 3]);

// These are the colours of `base.css`.
pub(super) const USUAL: Colour = Colour([0x1d, 0x6b, 0x55]);
const PAPER: Colour = Colour([0xf6, 0xf0, 0xe4]);
const DARK_PANEL: Colour = Colour([0x21, 0x29, 0x27]);
const BLACK: Colour = Colour([0; 3]);
const WHITE: Colour = Colour([255; 3]);

/// The contrast that WCAG asks of text at its level AA, and more than it asks at AAA.
const READABLE: f64 = 4.5;
const HIGH_CONTRAST: f64 = 10.0;
/// Text that only just passes looks dim on a dark page.
const BRIGHT: f64 = 6.0;

/// `base` to the power 2.4, which is `base`² times the fifth root of that. `powf` differs between
/// machines, so the root is found by halving.
fn gamma(base: f64) -> f64 {
    let (square, mut low, mut high) = (base * base, 0.0, 1.0);
    for _ in 0..40 {
        let root: f64 = (low + high) / 2.0;
        *(if root * root * root * root * root < square { &mut low } else { &mut high }) = root;
    }
    square * high
}

impl Colour {
    fn luminance(self) -> f64 {
        let [red, green, blue] = self.0.map(|level| match f64::from(level) / 255.0 {
            level @ ..=0.04045 => level / 12.92,
            level => gamma((level + 0.055) / 1.055),
        });
        0.2126 * red + 0.7152 * green + 0.0722 * blue
    }

    fn contrast(self, other: Self) -> f64 {
        let [one, other] = [self, other].map(|colour| colour.luminance() + 0.05);
        one.max(other) / one.min(other)
    }

    fn mixed(self, other: Self, percent: u16) -> Self {
        let mix =
            |at: usize| u16::from(self.0[at]) * (100 - percent) + u16::from(other.0[at]) * percent;
        Self([0, 1, 2].map(|at| (mix(at) / 100) as u8))
    }

    /// The first shade on the way to `ink` that has the `least` contrast with `ground`.
    fn shade(self, ink: Self, ground: Self, least: f64) -> Self {
        let mut shades = (0..100).map(|percent| self.mixed(ink, percent));
        shades.find(|shade| shade.contrast(ground) >= least).unwrap_or(ink)
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{}", hex::encode(self.0))
    }
}

#[derive(Clone, Copy)]
pub(super) struct Accent(Colour);

impl FromStr for Accent {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let digits = text.strip_prefix('#').unwrap_or(text);
        let copies = if digits.len() == 3 { 2 } else { 1 };
        let digits =
            String::from_iter(digits.chars().flat_map(|it| std::iter::repeat_n(it, copies)));
        let why = |_| format!("{} is no colour: write it as in \"#0a7d5a\"", Quoted::new(text));
        hex::decode_to_array(digits).map(Colour).map(Self).map_err(why)
    }
}

impl Accent {
    pub(super) fn on_light(self) -> Colour {
        self.0.shade(BLACK, PAPER, READABLE)
    }

    /// Says so if the colour cannot be used as it is on the usual, light page.
    pub(super) fn warning(self) -> Option<String> {
        let (given, used) = (self.0, self.on_light());
        (used != given).then(|| {
            format!(
                "the accent {given} is unreadable on a light page, with a contrast of {:.1} where \
                 text needs {READABLE}, so {used} is used there",
                (given.contrast(PAPER) * 10.0).floor() / 10.0
            )
        })
    }

    /// The rules that follow those of `base.css`.
    pub(super) fn css(self) -> String {
        let (light, dark) = (self.on_light(), self.0.shade(WHITE, DARK_PANEL, BRIGHT));
        let [on_white, on_black] = [(BLACK, WHITE), (WHITE, BLACK)]
            .map(|(ink, ground)| self.0.shade(ink, ground, HIGH_CONTRAST));
        format!(
            ":root {{\n  --accent: light-dark({light}, {dark});\n  \
             --wash: color-mix(in srgb, var(--accent) 10%, var(--panel));\n}}\n\
             :root[data-contrast] {{\n  --accent: light-dark({on_white}, {on_black});\n}}\n"
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn contrast_is_as_wcag_defines_it() {
        assert!((BLACK.contrast(WHITE) - 21.0).abs() < 1e-6);
        // The lightest grey that passes on white, and the next.
        assert!(Colour([0x76; 3]).contrast(WHITE) > 4.5 && Colour([0x77; 3]).contrast(WHITE) < 4.5);
    }

    #[test]
    fn a_readable_colour_is_kept_and_any_other_is_made_readable() {
        let accent = |text: &str| text.parse::<Accent>().unwrap();
        assert!(accent("#0A7D5A").warning().is_none() && accent("00f").warning().is_none());
        assert!(accent("#ff0").warning().unwrap().contains("#ffff00 is unreadable"));
        for colour in (0..0x1000).step_by(7).map(|number| accent(&format!("{number:03x}"))) {
            assert!(colour.on_light().contrast(PAPER) >= READABLE);
        }
    }
}
