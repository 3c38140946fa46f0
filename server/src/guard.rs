//! Who is asking, and whether to listen: proxies, other sites' pages, and floods.

use std::net::{IpAddr, Ipv6Addr, SocketAddr};
use std::sync::Once;
use std::time::Duration;

use axum::Extension;
use axum::extract::{Request, State};
use axum::http::header::{CACHE_CONTROL, HOST, ORIGIN, UPGRADE, X_CONTENT_TYPE_OPTIONS};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, StatusCode, Uri};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use crate::Network;
use crate::app::Shared;
use crate::failure::{Answer, Failure};
use crate::options::Log;

/// How long a request may take, the sending of its body included.
const PATIENCE: Duration = Duration::from_secs(30);

/// The other end of the connection.
#[derive(Clone, Copy)]
pub(crate) struct Peer(pub(crate) IpAddr);

/// Whom the limits count a request against: an IPv4 address, or an IPv6 household's /64.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Client(IpAddr);

pub(crate) struct Proxies {
    trusted: Vec<Network>,
    warning: Once,
    log: Log,
}

impl Proxies {
    pub(crate) const fn new(trusted: Vec<Network>, log: Log) -> Self {
        Self { trusted, warning: Once::new(), log }
    }

    fn trust(&self, address: IpAddr) -> bool {
        self.trusted.iter().any(|network| network.contains(address))
    }

    /// Each proxy adds its peer to the end of `X-Forwarded-For`. So it is read from the end, and
    /// only as far as trusted proxies wrote it: anyone can make up the rest.
    fn client(&self, Peer(peer): Peer, headers: &HeaderMap) -> Client {
        let lists = headers.get_all("x-forwarded-for").iter();
        let mut hops = lists.flat_map(|list| list.as_bytes().split(|&byte| byte == b',')).rev();
        let mut address = peer.to_canonical();
        if self.trusted.is_empty() && headers.contains_key("x-forwarded-for") {
            self.warning.call_once(|| {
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
        Client(match address {
            IpAddr::V6(whole) => Ipv6Addr::from_bits(whole.to_bits() >> 64 << 64).into(),
            IpAddr::V4(_) => address,
        })
    }
}

/// Some proxies add the port.
fn address_in(hop: &[u8]) -> Option<IpAddr> {
    let hop = str::from_utf8(hop).ok()?.trim();
    hop.parse().or_else(|_| hop.parse().map(|socket: SocketAddr| socket.ip())).ok()
}

/// Whether a browser sent this for a page of another site, or of another port.
fn is_cross_site(headers: &HeaderMap) -> bool {
    let text = |name| headers.get(name).map(|value| value.to_str().unwrap_or_default());
    match headers.get("sec-fetch-site") {
        Some(site) => site != "same-origin" && site != "none",
        // Browsers send that header only over HTTPS, and old ones never.
        None => text(ORIGIN).is_some_and(|origin| {
            let origin = origin.parse::<Uri>().ok().filter(|origin| origin.scheme().is_some());
            origin.is_none_or(|origin| origin.authority().map(Authority::as_str) != text(HOST))
        }),
    }
}

/// Stands before every route of the API.
pub(crate) async fn admit(
    State(app): State<Shared>,
    Extension(peer): Extension<Peer>,
    mut request: Request,
    next: Next,
) -> impl IntoResponse {
    let answer: Answer<Response> = async {
        let client = app.proxies.client(peer, request.headers());
        app.limits.requests.take(client)?;
        let may_write = !request.method().is_safe() || request.headers().contains_key(UPGRADE);
        if may_write && is_cross_site(request.headers()) {
            return Err(Failure::forbidden("cross_site", "only this site's own pages may do that"));
        }
        request.extensions_mut().insert(client);
        tokio::time::timeout(PATIENCE, next.run(request)).await.map_err(|_| {
            Failure::new(StatusCode::REQUEST_TIMEOUT, "timeout", "the request took over 30 s")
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
            ("127.0.0.1", &["198.51.100.7, unknown"], "127.0.0.1"),
            ("127.0.0.1", &["2001:db8:1:2:3:4:5:6"], "2001:db8:1:2::"),
        ] {
            let mut headers = HeaderMap::new();
            for list in lists {
                headers.append("x-forwarded-for", list.parse().unwrap());
            }
            let found = proxies.client(Peer(peer.parse().unwrap()), &headers);
            assert_eq!(found, Client(client.parse().unwrap()), "{peer} {lists:?}");
        }
    }
}
