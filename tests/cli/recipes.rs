//! The recipes in `schedules/`, run as they are written but for their addresses and times.
//! `cargo test` lists these as ignored, and `.ci/full hosting` runs them.

use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::Command;

use pipmill_rules::Date;

use crate::host::{Host, Request, free_address, reply};
use crate::s3::{Daemon, KEY, SECRET, Seaweed};
use crate::serving::Serving;
use crate::workshop::{Ran, Workshop, binary};

/// The commands in a recipe's opening comment.
pub(crate) fn set_up(recipe: &str) -> String {
    recipe.lines().filter_map(|line| Some(format!("{}\n", line.strip_prefix("#   ")?))).collect()
}

/// The home of someone who has run `cargo install`.
pub(crate) fn home() -> Workshop {
    let home = Workshop::empty();
    std::fs::create_dir_all(home.path(".cargo/bin")).unwrap();
    symlink(binary(), home.path(".cargo/bin/pipmill")).unwrap();
    home
}

/// Gives them a program of this `name`.
pub(crate) fn program(home: &Workshop, name: &str, text: &str) {
    let name = format!(".cargo/bin/{name}");
    std::fs::remove_file(home.path(&name)).ok();
    home.write(&name, text);
    std::fs::set_permissions(home.path(&name), PermissionsExt::from_mode(0o755)).unwrap();
}

/// What the recipes take a studio to have: storage with two buckets, a site, and a monitor.
pub(crate) struct Services {
    storage: Seaweed,
    site: Host,
    monitor: String,
}

impl Services {
    pub(crate) fn start(monitor: &Host) -> Self {
        let storage = Seaweed::start(&["games", "games-backups"]);
        Self { site: storage.site("games"), storage, monitor: monitor.url.clone() }
    }

    /// `commands`, with these in place of their examples.
    pub(crate) fn fill_in(&self, commands: &str) -> String {
        let values = regex::Regex::new(r"\b(KEY|SECRET)\b").unwrap();
        values
            .replace_all(
                commands,
                |found: &regex::Captures<'_>| if &found[0] == "KEY" { KEY } else { SECRET },
            )
            .replace("https://s3.example", &self.storage.url())
            .replace("https://games.example", &self.site.url)
            .replace("https://monitor.example", &self.monitor)
    }
}

/// A shell of theirs, as GitHub runs one.
pub(crate) fn shell(home: &Workshop, script: &str) -> Command {
    let mut bash = home.program("bash");
    let path = format!("{}:{}", home.path(".cargo/bin").display(), std::env::var("PATH").unwrap());
    bash.args(["-ec", script]).env("HOME", home.path("")).env("PATH", path);
    bash
}

#[track_caller]
pub(crate) fn succeed(command: &mut Command) -> String {
    let ran = Ran::of(command);
    assert_eq!(ran.code, 0, "{command:?}\n{}{}", ran.out, ran.err);
    ran.out
}

/// Has cron run `job` once, and gives its exit code and what would be mailed. cron gets folders of
/// its own for its tables, so the machine's jobs are neither run nor touched.
fn under_cron(home: &Workshop, job: &str) -> String {
    let root = home.path("").display().to_string();
    home.write("table", format!("HOME={root}\n@reboot ({job}) > ~/mail 2>&1; echo $? > ~/code\n"));
    let script = "rm -f code
        for folder in /var/spool/cron/crontabs /etc/cron.d /run; do mount -t tmpfs none $folder; done
        mount --bind /dev/null /etc/crontab
        crontab table
        /usr/sbin/cron -f &
        for _ in $(seq 1200); do test -s code || sleep 0.1; done
        kill $!
        cat code mail";
    home.write("script", script);
    succeed(&mut shell(home, "$([ $UID = 0 ] || echo sudo) unshare --mount sh -e script"))
}

/// The path of each request that `monitor` has had, and its body.
fn heard(monitor: &Host) -> String {
    let requests = monitor.asked().into_iter();
    requests.map(|it| format!("{} {}\n", it.target, String::from_utf8_lossy(&it.body))).collect()
}

