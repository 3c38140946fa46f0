//! A desk that has an address: invitations, sessions, roles, and what strangers get.

use pipmill_desk::{Role, Route, routes};
use serde_json::{Value, json};

use crate::serving::{Reply, Serving};
use crate::workshop::{SEED, TODAY, Workshop, day};

const ADDRESS: &str = "https://desk.example";
const SETTINGS: &str = "[desk]\naddress = \"https://desk.example\"\n";
const OWN: [&str; 2] = ["Host: desk.example", "Origin: https://desk.example"];
const JSON: &str = "Content-Type: application/json";

fn shop() -> Workshop {
    let shop = Workshop::exported();
    shop.set(SETTINGS);
    shop
}

/// The path of a new link.
fn invite(shop: &Workshop, whom: &str) -> String {
    let invited = shop.json(&format!("editors invite {whom}"));
    invited["link"].as_str().unwrap().strip_prefix(ADDRESS).unwrap().to_owned()
}

struct Desk(Serving);

impl Desk {
    fn open(shop: &Workshop, flags: &str) -> Self {
        Self(Serving::start(shop, &format!("desk {flags}")))
    }

    fn ask(&self, cookie: &str, request: &str, body: &str) -> Reply {
        self.0.send(request, &[&OWN[..], &[JSON, &format!("Cookie: {cookie}")]].concat(), body)
    }

    /// Uses a link, and gives the cookie.
    fn accept(&self, link: &str) -> String {
        let reply = self.ask("", &format!("POST {link}"), "");
        assert_eq!(reply.status, 303, "{}", reply.body);
        let set = reply.head.lines().find_map(|line| line.strip_prefix("set-cookie: ")).unwrap();
        assert!(set.starts_with("__Host-") && set.contains("HttpOnly; SameSite=Lax; Secure"));
        set.split(';').next().unwrap().to_owned()
    }

    fn look(&self, cookie: &str, path: &str) -> Value {
        let reply = self.ask(cookie, &format!("GET /api/{path}"), "");
        assert_eq!(reply.status, 200, "{path}: {}", reply.body);
        reply.json()
    }

    fn edit(&self, cookie: &str, terms: &str, edit: &Value) -> Reply {
        let seen = &self.look(cookie, "outline")["seen"];
        self.ask(cookie, &format!("POST /api/edits?seen={seen}{terms}"), &edit.to_string())
    }

    fn status(&self, cookie: &str) -> u16 {
        self.ask(cookie, "GET /api/you", "").status
    }
}

/// A request that an editor could make of `route`.
fn request_for(Route { method, path, .. }: &Route, code: &str) -> String {
    let code = code.replace('/', "%2F").replace('#', "%23");
    let file = match *path {
        "/{*path}" => "main.js",
        "/site/{*path}" => "pipstep/rules.js",
        _ => &format!("v1/pipstep/{}.json", day(10)),
    };
    let filled =
        [("{date}", &*day(10)), ("{code}", &code), ("{name}", "spring"), ("{number}", "1")];
    let path = filled
        .iter()
        .fold(path.replace("{*path}", file), |path, (name, value)| path.replace(name, value));
    let query = match path.rsplit('/').next().unwrap() {
        _ if method == "POST" => "?seen=0".to_owned(),
        "appraisal" => format!("?code={code}"),
        "history" | "candidates" => "?count=1".to_owned(),
        "audit" => format!("?from={0}&through={0}", day(10)),
        _ => String::new(),
    };
    format!("{method} {}{query}", path.replace("{secret}", "guess"))
}

