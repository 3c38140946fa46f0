//! Who is asking, and whether to listen: proxies, other sites' pages, and floods.

use std::net::{IpAddr, Ipv6Addr, SocketAddr};
use std::sync::Once;
use std::time::Duration;

use axum::Extension;
use axum::extract::{Request, State};
use axum::http::header::{
    CACHE_CONTROL, HOST, ORIGIN, SEC_WEBSOCKET_PROTOCOL, UPGRADE, X_CONTENT_TYPE_OPTIONS,
};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderValue, StatusCode, Uri};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use crate::Network;
use crate::api_error::{Answer, ApiError};
use crate::app::Shared;
use crate::options::Log;

/// How long a request may take, the sending of its body included.
const MAX_WAIT: Duration = Duration::from_secs(30);

/// Stands before a player's id in a socket's protocol.
pub(crate) const PLAYER_PROTOCOL: &[u8] = b"player.";

/// The other end of the connection.
#[derive(Clone, Copy)]
pub(crate) struct Peer {
    pub(crate) address: IpAddr,
    pub(crate) is_this_machine: bool,
}

impl Peer {
    pub(crate) const fn new(address: IpAddr, is_this_machine: bool) -> Self {
        Self { address: address.to_canonical(), is_this_machine }
    }
}

/// Whom the limits count a request against: an IPv4 address, or an IPv6 household's /64.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Client(IpAddr);

impl From<IpAddr> for Client {
    fn from(address: IpAddr) -> Self {
        Self(match address {
            IpAddr::V6(whole) => Ipv6Addr::from_bits(whole.to_bits() >> 64 << 64).into(),
            IpAddr::V4(_) => address,
        })
    }
}

pub(crate) struct Proxies {
    trusted: Vec<Network>,
    untrusted_warning: Once,
    host_warning: Once,
    log: Log,
}

impl Proxies {
    pub(crate) const fn new(trusted: Vec<Network>, log: Log) -> Self {
        Self { trusted, untrusted_warning: Once::new(), host_warning: Once::new(), log }
    }

    fn trust(&self, address: IpAddr) -> bool {
        self.trusted.iter().any(|network| network.contains(address))
    }

    /// Whom to count a connection against. One that may be a proxy's carries many players.
    pub(crate) fn unless_proxy(&self, peer: Peer) -> Option<Client> {
        (!peer.is_this_machine && !self.trust(peer.address)).then(|| peer.address.into())
    }

    /// Each proxy adds its peer to the end of `X-Forwarded-For`. So it is read from the end, and
    /// only as far as trusted proxies wrote it: anyone can make up the rest.
    pub(crate) fn sender(&self, peer: Peer, headers: &HeaderMap) -> IpAddr {
        let lists = headers.get_all("x-forwarded-for").iter();
        let mut hops = lists.flat_map(|list| list.as_bytes().split(|&byte| byte == b',')).rev();
        let mut address = peer.address;
        if self.trusted.is_empty() && headers.contains_key("x-forwarded-for") {
            self.untrusted_warning.call_once(|| {
                (self.log)(&format!(
                    "a request came with X-Forwarded-For. If {address} is your proxy, name it \
                     with --trusted-proxy, or all players share one address's limits"
                ));
            });
        }
        while self.trust(address) {
            match hops.next().and_then(address_in) {
                Some(earlier) => address = earlier.to_canonical(),
                None => break,
            }
        }
        address
    }

    /// Whether a browser sent this for a page of another site, or of another port.
    fn is_cross_site(&self, headers: &HeaderMap) -> bool {
        if let Some(site) = headers.get("sec-fetch-site") {
            return site != "same-origin" && site != "none";
        }
        // Browsers send that header only over HTTPS, and Chromium never for a socket.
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

pub(crate) fn host_in(headers: &HeaderMap) -> Option<Authority> {
    Authority::try_from(headers.get(HOST)?.as_bytes()).ok()
}

/// The player that a page takes itself to be, which on a shared device may not be its cookie's. A
/// socket can have no header of its own, and so names them as its protocol.
pub(crate) fn claimed_player(headers: &HeaderMap) -> Option<&[u8]> {
    let as_protocol =
        || headers.get(SEC_WEBSOCKET_PROTOCOL)?.as_bytes().strip_prefix(PLAYER_PROTOCOL);
    headers.get("pipmill-player").map(HeaderValue::as_bytes).or_else(as_protocol)
}

/// Some proxies add the port.
fn address_in(hop: &[u8]) -> Option<IpAddr> {
    let hop = str::from_utf8(hop).ok()?.trim();
    hop.parse().or_else(|_| hop.parse().map(|socket: SocketAddr| socket.ip())).ok()
}

/// Stands before every route of the API.
pub(crate) async fn admit(
    State(app): State<Shared>,
    Extension(peer): Extension<Peer>,
    mut request: Request,
    next: Next,
) -> impl IntoResponse {
    let answer: Answer<Response> = async {
        let client = Client::from(app.proxies.sender(peer, request.headers()));
        app.limits.requests.take(client)?;
        let may_write = !request.method().is_safe() || request.headers().contains_key(UPGRADE);
        if may_write && app.proxies.is_cross_site(request.headers()) {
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

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;

    #[test]
    fn only_what_trusted_proxies_wrote_is_believed() {
        let trusted = ["127.0.0.1", "10.0.0.0/8"].map(|network| network.parse().unwrap());
        let proxies = Proxies::new(trusted.to_vec(), Arc::new(|_| ()));
        for (peer, lists, client) in [
            ("192.0.2.1", &["198.51.100.7"][..], "192.0.2.1"),
            ("127.0.0.1", &[], "127.0.0.1"),
            ("127.0.0.1", &["198.51.100.7, 192.0.2.1"], "192.0.2.1"),
            ("::ffff:127.0.0.1", &["198.51.100.7", "192.0.2.1:4711,10.1.2.3"], "192.0.2.1"),
            ("127.0.0.1", &["198.51.100.7", "192.0.2.1:4711,::ffff:10.1.2.3"], "192.0.2.1"),
            ("127.0.0.1", &["198.51.100.7, unknown"], "127.0.0.1"),
            ("127.0.0.1", &["2001:db8:1:2:3:4:5:6"], "2001:db8:1:2::"),
        ] {
            let mut headers = HeaderMap::new();
            for list in lists {
                headers.append("x-forwarded-for", list.parse().unwrap());
            }
            let found =
                Client::from(proxies.sender(Peer::new(peer.parse().unwrap(), false), &headers));
            assert_eq!(found, Client(client.parse().unwrap()), "{peer} {lists:?}");
        }
    }
}
