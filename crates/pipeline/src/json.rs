//! The JSON that the command line and the desk both answer with.

use pipmill_calendar::{Error, Finding, Refusal};
use pipmill_rules::pipfold::Choice;
use pipmill_rules::{Schedule, rounded};
use pipmill_solver::pipfold::Advice;
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Value, json};

/// The result of a job that changes things, beside whether it only pretended to.
pub fn done<T: Serialize>(dry_run: bool, result: T) -> impl Serialize + use<T> {
    #[derive(Serialize)]
    struct Done<T> {
        dry_run: bool,
        #[serde(flatten)]
        result: T,
    }
    Done { dry_run, result }
}

/// What failed, as `{"error": {"kind", "message", "findings", "grouped", "waivable"}}`.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct ErrorJson {
    error: ErrorDetails,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
struct ErrorDetails {
    kind: &'static str,
    message: String,
    /// The claims that failed their proof, or the rules that an edit would break.
    findings: Vec<Finding>,
    /// The findings, grouped as people should read them.
    grouped: Vec<Finding>,
    /// Whether the same edit would pass with `force` and a reason.
    waivable: bool,
}

impl ErrorJson {
    /// A failure that is no job's, such as a mistyped command.
    pub fn new(kind: &'static str, message: impl ToString) -> Self {
        let message = message.to_string();
        Self {
            error: ErrorDetails {
                kind,
                message,
                findings: Vec::new(),
                grouped: Vec::new(),
                waivable: false,
            },
        }
    }

    /// What people are told.
    pub fn message(&self) -> &str {
        &self.error.message
    }
}

impl From<&Error> for ErrorJson {
    fn from(error: &Error) -> Self {
        let (kind, waivable) = match error {
            Error::Refused(Refusal::Stale(_)) => ("stale", false),
            Error::Refused(refusal) => (error.kind(), refusal.is_waivable()),
            _ => (error.kind(), false),
        };
        let (message, findings) = (error.to_string(), error.findings().to_vec());
        Self {
            error: ErrorDetails {
                kind,
                message,
                grouped: Finding::grouped(&findings),
                findings,
                waivable,
            },
        }
    }
}

/// A schedule, with its version if a calendar holds it.
pub fn schedule(version: Option<u32>, schedule: &Schedule) -> Value {
    json!({"version": version, "toml": schedule.text()})
}

/// One Pipfold option, and where it leads.
pub fn option(advice: &Advice) -> Value {
    let (expected, loss) = (rounded(advice.expected), rounded(advice.loss));
    match advice.choice {
        Choice::Hold(hold) => json!({"hold": hold, "expected": expected, "loss": loss}),
        Choice::Score(score_box) => {
            json!({"box": score_box, "points": advice.points, "expected": expected, "loss": loss})
        }
    }
}
