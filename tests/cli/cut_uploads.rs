//! The machine is lost in the middle of an upload, and an earlier backup goes on from there.

use std::sync::LazyLock;

use pipmill_pipeline as pipeline;
use pipmill_publisher::Address;
use pipmill_rules::DailyGame::{Pipfold, Pipstep};

use crate::mock_s3::{MockBucket, denied};
use crate::workshop::{EXAMPLE, Files, Workshop, day};

/// [`Workshop::short`] with a folder of backups.
fn earlier() -> Workshop {
    static FILES: LazyLock<Files> =
        LazyLock::new(|| Workshop::short().files_after(&["seed rotate"]));
    Workshop::holding(&FILES)
}

/// The calendar two days after its first upload, with edits and a correction of each kind.
fn lost(options: &str) -> Workshop {
    let shop = earlier();
    shop.ok("calendar reroll +4");
    shop.ok("calendar title +5 Feast");
    shop.ok("calendar correct -3 --title Mended --reason 'It had none'");
    shop.ok(&format!("calendar correct -1 --board {EXAMPLE} --force --reason 'A repeat'"));
    shop.ok(&format!("export --json-only --today {} {options}", day(2)));
    shop
}

fn restored() -> Workshop {
    let heir = earlier().with_only(&["backups/"]);
    heir.ok("restore backups");
    heir
}

