//! What a browser needs of the site's own files.

use pipmill_publisher::documents::{Index, Manifest};
use pipmill_publisher::{Address, content_type, listed_month, page_mark, pictured_day, sha256};
use pipmill_rules::{Date, Quoted};

use crate::Served;

/// Hosts read these for themselves, and some never serve them.
const FOR_THE_HOST: [&str; 2] = ["_headers", "404.html"];

/// The path and hash of each file that a player may load today, but for the days themselves.
pub fn files_to_play<'a>(
    manifest: &'a Manifest,
    index: &Index,
    today: Date,
) -> impl Iterator<Item = (&'a str, &'a str)> {
    let solved = index.solutions_through;
    let is_loaded = move |path: &str| match Address::of(path) {
        Some(Address::Solution(_, date)) => Some(date) == solved,
        Some(Address::Collections | Address::Collection(_)) => true,
        _ if listed_month(path) == Some(today.month()) => true,
        _ if path.starts_with("v1/") || FOR_THE_HOST.contains(&path) => false,
        _ => pictured_day(path).is_none_or(|date| date == today),
    };
    manifest
        .files
        .iter()
        .map(|(path, hash)| (&**path, &**hash))
        .filter(move |(path, _)| is_loaded(path))
}

fn media_type(kind: &str) -> String {
    kind.split(';').next().unwrap_or_default().trim().to_lowercase()
}

/// The seconds for which a file may be used without asking again.
fn kept_for(cache_control: &str) -> u64 {
    let rules = cache_control.to_lowercase();
    let age = rules.split(',').find_map(|rule| rule.trim().strip_prefix("max-age=")?.parse().ok());
    age.filter(|_| !rules.contains("no-cache") && !rules.contains("no-store")).unwrap_or(0)
}

/// What is wrong with `served` as the file at `path`, if a browser would mind.
pub fn serving_problem(path: &str, hash: &str, served: &Served) -> Option<String> {
    let (wanted, kind) = (media_type(&content_type(path)), media_type(&served.kind));
    let is_typed = match &*wanted {
        "text/javascript" => kind.ends_with("javascript") || kind.ends_with("ecmascript"),
        "text/html" | "text/css" | "image/svg+xml" => kind == wanted,
        _ => true,
    };
    let is_ours = match &*wanted {
        _ if sha256(&served.bytes) == hash => true,
        // Hosts add to pages, for analytics and such.
        "text/html" => String::from_utf8_lossy(&served.bytes).contains(&page_mark(path)),
        // Hosts pack pictures anew.
        "image/png" => kind.starts_with("image/"),
        _ => false,
    };
    if !is_ours {
        return Some("is not the file that was exported".to_owned());
    }
    if wanted.starts_with("text/") || wanted == "application/json" {
        let days = kept_for(&served.cache_control) / 86_400;
        if days > 1 {
            return Some(format!("may be cached for {days} days, so no correction would arrive"));
        }
    }
    (!is_typed)
        .then(|| format!("is served as {}, and a browser needs {wanted}", Quoted::new(&kind)))
}
