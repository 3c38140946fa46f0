//! What programs rely on: commands, flags, exit codes, JSON fields, error kinds and desk routes.
//!
//! Each release's binary has been taken on the tour below, and what it offered is kept in
//! `tests/interface/`. This version may offer more, and never less.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use serde_json::{Value, json};

use crate::generation::{quick_schedule, schedule_with};
use crate::serving::{Reply, Serving};
use crate::workshop::{EXAMPLE, Workshop, day};

/// Facts such as `exit=0` or `.days[].date:text`, by the command or request that showed them.
type Offer = BTreeMap<String, BTreeSet<String>>;

/// A board of par 14 that no fixture has.
const TWIN_OF_NONE: &str = "...../.5.S./.4#.F/...##/.....:456";

/// In order, on a copy of 0.1.0's fixture.
const COMMANDS: &[&str] = &[
    "status --unapproved --deployed public --prometheus metrics.prom",
    "audit --game pipstep --from -3 --through +8",
    "audit --bundle public --db pipmill.db --game pipstep",
    "calendar list",
    "calendar show +7 --solution",
    "calendar history",
    "calendar candidates +8 --count 1 --solution",
    "calendar reroll +8 --reason Dull",
    "calendar swap +8 +9 --force --reason Holiday",
    "calendar set +10 S.2/.../1.F:123",
    "calendar set +10 S.3/.1./2.F:123 --force --reason Small",
    "calendar pick +8 0-zzzz",
    "calendar unlock +7",
    "calendar lock +7",
    "calendar approve +8 --through +9",
    "calendar note +8 Private",
    "calendar title +8 Public",
    "calendar undo --dry-run",
    "calendar remake",
    "calendar launch today",
    "calendar correct -3 --recompute pipfold --reason Doubt",
    "calendar correct -2 --title Late --reason Forgotten",
    "calendar show +900",
    "sheet write days.csv",
    "sheet write game.json --dry-run",
    "sheet read days.csv",
    "sheet read game.json",
    "schedule show",
    "schedule show --default",
    "schedule set never.toml",
    "generate --through +14",
    "schedule set usual.toml",
    "generate --through +14",
    "export --json-only --keep-days 2 --release-through +4",
    "export --json-only --preview --out preview",
    "export --out preview",
    "export --today 2028-01-01",
    "export --out game.json/public",
    "backup copy.db",
    "backup copy.db",
    "restore copy.db",
    "restore game.json",
    "adopt nowhere",
    "--db heir.db adopt public",
    "seed show",
    "seed rotate --picked",
    "pipstep solve --date today",
    "pipstep solve --board S#F/.#./1#.:123",
    "pipstep solve --file boards.txt --par-only",
    "pipstep check --board .#.../54F../.#S../...../.....:564 ULRURDLLLRR",
    "pipstep check --number 103 --revision 2 U",
    "pipfold solve --date today",
    "pipfold check --date today game.json",
    "pipfold check --date today short.json",
    "pipfold advise --dice 11346 --rolls-left 1",
    "pipfold strategy --joker free",
    "completions bash",
    "man",
    "man --out man",
    "--db absent.db status",
    "--db new.db init --launch today --first-number 5 --schedule tiny.toml",
    "--db first.db generate --through today",
    "--db new.db nightly --json-only --out new --backups backups",
    "--db new.db status",
    "nonsense",
];