#[test]
#[ignore = "needs cron, restic, SeaweedFS and root"]
fn the_crontab_puts_a_night_in_a_bucket_in_silence_and_tells_of_a_broken_site() {
    let (recipe, home) = (include_str!("../../schedules/crontab"), home());
    let monitor = Host::start(|_| reply(200, "", ""));
    let services = Services::start(&monitor);
    succeed(&mut shell(&home, &services.fill_in(&set_up(recipe))));

    let jobs = recipe.lines().filter_map(|line| Some(line.split_once(" * * * ")?.1));
    let [night, status] = Vec::from_iter(jobs)[..] else { panic!("it has two jobs") };
    assert_eq!([night, status].map(|job| under_cron(&home, job)), ["0\n", "0\n"]);
    assert_eq!(heard(&monitor), "/ping/abc \n");
    assert!(
        succeed(&mut shell(&home, ". pipmill/secrets; restic ls latest"))
            .contains("/backups/pipmill-")
    );
    services.storage.delete("games/pipstep/game.js");
    assert!(under_cron(&home, status).starts_with("1\n"));
    let alarm = heard(&monitor);
    assert!(
        alarm.starts_with("/ping/abc/fail") && alarm.contains("pipstep/game.js is missing"),
        "{alarm}"
    );
}

#[test]
#[ignore = "needs restic, SeaweedFS and curl"]
fn the_units_set_up_and_commands_make_a_night_that_is_backed_up_and_watched() {
    let (unit, home) = (include_str!("../../schedules/pipmill.service"), home());
    let (monitor, site) =
        (Host::start(|_| reply(200, "", "")), Host::of_site(&home, |_, _, _| None));
    let services = Services::start(&monitor);
    let values = |name: &'static str| unit.lines().filter_map(move |line| line.strip_prefix(name));
    let steps = set_up(unit)
        .replace("sudo -u pipmill ", "")
        .replace("sudo ", "")
        .replace("-o pipmill ", "");
    let is_for_root =
        |line: &&str| ["useradd", "systemctl", "install \""].iter().any(|it| line.starts_with(it));
    let mut script =
        Vec::from_iter(steps.lines().filter(|line| !is_for_root(line)).map(str::to_owned));
    script.extend(values("EnvironmentFile=").map(|file| format!("set -a; . {file}")));
    script.extend(values("WorkingDirectory=").map(|folder| format!("cd {folder}")));
    script.extend(values("ExecStart=").chain(values("ExecStartPost=")).map(str::to_owned));
    let script = script
        .join("\n")
        .replace("/usr/local/bin/", "")
        .replace("/var/www/games", &home.path("public").display().to_string())
        .replace("/var/lib/", &home.path("").display().to_string())
        .replace("/etc/", &home.path("").display().to_string())
        .replace("https://games.example", &site.url);
    succeed(&mut shell(&home, &services.fill_in(&script)));
    assert!(heard(&monitor) == "/ping/abc \n" && home.path("public/feed.xml").exists());
    assert!(home.read("pipmill/pipmill.db.last-backup").contains(r#""copied":true"#));
}

/// nginx with these blocks, once it listens at `address`. It has a certificate for 127.0.0.1 in
/// `site.pem` and `site.key`, from the authority in `authority.pem`.
pub(crate) fn nginx(shop: &Workshop, server: &str, address: &str) -> Daemon {
    let request = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes";
    let certificates = format!(
        "{request} -subj /CN=authority -keyout authority.key -out authority.pem
         {request} -subj /CN=site -keyout site.key -out site.pem -CA authority.pem -CAkey authority.key \
            -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:false"
    );
    succeed(&mut shell(shop, &certificates));
    let http = format!("access_log off; include /etc/nginx/mime.types;\n{server}");
    shop.write(
        "nginx.conf",
        format!("daemon off; master_process off; pid pid; events {{}} http {{ {http} }}"),
    );
    let mut nginx = shop.program("nginx");
    Daemon::start(
        nginx.args(["-e", "stderr", "-c", "nginx.conf", "-p"]).arg(shop.path("")),
        address,
    )
}

#[test]
#[ignore = "needs nginx and openssl"]
fn nginx_serves_a_playable_site_also_under_a_private_authority() {
    let (shop, [plain, secure]) = (Workshop::drafted(), [free_address(), free_address()]);
    shop.ok("export --site-url https://games.example");
    shop.write("public/.well-known/acme-challenge/token", "Proof");
    shop.write("public/.pipmill-staging/half", "Half a file");
    let listen = format!(
        "listen {plain}; listen {secure} ssl; ssl_certificate site.pem; ssl_certificate_key site.key;"
    );
    let server = include_str!("../../schedules/nginx.conf")
        .replace("listen 80;", &listen)
        .replace("root /var/www/games", "root public");
    let _nginx = nginx(&shop, &server, &plain);

    let get = |target| Request::get(&plain, target);
    assert!(get("/.well-known/acme-challenge/token").ends_with("Proof"));
    assert!(get("/.pipmill-staging/half").starts_with("HTTP/1.1 404"));
    assert!(get("/pipstep?date=2027-01-04").contains("Location: /pipstep/?date=2027-01-04\r\n"));
    assert!(get("/v1/index.json").contains("Cache-Control: no-cache"));
    shop.ok(&format!("status --deployed http://{plain}"));
    let status = format!("status --deployed https://{secure}");
    shop.found(&status, "UnknownIssuer");
    succeed(shop.command(&status).env("SSL_CERT_FILE", "authority.pem"));
}

/// The workflow's shell steps, but for the one that builds pipmill.
fn steps(workflow: &str) -> Vec<String> {
    let script = |rest: &str| {
        let lines = rest.lines().map_while(|line| line.strip_prefix("          "));
        Vec::from_iter(lines).join("\n")
    };
    workflow.split("run: |\n").skip(1).map(script).collect()
}

/// It stands in for GitHub: it keeps secrets, notes requests, and builds Pages from the branch.
const GH: &str = r#"#!/bin/sh
echo "$@" >> ~/asked
case "$*" in
  "secret set PIPMILL_KEY") cat > ~/secret ;;
  *pages/builds) rm -rf ~/public; git clone --quiet --branch gh-pages ~/remote ~/public ;;
