//! A job's error as a reply.

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use pipmill_pipeline::{Error, json};

pub(crate) struct Failure(StatusCode, json::Failure);

impl Failure {
    pub(crate) fn internal(cause: impl ToString) -> Self {
        Self(StatusCode::INTERNAL_SERVER_ERROR, json::Failure::new("internal", cause))
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let status = match error {
            Error::Input(_) => StatusCode::BAD_REQUEST,
            Error::NoSuchDay { .. } => StatusCode::NOT_FOUND,
            Error::Refused(_) | Error::Unmet(_) => StatusCode::CONFLICT,
            _ if error.kind() == "busy" => StatusCode::SERVICE_UNAVAILABLE,
            _ => StatusCode::INTERNAL_SERVER_ERROR,
        };
        Self(status, (&error).into())
    }
}

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        (self.0, Json(self.1)).into_response()
    }
}
