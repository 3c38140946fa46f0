//! `pipmill.toml`, which every command obeys.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use serde_json::{Value, json};

use crate::mock_s3::MockBucket;
use crate::serving::Serving;
use crate::workshop::{Files, Ran, Workshop, day};

/// The value and the source of one setting.
fn in_force(shop: &Workshop, name: &str) -> (Value, String) {
    let all = shop.json("settings")["settings"].take();
    let found = all.as_array().unwrap().iter().find(|it| it["name"] == name).unwrap();
    (found["value"].clone(), found["source"].as_str().unwrap().to_owned())
}

#[test]
fn init_writes_a_private_file_that_says_nothing_until_its_lines_are_taken_up() {
    let shop = Workshop::empty();
    assert!(
        shop.ok("settings").contains("no settings file")
            && shop.ok("init").contains("pipmill.toml")
    );
    assert_eq!(shop.path("pipmill.toml").metadata().unwrap().permissions().mode() & 0o777, 0o600);
    let sources = || shop.json("settings")["settings"].to_string().matches(r#""file""#).count();
    assert_eq!((sources(), in_force(&shop, "backups.keep")), (0, (json!(14), "default".into())));

    let template = shop.read("pipmill.toml");
    let (opening, settings) = template.split_once("[publish]").unwrap();
    shop.write("pipmill.toml", format!("{opening}[publish]{}", settings.replace("\n# ", "\n")));
    assert_eq!(sources(), settings.matches("\n# ").count());
    assert_eq!(in_force(&shop, "publish.upload"), (json!("s3://games/daily"), "file".into()));

    let kept = shop.read("pipmill.toml");
    fs::remove_file(shop.path("pipmill.db")).unwrap();
    shop.ok("init");
    assert_eq!(shop.read("pipmill.toml"), kept);
}

#[test]
fn a_night_obeys_them_from_any_folder_and_a_flag_wins_for_one_run() {
    let (shop, bucket) = (Workshop::stocked(), MockBucket::holding(Files::new()));
    shop.write("logs/app.csv", format!("user,date,route\nana,{},\n", day(-1)));
    shop.set(
        "[publish]\nout = 'www'\nupload = 's3://games'\njson_only = true\nkeep_days = 2\n\
         [backups]\nfolder = 'safe'\n[plays]\nlogs = 'logs'\ncolumns = { player = 'user' }",
    );
    fs::create_dir(shop.path("elsewhere")).unwrap();
    let (server, line) =
        (bucket.server(|_| None), format!("--db ../pipmill.db --today {}", day(3)));
    let run = |command: &str| {
        let mut command = crate::s3::reaching(&server.url, &shop, &format!("{line} {command}"));
        Ran::of(command.current_dir(shop.path("elsewhere")))
    };
    let night = run("nightly --json");
    assert_eq!((&*night.err, &night.json()["plays"]["imported"]), ("", &json!(1)));
    assert!(bucket.files() == shop.files("www") && !shop.path("www/index.html").exists());
    assert!(shop.read("www/v1/index.json").contains(&format!(r#""first":"{}""#, day(1))));
    assert!(shop.files("elsewhere").is_empty() && shop.backups("safe").len() == 1);
    assert_eq!(run("status --json").json()["site"], "up");
    assert_eq!(run("upload --json").json()["files"]["written"], 0);
    assert!(run("backup ../www/copy.db").err.contains("lies within the bundle"));

    assert_eq!(run("export --keep-days 3 --out here").code, 0);
    assert!(
        shop.read("elsewhere/here/v1/index.json").contains(&format!(r#""first":"{}""#, day(0)))
    );
    for server in ["serve", "host"].into_iter().take(1 + usize::from(cfg!(feature = "server"))) {
        let serving = Serving::start(&shop, server);
        let index = serving.send("GET /v1/index.json", &["Host: 127.0.0.1"], "").body;
        assert_eq!(index, shop.read("www/v1/index.json"), "{server}");
    }
}

#[test]
fn beside_them_a_missing_calendar_is_lost_and_not_new() {
    let shop = Workshop::empty();
    shop.set("");
    for line in ["nightly", "generate"] {
        shop.refused(line, "pipmill restore");
    }
    assert_eq!(Vec::from_iter(shop.files("").into_keys()), ["pipmill.toml"]);
    let lost = Workshop::exported();
    shop.ok(&format!("adopt {}", lost.path("public").display()));
}

#[test]
fn a_slip_stops_every_command_and_names_its_line_but_never_the_heartbeat() {
    let shop = Workshop::exported();
    let secret = "https://monitor.example/ping/hidden";
    for (text, cause) in [
        ("[publish]\n\nrequire_aproval = true", "line 3: unknown field `require_aproval`"),
        ("require_approval = true", "line 1: unknown field `require_approval`"),
        ("[publish]\nrequire_approval = \"true\"", "line 2: write true or false"),
        ("[backups]\nkeep = \"7\"", "line 2: this takes no text in quotes"),
        ("[publish]\nkeep_days = 1", "line 2: keep_days is at least 2"),
        ("[publish]\nout = '~/www'", "line 2: no shell reads this path"),
        ("[publish]\nout = 's3://games'", "line 2: this takes a folder"),
        ("[publish]\nupload = 's3://key:hidden@games'", "line 2: write a bucket as"),
        ("[publish]\nsite_url = 'games.example'", "line 2: \"games.example\" is no site"),
        ("[backups]\nkeep = -1", "line 2"),
        (&format!("[alerts]\nheartbeat = {secret}"), "line 2"),
        (&format!("[alerts]\nhartbeat = '{secret}'"), "line 2: unknown field"),
        (&format!("alerts = '{secret}'"), "line 1"),
        ("[alerts]\nheartbeat = 'monitor.example/hidden'", "line 2: write the address in full"),
        (&"#".repeat(2 << 20), "too large"),
    ] {
        shop.set(text);
        assert!(!shop.refused("export", cause).contains("hidden"), "{text}");
    }
    shop.refused("calendar list", "pipmill.toml");

    shop.set(&format!(
        "\u{feff}[alerts]\r\nheartbeat = '{secret}'\r\ncommand = 'curl {secret}/fail'\r\n"
    ));
    assert!(
        !shop.ok("settings").contains("ping/") && !shop.ok("settings --json").contains("ping/")
    );
    assert_eq!(in_force(&shop, "alerts.command").0, "curl (hidden)/fail");
}

#[test]
fn the_desk_obeys_them_as_they_change() {
    let shop = Workshop::exported();
    let desk = Serving::start(&shop, "desk");
    let status = || desk.send(&format!("GET {}api/status", desk.home), &["Host: 127.0.0.1"], "");
    assert_eq!(status().json()["unapproved"], json!([]));
    shop.set("[publish]\nrequire_approval = true");
    assert_eq!(status().json()["unapproved"][0], day(4));
    shop.set("[publish]\nrequire = true");
    assert!(status().body.contains("line 2"));
}
