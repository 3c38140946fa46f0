//! A page that prints boards seven to a sheet, with their answers on sheets of their own.

use minijinja::{Value, context};
use pipmill_rules::pipstep::{Board, Route};

use super::{describe, render};
use crate::Site;
use crate::documents::Heading;

const BOARDS_ON_A_SHEET: usize = 7;

/// Boards to print.
#[derive(Clone, Debug, Default)]
pub struct Printout {
    days: Vec<(Heading, Board, Route)>,
    is_private: bool,
}

impl Printout {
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
                days => Value::from_iter(days.iter().map(|day| describe_day(site, day))),
            }
        });
        let title = site.words.say("game.pipstep", &[]);
        let page = context! { title, sheets => Value::from_iter(sheets) };
        render(site, include_str!("days.html"), "", self.is_private, page)
    }
}

fn describe_day(site: &Site, (heading, board, route): &(Heading, Board, Route)) -> Value {
    let (date, number) = (heading.date.to_string(), heading.number.to_string());
    context! {
        name => site.words.say("print.day", &[("date", &date), ("number", &number)]),
        title => heading.title.clone(),
        ..describe(site, board, route)
    }
}
