//! A temporary folder to run pipmill in.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Arc, LazyLock};

use pipmill_calendar::{Engine, Mill, Severity};
use pipmill_pipeline::{self as pipeline, Audit, Scope};
use pipmill_publisher::documents::{Document, Manifest};
use pipmill_publisher::{Folder, sha256};
use pipmill_solver::Cpu;
use serde_json::Value;
use tempfile::TempDir;

/// A Monday.
pub(crate) const TODAY: &str = "2027-01-04";
pub(crate) const SEED: &str = "a secret for the tests";
/// A board of par 11 that meets Monday's tier but for its span and its difficulty.
pub(crate) const EXAMPLE: &str = ".#.../54F../.#S../...../.....:564";

pub(crate) type Files = BTreeMap<String, Vec<u8>>;

pub(crate) struct Workshop(TempDir);

pub(crate) struct Ran {
    pub(crate) code: i32,
    pub(crate) out: String,
    pub(crate) err: String,
}

/// The binary under test: this build's, unless `PIPMILL_BIN` names another, such as a release's.
pub(crate) fn binary() -> String {
    std::env::var("PIPMILL_BIN").unwrap_or_else(|_| env!("CARGO_BIN_EXE_pipmill").to_owned())
}

/// `days` after [`TODAY`].
pub(crate) fn day(days: i64) -> String {
    (TODAY.parse::<pipmill_rules::Date>().unwrap() + days).to_string()
}

/// Splits a command line at spaces, except between single quotes.
pub(crate) fn words(line: &str) -> Vec<&str> {
    let parts = line.split('\'').enumerate();
    parts
        .flat_map(
            |(at, part)| if at % 2 == 1 { vec![part] } else { part.split_whitespace().collect() },
        )
        .collect()
}

impl Workshop {
    pub(crate) fn empty() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// A calendar launched a week ago, with 45 days of drafts and nothing released.
    pub(crate) fn drafted() -> Self {
        static FILES: LazyLock<Files> = LazyLock::new(|| {
            Workshop::empty().files_after(&["init --launch -7", "generate --through +37"])
        });
        Self::holding(&FILES)
    }

    /// A calendar after an export: released through +3, with solutions through -2.
    pub(crate) fn exported() -> Self {
        static FILES: LazyLock<Files> =
            LazyLock::new(|| Workshop::drafted().files_after(&["export --json-only"]));
        Self::holding(&FILES)
    }

    /// [`Self::exported`] with only a week of drafts, for commands that remake them all.
    pub(crate) fn short() -> Self {
        static FILES: LazyLock<Files> = LazyLock::new(|| {
            Workshop::empty().files_after(&[
                "init --launch -7",
                "generate --through +10",
                "export --json-only",
            ])
        });
        Self::holding(&FILES)
    }

    /// [`Self::exported`] with the site's pages.
    pub(crate) fn with_pages() -> Self {
        static FILES: LazyLock<Files> =
            LazyLock::new(|| Workshop::drafted().files_after(&["export"]));
        Self::holding(&FILES)
    }

    /// What a first `nightly` leaves behind.
    pub(crate) fn launched() -> Self {
        static FILES: LazyLock<Files> =
            LazyLock::new(|| Workshop::empty().files_after(&["nightly --json-only"]));
        Self::holding(&FILES)
    }

    /// [`Self::launched`] with a month to spare, so that later nights have no days to make.
    pub(crate) fn stocked() -> Self {
        static FILES: LazyLock<Files> =
            LazyLock::new(|| Workshop::launched().files_after(&["generate --through +395"]));
        Self::holding(&FILES)
    }

    /// Puts the strategy tables in the bundle at `folder`. A first export with pages would
    /// otherwise spend most of its time solving Pipfold for them.
    pub(crate) fn with_tables_in(self, folder: &str) -> Self {
        static TABLES: LazyLock<Files> =
            LazyLock::new(|| Workshop::with_pages().files("public/pipfold/tables"));
        for (name, bytes) in TABLES.iter() {
            self.write(&format!("{folder}/pipfold/tables/{name}"), bytes);
        }
        self
    }

    /// A copy of what the release `version` wrote.
    pub(crate) fn fixture(version: &str) -> Self {
        let folder = format!("{}/tests/fixtures/{version}", env!("CARGO_MANIFEST_DIR"));
        Self::holding(&Self::files_in(&Folder::new(folder)))
    }

    /// What is here once these commands have run, for tests to share.
    pub(crate) fn files_after(self, lines: &[&str]) -> Files {
        lines.iter().for_each(|line| drop(self.ok(line)));
        self.files("")
    }

    pub(crate) fn holding(files: &Files) -> Self {
        let shop = Self::empty();
        files.iter().for_each(|(path, bytes)| shop.write(path, bytes));
        shop
    }

    /// A new machine, which has only the files whose paths begin with one of `kept`.
    pub(crate) fn with_only(&self, kept: &[&str]) -> Self {
        let mut files = self.files("");
        files.retain(|path, _| kept.iter().any(|start| path.starts_with(start)));
        Self::holding(&files)
    }

    /// Replaces the settings.
    pub(crate) fn set(&self, settings: &str) {
        self.write("pipmill.toml", settings);
    }

