use anyhow::Result;
use clap::Subcommand;
use pipmill_desk::{self as desk, Role};
use serde_json::json;

use super::{Context, Verdict, one_of};
use crate::show;

/// Invite editors and testers to the desk, and remove them
#[derive(Subcommand)]
#[command(after_help = "\
Examples:
  pipmill editors invite NAME
  pipmill editors invite NAME --role tester
  pipmill editors list
  pipmill editors remove NAME")]
pub(crate) enum Editors {
    /// Make a personal link, which signs one browser in, within a week
    Invite {
        /// The name that their changes will carry
        name: String,
        /// A tester can only play and leave notes [default: the role that they have, or editor]
        #[arg(long, value_parser = one_of::<Role>())]
        role: Option<Role>,
    },
    /// Show who may use the desk
    List,
    /// End someone's sessions and link at once
    Remove {
        /// Their name
        name: String,
    },
}

impl Editors {
    pub(crate) fn run(self, context: &Context) -> Result<Verdict> {
        let (mill, output) = (&context.mill, &context.output);
        match self {
            Self::Invite { name, role } => {
                let invited = desk::invite(mill, &context.settings, &name, role)?;
                // The link is shown only once, so `--quiet` does not hide it.
                let done = pipmill_pipeline::json::done(mill.dry_run, &invited);
                output.answer(&done, || show::invited(&invited))?;
            }
            Self::List => {
                let editors = desk::editors(mill)?;
                output.answer(&json!({"editors": editors}), || show::editors(&editors))?;
            }
            Self::Remove { name } => {
                let removed = desk::remove_editor(mill, &name)?;
                context.done(&json!({"removed": removed}), || show::removed_editor(&removed))?;
            }
        }
        Ok(Verdict::Fine)
    }
}
