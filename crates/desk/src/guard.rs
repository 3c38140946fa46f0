//! Who may ask. Drafts are secret from strangers, from other users of the machine and from other web
//! pages.

use axum::extract::{Request, State};
use axum::http::header::{self, HeaderName};
use axum::http::{HeaderValue, Method, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Redirect, Response};
use pipmill_pipeline::DeskAddress;
use pipmill_web::{host_in, is_said_to_be_cross_site, random_id};
use subtle::ConstantTimeEq;

use crate::Role;
use crate::error_reply::ErrorReply;
use crate::jobs::Jobs;

/// The first part of each path of a desk that has no address. It is no cookie, because a browser would
/// send a cookie to every other port on this machine too.
#[derive(Clone)]
pub(crate) struct Token(String);

impl Token {
    pub(crate) fn random() -> Self {
        Self(random_id())
    }

    pub(crate) fn home(&self) -> String {
        format!("/{}/", self.0)
    }
}

fn forbid(why: &'static str) -> Response {
    (StatusCode::FORBIDDEN, why).into_response()
}

/// Refuses any other host name, which a web page could point at loopback.
pub(crate) async fn own_host_only(
    State(address): State<Option<DeskAddress>>,
    request: Request,
    next: Next,
) -> Response {
    let host = host_in(request.headers()).map(|it| it.host().to_lowercase()).unwrap_or_default();
    match (&*host, address) {
        ("127.0.0.1" | "localhost", _) => next.run(request).await,
        (host, Some(address)) if host == address.host => next.run(request).await,
        (_, Some(_)) => forbid("Open the desk at its own address.\n"),
        (_, None) => forbid("Open this server as 127.0.0.1 or localhost.\n"),
    }
}

/// Refuses what a browser sends on behalf of another site, or of another port. A link from there may
/// still open a page.
pub(crate) async fn same_origin_only(
    State(address): State<Option<DeskAddress>>,
    request: Request,
    next: Next,
) -> Response {
    let headers = request.headers();
    let local = || host_in(headers).map(|host| format!("http://{host}")).unwrap_or_default();
    let own = address.map_or_else(local, |address| address.to_string());
    let follows_a_link = request.method() == Method::GET
        && headers.get("sec-fetch-dest").is_some_and(|shown_as| shown_as == "document")
        && !request.uri().path().contains("/api/");
    if headers.get(header::ORIGIN).is_some_and(|origin| *origin != own)
        || (is_said_to_be_cross_site(headers) == Some(true) && !follows_a_link)
    {
        return forbid("The desk answers only its own pages.\n");
    }
    next.run(request).await
}

pub(crate) async fn token_holder_only(
    State((token, jobs)): State<(Token, Jobs)>,
    mut request: Request,
    next: Next,
) -> Response {
    let mut parts = request.uri().path().split('/').skip(1);
    if !bool::from(parts.next().unwrap_or_default().as_bytes().ct_eq(token.0.as_bytes())) {
        return forbid("Open the address that `pipmill desk` printed. It is new at each start.\n");
    }
    if parts.next().is_none() {
        return Redirect::temporary(&token.home()).into_response();
    }
    request.extensions_mut().insert(jobs);
    next.run(request).await
}

/// Stands before each route, with the least `role` that it takes.
pub(crate) async fn role_only(
    State(role): State<Option<Role>>,
    request: Request,
    next: Next,
) -> Result<Response, ErrorReply> {
    match request.extensions().get::<Jobs>().map(|jobs| jobs.role) {
        has if has >= role => Ok(next.run(request).await),
        Some(_) => Err(ErrorReply::not_for_testers()),
        None => Err(ErrorReply::signed_out()),
    }
}

/// Tells the browser to keep no copy, to load nothing from elsewhere and to share nothing. A page may
/// bring a policy of its own.
pub(crate) async fn keep_private(mut response: Response) -> Response {
    let policy = "default-src 'self'; base-uri 'none'; frame-ancestors 'self'";
    let rules = [
        (header::CACHE_CONTROL, "no-store"),
        (header::CONTENT_SECURITY_POLICY, policy),
        (header::REFERRER_POLICY, "same-origin"),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (HeaderName::from_static("cross-origin-resource-policy"), "same-origin"),
    ];
    for (name, rule) in rules {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(rule));
    }
    response
}
