//! Which proxy a request goes through, by the variables that curl reads.

use std::env;
use std::net::IpAddr;

use ipnet::IpNet;
use ureq::Proxy;
use ureq::http::Uri;

fn variable(name: &str) -> Option<String> {
    let values = [name.to_owned(), name.to_uppercase()].map(|name| env::var(name).ok());
    values.into_iter().flatten().find(|value| !value.is_empty())
}

/// ureq's own rules would send `http` addresses through `HTTPS_PROXY`, and know no ranges.
pub(crate) fn proxy_for(uri: &Uri) -> Result<Option<Proxy>, String> {
    if is_exempt(uri.host().unwrap_or_default(), &variable("no_proxy").unwrap_or_default()) {
        return Ok(None);
    }
    let names = [format!("{}_proxy", uri.scheme_str().unwrap_or_default()), "all_proxy".to_owned()];
    let proxy = names.into_iter().find_map(|name| {
        // The value is not repeated, since it may hold a password.
        Some(Proxy::new(&variable(&name)?).map_err(|_| format!("{name} is no proxy's address")))
    });
    proxy.transpose()
}

/// Whether the list `no_proxy` has `host`, a domain above it, or a range that holds it.
fn is_exempt(host: &str, no_proxy: &str) -> bool {
    let bare = |name: &str| name.trim_matches(['[', ']', '.', '*']).to_lowercase();
    let host = bare(host);
    let covers = |entry: &str| match (host.parse::<IpAddr>(), entry.parse::<IpNet>()) {
        (Ok(address), Ok(range)) => range.contains(&address),
        (Ok(_), Err(_)) => host == bare(entry),
        (Err(_), _) => format!(".{host}").ends_with(&format!(".{}", bare(entry))),
    };
    no_proxy.split([',', ' ']).any(|entry| entry == "*" || covers(entry))
}

#[cfg(test)]
mod tests {
    use super::is_exempt;

    #[test]
    fn no_proxy_covers_subdomains_and_ranges_and_nothing_that_only_looks_alike() {
        let list = "Games.example, .internal,*.lan 10.0.0.0/8,::1,0.1,";
        for host in
            ["games.example", "s3.games.example", "a.internal", "b.lan", "10.2.3.4", "[::1]"]
        {
            assert!(is_exempt(host, list), "{host}");
        }
        for host in ["othergames.example", "example", "11.0.0.1", "[::2]"] {
            assert!(
                !is_exempt(host, list) && is_exempt(host, "*") && !is_exempt(host, ""),
                "{host}"
            );
        }
    }
}
