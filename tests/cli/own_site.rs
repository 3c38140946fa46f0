//! A studio's own site: `[site]` and `site/`, through the bundle and back. `tests/browser/` plays one.

use std::fs;
use std::os::unix::fs::symlink;

use base64::prelude::{BASE64_STANDARD, Engine as _};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::mock_s3::MockBucket;
use crate::workshop::{EXAMPLE, Files, Workshop, day};

const SETTINGS: &str = r##"[publish]
site_url = "https://games.example"

[site]
name = "Acme <b>&</b> Co"
accent = "#0a7d5a"
links = [{ text = "Our <i>privacy</i>", to = "privacy/" }, { text = "Mail", to = "mailto:a@b.example" }]
allow = ["https://stats.example/"]
"##;
/// As a page shows the name.
const NAME: &str = "Acme &lt;b&gt;&amp;&lt;/b&gt; Co";
const LOGO: &str = r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 8 4"><path d="M0 0h8v4z" fill="#c00"/></svg>"##;

fn brand(shop: Workshop) -> Workshop {
    shop.set(SETTINGS);
    shop.write("site/logo.svg", LOGO);
    shop.write("site/style.css", "body { background: url('our art/wood.png') }");
    shop.write(
        "site/head.html",
        "<script defer src=\"count.js\"></script>\n<script>go(1)</script>",
    );
    shop.write("site/pages/privacy.md", "# Privacy\n\nSee [the terms](legal/terms.md).");
    shop.write("site/pages/legal/terms.md", "# Terms\n\nPlay [fair](../pipstep/).");
    shop.write("site/static/count.js", "count()");
    shop.write("site/static/our art/wood.png", "grain");
    shop.write("site/static/press.zip", "kit");
    shop.write("site/static/.well-known/security.txt", "Contact: a@b.example");
    shop
}

fn branded() -> Workshop {
    brand(Workshop::with_pages())
}

fn worker(shop: &Workshop) -> Value {
    let worker = shop.read("public/worker.js");
    let listing = worker.lines().find_map(|line| line.strip_prefix("const SITE = ")).unwrap();
    serde_json::from_str(listing.trim_end_matches(';')).unwrap()
}

fn policy(page: &str) -> &str {
    let tag = page.split_once("Content-Security-Policy\" content=\"").unwrap().1;
    tag.split_once('"').unwrap().0
}

#[test]
fn the_name_and_the_logo_reach_every_page_the_app_the_feed_the_previews_and_print() {
    let shop = branded();
    let plain = shop.files("public");
    assert_eq!(shop.run("export").err, "");
    let files = shop.files("public");
    let pages = Vec::from_iter(files.keys().filter(|path| path.ends_with("index.html")));
    assert_eq!(pages.len(), 11);
    for path in pages {
        let (page, root) =
            (shop.read(&format!("public/{path}")), "../".repeat(path.matches('/').count()));
        for part in [
            format!("{NAME}</title>"),
            format!("og:site_name\" content=\"{NAME}\""),
            format!("src=\"{root}logo.svg\""),
            format!("href=\"{root}privacy/\" dir=\"auto\">Our &lt;i&gt;privacy"),
            format!("href=\"{root}style.css\""),
            format!("src=\"{root}count.js\"></script>\n<script>go(1)</script>"),
        ] {
            assert!(page.contains(&part), "{path} lacks {part}");
        }
        assert!(!page.contains("<b>&") && !page.contains("o tracking"), "{path}");
    }
    assert!(shop.read("public/index.html").contains("https://games.example/pictures/logo.png"));
    assert!(shop.read("public/privacy/index.html").contains("href=\"../legal/terms/\""));
    assert!(shop.read("public/legal/terms/index.html").contains("href=\"../../pipstep/\""));

    let app: Value = serde_json::from_str(&shop.read("public/manifest.webmanifest")).unwrap();
    assert_eq!([&app["name"], &app["theme_color"]], ["Acme <b>&</b> Co", "#0a7d5a"]);
    assert!(["icon-192.png", "icon-512.png"].iter().all(|&icon| files[icon] != plain[icon]));
    let feed = shop.read("public/feed.xml");
    assert!(feed.contains(&format!("<title>{NAME}</title>")) && feed.contains("/logo.svg</logo>"));
    for page in [shop.read("public/404.html"), shop.ok("calendar print --from -7 --through -5")] {
        assert!(page.contains(NAME) && page.contains("data:image/svg+xml;base64,"));
    }

    // A day's picture is drawn once, but again for a new logo.
    let picture = format!("pictures/{}.png", day(-3));
    assert_eq!(shop.json("export")["files"]["written"], 0);
    fs::remove_file(shop.path("site/logo.svg")).unwrap();
    shop.write("site/logo.png", &plain["icon-192.png"]);
    shop.ok("export");
    let after = shop.files("public");
    assert!(after[&picture] != files[&picture] && after["logo.png"] == plain["icon-192.png"]);
    assert!(!after.contains_key("logo.svg"));
}

