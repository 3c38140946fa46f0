//! Health, of the calendar and of the live site.

use crate::serving::Serving;
use crate::workshop::{Workshop, day};

#[test]
fn a_healthy_calendar_is_quiet_and_each_trouble_is_loud() {
    let shop = Workshop::launched();
    let status = shop.json("status");
    assert_eq!(
        (&status["drafts_left"], &status["released_through"], &status["last_run"]["today"]),
        (&362.into(), &day(3).into(), &day(0).into())
    );
    assert_eq!(shop.ok("status --quiet"), "");
    shop.found(&format!("--today {} status --quiet", day(1)), "missed a night");
    shop.found(&format!("--today {} status", day(350)), "running out");
    shop.found("status --unapproved 2", &format!("{}, {}\n", day(4), day(5)));
    shop.ok("calendar approve +4 --through +5");
    shop.ok("status --unapproved 2");

    shop.refused(&format!("--today {} nightly", day(99)), "--catch-up");
    shop.found("status --prometheus metrics.prom", "failed: today is");
    let metrics = shop.read("metrics.prom");
    let success =
        format!("\npipmill_last_success_timestamp_seconds {}\n", status["last_run"]["ended_at"]);
    assert!(metrics.contains("\npipmill_healthy 0\n") && metrics.contains(&success), "{metrics}");
}

#[test]
fn a_live_site_is_checked_in_a_folder_and_over_http() {
    let shop = Workshop::exported();
    shop.ok("export --json-only --out live");
    let serving = Serving::start(&shop, "serve live");
    let places = ["live", &serving.url];
    for place in places {
        let live = shop.json(&format!("status --deployed {place}"))["deployed"].clone();
        assert_eq!((&live["days_left"], &live["matches"]), (&3.into(), &true.into()));
        Workshop::drafted().refused(
            &format!(
                "export --deployed {}",
                place.replace("live", shop.path("live").to_str().unwrap())
            ),
            "has released",
        );
    }

    shop.found(&format!("--today {} status --deployed live", day(2)), "no night has released more");
    std::fs::create_dir(shop.path("empty")).unwrap();
    shop.found("status --deployed empty", "no night has reached it");

    shop.ok("calendar correct -6 --recompute pipstep --reason Checked");
    shop.ok(&format!("--today {} export --json-only", day(2)));
    for place in places {
        shop.found(
            &format!("--today {} status --deployed {place}", day(2)),
            "the upload has stopped",
        );
        shop.found(
            &format!("status --deployed {place}"),
            &format!("lacks our latest v1/pipstep/{}", day(-6)),
        );
    }
    shop.ok("export --json-only --out live");
    std::fs::remove_file(shop.path(&format!("live/v1/pipfold/{}.json", day(1)))).unwrap();
    shop.found(&format!("status --deployed {}", serving.url), "lacks our latest v1/pipfold");
}
