//! Uploads to a real S3 server. `cargo test` ignores these, and `.ci/full hosting` runs them.

use std::process::Stdio;
use std::sync::mpsc;

use pipmill_publisher::documents::{Document, Index};
use pipmill_publisher::{Address, Folder, pack_path};
use pipmill_rules::{DailyGame, Date};

use crate::host::{Host, Request, reply};
use crate::s3::{KEY, SECRET, Seaweed, Storage, missing, reaching};
use crate::two_writers::{PLAIN, REROLLED, UPLOAD};
use crate::workshop::{Files, Ran, Workshop, day};

fn run(url: &str, shop: &Workshop, line: &str) -> Ran {
    Ran::of(&mut reaching(url, shop, line))
}

#[track_caller]
fn ok(url: &str, shop: &Workshop, line: &str) -> Ran {
    let ran = run(url, shop, line);
    assert_eq!(ran.code, 0, "{line}\n{}{}", ran.out, ran.err);
    ran
}

/// The keys that were written or deleted, in order.
fn changed(requests: &[Request]) -> Vec<&str> {
    let changes = requests.iter().filter(|request| request.method != "GET");
    changes.map(|request| request.target.splitn(3, '/').last().unwrap()).collect()
}

#[test]
#[ignore = "needs rclone"]
fn a_first_upload_a_night_a_correction_and_a_shorter_bundle() {
    let (storage, shop) = (Storage::start(), Workshop::launched());
    let (proxy, bucket) = (storage.watched(), "'s3://games/our daily+é'");
    let in_bucket = || storage.disk.files("games/our daily+é");
    let night = |days, options: &str| {
        let line = format!("nightly --today {} --upload {bucket} {options}", day(days));
        assert_eq!(ok(&proxy.url, &shop, &line).err, "");
        assert!(in_bucket() == shop.files("public"), "{line}");
        proxy.asked()
    };

    let first = night(0, "--site-url https://games.example");
    let sent = |end: &str| {
        &first.iter().find(|it| it.method == "PUT" && it.target.ends_with(end)).unwrap().headers
    };
    for (end, kind) in [
        ("/index.html", "text/html; charset=utf-8"),
        ("/page.js", "text/javascript; charset=utf-8"),
        ("/base.css", "text/css; charset=utf-8"),
        ("/index.json", "application/json"),
        ("/feed.xml", "application/atom+xml"),
        ("04.png", "image/png"),
    ] {
        assert_eq!([&sent(end)["content-type"], &sent(end)["cache-control"]], [kind, "no-cache"]);
    }
    let status = ok(&proxy.url, &shop, &format!("status --json --deployed {bucket}"));
    assert_eq!(status.json()["site"], "up");
    assert_eq!(changed(&night(0, "")), [""; 0]);

    let second = night(1, "");
    let keys = changed(&second);
    assert_eq!(keys.len(), 16, "four of a day, its picture, two of a month, seven pages: {keys:?}");
    assert!(keys[14].ends_with("v1/manifest.json") && keys[15].ends_with("v1/index.json"));

    shop.ok("calendar correct -1 --title Mended --reason 'It had none'");
    assert!(changed(&night(1, "")).iter().any(|key| key.ends_with("v1/corrections.json")));

    let (theirs, edited) = ("v1/pipstep/notes.txt", format!("v1/pipfold/{}.json", day(-1)));
    for path in [theirs, &edited, "../beside.txt"] {
        storage.disk.write(&format!("games/our daily+é/{path}"), "Someone else's");
    }
    storage.settle();
    ok(&proxy.url, &shop, &format!("nightly --today {} --upload {bucket} --keep-days 2", day(4)));
    let mut left = in_bucket();
    assert!([theirs, &edited].iter().all(|path| left.remove(*path).is_some()));
    assert!(left == shop.files("public") && storage.disk.path("games/beside.txt").exists());
    assert!(!left.contains_key(&format!("pictures/{}.png", day(1))));
}

#[test]
#[ignore = "needs rclone"]
fn a_wrong_secret_fails_the_night_and_the_next_sends_what_it_released() {
    let (storage, shop) = (Storage::start(), Workshop::launched());
    let line = format!("nightly --json-only --upload s3://games --today {}", day(1));
    let ran = Ran::of(
        reaching(&storage.url(), &shop, &line).env("AWS_SECRET_ACCESS_KEY", "NotTheSecret"),
    );
    assert!(ran.code == 2 && ran.err.contains("AWS_SECRET_ACCESS_KEY is not"), "{}", ran.err);
    let told = ran.err + &ran.out + &shop.read("pipmill.db.last-run");
    assert!([KEY, SECRET, "NotTheSecret"].iter().all(|secret| !told.contains(secret)));
    assert_eq!((storage.disk.files("games").len(), shop.backups("backups").len()), (0, 2));
    shop.found(&format!("status --today {}", day(1)), "players do not have it");

    ok(&storage.url(), &shop, &line);
    assert!(storage.disk.files("games") == shop.files("public"));
    let ran = run(&storage.url(), &shop, "upload public s3://other");
    assert!(ran.code == 2 && ran.err.contains("NoSuchBucket"), "{}", ran.err);
}

