use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use pipmill_pipeline as pipeline;
use serde_json::json;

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
        let (today, output) = (context.mill.today, &context.output);
        let from =
            from.or(through.filter(|&last| last < today).map(|last| last - 6)).unwrap_or(today);
        let page =
            pipeline::print(&context.mill, from, through.unwrap_or(from + 6), self.out.as_deref())?;
        let mut answer =
            json!({"from": page.from, "through": page.through, "private": page.is_private});
        match self.out {
            Some(file) => {
                answer["file"] = file.to_string_lossy().into();
                let caution = if page.is_private {
                    " It has answers that players do not have yet."
                } else {
                    ""
                };
                let text = || {
                    format!(
                        "Wrote {} to {} as {}.{caution}",
                        page.from,
                        page.through,
                        file.display()
                    )
                };
                context.done(&answer, text).map(drop)
            }
            None => {
                answer["html"] = page.html.as_str().into();
                output.answer(&answer, || page.html.clone())
            }
        }
    }
}