#[test]
fn the_policy_admits_the_head_and_the_allowed_origins_and_nothing_more() {
    let shop = branded();
    let plain = policy(&shop.read("public/index.html")).to_owned();
    let guard = plain.strip_prefix("default-src 'self'; script-src 'self' ").unwrap();
    assert!(guard.starts_with("'sha256-") && !guard.contains(' '));

    let head = "<style>a{}</style>\n<script>go(1)</script>\n<script src=\"//other.example/x.js\"></script>";
    shop.write("site/head.html", head);
    let said = shop.run("export").err;
    assert!(
        said.contains("site/head.html, line 3: the pages may not load from https://other.example")
    );
    let hash = |text| BASE64_STANDARD.encode(Sha256::digest(text));
    let (script, style, stats) = (hash("go(1)"), hash("a{}"), "https://stats.example");
    assert_eq!(
        policy(&shop.read("public/pipfold/stats/index.html")),
        format!(
            "default-src 'self' {stats}; script-src 'self' 'sha256-{script}' {guard} {stats}; \
             style-src 'self' 'sha256-{style}' {stats}"
        )
    );
    assert_eq!(shop.run("export").err, "", "it warns once, or no heartbeat would ever be sent");
}

#[test]
fn an_upload_sends_and_removes_the_studios_files_and_every_check_stays_green() {
    let (shop, bucket) =
        (brand(Workshop::stocked().with_tables_in("public")), MockBucket::holding(Files::new()));
    let night = "nightly --upload s3://games";
    bucket.ok(&shop, night);
    assert_eq!(bucket.files()["our art/wood.png"], b"grain");
    assert!(bucket.files().contains_key(".well-known/security.txt"));
    let first = worker(&shop);
    assert_eq!(first["extras"], json!(["count.js", "our%20art/wood.png"]));
    assert!(first["files"].as_array().unwrap().contains(&json!("privacy/")));
    bucket.ok(&shop, &format!("status --deployed {}", bucket.site().url));
    assert_eq!(shop.run("audit --bundle public --game pipstep").code, 0);

    // One file goes, and another gives its name to a folder.
    fs::remove_file(shop.path("site/static/press.zip")).unwrap();
    fs::remove_file(shop.path("site/static/count.js")).unwrap();
    shop.write("site/static/press.zip/notes.txt", "notes");
    shop.write("site/head.html", "");
    assert_eq!(bucket.ok(&shop, night).err, "");
    assert!(!bucket.files().contains_key("count.js") && !bucket.files().contains_key("press.zip"));
    assert_eq!(shop.read("public/press.zip/notes.txt"), "notes");
    let second = worker(&shop);
    shop.write("site/static/our art/wood.png", "oak");
    bucket.ok(&shop, night);
    assert!(first["version"] != second["version"] && second["version"] != worker(&shop)["version"]);

    fs::remove_dir_all(shop.path("site")).unwrap();
    shop.set("[publish]\nsite_url = ''");
    assert!(bucket.ok(&shop, night).err.contains("site/ is gone"));
    let pages = |mut files: Files| {
        files.retain(|path, _| !path.starts_with("v1/"));
        files
    };
    assert!(pages(bucket.files()) == pages(Workshop::with_pages().files("public")));
    bucket.ok(&shop, "status --deployed s3://games");
}

