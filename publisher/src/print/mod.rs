//! Pages to print: some days, or a collection's book. Both fit A4 and Letter.

mod book;
mod days;

use minijinja::{Value, context};
use pipmill_rules::pipstep::{Board, Route};

pub use book::book;
pub use days::Printout;

use crate::{Picture, Site};

/// How a page begins if it has what players do not have yet.
pub const PRIVATE_MARK: &str = "<!doctype html><!-- pipmill: not for players yet -->";

/// Fills in `template`, which has a `style` of its own and extends `frame.html`.
fn render(site: &Site, template: &str, style: &str, is_private: bool, values: Value) -> String {
    let doctype = if is_private { PRIVATE_MARK } else { "<!doctype html>" };
    let page = context! {
        doctype => Value::from_safe_string(doctype.to_owned()),
        style => Value::from_safe_string([include_str!("page.css"), style].concat()),
        ..values
    };
    let mut templates = site.templates();
    templates
        .add_template("frame.html", include_str!("frame.html"))
        .expect("the tests print a page");
    templates.render_named_str("print.html", template, page).expect("the tests print each kind")
        + "\n"
}

/// All that a template says of one board.
fn describe(site: &Site, board: &Board, route: &Route) -> Value {
    let (words, die) = (&site.words, board.die());
    let [top, front, right] = [die.top(), die.front(), die.right()].map(|face| face.to_string());
    let faces = words.say("board.faces", &[("top", &top), ("front", &front), ("right", &right)]);
    let draw = |route| {
        let label = words.say("print.board", &[("code", &board.code())]);
        Value::from_safe_string(Picture::of_bare_board(board, route, label).svg())
    };
    context! {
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
