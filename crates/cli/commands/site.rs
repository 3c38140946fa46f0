use anyhow::Result;
use clap::Subcommand;
use pipmill_pipeline as pipeline;
use pipmill_publisher::ENGLISH_STRINGS;
use serde_json::json;

use super::{Context, Verdict};
use crate::show;

/// Give the site your name, logo, pages and language
#[derive(Subcommand)]
#[command(after_help = "\
The site is made of [site] in the settings, and the folder site/ beside them.

Examples:
  pipmill site init
  pipmill site strings > english.toml
  pipmill site check
  pipmill export --preview --out preview    see it with `pipmill serve preview`")]
pub(crate) enum Site {
    /// Write a starting site/, and keep whatever is there
    Init,
    /// List the site's mistakes, and the strings that a translation lacks; exit 1 on a mistake
    Check,
    /// Print every string in English, as TOML
    Strings,
}

impl Site {
    pub(crate) fn run(self, context: &Context) -> Result<Verdict> {
        let (mill, output) = (&context.mill, &context.output);
        match self {
            Self::Init => {
                let written = pipeline::init_site(mill)?;
                let settings = pipeline::Settings::path_for(&mill.database);
                let text = || show::site_begun(&written, &settings, mill.database.exists());
                context.done(&json!({"written": written}), text)
            }
            Self::Check => {
                let review = pipeline::check_site(mill);
                output.answer(&review, || show::site_review(&review))?;
                Ok(Verdict::of(review.mistakes.is_empty()))
            }
            Self::Strings => {
                output.answer(&json!({"toml": ENGLISH_STRINGS}), || ENGLISH_STRINGS.to_owned())?;
                Ok(Verdict::Fine)
            }
        }
    }
}