#[test]
fn every_route_refuses_strangers_removed_editors_and_other_origins_and_most_refuse_testers() {
    let shop = shop();
    shop.ok("calendar note +10 'A private note'");
    shop.set(&format!("{SETTINGS}[alerts]\nheartbeat = \"https://monitor.example/ping/abc\"\n"));
    let (desk, code) = (Desk::open(&shop, ""), shop.code(10));
    let [editor, tester, removed] =
        ["editor", "tester --role tester", "gone"].map(|whom| desk.accept(&invite(&shop, whom)));
    shop.ok("editors remove gone");
    let lock = json!({"edit": "lock", "date": day(11), "locked": true}).to_string();
    let (before, mut routes) = (shop.content(), routes());
    routes.sort_by_key(|route| route.path == "/api/sign-out");

    let mut for_testers = Vec::new();
    for route in &routes {
        let request = request_for(route, &code);
        let refusal = if route.role.is_some() { 401 } else { 403 };
        for cookie in ["", &removed] {
            let Reply { status, body, .. } = desk.ask(cookie, &request, &lock);
            assert_eq!(status, refusal, "{request}");
            assert!(!body.contains("2027") && !body.contains("<script"), "{request}: {body}");
        }
        let (cookie, host) = (format!("Cookie: {editor}"), OWN[0]);
        for other in [
            [host, "Origin: https://games.example"],
            [host, "Origin: https://desk.example:8443"],
            [host, "Origin: http://desk.example"],
            [host, "Origin: null"],
            [host, "Sec-Fetch-Site: same-site"],
            ["Host: games.example", JSON],
        ] {
            let reply = desk.0.send(&request, &[&other[..], &[JSON, &cookie]].concat(), &lock);
            assert_eq!(reply.status, 403, "{request}: {other:?}");
        }
        let reply = desk.ask(&tester, &request, &lock);
        assert!(!reply.body.contains("A private note"), "{request}");
        match reply.status {
            200 => for_testers.push(route.path),
            status => assert_eq!(status, if route.role.is_some() { 403 } else { 303 }, "{request}"),
        }
        assert!(reply.status != 200 || route.role == Some(Role::Tester));
    }
    let pages = "/ /{*path} /site/{*path} /play/{date}/{code}/{*path}";
    let api = "/api/you /api/outline /api/themes /api/days /api/days/{date} /api/sign-out";
    assert_eq!(for_testers.join(" "), format!("{pages} {api}"));
    assert_eq!(shop.content(), before);
    assert_eq!(shop.json("calendar show +11")["locked"], false);

    // The same requests do reach their routes, and none gives a secret away.
    for route in routes.iter().filter(|it| it.role.is_some() && it.path != "/api/generate") {
        let Reply { status, body, .. } = desk.ask(&editor, &request_for(route, &code), &lock);
        assert!(![401, 403, 405, 500].contains(&status), "{}: {status} {body}", route.path);
        assert!(!body.contains(SEED) && !body.contains("ping/abc"), "{}", route.path);
    }
    assert_eq!([&editor, &tester].map(|cookie| desk.status(cookie)), [401; 2], "both signed out");
}

#[test]
fn a_link_outlasts_previews_works_once_and_is_stored_as_a_hash() {
    let shop = shop();
    let (desk, replaced, link) =
        (Desk::open(&shop, ""), invite(&shop, "'<b>Ed'"), invite(&shop, "'<B>ED'"));
    assert!(desk.0.host.starts_with("127.0.0.1:") && desk.0.home == "/");
    assert_eq!(desk.ask("", &format!("POST {replaced}"), "").status, 403);
    for method in ["GET", "HEAD"].repeat(15) {
        let preview = desk.0.send(&format!("{method} {link}"), &OWN[..1], "");
        assert!(preview.status == 200 && !preview.head.contains("set-cookie"));
    }
    let followed = [OWN[0], "Sec-Fetch-Site: cross-site", "Sec-Fetch-Dest: document"];
    assert!(
        desk.0.send(&format!("GET {link}"), &followed, "").body.contains("Welcome, &lt;b&gt;Ed")
    );
    assert_eq!(desk.0.send("GET /api/days", &followed, "").status, 403);
    let unused = shop.read("pipmill.db.editors");

    let tries = Vec::from_iter((0..4).map(|_| desk.0.begin(&format!("POST {link}"), &OWN, "")));
    let replies = tries.into_iter().map(|stream| std::io::read_to_string(stream).unwrap());
    let welcomed = Vec::from_iter(replies.filter(|reply| reply.contains("set-cookie")));
    assert_eq!(welcomed.len(), 1);
    let token = &welcomed[0].split_once("pipmill_desk=").unwrap().1[..64];
    let cookie = format!("__Host-pipmill_desk={token}");
    assert_eq!(desk.look(&cookie, "you")["name"], "<b>Ed");
    assert!(desk.ask(&cookie, &format!("GET {link}"), "").head.contains("location: /"));
    assert!(!unused.contains(&link[8..]) && !shop.read("pipmill.db.editors").contains(token));
    let listed = json!({"name": "<b>Ed", "role": "editor", "sessions": 1, "last_seen": TODAY, "link_expires": null});
    assert_eq!(shop.json("editors list")["editors"], json!([listed]));
}

#[test]
fn a_link_lasts_a_week_and_a_session_90_days_from_its_last_use() {
    let shop = shop();
    let (first, second) = (invite(&shop, "first"), invite(&shop, "second"));
    let on = |days| Desk::open(&shop, &format!("--today {}", day(days)));
    let cookie = on(6).accept(&first);
    assert_eq!(on(7).ask("", &format!("POST {second}"), "").status, 403);
    assert!(on(95).ask(&cookie, "GET /", "").head.contains("set-cookie"));
    assert_eq!([184, 274].map(|days| on(days).status(&cookie)), [200, 401]);
}