#[test]
#[ignore = "needs rclone"]
fn released_days_go_up_on_a_night_that_exits_1() {
    let (storage, shop) = (Storage::start(), Workshop::launched());
    shop.ok("calendar approve +4");
    let line =
        format!("nightly --json-only --require-approval --upload s3://games --today {}", day(2));
    assert_eq!(run(&storage.url(), &shop, &line).code, 1);
    assert!(storage.disk.files("games") == shop.files("public"));
    assert_eq!(shop.document("index")["last"], day(4));
}

#[test]
#[ignore = "needs rclone"]
fn the_bucket_stops_another_database_and_an_older_bundle() {
    let (storage, shop) = (Storage::start(), Workshop::launched());
    let refuses = |shop: &Workshop, line: &str, cause: &str| {
        let before = (storage.disk.files("games"), shop.files("public"));
        let ran = run(&storage.url(), shop, &format!("{line} --json"));
        assert_eq!(
            (ran.code, &ran.json()["error"]["kind"]),
            (2, &"wrong_database".into()),
            "{line}"
        );
        assert!(ran.err.contains(cause), "{}", ran.err);
        assert!(before == (storage.disk.files("games"), shop.files("public")));
    };
    let (night, upload) = ("nightly --json-only --upload s3://games", "upload public s3://games");
    shop.ok("calendar correct today --title Mended --reason 'It had none'");
    ok(&storage.url(), &shop, night);
    for line in [night, upload] {
        refuses(&Workshop::launched(), line, "never released");
    }
    let uncorrected = Workshop::holding(&shop.files(""));
    ok(&storage.url(), &shop, &format!("{night} --today {}", day(1)));
    for line in [night, upload] {
        refuses(&uncorrected, line, &format!("has released {}", day(4)));
    }

    let other = Workshop::empty();
    refuses(&other, night, "there is no database");
    for line in ["init --seed another", "generate --through +3", "export --json-only"] {
        other.ok(line);
    }
    refuses(&other, night, "another calendar");
    refuses(&other, upload, "another calendar");
}

#[test]
#[ignore = "needs rclone"]
fn only_the_bundle_goes_up_no_page_of_anothers_is_replaced_and_a_repair_mends() {
    let (storage, shop) = (Storage::start(), Workshop::drafted());
    let (url, upload) = (storage.url(), "upload public s3://games");
    shop.ok("export");
    let bundle = shop.files("public");
    shop.write("public/.pipmill-staging/half", "Half a file");
    shop.write("public/notes.txt", "Private");
    storage.disk.write("games/index.html", "Our own home page");
    storage.settle();
    let ran = run(&url, &shop, upload);
    assert!(
        ran.code == 2 && ran.err.contains("index.html was not written by pipmill"),
        "{}",
        ran.err
    );
    assert_eq!(storage.disk.files("games").len(), 1);

    std::fs::remove_file(storage.disk.path("games/index.html")).unwrap();
    storage.settle();
    let tally = ok(&url, &shop, &format!("{upload} --json --dry-run")).json();
    assert_eq!(
        (&tally["files"]["written"], storage.disk.files("games").len()),
        (&bundle.len().into(), 0)
    );
    ok(&url, &shop, upload);
    assert!(
        storage.disk.files("games") == bundle
            && !storage.disk.path("games/.pipmill-staging").exists()
    );

    let today = format!("games/v1/pipstep/{}.json", day(0));
    storage.disk.write(&today, storage.disk.read(&today).replace("\"par\":", "\"par\":1"));
    std::fs::remove_file(storage.disk.path("games/common/dom.js")).unwrap();
    storage.settle();
    let status = run(&url, &shop, "status --deployed s3://games");
    assert!(status.out.contains("--repair") && status.out.contains("common/dom.js is missing"));
    ok(&url, &shop, &format!("{upload} --repair"));
    assert!(storage.disk.files("games") == bundle);

    // A page that was replaced in the folder stays there, and holds no day up.
    shop.write("public/index.html", "Our own home page");
    let night =
        format!("nightly --site-url https://games.example --upload s3://games --today {}", day(1));
    assert!(ok(&url, &shop, &night).err.contains("is not the page that pipmill wrote"));
    assert!(storage.disk.files("games")["index.html"] == bundle["index.html"]);
    std::fs::remove_file(shop.path("public/index.html")).unwrap();
    ok(&url, &shop, &night);
    assert!(storage.disk.read("games/index.html").contains("og:image"));
}

