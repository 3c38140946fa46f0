//! Who may ask. Drafts are secret from other users of the machine and from other web pages.

use std::io;

use axum::extract::{Request, State};
use axum::http::header::{self, HeaderName};
use axum::http::uri::Authority;
use axum::http::{HeaderValue, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Redirect, Response};
use subtle::ConstantTimeEq;

/// The first part of each of the desk's paths. It is no cookie, because a browser would send a
/// cookie to every other port on this machine too.
#[derive(Clone)]
pub(crate) struct Token(String);

impl Token {
    pub(crate) fn random() -> io::Result<Self> {
        let mut secret = [0; 16];
        getrandom::fill(&mut secret)?;
        Ok(Self(hex::encode(secret)))
    }

    pub(crate) fn home(&self) -> String {
        format!("/{}/", self.0)
    }
}

fn forbid(why: &'static str) -> Response {
    (StatusCode::FORBIDDEN, why).into_response()
}

fn host(request: &Request) -> &str {
    request.headers().get(header::HOST).and_then(|host| host.to_str().ok()).unwrap_or_default()
}

/// Refuses any other host name, which a web page could point at loopback.
pub(crate) async fn local_only(request: Request, next: Next) -> Response {
    match host(&request).parse::<Authority>().as_ref().map(Authority::host) {
        Ok("127.0.0.1" | "localhost") => next.run(request).await,
        _ => forbid("Open this server as 127.0.0.1 or localhost.\n"),
    }
}

/// Refuses what a browser sends on behalf of another site, or of another port.
pub(crate) async fn same_origin_only(request: Request, next: Next) -> Response {
    let own = format!("http://{}", host(&request));
    if request.headers().get(header::ORIGIN).is_some_and(|origin| *origin != own) {
        return forbid("The desk answers only its own pages.\n");
    }
    next.run(request).await
}

pub(crate) async fn token_holder_only(
    State(token): State<Token>,
    request: Request,
    next: Next,
) -> Response {
    let mut parts = request.uri().path().split('/').skip(1);
    if !bool::from(parts.next().unwrap_or_default().as_bytes().ct_eq(token.0.as_bytes())) {
        return forbid("Open the address that `pipmill desk` printed. It is new at each start.\n");
    }
    if parts.next().is_none() {
        return Redirect::temporary(&token.home()).into_response();
    }
    next.run(request).await
}

/// Marks one of the site's pages. Its own policy, which applies too, names its one inline script.
#[derive(Clone)]
pub(crate) struct OwnScriptPolicy;

/// Tells the browser to keep no copy, to load nothing from elsewhere and to share nothing.
pub(crate) async fn keep_private(mut response: Response) -> Response {
    let policy = match response.extensions().get::<OwnScriptPolicy>() {
        None => "default-src 'self'; base-uri 'none'; frame-ancestors 'self'",
        Some(_) => {
            "default-src 'self'; script-src 'self' 'unsafe-inline'; base-uri 'none'; \
             frame-ancestors 'self'"
        }
    };
    let rules = [
        (header::CACHE_CONTROL, "no-store"),
        (header::CONTENT_SECURITY_POLICY, policy),
        (header::REFERRER_POLICY, "same-origin"),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (HeaderName::from_static("cross-origin-resource-policy"), "same-origin"),
    ];
    response.headers_mut().extend(rules.map(|(name, rule)| (name, HeaderValue::from_static(rule))));
    response
}
