//! What the server gives out of the bundle's folder.

use super::*;

#[test]
fn it_serves_the_bundle_and_nothing_beside_it() {
    let shop = Workshop::with_pages();
    shop.write("public/.git/config", "hidden");
    let api = Api::start(&shop, "");
    let get = |path: &str| api.0.send(&format!("GET {path}"), &["Host: games.example"], "");
    let index = get("/v1/index.json");
    assert_eq!(index.body, shop.read("public/v1/index.json"));
    assert!(index.head.contains("pipmill-api: 1") && index.head.contains("no-cache"));
    assert_eq!(get("/pipstep/").body, shop.read("public/pipstep/index.html"));
    assert!(get("/pipstep?date=").head.contains("location: /pipstep/?date="));
    assert_eq!(get("/nothing/").body, shop.read("public/404.html"));
    let manifest: Value = serde_json::from_str(&shop.read("public/v1/manifest.json")).unwrap();
    for path in manifest["files"].as_object().unwrap().keys() {
        let reply = api.0.send(&format!("HEAD /{path}"), &["Host: games.example"], "");
        assert_eq!(reply.status, 200, "{path}");
    }
    let long = format!("/{}", "a".repeat(300));
    for path in [
        "/../players.db",
        "/%2e%2e/pipmill.db",
        "/%2Egit/config",
        "/v1/%00",
        "/index.html/x",
        "//pipstep",
        &long,
    ] {
        assert_eq!(get(path).status, 404, "{path}");
    }
    let exposed = ["public/players.db", "public/v1/../new.db"];
    for players in exposed {
        shop.refused(&format!("host --port 0 --players {players}"), "would be served");
    }
    shop.refused("host --port 0 --players pipmill.db", "not a file of players");
    shop.write("notes.txt", "Not a database, and long enough to be read as one. ".repeat(20));
    shop.refused("host --port 0 --players notes.txt", "not a file of players");
    shop.refused("host nowhere --port 0", "no bundle");
    shop.refused(&format!("host --port {}", &api.0.host[10..]), "could not listen");
    shop.ok("export --json-only --preview --out preview");
    shop.refused("host preview --port 0", "preview");
    shop.ok("players backup copy.db");
    std::fs::rename(shop.path("copy.db"), shop.path("public/copy")).unwrap();
    shop.refused("export", "players' private data");
}

fn status_of(api: &Api, path: &str) -> u16 {
    api.0.send(&format!("HEAD /{path}"), &["Host: games.example"], "").status
}

#[test]
fn an_operators_file_is_served_only_if_it_is_plainly_not_private() {
    let shop = Workshop::exported();
    let api = Api::start(&shop, "");
    let own = ["about/index.html", "my logo.PNG", "robots.txt", ".well-known/acme-challenge/x"];
    for path in own {
        shop.write(&format!("public/{path}"), "<p>Ours");
        assert_eq!(status_of(&api, &path.replace(' ', "%20")), 200, "{path}");
    }
    let unknown = ["pipmill.toml", "pipmill.db-wal", "seed.txt", "drafts.json", "all.tar.gz"];
    let unreleased = ["v1/own.html", "pictures/2027-06-01.png", "old/v1/x", "old/board.svg"];
    for path in unknown.into_iter().chain(unreleased) {
        shop.write(&format!("public/{path}"), "Nobody could tell.");
        assert_eq!(status_of(&api, path), 404, "{path}");
    }
    for path in ["pipmill.db", "calendar.html", ".well-known/calendar", "v1/corrections.json"] {
        std::fs::copy(shop.path("pipmill.db"), shop.path(&format!("public/{path}"))).unwrap();
        assert_eq!(status_of(&api, path), 404, "{path}");
    }
    shop.write("notes.html", "Private");
    for (link, target) in [("up", ".."), ("settings.html", "pipmill.toml")] {
        std::os::unix::fs::symlink(target, shop.path(&format!("public/{link}"))).unwrap();
    }
    for path in ["up/notes.html", "up/players.db", "settings.html"] {
        assert_eq!(status_of(&api, path), 404, "{path}");
    }
}

#[test]
fn a_preview_that_lands_in_the_folder_is_never_served() {
    let shop = Workshop::exported();
    let api = Api::start(&shop, "");
    shop.ok("export --json-only --preview --out preview");
    let ahead =
        [format!("v1/pipfold/{}.json", day(4)), format!("v1/pipstep/solutions/{}.json", day(1))];
    let leaderboard = format!("GET leaderboards/pipfold/{}", day(4));
    for path in ahead.iter().map(String::as_str).chain(["v1/manifest.json"]) {
        shop.write(&format!("public/{path}"), shop.read(&format!("preview/{path}")));
    }
    assert_eq!(ahead.each_ref().map(|path| status_of(&api, path)), [404, 404]);
    api.ask(&leaderboard, Value::Null).fails("404 no_such_day");

    std::fs::remove_dir_all(shop.path("public")).unwrap();
    std::fs::rename(shop.path("preview"), shop.path("public")).unwrap();
    assert_eq!(ahead.each_ref().map(|path| status_of(&api, path)), [503, 503]);
    for request in [&leaderboard, "GET health"] {
        api.ask(request, Value::Null).fails("503 unavailable");
    }
    assert!(shop.read("log").contains("holds a preview"));
}
