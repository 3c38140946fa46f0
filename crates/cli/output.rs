//! Everything that the program prints goes through here.

use std::io::{self, ErrorKind, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::Context;
use indicatif::ProgressBar;
use pipmill_pipeline::json::ErrorJson;
use serde::Serialize;

/// Standard output and standard error, as the global options would have them used.
#[derive(Clone)]
pub(crate) struct Output {
    json: bool,
    quiet: bool,
    bar: Arc<Mutex<Option<ProgressBar>>>,
}

impl Output {
    pub(crate) fn new(json: bool, quiet: bool) -> Self {
        Self { json, quiet, bar: Arc::default() }
    }

    pub(crate) const fn is_json(&self) -> bool {
        self.json
    }

    pub(crate) const fn is_quiet(&self) -> bool {
        self.quiet
    }

    /// Prints what was asked for: `value` as JSON, or else `text` for people.
    pub(crate) fn answer(
        &self,
        value: &impl Serialize,
        text: impl FnOnce() -> String,
    ) -> anyhow::Result<()> {
        let text =
            if self.json { serde_json::to_string(value)? } else { harmless(text().trim_end()) };
        self.write(format!("{text}\n").as_bytes()).map(drop)
    }

    /// Like [`Self::answer`], for news that all is well, which `--quiet` leaves out.
    pub(crate) fn report(
        &self,
        value: &impl Serialize,
        text: impl FnOnce() -> String,
    ) -> anyhow::Result<()> {
        if self.quiet && !self.json { Ok(()) } else { self.answer(value, text) }
    }

    /// Prints bytes as they are. Says whether anyone is still reading: a closed pipe is no error.
    pub(crate) fn write(&self, bytes: &[u8]) -> anyhow::Result<bool> {
        self.clear_bar();
        let mut out = io::stdout().lock();
        match out.write_all(bytes).and_then(|()| out.flush()) {
            Err(closed) if closed.kind() == ErrorKind::BrokenPipe => Ok(false),
            written => written.map(|()| true).context("could not write to standard output"),
        }
    }

    pub(crate) fn warn(&self, message: &str) {
        self.say_aside(&format!("warning: {message}"));
    }

    pub(crate) fn fail(&self, failure: &ErrorJson) {
        if self.json {
            self.answer(failure, String::new).ok();
        }
        self.say_aside(&format!("error: {}", failure.message()));
    }

    /// Prints on standard error. If that fails, there is nowhere left to say so.
    pub(crate) fn say_aside(&self, message: &str) {
        self.clear_bar();
        writeln!(io::stderr(), "{}", harmless(message)).ok();
    }

    pub(crate) fn bar(&self) -> MutexGuard<'_, Option<ProgressBar>> {
        self.bar.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn clear_bar(&self) {
        self.bar().take().iter().for_each(ProgressBar::finish_and_clear);
    }
}

/// `text` with everything that a terminal would obey spelled out, but for line ends and tabs.
fn harmless(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for symbol in text.chars() {
        let reorders = matches!(symbol, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if reorders || (symbol.is_control() && !matches!(symbol, '\n' | '\t')) {
            shown.extend(symbol.escape_default());
        } else {
            shown.push(symbol);
        }
    }
    shown
}

impl Drop for Output {
    fn drop(&mut self) {
        self.clear_bar();
    }
}
