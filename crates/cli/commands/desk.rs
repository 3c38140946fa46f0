use anyhow::{Context as _, Result};
use clap::Args;
use pipmill_desk::Server;
use pipmill_pipeline as pipeline;
use serde_json::json;

use super::{Context, Verdict};

/// Curate the calendar in a browser, on this machine alone
#[derive(Args)]
#[command(after_help = "\
Examples:
  pipmill desk
  pipmill desk --port 9000 --by night-editor")]
pub(crate) struct Desk {
    /// The port, or 0 for any that is free
    #[arg(long, default_value_t = 8001, value_name = "N")]
    port: u16,
}

impl Desk {
    pub(crate) fn run(self, context: &Context) -> Result<Verdict> {
        // A missing or foreign database is better reported here than in the browser.
        pipeline::outline(&context.mill)?;
        let server = Server::for_desk(&context.mill, self.port).with_context(|| {
            format!("could not listen on port {}; choose another with --port", self.port)
        })?;
        let url = server.url()?;
        context.output.answer(&json!({"url": url}), || {
            format!("The desk is at {url}\nWhoever has that address can edit. Ctrl-C closes it.")
        })?;
        server.run()?;
        Ok(Verdict::Fine)
    }
}
