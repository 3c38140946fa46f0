//! The cookie in which a browser keeps its session's token.

use axum::http::HeaderMap;
use axum::http::header::{COOKIE, HeaderName, SET_COOKIE};

/// The longest that browsers allow, in seconds. A server ends a session sooner if it is not used.
const LIFE: u32 = 400 * 86_400;

/// The header that sets a cookie.
pub type SetCookie = [(HeaderName, String); 1];

/// One server's cookie. No script can read it.
#[derive(Clone, Copy)]
pub struct SessionCookie {
    /// What it is called.
    pub name: &'static str,
    /// `Strict`, or `Lax` if it is to come along when a link is followed from another site.
    pub same_site: &'static str,
}

impl SessionCookie {
    /// The token that came with a request. Other programs on the domain may have set any bytes
    /// beside ours.
    pub fn token_in(self, request: &HeaderMap) -> Option<String> {
        let mut lists =
            request.get_all(COOKIE).iter().map(|it| String::from_utf8_lossy(it.as_bytes()));
        let token =
            |pair: &str| Some(pair.trim().strip_prefix(self.name)?.strip_prefix('=')?.to_owned());
        lists.find_map(|list| list.split(';').find_map(token))
    }

    /// Gives a browser its token, or with none takes it away.
    pub fn set(self, token: Option<&str>, is_https: bool) -> SetCookie {
        // WebKit drops a Secure cookie that came over plain HTTP, even from loopback.
        let secure = if is_https { "; Secure" } else { "" };
        let (Self { name, same_site }, (value, life)) =
            (self, token.map_or(("", 0), |token| (token, LIFE)));
        let rules = format!("Max-Age={life}; Path=/; HttpOnly; SameSite={same_site}{secure}");
        [(SET_COOKIE, format!("{name}={value}; {rules}"))]
    }
}