/// Has `heir` adopt `place` and publish, and requires that no day's file changed on the way.
#[track_caller]
fn goes_on(heir: &Workshop, bucket: &MockBucket, place: &str, options: &str) -> String {
    let (live, today) = (bucket.files(), format!("--today {}", day(2)));
    let adopted = bucket.ok(heir, &format!("adopt {place} {today}"));
    assert_eq!(adopted.err, "");
    bucket.ok(heir, &format!("export --json-only --deployed s3://games {today} {options}"));
    bucket.ok(heir, "upload public s3://games");
    let now = bucket.files();
    assert!(now == heir.files("public"), "{:?}", Vec::from_iter(now.keys()));
    for (path, was) in
        live.iter().filter(|(path, _)| matches!(Address::of(path), Some(Address::Day(..))))
    {
        let is_retitled =
            |is: &Vec<u8>| String::from_utf8_lossy(is).contains(r#""revision":2,"title":"Mended""#);
        assert!(now.get(path).is_none_or(|is| is == was || is_retitled(is)), "{path}");
    }
    let (mill, scope) = (heir.mill(), pipmill_pipeline::Scope::default());
    let audit = pipeline::audit_bundle(&mill, &heir.path("public"), scope, true).unwrap();
    let errors = Vec::from_iter(audit.findings.iter().filter(|finding| finding.is_error()));
    assert!(errors.is_empty(), "{errors:?}");
    adopted.out
}

/// The bucket after an upload of `shop`'s bundle was cut at this change, unless it has fewer.
fn cut_at(shop: &Workshop, before: Files, change: usize) -> Option<MockBucket> {
    let bucket = MockBucket::holding(before);
    let cut =
        bucket.run_with(shop, "upload public s3://games", move |now| (now >= change).then(denied));
    (cut.code != 0).then_some(bucket)
}

#[test]
#[ignore = "it is long: `.ci/full long` runs it"]
fn a_cut_at_any_step_is_adopted_from_the_bucket_its_site_or_a_copy() {
    for (options, before) in [
        ("", earlier().files("public")),
        ("--keep-days 6", earlier().files("public")),
        ("", Files::new()),
    ] {
        let shop = lost(options);
        let is_first = before.is_empty();
        let cuts = (usize::from(is_first)..)
            .map_while(|change| Some((change, cut_at(&shop, before.clone(), change)?)));
        let tried = cuts.map(|(change, bucket)| {
            let (heir, copy, site) =
                (restored(), Workshop::holding(&bucket.files()), bucket.site());
            let places =
                ["s3://games".to_owned(), copy.path("").display().to_string(), site.url.clone()];
            // A site with no index cannot be told from one that refuses everything.
            goes_on(&heir, &bucket, &places[change % (3 - usize::from(is_first))], options);
        });
        assert!(tried.count() > 15);
    }
}

#[test]
fn a_cut_before_the_index_is_adopted() {
    let shop = lost("");
    let mut live = shop.files("public");
    live.insert("v1/index.json".to_owned(), earlier().files("public")["v1/index.json"].clone());
    let (heir, bucket) = (restored(), MockBucket::holding(live));
    assert!(bucket.run(&heir, "export --deployed s3://games").err.contains("pipmill adopt"));
    goes_on(&heir, &bucket, "s3://games", "");
    assert!(bucket.files() == shop.files("public"));
}

#[test]
fn a_days_file_that_nothing_lists_counts_as_released_also_without_its_other_game() {
    let (shop, on) = (lost(""), |days| day(days).parse().unwrap());
    let with = |addresses: &[Address]| {
        let (mut live, newer) = (earlier().files("public"), shop.files("public"));
        live.extend(addresses.iter().map(|it| (it.to_string(), newer[&it.to_string()].clone())));
        MockBucket::holding(live)
    };
    let corrections = [Address::Day(Pipstep, on(-1)), Address::Day(Pipfold, on(-3))];
    let bucket = with(&corrections);
    let (heir, site) = (restored(), bucket.site());
    heir.refused(&format!("export --deployed {}", site.url), "pipmill adopt");
    assert!(goes_on(&heir, &bucket, &site.url, "").contains("players will read only"));
    assert_eq!(heir.document(&format!("pipstep/{}", day(-3)))["title"], "Mended");
    assert_eq!(heir.document(&format!("pipstep/solutions/{}", day(-1)))["revision"], 2);

    // Even a calendar that is in no doubt sends no solution of another revision.
    let (established, bucket) = (earlier(), with(&corrections));
    established.ok(&format!("export --json-only --today {}", day(1)));
    let (before, ran) = (bucket.files(), bucket.run(&established, "upload public s3://games"));
    assert!(ran.err.contains("never released") && bucket.files() == before, "{}", ran.err);

    let (heir, bucket) = (restored(), with(&[Address::Day(Pipfold, on(5))]));
    heir.set("[publish]\nrequire_approval = true");
    assert!(
        bucket.run(&heir, "adopt s3://games").err.contains(&format!("calendar approve {}", day(4)))
    );
    heir.ok("calendar approve +4 --through +5");
    assert!(goes_on(&heir, &bucket, "s3://games", "").contains("own drafts"));
    assert_eq!(heir.document(&format!("pipstep/{}", day(5)))["title"], "Feast");

    // A seed that may be retired does not fill the gap.
    let (heir, bucket) = (Workshop::empty(), with(&[Address::Day(Pipstep, on(4))]));
    let backups = earlier();
    heir.write("old.db", &backups.files("backups")[&backups.backups("backups")[0]]);
    heir.ok("restore old.db");
    assert!(goes_on(&heir, &bucket, "s3://games", "").contains("the seed was replaced"));
    let tray = format!("pipfold/{}", day(4));
    assert!(heir.document(&tray) != shop.document(&tray) && heir.backups("backups").len() == 1);
}

#[test]
fn what_no_cut_could_leave_is_refused() {
    let (board, last) =
        (format!("v1/pipstep/{}.json", day(0)), format!("v1/pipfold/{}.json", day(3)));
    let live = Workshop::short().files("public");
    let edited =
        |path: &str, from: &str, to: &str| String::from_utf8_lossy(&live[path]).replace(from, to);
    let far = edited(&last, &day(3), &day(3003)).replace(r#""number":11"#, r#""number":3011"#);
    for (path, text, cause) in [
        (
            &board,
            edited(&board, r#""revision":1"#, r#""revision":1,"title":"Mine""#),
            "not as the manifest",
        ),
        (&board, edited(&board, r#""revision":1"#, r#""revision":4000000000"#), "does not say so"),
        (&format!("v1/pipfold/{}.json", day(3003)), far, "far beyond"),
        (&"v1/index.json".to_owned(), "{".to_owned(), "cut short"),
    ] {
        let heir = Workshop::short().with_only(&["public/"]);
        heir.write(&format!("public/{path}"), text);
        let ran = heir.run("adopt public");
        assert!(ran.code == 1 && ran.err.contains(cause), "{cause}: {}", ran.err);
    }
    let heir = Workshop::short().with_only(&["public/"]);
    for path in ["v1/index.json", &board] {
        std::fs::remove_file(heir.path(&format!("public/{path}"))).unwrap();
    }
    assert!(heir.run("adopt public").err.contains(&format!("{board} is missing")));
}
