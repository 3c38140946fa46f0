use anyhow::Result;
use clap::Args;
use pipmill_pipeline as pipeline;
use serde_json::json;

use super::{Context, Verdict};
use crate::show;

/// Show each setting in force, and where it came from
#[derive(Args)]
#[command(after_help = "\
The settings lie beside the database, under its name with .toml for its extension.

Examples:
  pipmill settings
  pipmill settings --db /var/lib/pipmill/pipmill.db")]
pub(crate) struct Settings;

impl Settings {
    pub(crate) fn run(self, context: &Context) -> Result<Verdict> {
        let settings = pipeline::settings_in_force(&context.mill, &context.settings)?;
        let file = context.settings.file.as_ref().map(|file| file.display().to_string());
        context.output.answer(&json!({"file": file, "settings": settings}), || {
            show::settings(&settings, file.as_deref())
        })?;
        Ok(Verdict::Fine)
    }
}