#[test]
fn a_removal_is_at_once_and_no_restore_takes_it_back() {
    let shop = shop();
    let desk = Desk::open(&shop, "");
    let [kept, gone, also_gone] =
        ["kept", "gone", "gone"].map(|whom| desk.accept(&invite(&shop, whom)));
    let unused = invite(&shop, "gone");
    shop.ok("backup before.db");
    shop.ok("editors remove gone --dry-run");
    assert_eq!(desk.status(&gone), 200);
    assert!(shop.ok("editors remove GONE").contains("ended 2 sessions"));
    shop.ok("restore before.db");
    invite(&shop, "gone");
    assert_eq!([&kept, &gone, &also_gone].map(|cookie| desk.status(cookie)), [200, 401, 401]);
    assert_eq!(desk.ask("", &format!("POST {unused}"), "").status, 403);

    let elsewhere = shop.with_only(&["before.db"]);
    assert!(elsewhere.run("restore before.db").out.contains("`pipmill editors invite`"));
    assert_eq!(Desk::open(&elsewhere, "").status(&gone), 401);

    shop.write("pipmill.db.editors", "{");
    let reply = desk.ask(&kept, "GET /", "");
    assert!(reply.status == 500 && !reply.body.contains("pipmill.db"));
    shop.refused("editors list", "pipmill.db.editors: it is damaged");
}

#[test]
fn only_a_signed_in_name_is_more_than_claimed() {
    let shop = shop();
    let desk = Desk::open(&shop, "");
    let cookie = desk.accept(&invite(&shop, "editor"));
    let approval =
        json!({"edit": "approve", "from": day(10), "through": day(10), "approved": true});
    assert_eq!(desk.edit(&cookie, "&by=other", &approval).status, 200);
    shop.ok("calendar approve +11 --by editor");
    let sheet = format!("date,approved\n{},yes\n", day(12));
    assert_eq!(desk.ask(&cookie, "POST /api/sheet?seen=2", &sheet).status, 200);

    let approver = |days| {
        let shown = shop.json(&format!("calendar show +{days}"));
        format!("{} {}", shown["approved_by"].as_str().unwrap(), shown["approval_claimed"])
    };
    assert_eq!([10, 11, 12].map(approver), ["editor false", "editor true", "editor true"]);
    let history = shop.ok("calendar history");
    assert!(history.contains(&format!("editor: approve {}", day(10))), "{history}");
    assert!(history.contains(&format!("editor (claimed): approve {}", day(11))), "{history}");
}

#[test]
fn a_tester_adds_notes_and_changes_nothing_else() {
    let shop = shop();
    let desk = Desk::open(&shop, "");
    let [editor, other] =
        ["editor", "other --role tester"].map(|whom| desk.accept(&invite(&shop, whom)));
    invite(&shop, "tester --role tester");
    let tester = desk.accept(&invite(&shop, "tester"));
    shop.ok("calendar note +10 Private");
    shop.ok("calendar lock +10");
    shop.ok("calendar reroll +11");
    let note = |days, text: &str| json!({"edit": "note", "date": day(days), "text": text});
    let from_an_old_page =
        |note: Value| desk.ask(&tester, "POST /api/edits?seen=0", &note.to_string());
    assert_eq!(from_an_old_page(note(10, "Too hard")).status, 200);
    assert_eq!(from_an_old_page(note(11, "Of another board")).json()["error"]["kind"], "stale");
    let before_a_restore = desk.ask(&tester, "POST /api/edits?seen=99", &note(10, "?").to_string());
    assert_eq!(before_a_restore.json()["error"]["kind"], "stale");
    assert_eq!(desk.edit(&other, "", &note(10, "Fine")).status, 200);
    for (edit, status) in [
        (note(10, " "), 400),
        (note(10, &"x".repeat(2001)), 409),
        (json!({"edit": "undo"}), 403),
        (json!({"edit": "read_notes", "date": day(10)}), 403),
        (json!({"edit": "title", "date": day(12), "text": "Mine"}), 403),
    ] {
        assert_eq!(desk.edit(&tester, "", &edit).status, status, "{edit}");
    }
    let path = format!("days/{}", day(10));
    assert_eq!(desk.ask(&tester, &format!("GET /api/{path}?spoilers=true"), "").status, 403);
    let texts = |notes: &Value| {
        Vec::from_iter(notes.as_array().unwrap().iter().map(|it| it["text"].clone()))
    };
    assert_eq!(texts(&desk.look(&tester, &path)["tester_notes"]), ["Too hard"]);
    assert_eq!(desk.look(&editor, &path)["note"], "Private");
    assert!(shop.ok("calendar show +10").contains("From the tester other"));

    // Undoing the lock, out of turn, leaves the notes that came after it.
    shop.ok("calendar undo 2");
    assert_eq!(texts(&desk.look(&editor, "inbox")["notes"]), ["Too hard", "Fine"]);
    desk.edit(&editor, "", &json!({"edit": "read_notes", "date": day(10)}));
    assert_eq!(desk.look(&editor, "inbox")["notes"], json!([]));
    shop.ok("calendar undo");
    assert_eq!(texts(&desk.look(&editor, "inbox")["notes"]).len(), 2);
    shop.ok(&format!("export --json-only --release-through {}", day(10)));
    assert!(
        shop.files("public")
            .values()
            .all(|file| !String::from_utf8_lossy(file).contains("Too hard"))
    );
}

