//! The address at which editors open the desk.

use std::fmt;
use std::str::FromStr;

use http::Uri;

/// An origin as a browser writes it, such as `https://desk.example`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DeskAddress {
    /// False only on loopback.
    pub is_https: bool,
    /// Its name, in lower case.
    pub host: String,
    /// Unless it is the usual one.
    port: Option<u16>,
}

impl FromStr for DeskAddress {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const SHAPE: &str =
            "write the desk's address in ASCII and in full, as in https://desk.example";
        let uri: Uri = text.to_lowercase().parse().map_err(|_| SHAPE)?;
        let (scheme, authority) = uri.scheme_str().zip(uri.authority()).ok_or(SHAPE)?;
        let (host, port) = (authority.host().to_owned(), authority.port_u16());
        let plain = port.map_or(host.clone(), |port| format!("{host}:{port}"));
        if host.is_empty() || plain != authority.as_str() {
            return Err(SHAPE);
        } else if uri.path() != "/" || text.contains(['?', '#']) {
            return Err("the desk needs a host name of its own, with no path after it");
        }
        let (is_https, usual_port) = match (scheme, &*host) {
            ("https", _) => (true, 443),
            ("http", "127.0.0.1" | "localhost") => (false, 80),
            _ => {
                return Err("the desk's address must begin with https://, since it carries drafts");
            }
        };
        Ok(Self { is_https, host, port: port.filter(|&port| port != usual_port) })
    }
}

impl fmt::Display for DeskAddress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}://{}", if self.is_https { "https" } else { "http" }, self.host)?;
        self.port.iter().try_for_each(|port| write!(f, ":{port}"))
    }
}
