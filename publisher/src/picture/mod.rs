//! Pictures of boards. They are drawn as SVG with no text in it, and a PNG is made from that.

mod board;
mod die;
mod lettering;
mod mark;
#[cfg_attr(not(feature = "pictures"), path = "no_png.rs")]
mod png;

use pipmill_rules::pipstep::{Board, Die, Route};

use board::{board, chip};
use die::{FROM_A_CORNER, cube};
use lettering::lettering;
pub use mark::{is_marked_private, marked_private};
pub(crate) use png::Raster;

use crate::markup::escape;

const PAPER: &str = "#f6f0e4";
const INK: &str = "#26221c";
const QUIET: &str = "#686052";

/// The size that link previews ask for.
pub(crate) const CARD: [i32; 2] = [1200, 630];

/// A finished drawing.
///
/// ```
/// # use pipmill_publisher::Picture;
/// let board = ".#.../54F../.#S../...../.....:564".parse()?;
/// let svg = Picture::of_board(&board, Some(11), None).svg();
/// assert!(svg.starts_with("<svg"));
/// # Ok::<(), pipmill_rules::pipstep::BoardError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Picture {
    size: [i32; 2],
    /// What it shows, for those who cannot see it.
    label: String,
    background: Option<&'static str>,
    shapes: String,
    /// A studio's logo and its frame, which only a PNG has.
    logo: Option<(Raster, [i32; 4])>,
}

/// How a site's link previews look.
pub(crate) struct Look {
    pub(crate) accent: String,
    pub(crate) logo: Option<Raster>,
    /// Whether to write the games' names and "par". We have no other letters to draw.
    pub(crate) has_words: bool,
}

impl Look {
    fn word(&self, word: &str, height: f32, widest: f32) -> String {
        if self.has_words { lettering(word, height, widest, &self.accent) } else { String::new() }
    }
}

/// `shapes` with their origin moved to (x, y), and scaled about it.
fn at(x: i32, y: i32, scale: f32, shapes: &str) -> String {
    let scale = if scale == 1.0 { String::new() } else { format!(" scale({scale:.4})") };
    format!(r#"<g transform="translate({x} {y}){scale}">{shapes}</g>"#)
}

impl Picture {
    /// Whether this build can make a PNG, which needs the feature `pictures`.
    pub const MAKES_PNG: bool = cfg!(feature = "pictures");

    /// `board` under its starting die and any `par`, with any `route` drawn on it.
    pub fn of_board(it: &Board, par: Option<u32>, route: Option<&Route>) -> Self {
        let chips = (0..).zip(it.chips_in_reading_order());
        let last = it.chips().count() as i32 - 1;
        let chips =
            chips.map(|(place, it)| at(1110 - 100 * (last - place), 150, 1.15, &chip(it.face)));
        let par =
            par.map(|par| at(420, 150, 1.0, &lettering(&format!("par {par}"), 52.0, 240.0, INK)));
        let parts = [
            at(160, 150, 78.0, &cube(it.die(), FROM_A_CORNER)),
            at(40, 290, 1.0, &board(it, route, 1120)),
        ];
        Self {
            size: [1200, 1450],
            label: format!("The Pipstep board {it}"),
            background: Some(PAPER),
            shapes: parts.into_iter().chain(par).chain(chips).collect(),
            logo: None,
        }
    }

    /// The board alone, for a page that says the rest.
    pub(crate) fn of_bare_board(it: &Board, route: Option<&Route>, label: String) -> Self {
        Self {
            size: [600, 600],
            label,
            background: None,
            shapes: board(it, route, 600),
            logo: None,
        }
    }

    pub(crate) fn of_die(die: Die, label: String) -> Self {
        let shapes = at(50, 50, 33.0, &cube(die, FROM_A_CORNER));
        Self { size: [100, 100], label, background: None, shapes, logo: None }
    }

    /// A picture that is only ever a PNG.
    fn on_paper(size: [i32; 2], shapes: String, logo: Option<&Raster>, frame: [i32; 4]) -> Self {
        let logo = logo.map(|logo| (logo.clone(), frame));
        Self { size, label: String::new(), background: Some(PAPER), shapes, logo }
    }

    /// An icon for a home screen. The margin is for those that cut icons round.
    pub(crate) fn of_icon(logo: &Raster, side: i32) -> Self {
        let (margin, inner) = (side / 5, side - 2 * (side / 5));
        Self::on_paper([side; 2], String::new(), Some(logo), [margin, margin, inner, inner])
    }

    /// The link preview of the pages that are no game's. Some apps keep only its middle square.
    pub(crate) fn of_logo(logo: &Raster) -> Self {
        Self::on_paper(CARD, String::new(), Some(logo), [320, 115, 560, 400])
    }

    /// A day's link preview. The board is in the middle, since some apps keep only that square.
    pub(crate) fn of_day(it: &Board, number: u32, par: u32, look: &Look) -> Self {
        let par = look.has_words.then(|| lettering(&format!("par {par}"), 40.0, 250.0, INK));
        let parts = [
            at(320, 35, 1.0, &board(it, None, 560)),
            at(160, 265, 1.0, &look.word("Pipstep", 54.0, 250.0)),
            at(160, 370, 1.0, &lettering(&format!("#{number}"), 46.0, 250.0, QUIET)),
            at(1040, 265, 72.0, &cube(it.die(), FROM_A_CORNER)),
            at(1040, 435, 1.0, &par.unwrap_or_default()),
        ];
        Self::on_paper(CARD, parts.concat(), look.logo.as_ref(), [40, 60, 240, 130])
    }

    /// Pipfold's link preview. It is the same every day, since a tray's dice are its secret.
    pub(crate) fn of_pipfold(look: &Look) -> Self {
        let felt = r##"<rect x="60" y="260" width="1080" height="310" rx="48" fill="#2a5c4d"/>"##;
        let dice = (0..5).map(|place| {
            let die = Die::ALL[[21, 10, 16, 3, 13][place]];
            at(200 + 200 * place as i32, [405, 430][place % 2], 64.0, &cube(die, FROM_A_CORNER))
        });
        let name = at(600, 130, 1.0, &look.word("Pipfold", 100.0, 560.0));
        let shapes = [felt.to_owned(), name].into_iter().chain(dice).collect();
        let left = if look.has_words { 60 } else { 480 };
        Self::on_paper(CARD, shapes, look.logo.as_ref(), [left, 65, 240, 130])
    }

    /// The picture as an SVG file, or as an element for a page.
    pub fn svg(&self) -> String {
        let Self { size: [width, height], label, background, shapes, .. } = self;
        let label = escape(label);
        let background = background
            .map(|paint| format!(r#"<rect width="{width}" height="{height}" fill="{paint}"/>"#));
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" role="img" aria-label="{label}" stroke-linecap="round" stroke-linejoin="round">{}{shapes}</svg>"#,
            background.unwrap_or_default()
        ) + "\n"
    }

    /// The picture as a PNG file, if this build [makes those](Self::MAKES_PNG).
    pub fn png(&self) -> Option<Vec<u8>> {
        png::of(&self.svg(), self.logo.as_ref())
    }
}
