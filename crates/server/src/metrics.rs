//! Counting and logging requests. Both know a route's pattern, and nothing that a player sent.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use axum::Extension;
use axum::extract::{MatchedPath, Request, State};
use axum::http::header::CONTENT_TYPE;
use axum::http::request::Parts;
use axum::http::uri::Authority;
use axum::http::{Method, Version};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use pipmill_web::{Network, Peer, host_in};

use crate::api_error::{Answer, ApiError, Cause};
use crate::app::Shared;
use crate::store::{accounts, backups, plays};

const METHODS: [Method; 5] = [Method::GET, Method::HEAD, Method::POST, Method::PUT, Method::DELETE];

/// How many requests have had each set of labels, and how long they took in all.
type Totals = BTreeMap<String, (u64, Duration)>;

/// A request with any of these has come through a proxy.
const PROXY_HEADERS: [&str; 6] =
    ["forwarded", "via", "x-forwarded-for", "x-forwarded-host", "x-forwarded-proto", "x-real-ip"];

pub(crate) struct Metrics {
    totals: Mutex<Totals>,
    readers: Vec<Network>,
}

impl Metrics {
    pub(crate) fn new(readers: Vec<Network>) -> Self {
        Self { totals: Mutex::default(), readers }
    }

    fn totals(&self) -> MutexGuard<'_, Totals> {
        self.totals.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub(crate) async fn observe(State(app): State<Shared>, request: Request, next: Next) -> Response {
    let route = request.extensions().get::<MatchedPath>().cloned();
    let method = METHODS.into_iter().find(|method| method == request.method());
    let start = Instant::now();
    let response = next.run(request).await;
    let (status, took) = (response.status().as_u16(), start.elapsed());
    let route = route.as_ref().map_or("files", MatchedPath::as_str);
    let method = method.as_ref().map_or("other", Method::as_str);
    match response.extensions().get() {
        Some(Cause(cause)) => (app.log)(&format!("{method} {route} {status}: {cause}")),
        None if app.log_requests => (app.log)(&format!("{method} {route} {status} {took:.1?}")),
        None => {}
    }
    let labels = format!(r#"method="{method}",route="{route}",status="{status}""#);
    let mut totals = app.metrics.totals();
    let (count, time) = totals.entry(labels).or_default();
    (*count, *time) = (*count + 1, *time + took);
    response
}

/// Whether a program on this machine asks for itself. A proxy that adds no header still shows: it
/// passes on the site's name, or else speaks HTTP/1.0, as nginx does unless told otherwise.
fn is_local(peer: Peer, request: &Parts) -> bool {
    let is_own_name = |host: Authority| {
        let address = host.host().trim_matches(['[', ']']).parse();
        host.host() == "localhost" || address == Ok(peer.address)
    };
    peer.is_this_machine
        && host_in(&request.headers).is_some_and(is_own_name)
        && request.version != Version::HTTP_10
        && !PROXY_HEADERS.iter().any(|name| request.headers.contains_key(*name))
}

/// Everything, in Prometheus's text format.
pub(crate) async fn report(
    State(app): State<Shared>,
    Extension(peer): Extension<Peer>,
    request: Parts,
) -> Answer<impl IntoResponse> {
    let sender = app.senders.address(peer, &request.headers);
    if !is_local(peer, &request) && !app.metrics.readers.iter().any(|it| it.contains(sender)) {
        let message = "the metrics are for the server's own machine, and those in --metrics-from";
        return Err(ApiError::forbidden("private", message));
    }
    let counts = app.store.read(|db| Ok((accounts::count(db)?, plays::count_held(db)?)));
    let (accounts, held) = counts.await?;
    let days_ahead = app.bundle.released_index()?.last.map(|last| last - app.clock.today());
    let last_backup = backups::by_date(app.store.path()).pop_last();
    let backup_age = last_backup.map(|(date, _)| app.clock.today() - date);
    let mut text = String::new();
    for (name, help, value) in [
        ("accounts", "Accounts.", Some(accounts)),
        ("held_games", "Games that wait for review.", Some(held)),
        ("rooms", "Open rooms.", Some(app.rooms.count() as i64)),
        ("sockets", "Sockets to rooms.", Some(app.limits.sockets.count() as i64)),
        ("days_ahead", "Days from today to the bundle's last.", days_ahead),
        ("backup_age_days", "Days since the latest backup of the players.", backup_age),
    ] {
        let name = format!("pipmill_host_{name}");
        writeln!(text, "# HELP {name} {help}\n# TYPE {name} gauge").ok();
        text.extend(value.map(|value| format!("{name} {value}\n")));
    }
    let name = "pipmill_host_request_seconds";
    writeln!(text, "# HELP {name} Requests, and the time taken.\n# TYPE {name} summary").ok();
    for (labels, (count, time)) in app.metrics.totals().iter() {
        let seconds = time.as_secs_f64();
        writeln!(text, "{name}_count{{{labels}}} {count}\n{name}_sum{{{labels}}} {seconds}").ok();
    }
    Ok(([(CONTENT_TYPE, "text/plain; version=0.0.4")], text))
}