#[test]
fn with_a_mistake_the_night_goes_out_with_the_last_good_pages_or_else_the_plain_ones() {
    let shop = brand(Workshop::stocked().with_tables_in("public"));
    let night = |days| {
        let ran = shop.run(&format!("nightly --today {}", day(days)));
        assert_eq!((ran.code, &shop.document("index")["last"]), (0, &json!(day(days + 3))));
        ran.err
    };
    let (mistake, named) = ("\n[site\n", "site/strings.toml, line 2: ");
    let status = |days| format!("status --deployed public --today {}", day(days));
    shop.write("site/strings.toml", mistake);
    assert!(night(0).contains(named) && !shop.read("public/index.html").contains("Acme"));
    shop.found(&status(0), named);

    shop.write("site/strings.toml", "");
    assert_eq!(night(1), "");
    shop.ok(&status(1));
    let good = shop.read("public/pipfold/index.html");

    // The calendar has them, so they outlast the bundle's folder and the settings.
    shop.write("site/strings.toml", mistake);
    shop.set(&SETTINGS.replace("Acme", "Zenith"));
    fs::remove_file(shop.path("public/privacy/index.html")).unwrap();
    assert!(night(2).contains(named) && shop.path("public/privacy/index.html").exists());
    assert_eq!(shop.read("public/pipfold/index.html"), good);
    shop.found(&status(2), named);
    assert!(shop.ok("calendar print").contains(NAME));
    shop.refused("export --preview --out preview", named);
}

#[test]
fn someone_elses_file_in_the_folder_or_the_bucket_is_kept_and_costs_no_day() {
    let (shop, bucket) =
        (Workshop::stocked().with_tables_in("public"), MockBucket::holding(Files::new()));
    bucket.ok(&shop, "nightly --upload s3://games");
    let mut files = bucket.files();
    files.insert("robots.txt".into(), "theirs".into());
    let bucket = MockBucket::holding(files);
    shop.write("public/robots.txt", "theirs");
    shop.write("site/static/robots.txt", "ours");
    for (days, place) in [(1, "public/robots.txt"), (2, "s3://games/robots.txt")] {
        let (today, named) = (day(days), format!("pipmill did not write {place}"));
        assert!(
            bucket
                .ok(&shop, &format!("nightly --upload s3://games --today {today}"))
                .err
                .contains(&named)
        );
        assert!(bucket.files().contains_key(&format!("v1/pipstep/{}.json", day(days + 3))));
        assert_eq!(bucket.files()["robots.txt"], b"theirs");
        shop.found(&format!("status --today {today}"), &named);
        assert_eq!(shop.read("public/robots.txt"), ["theirs", "ours"][days as usize - 1]);
        fs::remove_file(shop.path("public/robots.txt")).unwrap();
    }
}

#[test]
fn what_an_export_wrote_before_it_failed_is_still_its_own() {
    let shop = branded();
    fs::remove_file(shop.path("public/pipstep/boards.json")).unwrap();
    shop.write("public/pipstep/boards.json/in-the-way", "");
    assert_eq!(shop.run("export").code, 2);
    assert!(
        shop.read("public/index.html").contains(NAME) && shop.path("public/press.zip").exists()
    );

    fs::remove_dir_all(shop.path("public/pipstep/boards.json")).unwrap();
    fs::remove_file(shop.path("site/static/press.zip")).unwrap();
    shop.write("site/static/count.js", "recount()");
    shop.set(&SETTINGS.replace("Acme", "Zenith"));
    assert_eq!(shop.run("export").err, "");
    assert!(
        shop.read("public/index.html").contains("Zenith")
            && !shop.path("public/press.zip").exists()
    );
    assert_eq!(shop.read("public/count.js"), "recount()");
}

