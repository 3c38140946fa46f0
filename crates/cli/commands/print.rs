use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;
use pipmill_pipeline as pipeline;
use serde_json::{Value, json};

use super::{Context, Days};

/// Make a page that prints a week of boards to a sheet, with the answers apart
#[derive(Args)]
#[command(after_help = "\
Unless told, it has seven days from today. Open it in a browser to print it.

Example:
  pipmill calendar print --from 2027-02-08 --out week.html")]
pub(crate) struct Print {
    #[command(flatten)]
    days: Days,
    /// The HTML file [default: standard output]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

impl Print {
    pub(super) fn run(self, context: &Context) -> Result<()> {
        let (from, through) = self.days.dates(context)?;
        let today = context.mill.today;
        let from =
            from.or(through.filter(|&last| last < today).map(|last| last - 6)).unwrap_or(today);
        let page =
            pipeline::print(&context.mill, from, through.unwrap_or(from + 6), self.out.as_deref())?;
        let (what, days) = (
            format!("{} to {}", page.from, page.through),
            json!({"from": page.from, "through": page.through}),
        );
        report_page(context, &what, days, (&page.html, page.is_private), self.out.as_deref())
    }
}

/// Says that a page of `what` was written to a `file`, or else prints the page. `answer` begins the JSON.
pub(super) fn report_page(
    context: &Context,
    what: &str,
    mut answer: Value,
    (html, is_private): (&str, bool),
    file: Option<&Path>,
) -> Result<()> {
    answer["private"] = is_private.into();
    let Some(file) = file else {
        answer["html"] = html.into();
        return context.output.answer(&answer, || html.to_owned());
    };
    answer["file"] = file.to_string_lossy().into();
    let caution = if is_private { " It has answers that players do not have yet." } else { "" };
    context.done(&answer, || format!("Wrote {what} as {}.{caution}", file.display())).map(drop)
}