/// What came with 0.1.1, in order, on a copy of its fixture.
const LATER_COMMANDS: &[&str] = &[
    "status",
    "audit --game pipstep",
    "audit --file past.csv --out proved.xlsx",
    "--db moved.db import past.csv",
    "import past.csv",
    "calendar show --number 50 --solution",
    "calendar show +6 --solution",
    "calendar find --solution",
    "calendar print --from +4 --out week.html",
    "calendar copy analysts.db",
    "calendar candidates +9 --count 1 --numbers 1,4 --solution",
    "calendar title +8 Week --through +9",
    "calendar undo",
    "calendar redo",
    "bank list",
    "bank show 1 --solution",
    "bank make --tier monday",
    "bank note 1 Spare",
    "bank use 1 +11 --keep --force --reason Holiday",
    "bank remove 2",
    "sheet write days.xlsx",
    "sheet read days.xlsx",
    "schedule check tiny.toml",
    "plays import plays.csv",
    "plays report",
    "plays report --number 50",
    "plays report 2027-01-01",
    "plays fit",
    "plays forget 1",
    "plays clear --all",
    "pipstep check --number 50 U --trace",
    "export --site-url https://games.example --require-approval",
    "backup public/copy.db",
    "adopt --nothing --reason Lost",
    "upload public s3://games",
    "players list",
    "players show 'Player One'",
    "players show Nobody",
    "players review",
    "players approve 'Player Two' today",
    "players rename 'Player Two' Second",
    "players hide Second",
    "players ban Second",
    "players plays logs --today 2027-01-06",
    "players backup players-copy.db",
    "players delete Second",
    "players list --players absent.db",
];

/// What came with 0.2.0, in order, on a copy of 0.1.1's fixture.
const COMMANDS_OF_0_2: &[&str] = &[
    "settings",
    "site init",
    "site check",
    "site strings",
    "collection make spring.toml",
    "collection lessons",
    "collection list",
    "collection show spring",
    "collection show spring 1 --solution",
    "collection play spring 1 U",
    "collection replace spring 1",
    "collection print spring --out spring.html",
    "collection release spring",
    "collection remove lessons",
    "collection show absent",
    "editors invite Someone --role tester",
    "editors list",
    "editors remove Someone",
    "calendar correct today --title Mended --reason Untitled --publish",
    "calendar publish",
    "calendar show +5",
    "calendar history",
    "plays import plays.csv",
    "nightly",
    "status --alert",
    "backup copy.db",
    "restore backups",
    "adopt",
    "players backup players-copy.db",
    "players restore players-copy.db",
];

/// Notes the place and type of each field in `value`. An error's kind is noted as it is.
fn note_fields(value: &Value, place: &str, facts: &mut BTreeSet<String>) {
    let kind = match value {
        Value::Object(fields) => {
            for (name, field) in fields {
                note_fields(field, &format!("{place}.{name}"), facts);
            }
            return;
        }
        Value::Array(items) => {
            items.iter().for_each(|item| note_fields(item, &format!("{place}[]"), facts));
            "list"
        }
        Value::String(kind) if place == ".error.kind" => kind,
        Value::String(_) => "text",
        Value::Number(_) => "number",
        Value::Bool(_) => "flag",
        Value::Null => "null",
    };
    facts.insert(format!("{place}:{kind}"));
}

/// Notes what the help says that `command` takes, and goes on to its subcommands.
fn note_help(shop: &Workshop, command: &str, offer: &mut Offer) {
    let (help, mut section) = (shop.ok(&format!("{command} --help")), "");
    let mut facts = BTreeSet::new();
    for line in help.lines() {
        let (entry, indent) = (line.trim_start(), line.len() - line.trim_start().len());
        let name = entry.split("  ").next().unwrap().replace(", ", ",").replace(' ', "=");
        match (indent, section) {
            (0, _) if !line.is_empty() => section = line,
            (_, "Examples:" | "Example:") => {}
            // An argument that may be left out can still be given.
            (2, "Arguments:") => facts.extend([name.replace('[', "<").replace(']', ">"), name]),
            (2 | 6, _) if entry.starts_with('-') => drop(facts.insert(name)),
            (2, _) if name != "help" => note_help(shop, &format!("{command} {name}"), offer),
            _ if entry.starts_with("[env: ") => {
                facts.insert(entry[6..].split(['=', ']']).next().unwrap().to_owned());
            }
            _ => {}
        }
    }
    offer.insert(format!("pipmill{command} --help"), facts);
}

fn note_command(shop: &Workshop, line: &str, label: &str, offer: &mut Offer) {
    let ran = shop.run(&format!("--json {line}"));
    let mut facts = BTreeSet::from([format!("exit={}", ran.code)]);
    note_fields(&ran.json(), "", &mut facts);
    let again = if label.is_empty() && offer.contains_key(line) { " (again)" } else { label };
    offer.insert(format!("{line}{again}"), facts);
}

