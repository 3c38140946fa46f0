use std::path::PathBuf;

use anyhow::Result;
use clap::Subcommand;
use pipmill_pipeline::{self as pipeline, Edit};
use pipmill_rules::Date;
use pipmill_tables::TableFile;

use super::{Context, Days, Verdict, WhyAndForce};
use crate::show::{count, kept_as};

/// The calendar as a spreadsheet, out and in
#[derive(Subcommand)]
#[command(after_help = "\
Examples:
  pipmill sheet write drafts.xlsx --through +60
  pipmill sheet read drafts.xlsx --dry-run
  pipmill sheet read drafts.xlsx")]
pub(crate) enum Sheet {
    /// Write the days out. Edit the columns code, title, note, locked and approved
    Write {
        /// The file to write: a workbook if it is named .xlsx, and otherwise CSV
        file: PathBuf,
        #[command(flatten)]
        days: Days,
    },
    /// Apply what was changed in a sheet: all of it, or none
    Read {
        /// The file to read (.xlsx, .ods or CSV), or - for standard input
        file: PathBuf,
        #[command(flatten)]
        options: WhyAndForce,
    },
}

impl Sheet {
    pub(crate) fn run(self, context: &Context) -> Result<Verdict> {
        match self {
            Self::Write { file, days } => {
                let (from, through) = days.dates(context)?;
                let sheeted = pipeline::write_sheet(
                    &context.mill,
                    &file,
                    from.unwrap_or(Date::MIN),
                    through.unwrap_or(Date::MAX),
                )?;
                context.done(&sheeted, || {
                    let days = count(sheeted.days, "day");
                    format!("Wrote {days} to {}.{}", file.display(), kept_as(&sheeted.replaced))
                })
            }
            Self::Read { file, options } => {
                context.apply(Edit::Sheet { file: TableFile::new(file), bytes: None }, options)
            }
        }
    }
}
