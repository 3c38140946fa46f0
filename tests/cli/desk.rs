//! The desk's routes and refusals. `tests/browser/desk.test.js` drives its pages.

use std::io::ErrorKind;
use std::process::Stdio;

use serde_json::{Value, json};

use crate::generation::quick_schedule;
use crate::past::SECOND;
use crate::serving::{Reply, Serving};
use crate::workshop::{EXAMPLE, Workshop, day};

const JSON: &str = "Content-Type: application/json";

struct Desk(Serving);

impl Desk {
    fn open(shop: &Workshop) -> Self {
        Self(Serving::start(shop, "desk"))
    }

    fn ask(&self, method: &str, path: &str, body: &str) -> Reply {
        let Serving { host, home, .. } = &self.0;
        self.0.send(&format!("{method} {home}{path}"), &[&format!("Host: {host}"), JSON], body)
    }

    #[track_caller]
    fn look(&self, path: &str) -> Value {
        let reply = self.ask("GET", &format!("api/{path}"), "");
        assert_eq!(reply.status, 200, "{path}: {}", reply.body);
        reply.json()
    }

    fn seen(&self) -> String {
        format!("seen={}", self.look("outline")["seen"])
    }

    fn edit(&self, terms: &str, edit: &Value) -> Reply {
        self.ask("POST", &format!("api/edits?{terms}"), &edit.to_string())
    }
}

fn escaped(code: &str) -> String {
    code.replace('/', "%2F").replace('#', "%23")
}

#[test]
fn only_the_token_holder_on_this_machine_and_origin_is_answered() {
    let shop = Workshop::exported();
    let (Desk(desk), Desk(another)) = (Desk::open(&shop), Desk::open(&shop));
    assert!(desk.host.starts_with("127.0.0.1:") && desk.home.len() == 34);
    let (host, origin) = (format!("Host: {}", desk.host), format!("Origin: http://{}", desk.host));
    let lock = json!({"edit": "lock", "date": day(10), "locked": true}).to_string();
    let statuses = |home: &str, headers: &[&str]| {
        let routes =
            [("GET", ""), ("GET", "main.js"), ("GET", "api/days"), ("POST", "api/edits?seen=0")];
        routes.map(|(method, path)| {
            desk.send(&format!("{method} {home}{path}"), &[headers, &[JSON]].concat(), &lock).status
        })
    };

    let (longer, shorter) = (format!("{}0/", &desk.home[..33]), format!("{}/", &desk.home[..32]));
    for home in ["/", "//", &another.home, &longer, &shorter] {
        assert_eq!(statuses(home, &[&host]), [403; 4], "{home}");
    }
    for other in ["games.example", "localhost.games.example", "127.0.0.1.games.example:80"] {
        assert_eq!(statuses(&desk.home, &[&format!("Host: {other}")]), [403; 4], "{other}");
    }
    for other in ["https://games.example", "null", &format!("http://{}", another.host)] {
        assert_eq!(
            statuses(&desk.home, &[&host, &format!("Origin: {other}")]),
            [403; 4],
            "{other}"
        );
    }
    assert_eq!(shop.json("calendar history")["history"], json!([]));

    assert_eq!(statuses(&desk.home, &[&host, &origin]), [200; 4]);
    assert_eq!(shop.json("calendar show +10")["locked"], true);
    let unslashed = desk.send(&format!("GET {}", &desk.home[..33]), &[&host], "");
    assert!(unslashed.head.contains(&format!("location: {}", desk.home)));
    assert!(unslashed.head.contains("no-store") && unslashed.head.contains("default-src 'self'"));
    Workshop::empty().refused("desk --port 0", "there is no calendar");
}

