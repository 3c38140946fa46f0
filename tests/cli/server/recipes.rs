//! The game server's recipes in `schedules/`, as they are written but for their paths and ports.

use super::*;
use crate::host::free_address;
use crate::recipes::{nginx, set_up, succeed};
use crate::workshop::{TODAY, binary};

const UNIT: &str = include_str!("../../../schedules/pipmill-host.service");

/// What follows the program's name in the line that has `start` before it.
fn arguments(recipe: &str, start: &str) -> String {
    let start = format!("{start}/usr/local/bin/pipmill ");
    let line = recipe.lines().find_map(|line| line.strip_prefix(&start)).unwrap();
    let line = line.replace("/var/www/games", "public").replace("8080", "0");
    line.replace("/var/lib/pipmill-host/", "").replace("/var/lib/pipmill/", "")
}

#[test]
#[ignore = "needs systemd-analyze"]
fn systemd_accepts_the_units() {
    let shop = Workshop::empty();
    let more = set_up(UNIT).split_once("[Service]").unwrap().1.to_owned();
    let night = include_str!("../../../schedules/pipmill.service").to_owned() + &more;
    let desk = include_str!("../../../schedules/pipmill-desk.service");
    for (name, unit) in [
        ("./pipmill-host.service", UNIT),
        ("./pipmill.service", &night),
        ("./pipmill-desk.service", desk),
    ] {
        shop.write(name, unit.replace("/usr/local/bin/pipmill", &binary()));
        let mut verify = shop.program("systemd-analyze");
        succeed(verify.args(["verify", "--recursive-errors=no", name]));
    }
}

#[test]
#[ignore = "needs nginx, openssl and curl"]
fn the_units_server_works_through_nginx_with_tls() {
    let (shop, [plain, secure]) = (Workshop::exported(), [free_address(), free_address()]);
    shop.ok("export");
    let api = Api(Serving::of(shop.command(&arguments(UNIT, "ExecStart=")).arg("--json")));
    let blocks = include_str!("../../../schedules/nginx-host.conf")
        .replace("127.0.0.1:8080", &api.0.host)
        .replace("listen 80", &format!("listen {plain}"))
        .replace("listen 443", &format!("listen {secure}"))
        .replace("/etc/letsencrypt/live/games.example/fullchain.pem", "site.pem")
        .replace("/etc/letsencrypt/live/games.example/privkey.pem", "site.key")
        .replace("/var/www/games", "public");
    let _nginx = nginx(&shop, &blocks, &secure);
    let curl = |path: &str, more: &[&str]| {
        let mut curl = shop.program("curl");
        curl.args(["-si", "--cacert", "authority.pem", "-b", "jar", "-c", "jar"]).args(more);
        succeed(curl.arg(format!("https://{secure}/{path}")))
    };
    let origin = format!("Origin: https://{secure}");
    let post = |route: &str, body: Value, more: &[&str]| {
        let usual = ["-H", JSON, "-H", &origin, "-d", &body.to_string()];
        curl(&format!("api/v1/{route}"), &[&usual, more].concat())
    };

    assert!(curl("v1/index.json", &[]).contains("Pipmill-Api: 1"));
    assert!(curl("metrics", &[]).starts_with("HTTP/1.1 404"));
    let moved = crate::host::Request::get(&plain, "/pipstep/");
    assert!(moved.contains("Location: https://games.example/pipstep/"), "{moved}");
    let made =
        post("accounts", json!({"name": "Ada", "password": PASSWORD, "born": "1990-05"}), &[]);
    assert!(made.contains("SameSite=Strict; Secure") && !made.contains("Allow-Origin"), "{made}");
    let game = json!({"game": solved(0)["games"]["otis"]});
    assert!(post(&format!("daily/{TODAY}/pipfold"), game, &[]).contains("\"rank\":1"));

    // The limits see each player's own address, and not one that they claim.
    let guess = |from: &str, claim: u32| {
        let more = ["--interface", from, "-H", &format!("X-Forwarded-For: 192.0.2.{claim}")];
        post("sessions", json!({"name": "Ada", "password": "wrong"}), &more)[9..12].to_owned()
    };
    assert_eq!((0..20).position(|claim| guess("127.0.0.2", claim) == "429"), Some(10));
    assert_eq!(guess("127.0.0.3", 0), "401");

    shop.ok(&format!("{} --today {}", arguments(&set_up(UNIT), "ExecStartPre=-"), day(2)));
    assert_eq!(shop.files("logs").len(), 1);
    drop(api);
    assert!(curl("api/v1/health", &[]).starts_with("HTTP/1.1 502"));
    assert!(curl("pipfold/", &[]).starts_with("HTTP/1.1 200"), "the site outlasts the server");
}