#[test]
fn each_mistake_is_named_by_file_and_line() {
    let deep = format!("<svg xmlns=\"http://www.w3.org/2000/svg\">\n{}", "<g>".repeat(100_000));
    let huge = [&b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"[..], &[0, 1, 0, 0, 0, 1, 0, 0]].concat();
    let links = format!("[site]\nlinks = [{}]", "{ text = 'a', to = '/' },".repeat(21));
    let cases: &[(&str, &[u8], &str)] = &[
        ("pipmill.toml", b"[site]\n\naccent = 'teal'", ", line 3: \"teal\" is no colour"),
        ("pipmill.toml", b"[site]\nlanguage = 'German'", ", line 2: \"German\" is no language tag"),
        ("pipmill.toml", b"[site]\nname = \"a\\nb\"", ", line 2: this takes one line"),
        ("pipmill.toml", b"[site]\nallow = ['https://a.example; script-src *']", ", line 2: "),
        ("pipmill.toml", b"[site]\nallow = ['*']", ", line 2: \"*\" is no origin"),
        ("pipmill.toml", b"[[site.links]]\ntext = 'a'\nto = \"./ Java\\tScript:x\"", ", line 3: "),
        ("pipmill.toml", links.as_bytes(), ", line 2: a list has at most 20"),
        (
            "site/pages/a.md",
            b"# A\n\n[x](javascript:alert(1))",
            ", line 3: \"javascript:alert(1)\"",
        ),
        ("site/pages/pipstep.md", b"", ": it would take the place of the bundle's own pipstep/"),
        ("site/pages/index.md", b"", ": it would take the place of the bundle's own index.html"),
        ("site/static/V1/index.json", b"", ": it would take the place of the bundle's own V1/"),
        ("site/static/feed.xml", b"", ": it would take the place"),
        ("site/static/worker.js/x", b"", ": it would take the place"),
        ("site/static/a\\b", b"", ": a path has at most"),
        (
            "site/head.html",
            b"<meta name=a>\n<script>\nx()",
            ", line 2: this <script> has no </script>",
        ),
        ("site/head.html", b"\n<base href=/>", ", line 2: head.html takes only"),
        ("site/head.html", b"<meta name=a>\n\n  hello", ", line 3: head.html takes only"),
        ("site/head.html", b"\n</head>", ", line 2: this closes nothing"),
        ("site/head.html", b"\n<!-- open", ", line 2: the file ends within"),
        ("site/head.html", b"<meta name=\"a>", ", line 1: the file ends within"),
        ("site/head.html", &[b' '; 50_001], ": it has 51 kB, and may have 50"),
        ("site/logo.svg", b"<svg>\n<g>\n</svg>", ", line 3: "),
        ("site/logo.svg", b"<html></html>", ", line 1: it is not a whole <svg"),
        ("site/logo.svg", deep.as_bytes(), ", line 2: elements nest at most 64 deep"),
        ("site/logo.png", b"GIF89a", ": it is not a PNG picture"),
        ("site/logo.png", &huge, ": a logo is at most 4096 pixels"),
    ];
    for (path, bytes, said) in cases {
        let shop = Workshop::empty();
        shop.write(path, bytes);
        shop.found("site check", &format!("error: {path}{said}"));
        if *path == "pipmill.toml" {
            shop.refused("settings", said);
        }
    }

    let shop = Workshop::empty();
    shop.write("site/logo.svg", LOGO);
    shop.write("site/logo.png", include_bytes!("../../publisher/site/icon-192.png"));
    shop.found("site check", "site/logo.svg: a site has one logo");
    shop.write("site/pages/help.md", "");
    shop.write("site/static/Help", "");
    shop.found("site check", "site/static/Help: it would take the place of site/pages/help.md");
    (0..500).for_each(|number| shop.write(&format!("site/static/{number}"), ""));
    shop.found("site check", "site/: it holds at most 500 files");
}

#[test]
fn what_may_not_turn_out_as_it_was_meant_is_warned_of_and_still_published() {
    let shop = Workshop::with_pages();
    shop.set("[site]\naccent = '#ffee00'\nlinks = [{ text = 'Terms', to = 'terms/' }]");
    shop.write("site/styles.css", "");
    shop.write("site/static/.env", "SECRET=1");
    shop.write("site/static/.DS_Store", "");
    shop.write("site/style.css", "/* url(x) */\n@import url(\"https://fonts.example/a\");");
    shop.write(
        "site/logo.svg",
        LOGO.replace("<path", "\n<text>A</text><image href=\"../x.png\"/><path"),
    );
    shop.write(
        "site/pages/a.md",
        "+++\ntitle = 'x'\n+++\n# A\n<!-- note -->\n\n<script>x</script>\n\n## Für Sie!\nA<br>B",
    );
    shop.write("site/head.html", "<script>\nload('//count.example/a.js')</script>");
    let said = shop.run("export").err;
    let expected = [
        "pipmill.toml, line 2: the accent #ffee00 is unreadable",
        "site/logo.svg, line 2: icons and link previews leave out text",
        "site/pages/a.md, line 7: HTML in a page is shown as text",
        "pipmill.toml, line 3: the site has no \"terms/\"",
        "site/head.html, line 2: the pages may not load from https://count.example",
        "site/style.css, line 2: the pages may not load from https://fonts.example",
        "site/static/.env: it is hidden",
        "site/styles.css: it is not used",
    ];
    assert_eq!(said.lines().count(), expected.len(), "{said}");
    assert!(said.lines().zip(expected).all(|(line, part)| line.contains(part)), "{said}");
    assert_eq!(shop.json("site check")["warnings"].as_array().unwrap().len(), expected.len());
    let page = shop.read("public/a/index.html");
    assert!(page.contains("<h2><a name=\"für-sie\"></a>Für Sie!</h2>\n<p>A<br />\nB"));
    assert!(page.contains("<p>&lt;script&gt;x") && !page.contains("note") && !page.contains("+++"));
    assert!(
        !shop.path("public/.env").exists()
            && !shop.read("public/common/base.css").contains("(#ffee00")
    );
}

#[test]
fn nothing_private_and_nothing_outside_the_folder_is_published_or_comes_back_from_a_backup() {
    let shop = branded();
    shop.write("secrets/key.txt", "hunter2");
    shop.ok("sheet write days.csv");
    let static_file = |name: &str| shop.path(&format!("site/static/{name}"));
    fs::hard_link(shop.path("pipmill.db"), static_file("a.bin")).unwrap();
    fs::copy(shop.path("days.csv"), static_file("b.txt")).unwrap();
    fs::copy(shop.path("pipmill.toml"), static_file("c.txt")).unwrap();
    shop.ok("pipstep draw --date +9 --out next.png");
    shop.ok("pipstep draw --date today --solution --out answer.svg");
    let solution = format!("public/v1/pipfold/solutions/{}.json", day(-3));
    for (from, to) in [("next.png", "c1"), ("answer.svg", "c2"), (&solution, "c3")] {
        fs::copy(shop.path(from), static_file(to)).unwrap();
    }
    symlink(shop.path("secrets/key.txt"), static_file("d.txt")).unwrap();
    symlink("../../secrets", static_file("e")).unwrap();
    symlink("count.js", static_file("f.js")).unwrap();
    let mistakes = shop.run("site check --json").json()["mistakes"].clone();
    let mistakes = mistakes.as_array().unwrap().iter().map(|it| it["message"].as_str().unwrap());
    let kinds = Vec::from_iter(mistakes.map(|message| message.split(':').next().unwrap()));
    let (private, outside) = ("it is private", "this link leads out of site/");
    assert_eq!(kinds, [&[private; 6][..], &[outside; 2]].concat());
    shop.ok("export");
    assert!(!shop.path("public/d.txt").exists() && !shop.path("public/a.bin").exists());

    ["a.bin", "b.txt", "c.txt"].iter().for_each(|name| fs::remove_file(static_file(name)).unwrap());
    assert!(shop.run("backup copy.db").err.contains(outside));
    let heir = shop.with_only(&["copy.db"]);
    heir.run("restore copy.db");
    assert_eq!(heir.read("site/static/f.js"), "count()");
    assert!(heir.files("site").values().all(|bytes| bytes != b"hunter2"));

    for line in [
        "pipstep draw --date +9 --out site/static/next.svg",
        "backup site/static/copy.db",
        "export --preview --out site/static/next",
        "nightly --backups site/static/backups",
    ] {
        shop.refused(line, "lies within site/static");
    }
    shop.refused("export --out site", "so the bundle needs another folder");
    shop.ok(&format!("pipstep draw --board {EXAMPLE} --out site/static/example.svg"));
}

#[test]
fn a_branded_bundle_is_adopted_with_word_that_its_sources_are_not_in_it() {
    let shop = branded();
    shop.ok("export");
    let ran = shop.with_only(&["public"]).run("adopt public");
    assert_eq!(ran.code, 0, "{}", ran.err);
    assert!(ran.out.contains("Nor does it hold the settings or site/"), "{}", ran.out);
}

#[test]
fn a_starting_folder_keeps_what_is_there_and_a_preview_shows_it_without_releasing() {
    let fresh = Workshop::empty();
    let first = "Make a calendar first";
    assert!(fresh.ok("site init").contains(first));
    assert_eq!(fresh.ok("site check"), "The site can be published.\n");
    assert!(!fresh.path("pipmill.toml").exists(), "a first night must still make its calendar");

    let shop = Workshop::with_pages().with_tables_in("preview");
    shop.write("site/style.css", "mine");
    assert_eq!(shop.json("site init --dry-run")["written"].as_array().unwrap().len(), 3);
    assert_eq!(shop.files("site").len(), 1);
    assert!(!shop.ok("site init").contains(first));
    assert_eq!((shop.read("site/style.css").as_str(), shop.files("site").len()), ("mine", 4));
    shop.set(&shop.read("pipmill.toml").replace("# name =", "name ="));

    let before = (shop.files("public"), fs::read(shop.path("pipmill.db")).unwrap());
    assert_eq!(shop.run("export --preview --out preview").err, "");
    assert!(shop.read("preview/privacy/index.html").contains("<title>Privacy · Acme Puzzles"));
    assert!(before == (shop.files("public"), fs::read(shop.path("pipmill.db")).unwrap()));
}