#[test]
fn guesses_and_sizes_are_limited_and_shut_no_editor_out() {
    let shop = shop();
    let desk = Desk::open(&shop, "");
    let (cookie, link) = (desk.accept(&invite(&shop, "editor")), invite(&shop, "later"));
    let from = |address: &str, request: &str| {
        desk.0.send(request, &[OWN[0], &format!("X-Forwarded-For: {address}")], "")
    };
    let guess =
        |made_up| from(&format!("10.0.0.{made_up}, 192.0.2.1"), "POST /invite/guess").status;
    assert_eq!((0..30).map(guess).position(|status| status == 429), Some(20));
    assert!(from("192.0.2.1", &format!("POST {link}")).head.contains("retry-after"));
    assert_eq!(from("192.0.2.2", &format!("POST {link}")).status, 303);
    assert!((0..400).any(|_| desk.status("__Host-pipmill_desk=guess") == 429));
    assert_eq!(desk.status(&cookie), 200);

    let large = " ".repeat((2 << 20) + 1);
    assert_eq!(desk.ask(&cookie, "POST /api/edits?seen=0", &large).status, 413);
    assert_eq!(
        desk.ask(&cookie, "POST /api/sheet?seen=0", &large).status,
        400,
        "a file may be larger"
    );
}

#[test]
fn publishing_takes_the_corrections_that_were_seen_and_no_day() {
    let shop = shop();
    shop.ok("export --json-only");
    let desk = Desk::open(&shop, &format!("--today {}", day(1)));
    let cookie = desk.accept(&invite(&shop, "editor"));
    let stages = || {
        let all = desk.look(&cookie, "corrections")["corrections"].clone();
        Vec::from_iter(all.as_array().unwrap().iter().map(|it| it["stage"].clone()))
    };
    let inbox = desk.look(&cookie, "inbox");
    assert_eq!((&inbox["unapproved"][0], &inbox["due_on"]), (&json!(day(4)), &json!(day(1))));
    assert!(inbox["trouble"][0].as_str().unwrap().contains("missed a night"));

    shop.ok("calendar correct +1 --title Frost --reason Untitled");
    assert_eq!(stages(), ["waiting"; 2]);
    assert_eq!(desk.ask(&cookie, "POST /api/publish?seen=0", "").json()["error"]["kind"], "stale");
    let before_a_restore = desk.ask(&cookie, "POST /api/publish?seen=99", "");
    assert_eq!(before_a_restore.json()["error"]["kind"], "stale");
    let path = format!("public/v1/pipstep/{}.json", day(1));
    let before = shop.read(&path);
    let published = desk.ask(&cookie, "POST /api/publish?seen=1", "").json();
    assert_eq!((&published["corrected"], &published["last"]), (&json!(2), &json!(day(3))));
    assert_eq!(stages(), ["arrived"; 2]);
    shop.write(&path, before);
    assert!(stages().contains(&json!("published")), "it looks, and does not assume");
}

#[test]
fn a_link_needs_a_sound_address_and_a_name() {
    let shop = Workshop::drafted();
    shop.refused("editors invite editor", "under [desk]");
    for (address, cause) in [
        ("desk.example", "in full"),
        ("https://name:word@desk.example", "in full"),
        ("https://desk.example:port", "in full"),
        ("http://desk.example", "must begin with https://"),
        ("https://games.example/desk", "a host name of its own"),
    ] {
        shop.set(&format!("[desk]\naddress = \"{address}\""));
        assert!(shop.refused("editors invite editor", cause).contains("line 2"));
    }
    shop.set("[desk]\naddress = \" HTTPS://Desk.Example:443/ \"");
    assert!(shop.json("editors invite editor --dry-run")["link"].is_null());
    assert!(shop.ok("editors list").contains("Nobody"));
    assert!(invite(&shop, "editor").starts_with("/invite/"));
    shop.refused("editors invite ' '", "is not empty");
    shop.refused("editors invite 'two\nlines'", "one line");
    shop.refused("editors remove nobody", "no editor or tester called");
    shop.refused("sheet write pipmill.db.editors", "belongs to the calendar");
}
