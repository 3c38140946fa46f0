//! Guests' reports of their first tries.

use serde_json::json;

use super::{Api, best_route, soon};
use crate::access_logs::token;
use crate::plays::counts;
use crate::workshop::{TODAY, Workshop, day};

fn report(api: &Api, query: &str, header: &[&str]) -> u16 {
    let host = format!("Host: {}", api.0.host);
    api.0.send(&format!("GET /v1/played?{query}"), &[&[&*host], header].concat(), "").status
}

fn reporting() -> Workshop {
    let shop = Workshop::exported();
    shop.set("[plays]\nreport = true");
    shop.ok("export --json-only");
    shop
}

/// How many plays `players plays` writes.
fn write_logs(shop: &Workshop) -> u64 {
    shop.json(&format!("players plays logs --today {}", day(1)))["plays"].as_u64().unwrap()
}

#[test]
fn guests_reports_reach_the_night_and_nobody_is_counted_twice() {
    let shop = reporting();
    let (api, best) = (Api::start(&shop, "--log-requests"), best_route(&shop, 0));
    let of = |player, time, route: &str| token(&shop, player, "pipstep", time, route);
    let [ada, ben] = ["Ada", "Ben"].map(|name| api.sign_up(name));
    for query in
        [of(1, 1, &best[..2]), of(1, 2, &best), of(1, 2, &best), of(2, 1, "U"), of(3, 1, "X")]
    {
        assert_eq!(report(&api, &query, &[]), 200);
    }
    for junk in ["", "played1_", &of(4, 1, "U").replace("played1_", "played1_0")] {
        assert_eq!(report(&api, junk, &[]), 200);
    }
    // Ada's game was the first guest's, and another of her devices sends it again. Ben's is his own.
    ada.ask(&format!("POST daily/{TODAY}/pipstep?logged=false"), json!({"route": best})).ok();
    ada.roll(0, &best).ok();
    ben.roll(0, &best).ok();
    assert_eq!(
        report(&api, &of(5, 1, &best), &[&format!("Authorization: Bearer {}", ben.token)]),
        200
    );
    assert_eq!(ada.get(&format!("leaderboards/pipstep/{TODAY}")).ok()["stars"], json!([0, 0, 2]));

    assert_eq!(write_logs(&shop), 5);
    assert!(!shop.read("log").contains("played1_"));
    // A proxy's log has the same reports.
    shop.write("logs/access.log", of(2, 1, "U"));
    let imported = shop.json("plays import logs");
    assert_eq!([&imported["imported"], &imported["bad"]], [3, 1]);
    assert_eq!(counts(&shop.json("plays report")["days"][0]), [3, 2, 2]);
}

#[test]
fn reports_are_taken_only_where_they_are_on_and_within_a_limit() {
    let shop = Workshop::exported();
    let api = Api::start(&shop, "");
    assert_eq!(report(&api, &token(&shop, 1, "pipstep", 1, "U"), &[]), 404);
    assert_eq!(write_logs(&shop), 0);

    let shop = reporting();
    let (api, first) = (Api::start(&shop, ""), token(&shop, 1, "pipstep", 1, "U"));
    let is_taken =
        |time: &u64| report(&api, &first.replace("_1_U", &format!("_{time}_U")), &[]) == 200;
    let taken = (0..2000).take_while(is_taken).count() as u64;
    assert!((1000..1100).contains(&taken) && write_logs(&shop) == taken, "{taken}");

    drop(api);
    let _later = Api::start(&shop, &format!("--today {}", day(61)));
    soon(|| write_logs(&shop) == 0);
}
