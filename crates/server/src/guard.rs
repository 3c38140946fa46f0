//! Who is asking, and whether to listen: proxies, other sites' pages, and floods.

use std::net::IpAddr;
use std::sync::Once;
use std::time::Duration;

use axum::Extension;
use axum::extract::{Request, State};
use axum::http::header::{
    CACHE_CONTROL, ORIGIN, SEC_WEBSOCKET_PROTOCOL, UPGRADE, X_CONTENT_TYPE_OPTIONS,
};
use axum::http::{HeaderMap, HeaderValue, StatusCode, Uri};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use pipmill_web::{Client, Network, Peer, Proxies, host_in, is_said_to_be_cross_site};

use crate::api_error::{Answer, ApiError};
use crate::app::Shared;
use crate::options::Log;

/// How long a request may take, the sending of its body included.
const MAX_WAIT: Duration = Duration::from_secs(30);

/// Stands before a player's id in a socket's protocol.
pub(crate) const PLAYER_PROTOCOL: &[u8] = b"player.";

/// Knows who has sent a request, and says once if a proxy seems to be set up wrongly.
pub(crate) struct Senders {
    pub(crate) proxies: Proxies,
    untrusted_warning: Once,
    host_warning: Once,
    log: Log,
}

impl Senders {
    pub(crate) const fn new(trusted: Vec<Network>, log: Log) -> Self {
        let proxies = Proxies(trusted);
        Self { proxies, untrusted_warning: Once::new(), host_warning: Once::new(), log }
    }

    pub(crate) fn address(&self, peer: Peer, headers: &HeaderMap) -> IpAddr {
        if self.proxies.0.is_empty() && headers.contains_key("x-forwarded-for") {
            self.untrusted_warning.call_once(|| {
                (self.log)(&format!(
                    "a request came with X-Forwarded-For. If {} is your proxy, name it with \
                     --trusted-proxy, or all players share one address's limits",
                    peer.address
                ));
            });
        }
        self.proxies.sender(peer, headers)
    }

    /// Whether a browser sent this for a page of another site, or of another port.
    fn is_cross_site(&self, headers: &HeaderMap) -> bool {
        if let Some(said) = is_said_to_be_cross_site(headers) {
            return said;
        }
        let Some(origin) = headers.get(ORIGIN) else { return false };
        let origin = Uri::try_from(origin.as_bytes()).ok().filter(|it| it.scheme().is_some());
        let (Some(origin), Some(host)) =
            (origin.as_ref().and_then(Uri::authority), host_in(headers))
        else {
            return true;
        };
        // Many proxies drop the port. Another port's page cannot know the player, and so gains nothing.
        let is_portless = origin.host() == host && claimed_player(headers).is_some();
        let is_ours = *origin == host || is_portless;
        if !is_ours {
            self.host_warning.call_once(|| {
                (self.log)(&format!(
                    "a page at {origin} was refused, since its request was for {host}. If that page \
                     is your site, have the proxy pass on Host as it came"
                ));
            });
        }
        !is_ours
    }
}

/// The player that a page takes itself to be, which on a shared device may not be its cookie's. A
/// socket can have no header of its own, and so names them as its protocol.
pub(crate) fn claimed_player(headers: &HeaderMap) -> Option<&[u8]> {
    let as_protocol =
        || headers.get(SEC_WEBSOCKET_PROTOCOL)?.as_bytes().strip_prefix(PLAYER_PROTOCOL);
    headers.get("pipmill-player").map(HeaderValue::as_bytes).or_else(as_protocol)
}

/// Stands before every route of the API.
pub(crate) async fn admit(
    State(app): State<Shared>,
    Extension(peer): Extension<Peer>,
    mut request: Request,
    next: Next,
) -> impl IntoResponse {
    let answer: Answer<Response> = async {
        let client = Client::from(app.senders.address(peer, request.headers()));
        app.limits.requests.take(client)?;
        let may_write = !request.method().is_safe() || request.headers().contains_key(UPGRADE);
        if may_write && app.senders.is_cross_site(request.headers()) {
            return Err(ApiError::forbidden(
                "cross_site",
                "only this site's own pages may do that",
            ));
        }
        request.extensions_mut().insert(client);
        tokio::time::timeout(MAX_WAIT, next.run(request)).await.map_err(|_| {
            ApiError::new(StatusCode::REQUEST_TIMEOUT, "timeout", "the request took over 30 s")
        })
    }
    .await;
    ([(CACHE_CONTROL, "no-store"), (X_CONTENT_TYPE_OPTIONS, "nosniff")], answer)
}
