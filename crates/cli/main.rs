//! The command line: parse, make one call, print.

mod cli;
mod commands;
mod output;
mod progress;
mod show;
mod when;

use std::process::ExitCode;

use clap::FromArgMatches;
use clap::parser::ValueSource;
use pipmill_pipeline::json::ErrorJson;

use cli::Cli;
use commands::{Context, Verdict};
use output::Output;

/// The exit code of a command that could not be carried out.
const FAILED: u8 = 2;

fn main() -> ExitCode {
    let parsed = Cli::grouped().try_get_matches().and_then(|matches| {
        let named_db = matches.value_source("db") == Some(ValueSource::CommandLine);
        Ok((Cli::from_arg_matches(&matches)?, named_db))
    });
    let (Cli { globals, command }, named_db) = match parsed {
        Ok(parsed) => parsed,
        Err(usage) => return refuse_usage(&usage),
    };
    let output = Output::new(globals.json, globals.quiet);
    let threads =
        rayon::ThreadPoolBuilder::new().num_threads(globals.threads.map_or(0, usize::from));
    let mut context = Context::new(&globals, named_db, output.clone());
    // The command itself runs on the pool, so that one thread means one.
    match threads
        .build()
        .map_err(Into::into)
        .and_then(|pool| pool.install(|| command.run(&mut context)))
    {
        Ok(verdict) => ExitCode::from(verdict as u8),
        Err(error) => {
            let job = error.downcast_ref::<pipmill_calendar::Error>();
            output.fail(&job.map_or_else(|| other_failure(&error), ErrorJson::from));
            ExitCode::from(if job.is_some_and(|job| job.is_finding()) {
                Verdict::Wrong as u8
            } else {
                FAILED
            })
        }
    }
}

/// An error that is not the pipeline's.
fn other_failure(error: &anyhow::Error) -> ErrorJson {
    #[cfg(feature = "server")]
    if let Some(server) = error.downcast_ref::<pipmill_server::Error>() {
        return ErrorJson::new(server.kind(), server);
    }
    ErrorJson::new(if error.is::<std::io::Error>() { "io" } else { "input" }, format!("{error:#}"))
}

/// Prints help, or says what is wrong with the command line.
fn refuse_usage(usage: &clap::Error) -> ExitCode {
    if usage.use_stderr() && std::env::args_os().any(|argument| argument == "--json") {
        let message = usage.to_string();
        let cause = message.split("\n\n").next().unwrap_or_default().trim_start_matches("error: ");
        Output::new(true, false).fail(&ErrorJson::new("usage", cause));
    } else {
        usage.print().ok();
    }
    ExitCode::from(if usage.use_stderr() { FAILED } else { 0 })
}