esac"#;

#[test]
#[ignore = "needs git, gpg and openssl"]
fn the_workflow_keeps_its_calendar_and_publishes_each_night_from_a_git_remote() {
    let monitor = Host::start(|_| reply(200, "", ""));
    run_workflow(include_str!("../../schedules/github-actions.yml"), &monitor);
    assert_eq!(heard(&monitor), "/ping \n".repeat(4));
}

#[test]
#[ignore = "needs git, gpg and openssl"]
fn the_workflow_of_0_1_1_runs_unchanged() {
    let mut git = Command::new("git");
    git.args(["show", "483ce17:schedules/github-actions.yml"])
        .current_dir(env!("CARGO_MANIFEST_DIR"));
    run_workflow(&succeed(&mut git), &Host::start(|_| reply(200, "", "")));
}

fn run_workflow(recipe: &str, monitor: &Host) {
    let home = home();
    let site = Host::of_site(&home, |_, _, _| None);
    let program = |name: &str, text: &str| program(&home, name, text);
    program("gh", GH);
    program("sleep", "#!/bin/sh");
    program("pipmill", &format!("#!/bin/sh\nexec '{}' --today \"$TODAY\" \"$@\"", binary()));
    home.write(".gitconfig", "[user]\nname = editor\nemail = editor@games.example");
    let (first, git) = (Date::new(2027, 1, 4).unwrap(), |line: &str| {
        succeed(&mut shell(&home, &format!("git {line}")))
    });
    git("init --quiet --bare remote && git clone --quiet remote clone");
    succeed(shell(&home, &format!("cd clone\n{}", set_up(recipe))).env("TODAY", first.to_string()));
    assert_eq!(git("-C clone status --porcelain --ignored"), "", "nothing is left in the clone");

    // Gives the number of the step that failed, if any did.
    let night = |days: i64, catch_up: &str| {
        let runner = Workshop::empty();
        steps(recipe).iter().position(|step| {
            let settings = [
                ("TODAY", (first + days).to_string()),
                ("SITE", site.url.clone()),
                ("REMOTE", format!("file://{}", home.path("remote").display())),
                ("PIPMILL_KEY", home.read("secret").trim().to_owned()),
                ("CATCH_UP", catch_up.to_owned()),
                ("HEARTBEAT", format!("{}/ping", monitor.url)),
                ("GITHUB_REPOSITORY", "studio/games".to_owned()),
                (
                    "GITHUB_WORKFLOW_REF",
                    "studio/games/.github/workflows/nightly.yml@refs/heads/main".to_owned(),
                ),
            ];
            Ran::of(shell(&home, step).envs(settings).env("RUNNER_TEMP", runner.path(""))).code != 0
        })
    };
    assert_eq!(
        [night(0, ""), night(1, ""), night(20, ""), night(20, "yes")],
        [None, None, Some(1), None]
    );
    assert_eq!(home.document("index")["last"], (first + 23).to_string());
    assert_eq!(
        git("-C remote rev-list --count gh-pages; git -C remote rev-list --count calendar"),
        "4\n1\n"
    );
    let kept = git("-C remote ls-tree --name-only calendar");
    assert!(
        kept.lines().count() > 2 && kept.lines().all(|name| name.ends_with(".db.gpg")),
        "{kept}"
    );
    assert!(
        home.read("asked").contains("PUT repos/studio/games/actions/workflows/nightly.yml/enable")
    );

    program("gh", "#!/bin/sh");
    assert_eq!(night(21, ""), Some(5), "a site that stays as it was fails the last step");
}