/// What a faulty proxy does to one request.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Fault {
    Unavailable,
    /// The connection is cut before the server has the request, or before we have its reply.
    Cut {
        arrives: bool,
    },
    /// The request arrives, and then the upload is killed.
    Killed,
}

/// Uploads through a proxy that gives request number `step` a fault. A client reads the site after
/// every request. Says whether the upload had so many steps.
fn upload_with(
    fault: Fault,
    step: usize,
    storage: &Storage,
    shop: &Workshop,
    bucket: &str,
) -> bool {
    let (site, address) = (Folder::new(storage.disk.path(bucket)), storage.address.clone());
    let ((struck, strikes), (seen, lacking)) = (mpsc::channel(), mpsc::channel());
    let mut steps = 0..;
    let proxy = Host::start(move |request| {
        let now = steps.next().unwrap();
        let arrives = match fault {
            Fault::Killed => now <= step,
            Fault::Unavailable | Fault::Cut { arrives: false } => now != step,
            Fault::Cut { arrives: true } => true,
        };
        let answer = if arrives { request.forward(&address) } else { Vec::new() };
        missing(&site).into_iter().for_each(|path| seen.send(path).unwrap());
        if now != step {
            return answer;
        }
        struck.send(()).unwrap();
        if fault == Fault::Unavailable {
            reply(503, "", "<Code>SlowDown</Code>")
        } else {
            Vec::new()
        }
    });
    let mut command = reaching(&proxy.url, shop, &format!("upload public s3://{bucket}"));
    let mut child = command.stdout(Stdio::null()).spawn().unwrap();
    let mut was_struck = false;
    while child.try_wait().unwrap().is_none() {
        was_struck |= strikes.recv_timeout(std::time::Duration::from_millis(5)).is_ok();
        if was_struck && fault == Fault::Killed {
            child.kill().unwrap();
        }
    }
    assert!(child.wait().unwrap().success() || fault == Fault::Killed, "{fault:?} at {step}");
    assert_eq!(Vec::from_iter(lacking.try_iter()), [""; 0], "{fault:?} at {step}");
    was_struck
}

#[test]
#[ignore = "needs rclone"]
fn a_503_or_a_cut_at_any_step_leaves_a_true_site_and_the_next_upload_finishes_it() {
    let (storage, before) = (Storage::start(), Workshop::exported().files("public"));
    let night = |days, options: &str| {
        let shop = Workshop::exported();
        shop.ok("calendar correct today --recompute pipstep --reason Checked");
        shop.ok(&format!("export --json-only --today {} {options}", day(days)));
        shop
    };
    // The last brings back the days that the second was deleting.
    let (ordinary, shorter, later) = (night(1, ""), night(1, "--keep-days 6"), night(2, ""));
    let faults = [
        Fault::Unavailable,
        Fault::Cut { arrives: false },
        Fault::Cut { arrives: true },
        Fault::Killed,
    ];
    let mut buckets = (0..).map(|number| format!("case{number}"));
    for (shop, next) in [(&ordinary, &ordinary), (&shorter, &shorter), (&shorter, &later)] {
        for fault in
            faults.into_iter().filter(|&it| it == Fault::Killed || std::ptr::eq(shop, next))
        {
            let struck = (0..100).take_while(|&step| {
                let bucket = buckets.next().unwrap();
                storage.fill(&bucket, &before);
                let was_struck = upload_with(fault, step, &storage, shop, &bucket);
                if fault == Fault::Killed {
                    ok(&storage.url(), next, &format!("upload public s3://{bucket}"));
                }
                assert!(storage.disk.files(&bucket) == next.files("public"), "{fault:?} at {step}");
                was_struck
            });
            assert!((14..60).contains(&struck.count()));
        }
    }
}

