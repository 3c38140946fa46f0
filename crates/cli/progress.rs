//! What a job says while it runs: a progress bar and questions on a terminal, and neither in a log.

use std::io::{self, IsTerminal};
use std::path::Path;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use pipmill_calendar::Observer;

use crate::output::Output;

impl Observer for Output {
    fn begin(&self, stage: &str, steps: usize) {
        if self.is_quiet() {
            return;
        }
        let template = if steps == 0 {
            "{spinner} {msg}"
        } else {
            "{spinner} {msg} {wide_bar} {pos}/{len} {eta}"
        };
        let style = ProgressStyle::with_template(template).expect("the templates are valid");
        // indicatif draws on standard error, and only if that is a terminal.
        let bar = ProgressBar::new(steps as u64).with_style(style).with_message(stage.to_owned());
        self.clear_bar();
        if !bar.is_hidden() {
            bar.enable_steady_tick(Duration::from_millis(120));
            *self.bar() = Some(bar);
        }
    }

    fn step(&self) {
        self.bar().iter().for_each(|bar| bar.inc(1));
    }

    fn migrated(&self, copy: &Path) {
        if !self.is_quiet() {
            let copy = copy.display();
            self.say_aside(&format!(
                "Upgraded the calendar. It is kept as it was, seed and all, in {copy}."
            ));
        }
    }

    fn warn(&self, warning: &str) {
        Self::warn(self, warning);
    }

    fn can_ask(&self) -> bool {
        io::stdin().is_terminal() && io::stderr().is_terminal()
    }

    fn confirm(&self, question: &str) -> bool {
        self.say_aside(&format!("{question} [y/N]"));
        let answer = io::stdin().lines().next().and_then(Result::ok).unwrap_or_default();
        matches!(&*answer.trim().to_lowercase(), "y" | "yes")
    }

    fn waiting(&self, for_what: &str) {
        if !self.is_quiet() {
            self.say_aside(&format!("Waiting for {for_what}."));
        }
    }
}
