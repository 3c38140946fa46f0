//! A request that cannot be met, and the JSON that says so.

use axum::Json;
use axum::http::StatusCode;
use axum::http::header::{CONTENT_LENGTH, CONTENT_TYPE, RETRY_AFTER, WWW_AUTHENTICATE};
use axum::response::{IntoResponse, Response};
use pipmill_web::TooMany;
use serde::Serialize;
use serde_json::json;

pub(crate) type Answer<T> = Result<T, ApiError>;

#[derive(Debug, Serialize)]
pub(crate) struct ApiError {
    #[serde(skip)]
    status: StatusCode,
    kind: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    case: Option<&'static str>,
    message: String,
    #[serde(skip)]
    retry_after: Option<u64>,
    #[serde(skip)]
    cause: Option<Cause>,
}

/// What went wrong on our side. It travels with the response to the log, and no further.
#[derive(Clone, Debug)]
pub(crate) struct Cause(pub(crate) String);

impl ApiError {
    pub(crate) fn new(status: StatusCode, kind: &'static str, message: impl ToString) -> Self {
        Self {
            status,
            kind,
            case: None,
            message: message.to_string(),
            retry_after: None,
            cause: None,
        }
    }

    /// Tells apart the messages of one kind, so that a page can give each in its own language.
    pub(crate) fn in_case(self, case: &'static str) -> Self {
        Self { case: Some(case), ..self }
    }

    pub(crate) fn signed_out() -> Self {
        let message = "you are not signed in, or the session has ended";
        Self::new(StatusCode::UNAUTHORIZED, "signed_out", message)
    }

    pub(crate) fn forbidden(kind: &'static str, message: impl ToString) -> Self {
        Self::new(StatusCode::FORBIDDEN, kind, message)
    }

    pub(crate) fn not_found(kind: &'static str, message: impl ToString) -> Self {
        Self::new(StatusCode::NOT_FOUND, kind, message)
    }

    pub(crate) fn conflict(kind: &'static str, message: impl ToString) -> Self {
        Self::new(StatusCode::CONFLICT, kind, message)
    }

    pub(crate) fn invalid(kind: &'static str, message: impl ToString) -> Self {
        Self::new(StatusCode::UNPROCESSABLE_ENTITY, kind, message)
    }

    pub(crate) fn unavailable(cause: impl ToString) -> Self {
        let message = "the server cannot do that just now: try again later";
        let failure = Self::new(StatusCode::SERVICE_UNAVAILABLE, "unavailable", message);
        Self { cause: Some(Cause(cause.to_string())), ..failure }
    }

    pub(crate) fn cause(&self) -> Option<&str> {
        self.cause.as_ref().map(|Cause(cause)| cause.as_str())
    }

    pub(crate) fn message(&self) -> &str {
        &self.message
    }
}

impl From<TooMany> for ApiError {
    fn from(limit: TooMany) -> Self {
        let failure = Self::new(StatusCode::TOO_MANY_REQUESTS, "too_many", &limit);
        Self { retry_after: Some(limit.seconds), ..failure }
    }
}

impl From<crate::Error> for ApiError {
    fn from(error: crate::Error) -> Self {
        Self::unavailable(error)
    }
}

impl From<rusqlite::Error> for ApiError {
    fn from(error: rusqlite::Error) -> Self {
        let code = error.sqlite_error().map(|error| error.extended_code.get());
        // The account was deleted while this request was on its way.
        if code == Some(rusqlite::ffi::SQLITE_CONSTRAINT_FOREIGNKEY) {
            return Self::signed_out();
        }
        crate::Error::from(error).into()
    }
}

impl IntoResponse for ApiError {
    fn into_response(self) -> Response {
        let retry = self.retry_after.map(|seconds| [(RETRY_AFTER, seconds)]);
        let scheme =
            (self.status == StatusCode::UNAUTHORIZED).then_some([(WWW_AUTHENTICATE, "Bearer")]);
        let body = Json(json!({"error": self}));
        (self.status, retry, scheme, self.cause.map(axum::Extension), body).into_response()
    }
}

/// Puts axum's own refusals, which are plain text, in the form of all the others.
pub(crate) async fn as_json(response: Response) -> Response {
    let is_json = response.headers().get(CONTENT_TYPE).is_some_and(|is| is == "application/json");
    if is_json || !response.status().is_client_error() {
        return response;
    }
    let (mut head, body) = response.into_parts();
    let said = axum::body::to_bytes(body, usize::MAX).await.unwrap_or_default();
    let said: String = String::from_utf8_lossy(&said).chars().take(400).collect();
    let (kind, message) = match head.status {
        StatusCode::NOT_FOUND => ("no_such_route", "openapi.json lists the routes"),
        StatusCode::METHOD_NOT_ALLOWED => ("no_such_route", "this route takes another method"),
        StatusCode::PAYLOAD_TOO_LARGE => {
            ("too_large", "a request may hold 16 kB, and one to sync 1 MB")
        }
        _ => ("malformed", said.as_str()),
    };
    head.headers.remove(CONTENT_TYPE);
    head.headers.remove(CONTENT_LENGTH);
    (head.headers, ApiError::new(head.status, kind, message)).into_response()
}
