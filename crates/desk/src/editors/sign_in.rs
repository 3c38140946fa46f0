//! Sessions: how one begins and ends, and what stands before every route of a desk that has an address.

use std::net::{IpAddr, Ipv4Addr};
use std::sync::Arc;

use axum::extract::{Path, Request, State};
use axum::http::header::SET_COOKIE;
use axum::http::{HeaderMap, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Redirect, Response};
use axum::{Extension, Json};
use pipmill_calendar::Mill;
use pipmill_pipeline::DeskAddress;
use pipmill_web::{Client, Limit, Peer, Proxies, SessionCookie, SetCookie};
use serde_json::json;

use super::door;
use super::roster::Roster;
use crate::error_reply::ErrorReply;
use crate::jobs::Jobs;

type Refusable<T> = Result<T, Response>;

/// What knows who is signed in.
pub(crate) struct Sessions {
    mill: Mill,
    jobs: Jobs,
    is_https: bool,
    proxies: Proxies,
    wrong_links: Limit,
    wrong_cookies: Limit,
}

impl Sessions {
    pub(crate) fn new(mill: &Mill, jobs: Jobs, address: &DeskAddress) -> Self {
        Self {
            // A desk that only pretends to edit still signs people in.
            mill: Mill { dry_run: false, ..mill.clone() },
            jobs,
            is_https: address.is_https,
            // The desk listens on loopback alone, so that is where its proxy is.
            proxies: Proxies(vec![IpAddr::from(Ipv4Addr::LOCALHOST).into()]),
            wrong_links: Limit::new("wrong links from this address", 20, 2),
            wrong_cookies: Limit::new("ended sessions from this address", 200, 20),
        }
    }

    fn cookie(&self) -> SessionCookie {
        // With that prefix, no other host of the studio's domain can set one in its place.
        let name = if self.is_https { "__Host-pipmill_desk" } else { "pipmill_desk" };
        SessionCookie { name, same_site: "Lax" }
    }

    fn set_cookie(&self, token: Option<&str>) -> SetCookie {
        self.cookie().set(token, self.is_https)
    }

    /// Runs `job` on the roster. Why that fails goes to the log, and to no stranger.
    async fn ask<T: Send + 'static>(
        &self,
        job: impl FnOnce(&Mill) -> pipmill_calendar::Result<T> + Send + 'static,
    ) -> Refusable<T> {
        let mill = self.mill.clone();
        let done = pipmill_web::aside(move || job(&mill).map_err(|why| why.to_string()));
        done.await.unwrap_or_else(|panic| Err(panic.to_string())).map_err(|why| {
            self.mill.observer.warn(&why);
            door::out_of_order()
        })
    }

    /// Tries a link with `job`. A try is counted first, so that guesses sent all at once count. Someone
    /// who is signed in, and opens their old link again, is led to the desk.
    async fn try_link<T: Send + 'static>(
        &self,
        client: Client,
        is_signed_in: bool,
        job: impl FnOnce(&Mill) -> pipmill_calendar::Result<Option<T>> + Send + 'static,
    ) -> Refusable<T> {
        self.wrong_links.take(client).map_err(|limit| door::too_many(&limit))?;
        let refuse =
            || if is_signed_in { Redirect::to("/").into_response() } else { door::spent_link() };
        self.ask(job).await?.ok_or_else(refuse).inspect(|_| self.wrong_links.give_back(client))
    }
}

/// Lets a request through if it has a session, or is for an invitation.
pub(crate) async fn signed_in_only(
    State(sessions): State<Arc<Sessions>>,
    Extension(peer): Extension<Peer>,
    mut request: Request,
    next: Next,
) -> Refusable<Response> {
    let client = Client::from(sessions.proxies.sender(peer, request.headers()));
    let (token, mut renewed) = (sessions.cookie().token_in(request.headers()), None);
    if let Some(token) = token.clone() {
        let sought = token.clone();
        if let Some((member, is_renewed)) =
            sessions.ask(move |mill| Roster::holder(mill, &sought)).await?
        {
            request.extensions_mut().insert(sessions.jobs.signed_in(member.name, member.role));
            renewed = is_renewed.then(|| sessions.set_cookie(Some(&token)));
        }
    }
    let path = request.uri().path();
    if request.extensions().get::<Jobs>().is_none() && !path.starts_with("/invite/") {
        // Counted afterwards, so that no flood shuts out an editor at the same address.
        let counted = token.map_or(Ok(()), |_| sessions.wrong_cookies.take(client));
        counted.map_err(|limit| door::too_many(&limit))?;
        return Err(match path.starts_with("/api/") {
            true => ErrorReply::signed_out().into_response(),
            false => door::signed_out(),
        });
    }
    request.extensions_mut().insert((sessions, client));
    let response = next.run(request).await;
    let renewed = renewed.filter(|_| !response.headers().contains_key(SET_COOKIE));
    Ok((renewed, response).into_response())
}

/// What [`signed_in_only`] hands on to the routes below.
type Asking = Extension<(Arc<Sessions>, Client)>;

pub(crate) async fn welcome(
    Extension((sessions, client)): Asking,
    jobs: Option<Extension<Jobs>>,
    Path(secret): Path<String>,
) -> Refusable<Response> {
    let find = move |mill: &Mill| Ok(Roster::read(mill)?.invited(&secret).cloned());
    Ok(door::welcome(&sessions.try_link(client, jobs.is_some(), find).await?))
}

pub(crate) async fn accept(
    Extension((sessions, client)): Asking,
    jobs: Option<Extension<Jobs>>,
    Path(secret): Path<String>,
) -> Refusable<(SetCookie, Redirect)> {
    let accept = move |mill: &Mill| Roster::accept(mill, &secret);
    let token = sessions.try_link(client, jobs.is_some(), accept).await?;
    Ok((sessions.set_cookie(Some(&token)), Redirect::to("/")))
}

pub(crate) async fn sign_out(asking: Option<Asking>, headers: HeaderMap) -> Refusable<Response> {
    let Some(Extension((sessions, _))) = asking else {
        return Err((StatusCode::NOT_FOUND, "Nobody signs in to this desk.\n").into_response());
    };
    let token = sessions.cookie().token_in(&headers).unwrap_or_default();
    sessions.ask(move |mill| Roster::end_session(mill, &token)).await?;
    Ok((sessions.set_cookie(None), Json(json!({}))).into_response())
}
