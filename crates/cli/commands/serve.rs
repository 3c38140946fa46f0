use std::path::PathBuf;

use anyhow::{Context as _, Result};
use clap::Args;
use pipmill_calendar::Error;
use pipmill_desk::Service;
use serde_json::json;

use super::{Context, Verdict};

/// Serve a bundle on this machine alone, to try it
#[derive(Args)]
#[command(after_help = "\
Examples:
  pipmill serve
  pipmill serve preview --port 9000")]
pub(crate) struct Serve {
    /// The bundle's folder [default: the settings', or public]
    dir: Option<PathBuf>,
    /// The port, or 0 for any that is free
    #[arg(long, default_value_t = 8000, value_name = "N")]
    port: u16,
}

impl Serve {
    pub(crate) fn run(self, context: &Context) -> Result<Verdict> {
        let (dir, port) = (context.bundle(self.dir), self.port);
        if !dir.join("v1").is_dir() {
            return Err(Error::NoBundle(dir.display().to_string()).into());
        }
        let server = Service::bundle(&dir).listen(port).with_context(|| {
            format!("could not listen on port {port}; choose another with --port")
        })?;
        let url = server.url()?;
        context.output.answer(&json!({"url": url}), || {
            format!("Serving {} at {url} until Ctrl-C.", dir.display())
        })?;
        server.run()?;
        Ok(Verdict::Fine)
    }
}