#[test]
fn each_edit_does_what_its_command_does() {
    let (shop, twin) = (Workshop::drafted(), Workshop::drafted());
    let desk = Desk::open(&shop);
    let same = |line: &str, edit: Value| {
        let reply = desk.edit(&format!("{}&reason=why&force=true", desk.seen()), &edit);
        assert_eq!(reply.json(), twin.json(&format!("{line} --reason why")), "{line}");
        assert!(reply.json()["entry"].is_u64() && shop.content() == twin.content(), "{line}");
    };
    let id = desk.look(&format!("days/{}/candidates?count=1&difficulty=harder", day(7)))[0]["id"]
        .clone();
    let toml = quick_schedule();
    twin.write("mine.toml", &toml);
    let (monday, through) = (day(7), day(9));

    same("calendar launch -6", json!({"edit": "launch", "date": day(-6)}));
    same(
        &format!("calendar pick +7 {}", id.as_str().unwrap()),
        json!({"edit": "pick", "date": monday, "id": id}),
    );
    same("calendar reroll +7", json!({"edit": "reroll", "date": monday}));
    same(
        &format!("calendar set +7 {EXAMPLE} --force"),
        json!({"edit": "set", "date": monday, "code": EXAMPLE}),
    );
    same("calendar swap +7 +9 --force", json!({"edit": "swap", "date": monday, "other": through}));
    same("calendar title +7 One", json!({"edit": "title", "date": monday, "text": "One"}));
    same("calendar note +7 Two", json!({"edit": "note", "date": monday, "text": "Two"}));
    same("calendar lock +7", json!({"edit": "lock", "date": monday, "locked": true}));
    same(
        "calendar approve +7 --through +9",
        json!({"edit": "approve", "from": monday, "through": through, "approved": true}),
    );
    same("calendar undo", json!({"edit": "undo"}));
    same("calendar redo", json!({"edit": "redo"}));
    same("calendar undo 9", json!({"edit": "undo", "entry": 9}));
    same(
        "calendar title +10 Week --through +12",
        json!({"edit": "title", "date": day(10), "through": day(12), "text": "Week"}),
    );
    same(
        "calendar reroll +10 --through +11 --numbers 2,5 --keep",
        json!({"edit": "reroll", "date": day(10), "through": day(11), "order": {"numbers": "2, 5"}, "keep": true}),
    );
    same(
        &format!("bank add {SECOND} --author designer"),
        json!({"edit": "bank_add", "code": SECOND, "author": "designer"}),
    );
    same(
        "bank make --tier friday --theme loop",
        json!({"edit": "bank_make", "tiers": ["friday"], "count": 1, "order": {"theme": "loop"}}),
    );
    same("bank note 3 Three", json!({"edit": "bank_note", "id": 3, "text": "Three"}));
    same("bank use 4 +18", json!({"edit": "bank_use", "id": 4, "date": day(18)}));
    same("bank remove 1", json!({"edit": "bank_remove", "id": 1}));
    assert_eq!(desk.look("bank"), twin.json("bank list")["boards"]);
    assert_eq!(
        desk.look("find?size=6..&idea=order&sort=par&reverse=true"),
        twin.json("calendar find --size 6.. --idea order --sort par --reverse")["boards"]
    );
    same("schedule set mine.toml", json!({"edit": "schedule", "toml": toml}));
    same("calendar remake", json!({"edit": "remake"}));
    assert_eq!(shop.ok("export --json-only"), twin.ok("export --json-only"));
    same(
        "calendar correct today --recompute pipstep",
        json!({"edit": "recompute", "date": day(0), "game": "pipstep"}),
    );
    let code = "S.1/.../2.F:123";
    same(
        &format!("calendar correct +1 --board {code} --force"),
        json!({"edit": "correct", "date": day(1), "code": code}),
    );

    let sheet = desk.ask("GET", "api/sheet", "").body.replace(",Two,yes,", ",Three,no,");
    let read =
        |terms| desk.ask("POST", &format!("api/sheet?{}{terms}", desk.seen()), &sheet).json();
    assert_eq!(read("&dry_run=true")["changes"], read("")["changes"]);
    assert_eq!(shop.json("calendar show +7")["note"], "Three");
}

#[test]
fn an_edit_from_a_stale_page_is_refused() {
    let shop = Workshop::exported();
    let desk = Desk::open(&shop);
    let approve = |days| json!({"edit": "approve", "from": day(days), "through": day(days), "approved": true});
    let is_stale = |reply: Reply| reply.status == 409 && reply.json()["error"]["kind"] == "stale";
    shop.ok("backup before.db");
    let seen = desk.seen();
    shop.ok("calendar reroll +7");

    assert!(is_stale(desk.edit(&seen, &approve(7))));
    assert!(is_stale(desk.edit(&seen, &json!({"edit": "swap", "date": day(14), "other": day(7)}))));
    assert!(is_stale(desk.edit(&seen, &json!({"edit": "undo"}))));
    assert_eq!(desk.edit("", &approve(7)).status, 400, "an edit must say what it has seen");
    assert_eq!(desk.seen(), "seen=1");

    assert_eq!(desk.edit(&seen, &approve(8)).status, 200, "another day is not stale");
    assert_eq!(desk.edit(&desk.seen(), &approve(7)).status, 200);
    let seen = desk.seen();
    shop.ok("restore before.db");
    assert!(is_stale(desk.edit(&seen, &approve(7))));
}

#[test]
fn a_refusal_says_why_and_whether_it_can_be_waived() {
    let shop = Workshop::exported();
    let (desk, before) = (Desk::open(&shop), shop.content());
    let set = |days, code: &str| {
        desk.edit("seen=0", &json!({"edit": "set", "date": day(days), "code": code}))
    };
    for (reply, status, waivable, cause) in [
        (set(7, EXAMPLE), 409, true, "break the calendar's rules"),
        (set(7, &shop.code(14)), 409, false, "twin"),
        (set(0, EXAMPLE), 409, false, "is released"),
        (set(900, EXAMPLE), 404, false, "it runs from"),
        (desk.edit("seen=0", &json!({"edit": "schedule", "toml": "x"})), 400, false, "line 1"),
        (desk.ask("POST", "api/sheet?seen=0", "x"), 400, false, "no header"),
        (
            desk.ask("GET", &format!("api/days/{}/appraisal?code=x", day(7)), ""),
            400,
            false,
            "board",
        ),
    ] {
        let error = &reply.json()["error"];
        assert_eq!((reply.status, &error["waivable"]), (status, &json!(waivable)), "{error}");
        assert!(error["message"].as_str().unwrap().contains(cause), "{error}");
    }
    for body in ["", "{", r#"{"edit": "burn"}"#, &"[".repeat(100_000)] {
        assert!((400..500).contains(&desk.ask("POST", "api/edits?seen=0", body).status));
    }
    for path in ["api/days/2027-02-30", "nothing.js", "../Cargo.toml", "site/../../pipmill.db"] {
        assert!((400..500).contains(&desk.ask("GET", path, "").status), "{path}");
    }
    assert_eq!(shop.content(), before);
}

