//! `completions` and `man`.

use std::path::PathBuf;

use anyhow::{Context as _, Result};
use clap::{Args, Command};
use clap_complete::Shell;
use serde_json::json;

use super::{Context, Verdict};

/// Print a completion script for a shell
#[derive(Args)]
#[command(
    after_help = "Example:\n  pipmill completions bash > ~/.local/share/bash-completion/completions/pipmill"
)]
pub(crate) struct Completions {
    /// The shell
    shell: Shell,
}

impl Completions {
    pub(crate) fn run(self, context: &Context, mut pipmill: Command) -> Result<Verdict> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut pipmill, "pipmill", &mut script);
        print(context, &script)
    }
}

/// Print the man page
#[derive(Args)]
#[command(after_help = "\
Examples:
  pipmill man | man -l -
  pipmill man --out ~/.local/share/man/man1")]
pub(crate) struct Man {
    /// Write a page for every command to this folder instead
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

impl Man {
    pub(crate) fn run(self, context: &Context, pipmill: Command) -> Result<Verdict> {
        let Some(out) = self.out else {
            let mut page = Vec::new();
            clap_mangen::Man::new(pipmill).render(&mut page)?;
            return print(context, &page);
        };
        if !context.mill.dry_run {
            let written = std::fs::create_dir_all(&out)
                .and_then(|()| clap_mangen::generate_to(pipmill, &out));
            written.with_context(|| format!("could not write to {}", out.display()))?;
        }
        context.done(&json!({}), || format!("Wrote the man pages to {}.", out.display()))
    }
}

fn print(context: &Context, text: &[u8]) -> Result<Verdict> {
    let text = String::from_utf8_lossy(text);
    context.output.answer(&json!({"text": text}), || text.to_string())?;
    Ok(Verdict::Fine)
}
