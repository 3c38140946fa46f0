//! The cookie in which a browser keeps its session's token.

use std::sync::{Arc, OnceLock};

use axum::extract::Request;
use axum::http::HeaderMap;
use axum::http::header::{COOKIE, HeaderName, SET_COOKIE};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use cookie::Cookie;

use crate::clock::DAY;

pub(super) const NAME: &str = "pipmill_session";
/// The longest that browsers allow. The server ends a session sooner if it is not used.
const LIFE: i64 = 400 * DAY;

pub(super) type SetCookie = [(HeaderName, String); 1];

/// Other programs on the domain may have set any bytes beside ours.
pub(super) fn token_in(request: &HeaderMap) -> Option<String> {
    let lists = request.get_all(COOKIE).iter().map(|list| String::from_utf8_lossy(list.as_bytes()));
    let ours =
        lists.flat_map(Cookie::split_parse).flatten().find(|cookie| cookie.name() == NAME)?;
    Some(ours.value().to_owned())
}

/// Gives a browser its token, or with none takes it away.
pub(super) fn set_cookie(request: &HeaderMap, token: Option<&str>) -> SetCookie {
    // WebKit drops a Secure cookie that came over plain HTTP, even from loopback.
    let says_https = |name| request.get(name).is_some_and(|is| is.as_bytes().starts_with(b"https"));
    let is_https = ["origin", "referer", "x-forwarded-proto"].into_iter().any(says_https);
    let secure = if is_https { "; Secure" } else { "" };
    let (value, life) = token.map_or(("", 0), |token| (token, LIFE));
    let rules = format!("Max-Age={life}; Path=/; HttpOnly; SameSite=Strict{secure}");
    [(SET_COOKIE, format!("{NAME}={value}; {rules}"))]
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
