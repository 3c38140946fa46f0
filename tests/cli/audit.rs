//! Planting each kind of fault, and seeing the audit name it.

use pipmill_calendar::Severity;
use pipmill_pipeline::{self as pipeline, Audit, Scope};
use pipmill_rules::pipfold::Tray;
use pipmill_rules::pipstep::{Board, Setup};
use serde_json::{Value, json};

use crate::workshop::{Workshop, day, trouble};

/// The day in which faults are planted: released, and with its solutions out.
const DAY: i64 = -3;

/// Changes what is claimed of one game on [`DAY`]: its file and its solution's, as one object.
type Plant = fn(&mut Value, &Workshop);

fn board_in(claims: &Value) -> Board {
    claims["code"].as_str().unwrap().parse().unwrap()
}

fn add(number: &mut Value, more: i64) {
    *number = json!(number.as_i64().unwrap() + more);
}

/// The first change of one piece that leaves the board legal and gives it a lower par.
fn easier(claims: &mut Value, change: fn(Setup, pipmill_rules::pipstep::Square) -> Setup) {
    let board = board_in(claims);
    let par = |board: &Board| pipmill_validator::pipstep::par(board).unwrap_or(u32::MAX);
    let mut others =
        board.floor().iter().filter_map(|square| Board::new(change(board.setup(), square)).ok());
    claims["code"] = json!(others.find(|other| par(other) < par(&board)).unwrap());
}

const BOARD_FAULTS: [(&str, Plant); 8] = [
    ("par_too_high", |claims, _| add(&mut claims["par"], 2)),
    ("par_too_low", |claims, _| add(&mut claims["par"], -2)),
    ("wrong_routes", |claims, _| add(&mut claims["routes"], 1)),
    ("broken_route", |claims, _| claims["route"] = json!(claims["route"].as_str().unwrap()[1..])),
    // A moved wall, and a moved chip.
    ("par_too_high", |claims, _| {
        easier(claims, |setup, to| Setup {
            walls: setup.walls.without(setup.walls.iter().next().unwrap()).with(to),
            ..setup
        });
    }),
    ("par_too_high", |claims, _| {
        easier(claims, |mut setup, to| {
            *setup.chips.iter_mut().flatten().next().unwrap() = to;
            setup
        });
    }),
    // A left-handed die.
    ("malformed", |claims, _| {
        let board = board_in(claims);
        claims["code"] = json!(format!(
            "{}{}",
            &board.code()[..board.code().len() - 1],
            board.die().right().opposite()
        ));
    }),
    ("twin", |claims, shop| {
        let other: Board = shop.code(DAY + 5).parse().unwrap();
        claims["code"] = json!(other.twin_key().board().renamed(board_in(claims).die()));
    }),
];

const TRAY_FAULTS: [(&str, Plant); 4] = [
    ("wrong_ceiling", |claims, _| add(&mut claims["ceiling"], 1)),
    ("wrong_score", |claims, _| add(&mut claims["house"]["hazel"], 1)),
    // A changed die: one that Otis holds in the first turn is no longer there.
    ("illegal_game", |claims, _| {
        let held = claims["games"]["otis"][0]["holds"][0][0].as_u64().unwrap();
        let row = claims["turns"][0][0].as_array_mut().unwrap();
        *row.iter_mut().find(|die| **die == held).unwrap() = json!(held % 6 + 1);
    }),
    // A legal game with a true score, but Pim's.
    ("weak_otis", |claims, _| {
        claims["games"]["otis"] = claims["games"]["pim"].clone();
        (claims["par"], claims["house"]["otis"]) =
            (claims["house"]["pim"].clone(), claims["house"]["pim"].clone());
    }),
];

fn planted(shop: &Workshop, game: &str, plant: Plant) -> Value {
    let [mut claims, solution] =
        ["", "/solutions"].map(|folder| shop.document(&format!("{game}{folder}/{}", day(DAY))));
    claims.as_object_mut().unwrap().extend(solution.as_object().unwrap().clone());
    plant(&mut claims, shop);
    claims
}

fn in_database(game: &str, plant: Plant) -> Audit {
    // Nothing is released here, so only a proof can catch the fault.
    let (claims, shop) = (planted(&Workshop::exported(), game, plant), Workshop::drafted());
    let set = match game {
        "pipstep" => format!(
            "boards SET code = {}, par = {}, routes = {}, route = {}",
            claims["code"], claims["par"], claims["routes"], claims["route"]
        )
        .replace('"', "'"),
        _ => {
            let dice = Tray::new(serde_json::from_value(claims["turns"].clone()).unwrap());
            let (par, ceiling, hazel, games) =
                (&claims["par"], &claims["ceiling"], &claims["house"]["hazel"], &claims["games"]);
            format!(
                "trays SET dice = '{dice}', par = {par}, ceiling = {ceiling}, hazel = {hazel}, games = '{games}'"
            )
        }
    };
    shop.sql(&format!("UPDATE {set} WHERE date = '{}'", day(DAY)));
    pipeline::audit(&shop.mill(), only(DAY)).unwrap()
}