fn note_commands(offer: &mut Offer) {
    let shop = Workshop::fixture("0.1.0");
    shop.write("tiny.toml", quick_schedule());
    let never = "[tiers.never]\nsize = 3\nchips = 1\nwalls = 0\npar = 40\n[days]\n\"01-17\" = \"never\"\n[monday]";
    shop.write("never.toml", schedule_with("[monday]", never));
    shop.write("usual.toml", shop.ok("schedule show"));
    shop.write("boards.txt", EXAMPLE);
    shop.write("game.json", shop.json("pipfold solve --date today")["games"]["otis"].to_string());
    shop.write("short.json", r#"[{"holds": [], "box": "chance"}]"#);

    let mut run = |line: &str, label: &str| note_command(&shop, line, label, offer);
    COMMANDS.iter().for_each(|line| run(line, ""));

    let lock = fs::File::open(shop.path("pipmill.db.lock")).unwrap();
    lock.lock().unwrap();
    run("calendar lock +9 --wait 0", " (while another job runs)");
    drop(lock);
    shop.sql(&format!("UPDATE boards SET par = par + 2 WHERE date = '{}'", day(5)));
    run("audit --game pipstep --from +5 --through +5", " (with a wrong par)");
    run("export --json-only --release-through +5", " (with a wrong par)");
    fs::remove_file(shop.path("public/v1/corrections.json")).unwrap();
    run("--db other.db adopt public", " (with a file missing)");
}

fn note_later_commands(offer: &mut Offer) {
    let shop = Workshop::fixture("0.1.1");
    shop.write("tiny.toml", quick_schedule());
    shop.write("past.csv", format!("date,number,code,par\n2026-10-01,8,{TWIN_OF_NONE},16\n"));
    let game = &shop.json("pipfold solve --date 2027-01-01")["games"]["pim"];
    let game = game.to_string().replace('"', "\"\"");
    shop.write("plays.csv", format!("player,number,route,game\n1,100,U,\"{game}\"\n2,9,U,\n"));
    LATER_COMMANDS.iter().for_each(|line| note_command(&shop, line, " (0.1.1)", offer));
}

fn note_what_came_with_0_2(offer: &mut Offer) {
    let shop = Workshop::fixture("0.1.1-483ce17");
    shop.set("[desk]\naddress = \"https://desk.example\"\n[alerts]\ncommand = \"cat > alarm\"");
    let spring = "name = \"spring\"\ntitle = \"Spring\"\n[[chapters]]\ntitle = \"One\"\ncount = 2\ntier = \"thursday\"\n";
    shop.write("spring.toml", spring);
    shop.write("plays.csv", "player,number,route\n1,100,U\n");
    COMMANDS_OF_0_2.iter().for_each(|line| note_command(&shop, line, " (0.2.0)", offer));
    for name in ["collections/index", "collections/spring"] {
        let facts = offer.entry(format!("v1/{name}.json")).or_default();
        note_fields(&shop.document(name), "", facts);
    }

    shop.set("");
    let desk = Serving::start(&shop, "desk");
    for path in ["you", "inbox", "corrections", "collections", "collections/spring"] {
        let reply = send(&desk, "GET", &format!("api/{path}"), "");
        offer.insert(format!("GET api/{path}"), facts_of(&reply));
    }
    let seen = send(&desk, "GET", "api/outline", "").json()["seen"].clone();
    let reply = send(&desk, "POST", &format!("api/publish?seen={seen}"), "");
    offer.insert("POST api/publish".to_owned(), facts_of(&reply));
}

fn send(server: &Serving, method: &str, path: &str, body: &str) -> Reply {
    let headers = [&format!("Host: {}", server.host), "Content-Type: application/json"];
    server.send(&format!("{method} {}{path}", server.home), &headers, body)
}

fn facts_of(reply: &Reply) -> BTreeSet<String> {
    let kind = reply.head.lines().find_map(|line| line.strip_prefix("content-type: ")).unwrap();
    let kind = kind.split(';').next().unwrap();
    let mut facts = BTreeSet::from([format!("status={}", reply.status), kind.to_owned()]);
    if kind == "application/json" {
        note_fields(&reply.json(), "", &mut facts);
    }
    facts
}

fn note_later_routes(offer: &mut Offer) {
    let shop = Workshop::fixture("0.1.1");
    let desk = Serving::start(&shop, "desk");
    for path in
        ["find?idea=order", "bank", "tiers", "themes", "plays", "plays/numbers/50", "plays/fit"]
    {
        offer.insert(
            format!("GET api/{path}"),
            facts_of(&send(&desk, "GET", &format!("api/{path}"), "")),
        );
    }
    let seen = send(&desk, "GET", "api/outline", "").json()["seen"].clone();
    let route = format!("api/edits?seen={seen}&reason=Why&force=true&dry_run=true&by=Someone");
    for edit in [
        json!({"edit": "reroll", "date": day(8), "through": day(9), "order": {"numbers": "1"}, "keep": true}),
        json!({"edit": "bank_add", "code": TWIN_OF_NONE, "note": "Spare", "author": "Someone"}),
        json!({"edit": "bank_make", "tiers": ["monday"], "count": 1}),
        json!({"edit": "bank_use", "id": 1, "date": day(11)}),
        json!({"edit": "bank_note", "id": 1, "text": "Spare"}),
        json!({"edit": "bank_remove", "id": 1}),
        json!({"edit": "adopt_model"}),
        json!({"edit": "redo"}),
    ] {
        let reply = send(&desk, "POST", &route, &edit.to_string());
        offer.insert(format!("POST api/edits {edit}"), facts_of(&reply));
    }

    // The game server's routes and messages, as its own document has them.
    let host = Serving::start(&shop, "host");
    let mut facts = facts_of(&send(&host, "GET", "api/v1/openapi.json", ""));
    facts.retain(|fact| !fact.contains(' '));
    offer.insert("GET api/v1/openapi.json".to_owned(), facts);
}

fn note_routes(offer: &mut Offer) {
    let shop = Workshop::fixture("0.1.0");
    let desk = Serving::start(&shop, "desk");
    let send = |method: &str, path: &str, body: &str| send(&desk, method, path, body);
    let mut note = |label: String, reply: Reply| drop(offer.insert(label, facts_of(&reply)));

    let (draft, code) = (day(8), EXAMPLE.replace('/', "%2F").replace('#', "%23"));
    for path in [
        "",
        "site/pipstep/rules.js",
        "play/DATE/CODE/v1/index.json",
        "play/DATE/CODE/v1/pipstep/DATE.json",
        "play/DATE/CODE/pipstep/index.html",
        "api/outline",
        "api/schedule",
        "api/status",
        "api/days?from=2027-01-01&through=DATE",
        "api/days/2027-01-11?spoilers=true",
        "api/days/2030-01-01",
        "api/days/DATE/tier",
        "api/days/DATE/candidates?count=1&theme=wrong_face",
        "api/days/DATE/appraisal?code=CODE",
        "api/days/DATE/appraisal?code=x",
        "api/history?count=50",
        "api/history?count=1&date=2027-01-11",
        "api/audit?from=2030-01-01&through=2030-01-02",
        "api/sheet?from=DATE&through=DATE",
    ] {
        let filled = path.replace("DATE", &draft).replace("CODE", &code);
        note(format!("GET {path}"), send("GET", &filled, ""));
    }

    let seen = send("GET", "api/outline", "").json()["seen"].clone();
    let terms = format!("seen={seen}&reason=Why&force=true&dry_run=true");
    for edit in [
        json!({"edit": "pick", "date": draft, "id": "0-zzzz"}),
        json!({"edit": "reroll", "date": draft}),
        json!({"edit": "set", "date": draft, "code": "S.3/.1./2.F:123"}),
        json!({"edit": "set", "date": draft, "code": EXAMPLE}),
        json!({"edit": "swap", "date": draft, "other": day(9)}),
        json!({"edit": "lock", "date": draft, "locked": true}),
        json!({"edit": "approve", "from": draft, "through": draft, "approved": true}),
        json!({"edit": "title", "date": draft, "text": "Public"}),
        json!({"edit": "note", "date": draft, "text": "Private"}),
        json!({"edit": "correct", "date": day(1), "code": "S.3/.1./2.F:123"}),
        json!({"edit": "recompute", "date": day(1), "game": "pipstep"}),
        json!({"edit": "correct_title", "date": day(1), "text": "Another"}),
        json!({"edit": "launch", "date": draft}),
        json!({"edit": "schedule", "toml": "x"}),
        json!({"edit": "remake", "from": draft, "through": draft}),
        json!({"edit": "undo"}),
    ] {
        let reply = send("POST", &format!("api/edits?{terms}"), &edit.to_string());
        note(format!("POST api/edits {edit}"), reply);
    }
    let stale = send("POST", "api/edits?seen=0", r#"{"edit": "undo"}"#);
    note("POST api/edits (from a stale page)".to_owned(), stale);
    let sheet = format!("date,title\n{draft},Public\n");
    note("POST api/sheet".to_owned(), send("POST", &format!("api/sheet?{terms}"), &sheet));
}

fn tour() -> Offer {
    let mut offer = Offer::new();
    note_help(&Workshop::empty(), "", &mut offer);
    note_commands(&mut offer);
    note_routes(&mut offer);
    note_later_commands(&mut offer);
    note_later_routes(&mut offer);
    note_what_came_with_0_2(&mut offer);
    offer
}

/// Each fact that a release offered, and what was asked.
fn recorded() -> BTreeSet<(String, String)> {
    let mut recorded = BTreeSet::new();
    for record in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/interface")).unwrap() {
        for line in fs::read_to_string(record.unwrap().path()).unwrap().lines() {
            let (asked, facts) = line.split_once('\t').unwrap();
            recorded.extend(facts.split(' ').map(|fact| (asked.to_owned(), fact.to_owned())));
        }
    }
    assert!(recorded.len() > 1000);
    recorded
}

/// To record what a release adds, name its binary in `PIPMILL_BIN` and a new file in `PIPMILL_RECORD`.
#[test]
#[ignore = "it is long: `.ci/run interface` runs it"]
fn all_that_a_release_offered_is_still_offered() {
    let (offer, recorded) = (tour(), recorded());
    if let Ok(path) = std::env::var("PIPMILL_RECORD") {
        let lines = offer.clone().into_iter().filter_map(|(asked, mut facts)| {
            facts.retain(|fact| !recorded.contains(&(asked.clone(), fact.clone())));
            (!facts.is_empty()).then(|| format!("{asked}\t{}\n", Vec::from_iter(facts).join(" ")))
        });
        fs::write(path, lines.collect::<String>()).unwrap();
    }
    let is_lost =
        |(asked, fact): &&(String, String)| !offer.get(asked).is_some_and(|now| now.contains(fact));
    let lost = Vec::from_iter(recorded.iter().filter(is_lost));
    assert!(lost.is_empty(), "these are lost: {lost:#?}");
}

#[test]
fn the_manual_lists_every_kind_of_error_that_a_release_gave() {
    let listed = include_str!("../../docs/operating.md").split_once("## Errors").unwrap().1;
    let facts = recorded().into_iter().map(|(_, fact)| fact);
    let kinds = BTreeSet::from_iter(
        facts.filter_map(|it| Some(it.strip_prefix(".error.kind:")?.to_owned())),
    );
    let is_listed = |kind: &&String| {
        let mut first_cells = listed.lines().filter_map(|row| row.split('|').nth(1));
        first_cells.any(|cell| cell.contains(&format!("`{kind}`")))
    };
    let unlisted = Vec::from_iter(kinds.iter().filter(|kind| !is_listed(kind)));
    assert!(kinds.len() > 15 && unlisted.is_empty(), "{unlisted:?}");
}