#[test]
fn a_playtest_gets_the_day_as_players_would_and_no_spoiler_comes_unasked() {
    let shop = Workshop::exported();
    let (desk, date) = (Desk::open(&shop), day(0));
    let play =
        |path: &str| desk.ask("GET", &format!("play/{date}/{}/{path}", escaped(&shop.code(0))), "");
    let file = format!("v1/pipstep/{date}.json");
    assert_eq!(play(&file).body, shop.read(&format!("public/{file}")));
    assert_eq!(play(&format!("v1/pipstep/solutions/{date}.json")).status, 404);
    assert!(play("pipstep/index.html").body.contains("<title>Pipstep</title>"));
    assert_eq!(desk.look(&format!("days/{date}")), shop.json("calendar show today"));
    assert_eq!(
        desk.look(&format!("days/{date}?spoilers=true")),
        shop.json("calendar show today --solution")
    );
}

#[test]
fn a_long_search_holds_no_other_page_up() {
    let shop = Workshop::exported();
    let desk = Desk(Serving::start(&shop, "desk --threads 1"));
    let sundays = format!("GET {}api/days/{}/candidates?count=255", desk.0.home, day(13));
    let search = desk.0.begin(&sundays, &["Host: localhost"], "");
    assert_eq!(desk.look("days").as_array().unwrap().len(), 45);
    let appraisal = desk.look(&format!("days/{}/appraisal?code={}", day(7), escaped(EXAMPLE)));
    assert_eq!(appraisal["puzzle"]["par"], 11);
    assert_eq!(desk.edit("seen=0", &json!({"edit": "reroll", "date": day(7)})).status, 200);
    search.set_nonblocking(true).unwrap();
    assert_eq!(
        search.peek(&mut [0]).unwrap_err().kind(),
        ErrorKind::WouldBlock,
        "it is still at work"
    );
}

#[test]
fn it_works_while_a_night_runs() {
    let shop = Workshop::launched();
    let desk = Desk::open(&shop);
    let mut night = shop.command(&format!("nightly --json-only --today {}", day(14)));
    let mut night = night.stdout(Stdio::null()).spawn().unwrap();
    let mut notes = 0;
    while night.try_wait().unwrap().is_none() {
        assert_eq!(desk.look(&format!("days?through={}", day(30))).as_array().unwrap().len(), 32);
        notes += 1;
        let note = json!({"edit": "note", "date": day(30), "text": notes.to_string()});
        assert_eq!(desk.edit(&desk.seen(), &note).status, 200);
    }
    assert!(night.wait().unwrap().success());
    let outline = desk.look("outline");
    assert_eq!((&outline["released_through"], &outline["seen"]), (&json!(day(17)), &json!(notes)));
}

#[test]
fn a_misspelt_field_and_a_sheet_of_no_days_are_refused() {
    let shop = Workshop::drafted();
    let (desk, date) = (Desk::open(&shop), day(7));
    for (path, cause) in [
        (format!("days/{date}/candidates?count=1&symetric=true"), "unknown field `symetric`"),
        (format!("days/{date}?spoiler=true"), "unknown field `spoiler`"),
        (
            format!("days/{date}/appraisal?code={}&sketch=true", escaped(EXAMPLE)),
            "unknown field `sketch`",
        ),
        (format!("days?until={date}"), "unknown field `until`"),
        (format!("history?count=1&day={date}"), "unknown field `day`"),
        ("sheet?from=2030-01-01".to_owned(), "no day for 2030-01-01: it runs from"),
        ("workbook?through=2020-01-01".to_owned(), "no day for 2020-01-01"),
    ] {
        let reply = desk.ask("GET", &format!("api/{path}"), "");
        assert!(reply.status >= 400 && reply.body.contains(cause), "{path}: {}", reply.body);
    }
    let reroll = json!({"edit": "reroll", "date": date, "order": {"themes": "loop"}});
    assert!(desk.edit(&desk.seen(), &reroll).body.contains("unknown field `themes`"));
    let wish = "count=1&symmetric=true&difficulty=harder&numbers=3";
    assert!(desk.look(&format!("days/{}/candidates?{wish}", day(6)))[0]["code"].is_string());
}