fn in_bundle(game: &str, plant: Plant) -> Audit {
    let shop = Workshop::exported();
    let claims = planted(&shop, game, plant);
    for folder in ["", "/solutions"] {
        let name = format!("{game}{folder}/{}", day(DAY));
        let mut file = shop.document(&name);
        file.as_object_mut()
            .unwrap()
            .iter_mut()
            .for_each(|(field, value)| *value = claims[field].clone());
        shop.write(&format!("public/v1/{name}.json"), file.to_string());
    }
    shop.rehash();
    audit_bundle(&shop, only(DAY))
}

fn only(days: i64) -> Scope {
    Scope { from: day(days).parse().ok(), through: day(days).parse().ok(), game: None }
}

fn audit_bundle(shop: &Workshop, scope: Scope) -> Audit {
    pipeline::audit_bundle(&shop.mill(), &shop.path("public"), scope, false).unwrap()
}

#[track_caller]
fn assert_finds(audit: &Audit, kind: &str, date: Option<i64>) {
    let named = |finding: &&pipmill_calendar::Finding| finding.kind == kind && finding.is_error();
    let found = audit
        .findings
        .iter()
        .find(named)
        .unwrap_or_else(|| panic!("no {kind} among {:#?}", audit.findings));
    assert_eq!(found.date.map(|date| date.to_string()), date.map(day), "{kind}");
}

#[test]
fn each_false_claim_gets_its_own_finding_in_a_database_and_in_a_bundle() {
    for audit in [in_database, in_bundle] {
        for (game, faults) in [("pipstep", &BOARD_FAULTS[..]), ("pipfold", &TRAY_FAULTS[..])] {
            assert_eq!(trouble(&audit(game, |_, _| {})), [""; 0]);
            for &(kind, plant) in faults {
                let audit = audit(game, plant);
                assert_finds(&audit, kind, Some(DAY));
            }
        }
    }
}

#[test]
fn each_fault_of_a_calendar_gets_its_own_finding() {
    let cases = [
        ("missing_day", 6, "DELETE FROM boards WHERE date = @"),
        ("missing_day", 6, "DELETE FROM trays WHERE date = @"),
        (
            "wrong_tray",
            6,
            "UPDATE trays SET dice = substr(dice, 1, 194) || (substr(dice, 195) % 6 + 1) WHERE date = @",
        ),
        ("malformed", 6, "UPDATE trays SET dice = substr(dice, 2) WHERE date = @"),
        ("wrong_fields", 6, "UPDATE boards SET twin_key = 'x' WHERE date = @"),
        ("size", 6, "UPDATE schedules SET toml = replace(toml, 'size = 7', 'size = 6') WHERE @"),
        (
            "top_face",
            6,
            "UPDATE boards SET code = (SELECT substr(boards.code, 1, 56) || substr(code, -3) FROM boards AS eve WHERE date = date(@, '-1 day')) WHERE date = @",
        ),
        ("release_changed", 1, "UPDATE boards SET difficulty = difficulty + 0.1 WHERE date = @"),
        (
            "release_changed",
            1,
            "INSERT INTO marks (date, title, locked, approved) VALUES (@, 'A late title', 0, 0)",
        ),
        ("release_changed", 1, "UPDATE releases SET day = day || ' ' WHERE date = @"),
        ("release_changed", 1, "DELETE FROM releases WHERE date = @"),
        ("wrong_number", 1, "UPDATE calendar SET first_number = 2 WHERE @"),
    ];
    for (kind, days, fault) in cases {
        let shop = Workshop::exported();
        shop.sql(&fault.replace('@', &format!("'{}'", day(days))));
        assert_finds(&pipeline::audit(&shop.mill(), only(days)).unwrap(), kind, Some(days));
    }

    let shop = Workshop::exported();
    let mut bytes = shop.files("").remove("pipmill.db").unwrap();
    let middle = bytes.len() / 4096 / 2 * 4096;
    bytes[middle..middle + 8192].fill(0xff);
    shop.write("pipmill.db", bytes);
    assert_finds(&pipeline::audit(&shop.mill(), only(0)).unwrap(), "integrity", None);
}

