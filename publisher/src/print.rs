//! A page that prints boards seven to a sheet, with their answers on sheets of their own.

use minijinja::{Value, context};
use pipmill_rules::pipstep::{Board, Route};

use crate::documents::Heading;
use crate::{Picture, Site};

const BOARDS_ON_A_SHEET: usize = 7;

/// Boards to print.
#[derive(Clone, Debug, Default)]
pub struct Printout {
    days: Vec<(Heading, Board, Route)>,
    is_private: bool,
}

impl Printout {
    /// How the page begins if it has what players do not have yet.
    pub const PRIVATE_MARK: &str = "<!doctype html><!-- pipmill: not for players yet -->";

    /// Adds a day's board and a best route. If players cannot have both yet, it `is_private`.
    pub fn add(&mut self, heading: Heading, board: Board, route: Route, is_private: bool) {
        self.days.push((heading, board, route));
        self.is_private |= is_private;
    }

    /// Whether any of its days is.
    pub const fn is_private(&self) -> bool {
        self.is_private
    }

    /// The page, with the name, the logo and the words of `site`. It needs no other file.
    pub fn html(&self, site: &Site) -> String {
        let sheets = self.days.chunks(BOARDS_ON_A_SHEET).map(|days| {
            context! {
                first => days[0].0.date.to_string(),
                last => days[days.len() - 1].0.date.to_string(),
                days => Value::from_iter(days.iter().map(|day| describe(site, day))),
            }
        });
        let doctype = if self.is_private { Self::PRIVATE_MARK } else { "<!doctype html>" };
        let page = context! {
            doctype => Value::from_safe_string(doctype.to_owned()),
            style => Value::from_safe_string(include_str!("print.css").to_owned()),
            sheets => Value::from_iter(sheets),
        };
        let page =
            site.templates().render_named_str("print.html", include_str!("print.html"), page);
        page.expect("the tests print a page") + "\n"
    }
}

/// All that the template says of one day.
fn describe(site: &Site, (heading, board, route): &(Heading, Board, Route)) -> Value {
    let (words, die) = (&site.words, board.die());
    let [top, front, right] = [die.top(), die.front(), die.right()].map(|face| face.to_string());
    let faces = words.say("board.faces", &[("top", &top), ("front", &front), ("right", &right)]);
    let (date, number) = (heading.date.to_string(), heading.number.to_string());
    let draw = |route| {
        let label = words.say("print.board", &[("code", &board.code())]);
        Value::from_safe_string(Picture::of_bare_board(board, route, label).svg())
    };
    context! {
        name => words.say("print.day", &[("date", &date), ("number", &number)]),
        title => heading.title.clone(),
        par => route.rolls().len(),
        die => Value::from_safe_string(Picture::of_die(die, faces.clone()).svg()),
        faces => faces,
        board => draw(None),
        answer => draw(Some(route)),
        legs => Value::from_safe_string(legs(site, board, route)),
    }
}

/// The route in letters, as far as each chip and then the flag.
fn legs(site: &Site, board: &Board, route: &Route) -> String {
    let (words, mut legs, mut rolls) = (&site.words, Vec::new(), String::new());
    for (roll, positions) in route.rolls().iter().zip(board.positions(route).windows(2)) {
        rolls += &words.markup(&format!("print.{}", roll.letter()), &[]);
        let chip =
            board.chip_at(positions[1].square).filter(|_| positions[0].done != positions[1].done);
        if let Some(face) = chip.map(|face| format!("<b>{face}</b>")) {
            let rolls = std::mem::take(&mut rolls);
            legs.push(words.markup("print.to_chip", &[("rolls", &rolls), ("face", &face)]));
        }
    }
    legs.push(words.markup("print.to_flag", &[("rolls", &rolls)]));
    Vec::from_iter(legs.iter().map(|leg| leg.replace(' ', "&nbsp;"))).join(", ")
}
