use anyhow::{Context as _, Result};
use clap::Args;
use pipmill_desk::Service;
use serde_json::json;

use super::{Context, Verdict};

/// Curate the calendar in a browser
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
        let desk = Service::desk(&context.mill, &context.settings)?;
        let server = desk.listen(self.port).with_context(|| {
            format!("could not listen on port {}; choose another with --port", self.port)
        })?;
        let (url, address) =
            (server.url()?, context.settings.desk_address().map(ToString::to_string));
        context.output.answer(&json!({"url": url, "address": address}), || match &address {
            Some(address) => format!(
                "The desk listens on {url}, and editors open it as {address}\n\
                 `pipmill editors invite NAME` lets one in."
            ),
            None => format!(
                "The desk is at {url}\nWhoever has that address can edit. Ctrl-C closes it."
            ),
        })?;
        server.run()?;
        Ok(Verdict::Fine)
    }
}