#[test]
fn each_fault_of_a_bundles_files_gets_its_own_finding() {
    // The kind, its day, the file, and what becomes of the file's text.
    type Case = (&'static str, Option<i64>, &'static str, fn(String) -> Option<String>);
    let cases: [Case; 11] = [
        ("missing_day", Some(0), "pipstep/2027-01-04", |_| None),
        ("truncated", Some(0), "pipfold/2027-01-04", |text| Some(text[..100].to_owned())),
        ("not_json", Some(0), "pipstep/2027-01-04", |_| {
            Some("<!doctype html><h1>502</h1>".to_owned())
        }),
        ("schema", Some(0), "pipfold/2027-01-04", |text| Some(text.replace("[[[", "[[[7,"))),
        ("wrong_fields", Some(0), "pipstep/2027-01-04", |text| {
            Some(text.replace("\"size\":5", "\"size\":6"))
        }),
        ("wrong_number", Some(0), "pipstep/2027-01-04", |text| {
            Some(text.replace("\"number\":8", "\"number\":9"))
        }),
        ("wrong_revision", Some(0), "pipstep/2027-01-04", |text| {
            Some(text.replace("\"revision\":1", "\"revision\":2"))
        }),
        // Its games are not out, so only playing the tray as Otis can tell.
        ("wrong_tray_par", Some(0), "pipfold/2027-01-04", |text| {
            Some(text.replace("\"par\":", "\"par\":1").replace("\"otis\":", "\"otis\":1"))
        }),
        ("wrong_archive", Some(0), "archive/2027-01", |text| {
            Some(text.replace("\"number\":8", "\"number\":9"))
        }),
        ("stray_file", Some(0), "index", |text| Some(text.replace("2027-01-07", "2027-01-03"))),
        ("missing_file", None, "index", |_| None),
    ];
    for (kind, date, name, change) in cases {
        let (shop, path) = (Workshop::exported(), format!("public/v1/{name}.json"));
        match change(shop.read(&path)) {
            Some(text) => shop.write(&path, text),
            None => std::fs::remove_file(shop.path(&path)).unwrap(),
        }
        shop.rehash();
        assert_finds(&audit_bundle(&shop, only(0)), kind, date);
    }

    let shop = Workshop::exported();
    shop.write(
        "public/v1/pipfold/2027-01-04.json",
        shop.read("public/v1/pipfold/2027-01-04.json") + " ",
    );
    shop.write("public/v1/pipstep/solutions/2027-01-04.json", "{}");
    shop.write("public/leftover.txt", "");
    assert_eq!(
        trouble(&audit_bundle(&shop, only(0))),
        ["stray_file", "early_solution", "wrong_hash"]
    );
}

#[test]
fn a_check_that_cannot_be_made_is_reported_and_is_no_failure() {
    let shop = Workshop::exported();
    let said = |audit: Audit| {
        Vec::from_iter(audit.findings.iter().map(|finding| (finding.kind, finding.severity)))
    };
    assert_eq!(said(pipeline::audit(&shop.mill(), Scope::default()).unwrap()), []);
    assert_eq!(
        said(audit_bundle(&shop, Scope::default())),
        ["tier", "solution", "fairness", "seed", "solution"]
            .map(|kind| (kind, Severity::Unchecked))
    );
    shop.sql("UPDATE trays SET seed = NULL");
    assert_eq!(
        said(pipeline::audit(&shop.mill(), only(9)).unwrap()),
        ["fairness", "seed"].map(|kind| (kind, Severity::Unchecked))
    );
}

#[test]
fn the_command_lists_every_finding_with_its_evidence_and_exits_1() {
    let shop = Workshop::drafted();
    assert!(shop.ok("audit --game pipstep").contains("Checked 45 days: 0 errors"));
    shop.sql(&format!(
        "UPDATE boards SET par = par + 2 WHERE date IN ('{}', '{}')",
        day(1),
        day(20)
    ));
    let ran = shop.run("audit --game pipstep --json");
    let (finding, route) = (
        &ran.json()["findings"][0],
        shop.select(&format!("SELECT route FROM boards WHERE date = '{}'", day(1))).remove(0),
    );
    assert_eq!((ran.code, ran.json()["findings"].as_array().unwrap().len()), (1, 2));
    let message = format!(
        "par is claimed to be {}, but {route} finishes in {}",
        route.len() + 2,
        route.len()
    );
    let expected = json!({"date": day(1), "game": "pipstep", "kind": "par_too_high", "severity": "error", "message": message,
        "claimed": route.len() + 2, "proved": route.len(), "route": route});
    assert_eq!(*finding, expected);
    assert_eq!(shop.json("audit --game pipstep --from +2 --through +19")["checked"], 18);
    shop.refused("audit --from +2 --through +1", "is after");
    shop.refused("audit --bundle nowhere", "holds no bundle");
}

#[test]
fn a_bundle_is_compared_with_a_database_only_when_asked() {
    let shop = Workshop::exported();
    shop.ok("export --json-only --release-through +5 --out later");
    shop.ok("audit --game pipstep --bundle public");
    let ran = shop.run("audit --game pipstep --bundle public --db pipmill.db");
    assert!(ran.code == 1 && ran.out.contains("[database_differs]"), "{}", ran.out);
    std::fs::remove_file(shop.path("pipmill.db")).unwrap();
    shop.ok("audit --game pipstep --bundle later");
}
