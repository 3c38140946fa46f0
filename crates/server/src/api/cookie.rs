//! The cookie in which a browser keeps its session's token.

use std::sync::{Arc, OnceLock};

use axum::extract::Request;
use axum::http::HeaderMap;
use axum::http::header::SET_COOKIE;
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use pipmill_web::{SessionCookie, SetCookie};

pub(super) const COOKIE: SessionCookie =
    SessionCookie { name: "pipmill_session", same_site: "Strict" };

/// Gives a browser its token, or with none takes it away.
pub(super) fn set_cookie(request: &HeaderMap, token: Option<&str>) -> SetCookie {
    let says_https = |name| request.get(name).is_some_and(|is| is.as_bytes().starts_with(b"https"));
    COOKIE.set(token, ["origin", "referer", "x-forwarded-proto"].into_iter().any(says_https))
}

/// Where a request whose session was renewed leaves the cookie, for its answer to renew that too.
pub(super) type Renewal = Arc<OnceLock<SetCookie>>;

pub(super) async fn renew(mut request: Request, next: Next) -> Response {
    let renewal = Renewal::default();
    request.extensions_mut().insert(renewal.clone());
    let response = next.run(request).await;
    let cookie = renewal.get().filter(|_| !response.headers().contains_key(SET_COOKIE));
    (cookie.cloned(), response).into_response()
}
