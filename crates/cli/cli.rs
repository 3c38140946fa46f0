//! The list of commands, and how the help shows it.

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};
use pipmill_pipeline::{self as pipeline, Settings};

use crate::commands::{
    Context, Globals, Verdict, audit, bank, calendar, collection, desk, editors, export, fill,
    import, manual, nightly, pipfold, pipstep, plays, recover, schedule, serve, settings, sheet,
    site, status, upload,
};
#[cfg(feature = "server")]
use crate::commands::{host, players};

/// Generates, proves and publishes the daily dice games Pipstep and Pipfold.
#[derive(Parser)]
#[command(
    version,
    after_help = "\
Examples:
  pipmill nightly          make a year of days, and write those that are due to public/
  pipmill serve            play them in a browser
  pipmill calendar list    look through this month
  pipmill desk             curate in a browser
  pipmill audit            prove every claim again

Exit codes: 0 done; 1 a check found something wrong; 2 it could not be done, and nothing is lost."
)]
pub(crate) struct Cli {
    #[command(flatten)]
    pub(crate) globals: Globals,
    #[command(subcommand)]
    pub(crate) command: Command,
}

/// The commands as the help lists them. Those that a build leaves out are passed over.
const GROUPS: [(&str, &[&str]); 8] = [
    ("The main jobs", &["nightly", "calendar", "export", "audit"]),
    ("Starting", &["init", "settings", "generate", "import"]),
    ("Curating", &["desk", "editors", "sheet", "bank", "collection", "schedule"]),
    ("Publishing", &["site", "serve", "upload", "status"]),
    ("Players", &["plays", "host", "players"]),
    ("Recovering", &["backup", "restore", "adopt", "seed"]),
    ("One board or tray", &["pipstep", "pipfold"]),
    ("The manual", &["completions", "man"]),
];

impl Cli {
    /// The command line, with a help that groups the commands. clap has one heading for them all.
    pub(crate) fn grouped() -> clap::Command {
        let pipmill = Self::command();
        let styles = pipmill.get_styles();
        let (heading, literal) = (styles.get_header(), styles.get_literal());
        let mut help = "{about-with-newline}\n{usage-heading} {usage}\n".to_owned();
        for (title, names) in GROUPS {
            help += &format!("\n{heading}{title}:{heading:#}\n");
            for command in names.iter().filter_map(|name| pipmill.find_subcommand(name)) {
                let (name, about) = (command.get_name(), command.get_about().unwrap_or_default());
                help += &format!("  {literal}{name:<13}{literal:#}{about}\n");
            }
        }
        help += &format!("\n{heading}Options, which every command takes:{heading:#}\n");
        pipmill.help_template(help + "{options}{after-help}")
    }
}

#[derive(Subcommand)]
pub(crate) enum Command {
    Nightly(nightly::Nightly),
    Init(fill::Init),
    Settings(settings::Settings),
    Generate(fill::Generate),
    Export(export::Export),
    Upload(upload::Upload),
    #[command(subcommand)]
    Site(site::Site),
    Serve(serve::Serve),
    Audit(audit::Audit),
    Import(import::Import),
    Status(status::Status),
    #[command(subcommand)]
    Calendar(calendar::Calendar),
    #[command(subcommand)]
    Bank(bank::Bank),
    #[command(subcommand)]
    Collection(collection::Collection),
    Desk(desk::Desk),
    #[command(subcommand)]
    Editors(editors::Editors),
    #[command(subcommand)]
    Sheet(sheet::Sheet),
    #[command(subcommand)]
    Schedule(schedule::Schedule),
    #[command(subcommand)]
    Plays(plays::Plays),
    #[cfg(feature = "server")]
    Host(host::Host),
    #[cfg(feature = "server")]
    Players(players::Players),
    Backup(recover::Backup),
    Restore(recover::Restore),
    Adopt(recover::Adopt),
    #[command(subcommand)]
    Seed(recover::Seed),
    #[command(subcommand)]
    Pipstep(pipstep::Pipstep),
    #[command(subcommand)]
    Pipfold(pipfold::Pipfold),
    Completions(manual::Completions),
    Man(manual::Man),
}

impl Command {
    pub(crate) fn run(self, context: &mut Context) -> Result<Verdict> {
        let read;
        (context.settings, read) = Settings::load(&mut context.mill);
        if let Err(why) = read {
            // Nobody reads what these two print under cron, so they tell whoever watches them.
            return match self {
                Self::Nightly(_) => {
                    Err(pipeline::night_failed(&context.mill, &context.settings, why).into())
                }
                Self::Status(command) => command.report(context, Err(why)),
                _ => Err(why.into()),
            };
        }
        match self {
            Self::Nightly(command) => command.run(context),
            Self::Init(command) => command.run(context),
            Self::Settings(command) => command.run(context),
            Self::Generate(command) => command.run(context),
            Self::Export(command) => command.run(context),
            Self::Upload(command) => command.run(context),
            Self::Site(command) => command.run(context),
            Self::Serve(command) => command.run(context),
            Self::Audit(command) => command.run(context),
            Self::Import(command) => command.run(context),
            Self::Status(command) => command.run(context),
            Self::Calendar(command) => command.run(context),
            Self::Bank(command) => command.run(context),
            Self::Collection(command) => command.run(context),
            Self::Desk(command) => command.run(context),
            Self::Editors(command) => command.run(context),
            Self::Sheet(command) => command.run(context),
            Self::Schedule(command) => command.run(context),
            Self::Plays(command) => command.run(context),
            #[cfg(feature = "server")]
            Self::Host(command) => command.run(context),
            #[cfg(feature = "server")]
            Self::Players(command) => command.run(context),
            Self::Backup(command) => command.run(context),
            Self::Restore(command) => command.run(context),
            Self::Adopt(command) => command.run(context),
            Self::Seed(command) => command.run(context),
            Self::Pipstep(command) => command.run(context),
            Self::Pipfold(command) => command.run(context),
            Self::Completions(command) => command.run(context, Cli::command()),
            Self::Man(command) => command.run(context, Cli::command()),
        }
    }
}
