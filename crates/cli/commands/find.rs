use anyhow::Result;
use clap::Args;
use pipmill_pipeline::{self as pipeline, BoardState, Bounds, Search, Sort};
use pipmill_rules::pipstep::{Idea, Theme};
use serde_json::json;

use super::{Context, Days, one_of};
use crate::show;

/// Search the calendar, its imported history and the bank
#[derive(Args)]
#[command(after_help = "\
A RANGE is 12, 12..15, 12.. or ..15.

Examples:
  pipmill calendar find --idea sacrifice --size 7 --state draft
  pipmill calendar find --theme loop --par 20..25 --sort difficulty
  pipmill calendar find --sort rating --reverse --limit 10    the hardest for players")]
pub(crate) struct Find {
    /// With any of these ideas
    #[arg(long, value_delimiter = ',', value_parser = one_of::<Idea>())]
    idea: Vec<Idea>,
    /// With all of these themes
    #[arg(long, value_delimiter = ',', value_parser = one_of::<Theme>())]
    theme: Vec<Theme>,
    /// In any of these states
    #[arg(long, value_delimiter = ',', value_parser = one_of::<BoardState>())]
    state: Vec<BoardState>,
    /// With so many rows
    #[arg(long, value_name = "RANGE")]
    size: Option<Bounds>,
    /// With so many chips
    #[arg(long, value_name = "RANGE")]
    chips: Option<Bounds>,
    /// With such a par
    #[arg(long, value_name = "RANGE")]
    par: Option<Bounds>,
    /// With such a difficulty score, or: easy, medium, hard, fiendish
    #[arg(long, value_name = "RANGE", value_parser = Bounds::of_difficulty)]
    difficulty: Option<Bounds>,
    /// With such a rating from players' results, in logits
    #[arg(long, value_name = "RANGE", allow_hyphen_values = true)]
    rating: Option<Bounds>,
    /// With this in its title, note, author or tier
    #[arg(long, allow_hyphen_values = true)]
    text: Option<String>,
    #[command(flatten)]
    days: Days,
    /// What to sort by
    #[arg(long, value_name = "KEY", default_value = "date", value_parser = one_of::<Sort>())]
    sort: Sort,
    /// Put the highest first
    #[arg(long)]
    reverse: bool,
    /// Give no more than this many
    #[arg(long, value_name = "N")]
    limit: Option<usize>,
    /// Also show themes and routes
    #[arg(long)]
    solution: bool,
}

impl Find {
    pub(super) fn run(self, context: &Context) -> Result<()> {
        let (from, through) = self.days.dates(context)?;
        let Self {
            idea: ideas, theme: themes, state: states, size, chips, par, difficulty, ..
        } = self;
        let Self { rating, text, sort, reverse, limit, solution: spoilers, .. } = self;
        let search = Search {
            ideas,
            themes,
            states,
            size,
            chips,
            par,
            difficulty,
            rating,
            from,
            through,
            text,
            sort,
            reverse,
            limit,
            spoilers,
        };
        let boards = pipeline::find(&context.mill, &search)?;
        context.output.answer(&json!({"boards": boards}), || show::found(&boards))
    }
}
