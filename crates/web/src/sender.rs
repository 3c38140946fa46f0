//! Who is asking: the address behind any proxies, and the page that a browser asks for.

use std::net::{IpAddr, Ipv6Addr, SocketAddr};
use std::str::FromStr;

use axum::http::HeaderMap;
use axum::http::header::HOST;
use axum::http::uri::Authority;
use ipnet::IpNet;

/// The other end of the connection. Every request has one among its extensions.
#[derive(Clone, Copy)]
pub struct Peer {
    /// Its address.
    pub address: IpAddr,
    /// Whether that is the address that it connected to.
    pub is_this_machine: bool,
}

impl Peer {
    pub(crate) const fn new(address: IpAddr, is_this_machine: bool) -> Self {
        Self { address: address.to_canonical(), is_this_machine }
    }
}

/// Whom the limits count a request against: an IPv4 address, or an IPv6 household's /64.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Client(IpAddr);

impl From<IpAddr> for Client {
    fn from(address: IpAddr) -> Self {
        Self(match address {
            IpAddr::V6(whole) => Ipv6Addr::from_bits(whole.to_bits() >> 64 << 64).into(),
            IpAddr::V4(_) => address,
        })
    }
}

/// An address such as `127.0.0.1`, or a range such as `10.0.0.0/8`.
#[derive(Clone, Copy, Debug)]
pub struct Network(IpNet);

impl Network {
    /// Whether `address` is in it.
    pub fn contains(self, address: IpAddr) -> bool {
        self.0.contains(&address)
    }
}

impl From<IpAddr> for Network {
    fn from(address: IpAddr) -> Self {
        Self(address.into())
    }
}

impl FromStr for Network {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let network = text.parse().map(Self).or_else(|_| text.parse::<IpAddr>().map(Self::from));
        network.map_err(|_| "write an address such as 127.0.0.1, or a range such as 10.0.0.0/8")
    }
}

/// The proxies whose `X-Forwarded-For` is believed.
#[derive(Clone, Default)]
pub struct Proxies(pub Vec<Network>);

impl Proxies {
    fn trust(&self, address: IpAddr) -> bool {
        self.0.iter().any(|network| network.contains(address))
    }

    /// Whom to count a connection against. One that may be a proxy's carries many people.
    pub(crate) fn unless_proxy(&self, peer: Peer) -> Option<Client> {
        (!peer.is_this_machine && !self.trust(peer.address)).then(|| peer.address.into())
    }

    /// Each proxy adds its peer to the end of `X-Forwarded-For`. So it is read from the end, and
    /// only as far as trusted proxies wrote it: anyone can make up the rest.
    pub fn sender(&self, peer: Peer, headers: &HeaderMap) -> IpAddr {
        let lists = headers.get_all("x-forwarded-for").iter();
        let mut hops = lists.flat_map(|list| list.as_bytes().split(|&byte| byte == b',')).rev();
        let mut address = peer.address;
        while self.trust(address) {
            match hops.next().and_then(address_in) {
                Some(earlier) => address = earlier.to_canonical(),
                None => break,
            }
        }
        address
    }
}

/// Some proxies add the port.
fn address_in(hop: &[u8]) -> Option<IpAddr> {
    let hop = str::from_utf8(hop).ok()?.trim();
    hop.parse().or_else(|_| hop.parse().map(|socket: SocketAddr| socket.ip())).ok()
}

/// The name and port that a request was sent to.
pub fn host_in(headers: &HeaderMap) -> Option<Authority> {
    Authority::try_from(headers.get(HOST)?.as_bytes()).ok()
}

/// Whether a browser says that it sent this for a page of another site, or of another port. Browsers
/// say so only over HTTPS and on loopback, and Chromium never for a socket.
pub fn is_said_to_be_cross_site(headers: &HeaderMap) -> Option<bool> {
    headers.get("sec-fetch-site").map(|site| site != "same-origin" && site != "none")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_trusted_proxies_wrote_is_believed() {
        let trusted = ["127.0.0.1", "10.0.0.0/8"].map(|network| network.parse().unwrap());
        let proxies = Proxies(trusted.to_vec());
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