    /// The names of the nightly backups in `folder`, oldest first.
    pub(crate) fn backups(&self, folder: &str) -> Vec<String> {
        let mut names = Folder::new(self.path(folder)).list().unwrap();
        names.retain(|name| name.ends_with(".db"));
        names
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|why| panic!("{name}: {why}"))
    }

    pub(crate) fn document(&self, name: &str) -> Value {
        serde_json::from_str(&self.read(&format!("public/v1/{name}.json"))).unwrap()
    }

    /// Every file under `folder`, but those in hidden folders.
    pub(crate) fn files(&self, folder: &str) -> Files {
        Self::files_in(&Folder::new(self.path(folder)))
    }

    pub(crate) fn files_in(folder: &Folder) -> Files {
        let read = |path: String| Some((path.clone(), fs::read(folder.root().join(path)).ok()?));
        folder.list().unwrap().into_iter().filter_map(read).collect()
    }

    /// Puts the manifest's hashes right, as someone who tampered with care would.
    pub(crate) fn rehash(&self) {
        let mut files = self.files("public");
        files.remove("v1/manifest.json");
        let files = files.into_iter().map(|(path, bytes)| (path, sha256(bytes))).collect();
        self.write("public/v1/manifest.json", Manifest { files }.to_json());
    }

    /// `program`, to run here with the tests' seed and none of the user's settings.
    pub(crate) fn program(&self, program: impl AsRef<Path>) -> Command {
        let mut command = Command::new(program.as_ref());
        let is_setting =
            |name: &String| name.starts_with("AWS_") || name.to_lowercase().ends_with("_proxy");
        for name in std::env::vars().map(|(name, _)| name).filter(is_setting) {
            command.env_remove(name);
        }
        command
            .current_dir(self.0.path())
            .env("PIPMILL_SEED", SEED)
            .env_remove("PIPMILL_DB")
            .env("PIPMILL_USER", "editor");
        command
    }

    /// pipmill with these arguments, on [`TODAY`] unless they name another day.
    pub(crate) fn command(&self, line: &str) -> Command {
        let mut command = self.program(binary());
        if !line.contains("--today") {
            command.args(["--today", TODAY]);
        }
        command.args(words(line));
        command
    }

    pub(crate) fn run(&self, line: &str) -> Ran {
        Ran::of(&mut self.command(line))
    }

    /// Runs a command that must succeed, and gives what it printed.
    #[track_caller]
    pub(crate) fn ok(&self, line: &str) -> String {
        let ran = self.run(line);
        assert_eq!(ran.code, 0, "{line}\n{}{}", ran.out, ran.err);
        ran.out
    }

    #[track_caller]
    pub(crate) fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.ok(&format!("--json {line}"))).unwrap()
    }

    /// Runs a command that must be refused for `cause`, and must leave calendar and bundle alone.
    #[track_caller]
    pub(crate) fn refused(&self, line: &str, cause: &str) -> String {
        let content = || (fs::read(self.path("pipmill.db")).ok(), self.files("public"));
        let (before, ran) = (content(), self.run(line));
        assert!(
            ran.code == 2 && ran.err.contains(cause),
            "{line}: exit {}\n{}{}",
            ran.code,
            ran.out,
            ran.err
        );
        assert!(before == content(), "{line} changed something");
        ran.err
    }

    /// Runs a check that must find something wrong, and must name `cause`.
    #[track_caller]
    pub(crate) fn found(&self, line: &str, cause: &str) {
        let ran = self.run(line);
        assert!(ran.code == 1 && ran.out.contains(cause), "{line}: {}{}", ran.out, ran.err);
    }

    pub(crate) fn sql(&self, statements: &str) {
        rusqlite::Connection::open(self.path("pipmill.db"))
            .unwrap()
            .execute_batch(statements)
            .unwrap();
    }

    /// The rows of a query that selects one column of text.
    pub(crate) fn select(&self, query: &str) -> Vec<String> {
        let database = rusqlite::Connection::open(self.path("pipmill.db")).unwrap();
        database
            .prepare(query)
            .unwrap()
            .query_map([], |row| row.get(0))
            .unwrap()
            .map(Result::unwrap)
            .collect()
    }

    /// Each day's board and tray with every claim about them, as one hash.
    pub(crate) fn content(&self) -> Vec<String> {
        self.select("SELECT date || boards.seal || trays.seal FROM boards JOIN trays USING (date) ORDER BY date")
    }

    pub(crate) fn code(&self, days: i64) -> String {
        self.select(&format!("SELECT code FROM boards WHERE date = '{}'", day(days))).remove(0)
    }

    /// The same calendar as a library handle. All share one engine, so that the plain strategy,
    /// which takes seconds, is solved once for all the audits.
    pub(crate) fn mill(&self) -> Mill {
        static ENGINE: LazyLock<Arc<Engine>> = LazyLock::new(|| Arc::new(Engine::new(Cpu::best())));
        let mut mill = Mill::new(self.path("pipmill.db"), TODAY.parse().unwrap());
        mill.engine = Arc::clone(&ENGINE);
        mill
    }

    /// Audits the days through +10, and requires that nothing is wrong.
    #[track_caller]
    pub(crate) fn assert_sound(&self) {
        let scope = Scope { through: day(10).parse().ok(), ..Scope::default() };
        assert_eq!(trouble(&pipeline::audit(&self.mill(), scope).unwrap()), [""; 0]);
    }
}

/// The kinds of an audit's errors and warnings.
pub(crate) fn trouble(audit: &Audit) -> Vec<&'static str> {
    audit
        .findings
        .iter()
        .filter(|finding| finding.severity <= Severity::Warning)
        .map(|finding| finding.kind)
        .collect()
}

impl Ran {
    pub(crate) fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert!(!err.contains("panicked"), "{command:?}: {err}");
        Self { code: output.status.code().unwrap_or(-1), out, err }
    }

    pub(crate) fn json(&self) -> Value {
        serde_json::from_str(&self.out)
            .unwrap_or_else(|why| panic!("{why}: {}{}", self.out, self.err))
    }
}