#[test]
#[ignore = "needs rclone"]
fn a_first_upload_that_was_cut_resumes_and_early_solutions_from_a_cut_run_are_withdrawn() {
    let (storage, shop) = (Storage::start(), Workshop::drafted());
    shop.ok("export --site-url https://games.example");
    let all = shop.files("public").len();
    assert!(upload_with(Fault::Killed, all + 8, &storage, &shop, "games"));
    let sent = storage.disk.files("games");
    assert!(sent.contains_key("pipstep/page.js") && !sent.contains_key("v1/index.json"));
    shop.ok(&format!("export --today {}", day(1)));
    let tally = ok(&storage.url(), &shop, "upload public s3://games --json").json();
    assert!(tally["files"]["written"].as_u64() < Some(25), "{tally}");
    assert!(storage.disk.files("games") == shop.files("public"));

    shop.ok(&format!("export --today {}", day(5)));
    let site = Folder::new(storage.disk.path("games"));
    let solved = || site.solutions().unwrap().into_iter().map(|(_, date)| date.to_string()).max();
    let mut cuts = (40..)
        .step_by(8)
        .take_while(|&it| upload_with(Fault::Killed, it, &storage, &shop, "games"));
    assert!(
        cuts.any(|_| solved() > Some(day(-1)))
            && !storage.disk.read("games/v1/index.json").contains(&day(8))
    );
    shop.ok(&format!("export --today {}", day(1)));
    ok(&storage.url(), &shop, "upload public s3://games");
    assert_eq!(solved(), Some(day(-1)));
}

#[test]
#[ignore = "needs SeaweedFS and rclone"]
fn of_two_uploads_to_a_real_server_the_slower_fails() {
    let (honouring, ignoring) = (Seaweed::start(&["games"]), Storage::start());
    let (slow, quick) = (Workshop::holding(&PLAIN), Workshop::holding(&REROLLED));
    for (url, is_untouched) in [(honouring.url(), true), (ignoring.url(), false)] {
        ok(&url, &Workshop::short(), UPLOAD);
        let (direct, mut is_held) = (url.clone(), true);
        let proxy = Host::start(move |request| {
            if request.method == "PUT" && std::mem::take(&mut is_held) {
                ok(&direct, &Workshop::holding(&REROLLED), UPLOAD);
            }
            request.forward(&direct["http://".len()..])
        });
        let slower = run(&proxy.url, &slow, UPLOAD);
        assert!(slower.code == 2 && slower.err.contains("another writer"), "{}", slower.err);
        let repair = ok(&url, &quick, &format!("{UPLOAD} --repair --json")).json();
        assert_eq!(repair["files"]["written"] == 0, is_untouched);
    }
    quick.ok(&format!("export --json-only --keep-days 4 --today {}", day(2)));
    assert!(ok(&honouring.url(), &quick, UPLOAD).out.contains("removed"));
    let heir = Workshop::empty();
    ok(&honouring.url(), &heir, "adopt s3://games");
    heir.ok(&format!("export --json-only --today {}", day(2)));
    assert!(heir.files("public") == quick.files("public"));
}

/// A bundle of this many days. An upload proves no day, so each has the files of the first.
fn bundle_of(days: i64) -> Files {
    let model = Workshop::exported().files("public");
    let index = Index::from_json(&model["v1/index.json"]).unwrap();
    let (first, last): (Date, Date) = (index.launch, index.launch + days);
    let index = Index { last: Some(last), solutions_through: Some(last - 5), ..index };
    let mut files = Files::from([("v1/index.json".to_owned(), index.to_json().into_bytes())]);
    for (date, game) in index.days().flat_map(|date| DailyGame::ALL.map(|game| (date, game))) {
        for at in [Address::Day, Address::Solution]
            .into_iter()
            .take(1 + usize::from(index.has_solutions(date)))
        {
            files.insert(at(game, date).to_string(), model[&at(game, first).to_string()].clone());
        }
        for monthly in [Address::Archive(date.month()).to_string(), pack_path(date.month())] {
            files.insert(monthly, date.to_string().into_bytes());
        }
    }
    files.into_iter().map(|(path, bytes)| (format!("public/{path}"), bytes)).collect()
}

#[test]
#[ignore = "needs rclone"]
fn a_night_makes_the_same_few_requests_after_ten_years_as_after_one() {
    let storage = Storage::start();
    let proxy = storage.watched();
    let requests = [370, 3660].map(|days| {
        let [before, tonight] = [days, days + 1].map(|days| Workshop::holding(&bundle_of(days)));
        before.rehash();
        tonight.rehash();
        storage.fill(&format!("days{days}"), &before.files("public"));
        ok(&proxy.url, &tonight, &format!("upload public s3://days{days}"));
        assert!(storage.disk.files(&format!("days{days}")) == tonight.files("public"));
        let requests = proxy.asked().len();
        // This takes several pages of the listing.
        if days < 1000 {
            ok(&proxy.url, &tonight, &format!("upload public s3://days{days} --repair"));
            assert_eq!(changed(&proxy.asked()), [""; 0]);
        }
        requests
    });
    assert_eq!(requests, [31, 31]);
}
