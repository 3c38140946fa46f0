//! A job's error as a reply.

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use pipmill_calendar::Error;
use pipmill_pipeline::json;

pub(crate) struct ErrorReply(StatusCode, json::ErrorJson);

impl ErrorReply {
    pub(crate) fn internal(cause: impl ToString) -> Self {
        Self(StatusCode::INTERNAL_SERVER_ERROR, json::ErrorJson::new("internal", cause))
    }

    pub(crate) fn signed_out() -> Self {
        let why = "you are not signed in any more: ask for a new link";
        Self(StatusCode::UNAUTHORIZED, json::ErrorJson::new("signed_out", why))
    }

    pub(crate) fn not_for_testers() -> Self {
        let why = "a tester can play the boards and leave notes, and nothing else";
        Self(StatusCode::FORBIDDEN, json::ErrorJson::new("forbidden", why))
    }
}

impl From<Error> for ErrorReply {
    fn from(error: Error) -> Self {
        let status = match error {
            Error::Input(_) => StatusCode::BAD_REQUEST,
            Error::NoSuchDay { .. } => StatusCode::NOT_FOUND,
            Error::Refused(_) | Error::UnmetTier(_) => StatusCode::CONFLICT,
            _ if error.kind() == "busy" => StatusCode::SERVICE_UNAVAILABLE,
            _ => StatusCode::INTERNAL_SERVER_ERROR,
        };
        Self(status, (&error).into())
    }
}

impl IntoResponse for ErrorReply {
    fn into_response(self) -> Response {
        (self.0, Json(self.1)).into_response()
    }
}