#[test]
#[ignore = "needs nginx, openssl and curl"]
fn the_desks_unit_lets_an_invited_editor_in_through_nginx_with_tls() {
    let unit = include_str!("../../schedules/pipmill-desk.service");
    let (shop, [plain, secure]) = (Workshop::exported(), [free_address(), free_address()]);
    let own = |commands: &str| {
        let commands = commands.replace("sudo -u pipmill ", "").replace("/var/lib/pipmill/", "");
        commands.replace("/usr/local/bin/pipmill", &binary()).replace("desk.example", &secure)
    };
    shop.set("");
    let steps = own(&set_up(unit)).replace("sudo systemctl", "true");
    let said = succeed(shop.program("sh").args(["-ec", &steps]));
    let link = said.lines().last().unwrap();
    let start = unit.lines().find_map(|line| line.strip_prefix("ExecStart=")).unwrap();
    let start = format!("exec {} --json", own(start).replace("8001", "0"));
    let desk = Serving::of(shop.program("sh").args(["-c", &start]));
    let blocks = include_str!("../../schedules/nginx-desk.conf")
        .replace("127.0.0.1:8001", &desk.host)
        .replace("listen 80", &format!("listen {plain}"))
        .replace("listen 443", &format!("listen {secure}"))
        .replace("/etc/letsencrypt/live/desk.example/fullchain.pem", "site.pem")
        .replace("/etc/letsencrypt/live/desk.example/privkey.pem", "site.key");
    let _nginx = nginx(&shop, &blocks, &secure);
    let curl = |url: &str, more: &[&str]| {
        let mut curl = shop.program("curl");
        curl.args(["-si", "--cacert", "authority.pem", "-b", "jar", "-c", "jar"]).args(more);
        succeed(curl.arg(url))
    };
    let api = |path: &str, more: &[&str]| curl(&format!("https://{secure}/api/{path}"), more);

    assert!(api("days", &[]).starts_with("HTTP/1.1 401"));
    // The limits see each visitor's own address, and not one that they claim.
    let guess = |claim: u32| {
        let more = ["--interface", "127.0.0.2", "-H", &format!("X-Forwarded-For: 192.0.2.{claim}")];
        curl(&format!("https://{secure}/invite/guess"), &more).starts_with("HTTP/1.1 429")
    };
    assert_eq!((0..30).position(guess), Some(20));
    assert!(curl(link, &["-d", ""]).starts_with("HTTP/1.1 303"));
    assert!(api("you", &[]).contains(r#""name":"NAME""#));
    shop.write("large.csv", format!("date,title\n{}", ",\n".repeat(1 << 20)));
    let read = api("sheet?seen=0", &["--data-binary", "@large.csv"]);
    assert!(read.contains("application/json") && !read.contains(" 413 "), "{read}");
}
