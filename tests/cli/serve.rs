//! `serve`.

use crate::serving::Serving;
use crate::workshop::Workshop;

#[test]
fn only_the_bundle_is_served_and_only_to_this_machine() {
    let shop = Workshop::exported();
    let serving = Serving::start(&shop, "serve public");
    let get = |path, host| serving.send(&format!("GET {path}"), &[&format!("Host: {host}")], "");
    assert!(serving.url.starts_with("http://127.0.0.1:"));
    let index = get("/v1/index.json", "localhost");
    assert!(index.head.contains("application/json"));
    assert_eq!(index.body, shop.read("public/v1/index.json"));
    for (path, host, status) in [
        ("/v1/none.json", "localhost", 404),
        ("/../pipmill.db", "localhost", 404),
        ("/v1/index.json", "games.example", 403),
    ] {
        assert_eq!(get(path, host).status, status, "{path}");
    }
    shop.refused("serve nowhere", "holds no bundle");
}

#[test]
fn a_file_is_sent_again_whatever_the_date_of_the_browsers_copy() {
    let shop = Workshop::exported();
    let serving = Serving::start(&shop, "serve public");
    let headers = ["Host: localhost", "If-Modified-Since: Fri, 01 Jan 2100 00:00:00 GMT"];
    let index = serving.send("GET /v1/index.json", &headers, "");
    assert_eq!(index.body, shop.read("public/v1/index.json"));
}
