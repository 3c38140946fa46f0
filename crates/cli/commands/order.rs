//! The options that ask for a particular sort of board, and that say what becomes of the old one.

use clap::Args;
use pipmill_calendar::Order;
use pipmill_rules::Face;
use pipmill_rules::pipstep::{Idea, Sketch, Theme};

use super::one_of;

#[derive(Args)]
#[command(next_help_heading = "Boards to order")]
pub(crate) struct OrderArgs {
    /// Keep these walls, chips, start or flag: a board code's rows, in quotes, with no die
    #[arg(long, value_name = "ROWS")]
    sketch: Option<Sketch>,
    /// With this theme, or several
    #[arg(long, value_delimiter = ',', value_parser = one_of::<Theme>())]
    theme: Vec<Theme>,
    /// With this idea, among the tier's
    #[arg(long, value_parser = one_of::<Idea>())]
    idea: Option<Idea>,
    /// With chips of these numbers, such as 1,4
    #[arg(long, value_name = "N,…", value_delimiter = ',', value_parser = face)]
    numbers: Vec<Face>,
    /// With walls that look the same in a mirror, or after a turn
    #[arg(long)]
    symmetric: bool,
}

fn face(text: &str) -> Result<Face, &'static str> {
    text.trim()
        .parse()
        .ok()
        .and_then(Face::new)
        .ok_or("give numbers from 1 to 6, with commas between")
}

impl From<OrderArgs> for Order {
    fn from(order: OrderArgs) -> Self {
        let OrderArgs { sketch, theme: themes, idea, numbers, symmetric } = order;
        Self { themes, idea, numbers, symmetric, sketch, difficulty: None }
    }
}

#[derive(Args)]
pub(crate) struct Keep {
    /// Put the board that is replaced in the bank, rather than reject it
    #[arg(long)]
    pub(super) keep: bool,
}
