//! A job's error as a status and as JSON, in the shape that the command line gives it.

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use pipmill_pipeline::{Error, Finding, Refusal};
use serde::Serialize;
use serde_json::json;

#[derive(Serialize)]
pub(crate) struct Failure {
    #[serde(skip)]
    status: StatusCode,
    kind: &'static str,
    message: String,
    /// The claims that failed their proof, or the rules that an edit would break.
    findings: Vec<Finding>,
    /// Whether the same edit would pass with `force` and a reason.
    waivable: bool,
}

impl Failure {
    fn new(status: StatusCode, kind: &'static str, message: &impl ToString) -> Self {
        Self { status, kind, message: message.to_string(), findings: Vec::new(), waivable: false }
    }

    pub(crate) fn internal(cause: impl ToString) -> Self {
        Self::new(StatusCode::INTERNAL_SERVER_ERROR, "internal", &cause)
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let status = match error {
            Error::Input(_) => StatusCode::BAD_REQUEST,
            Error::NoSuchDay { .. } => StatusCode::NOT_FOUND,
            Error::Refused(_) | Error::Unmet(_) => StatusCode::CONFLICT,
            Error::Busy { .. } => StatusCode::SERVICE_UNAVAILABLE,
            _ => StatusCode::INTERNAL_SERVER_ERROR,
        };
        let failure =
            Self { findings: error.findings().to_vec(), ..Self::new(status, error.kind(), &error) };
        match error {
            Error::Refused(Refusal::Stale(_)) => Self { kind: "stale", ..failure },
            Error::Refused(Refusal::Breaches(breaches)) => {
                Self { waivable: breaches.iter().all(Finding::is_waivable), ..failure }
            }
            _ => failure,
        }
    }
}

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        (self.status, Json(json!({"error": self}))).into_response()
    }
}
