//! A studio that publishes to a bucket with the real binary. It forgets flags, loses machines, has its
//! uploads cut and runs two at once, and then does what the messages advise.

use std::collections::BTreeSet;
use std::fs;
use std::sync::{Arc, Mutex};

use pipmill_generator::Seed;
use pipmill_pipeline as pipeline;
use pipmill_rules::Date;

use super::Luck;
use super::players::Players;
use crate::generation::quick_schedule;
use crate::mock_s3::{MockBucket, denied};
use crate::s3::reaching;
use crate::workshop::{Files, Ran, Workshop};

pub(super) struct Studio {
    machine: Workshop,
    bucket: MockBucket,
    luck: Luck,
    today: Date,
    /// What a night needs. Some studios have it in their settings, and others only in their cron line.
    flags: Vec<&'static str>,
    settings: String,
    has_settings: bool,
    /// A calendar that came from a bundle alone has had no night to be measured against.
    has_begun_afresh: bool,
    pub(super) players: Players,
    pub(super) log: Vec<String>,
}

type Meddling = Box<dyn FnMut(usize) -> Option<Vec<u8>> + Send>;

fn run_on(machine: &Workshop, bucket: &MockBucket, line: &str, meddle: Meddling) -> Ran {
    Ran::of(reaching(&bucket.server(meddle).url, machine, line).env_remove("PIPMILL_SEED"))
}

impl Studio {
    pub(super) fn new(sequence: u64) -> Self {
        let needs_approval = sequence % 4 < 2;
        let approval = if needs_approval { "require_approval = true" } else { "" };
        let mut studio = Self {
            machine: Workshop::empty(),
            bucket: MockBucket::holding(Files::new()),
            luck: Luck::new(sequence),
            // Dates end with this year, so a night fills two months rather than twelve.
            today: Date::new(9999, 10, 20).unwrap(),
            flags: ["--upload s3://games", "--require-approval"][..1 + usize::from(needs_approval)]
                .to_vec(),
            settings: format!("[publish]\nupload = 's3://games'\njson_only = true\n{approval}"),
            has_settings: sequence % 2 == 1,
            has_begun_afresh: false,
            players: Players::default(),
            log: Vec::new(),
        };
        studio.players.approved = needs_approval.then(BTreeSet::new);
        studio.machine.write("mine.toml", quick_schedule());
        let seed = studio.new_seed();
        studio.run(&format!("init --launch -4 --schedule mine.toml --seed '{seed}'"));
        if studio.has_settings {
            studio.machine.set(&studio.settings);
        }
        studio.run("generate");
        studio.approve(studio.today - 4);
        studio.night(Box::new(|_| None));
        studio
    }

    fn new_seed(&self) -> String {
        format!("{} of studio {} at {}", super::players::SECRET, self.luck.sequence, self.log.len())
    }

    fn fail(&self, why: &str) -> ! {
        panic!("{}\nsequence {}: {why}", self.log.join("\n"), self.luck.sequence)
    }

    fn run(&mut self, line: &str) -> Ran {
        self.run_with(line, Box::new(|_| None))
    }

    fn run_with(&mut self, line: &str, meddle: Meddling) -> Ran {
        let line = format!("--today {} {line}", self.today);
        let ran = run_on(&self.machine, &self.bucket, &line, meddle);
        let outcome = if ran.code == 0 { "done".to_owned() } else { format!("exit {}", ran.code) };
        self.log.push(format!("{line}: {}{outcome}", ran.err));
        let looked = self.players.look_at_bucket(&self.bucket.files(), self.today);
        looked.unwrap_or_else(|why| self.fail(&why));
        ran
    }

    fn night_line(&self) -> String {
        format!(
            "nightly --json-only {}",
            if self.has_settings { String::new() } else { self.flags.join(" ") }
        )
    }

    fn night(&mut self, meddle: Meddling) -> Ran {
        self.run_with(&self.night_line(), meddle)
    }

    /// Approves the drafts from `first` through the next fortnight.
    fn approve(&mut self, first: Date) {
        self.run(&format!("calendar approve {first} --through +14"));
        let approved = "SELECT date || code FROM boards JOIN marks USING (date) WHERE approved";
        self.players.approved.iter_mut().for_each(|all| all.extend(self.machine.select(approved)));
    }

    fn rotate(&mut self) {
        let mill = self.machine.mill();
        let (old, released): (Seed, _) =
            (pipeline::seed(&mill).unwrap(), pipeline::outline(&mill).unwrap().released_through);
        let seed = self.new_seed();
        if self.run(&format!("seed rotate --seed '{seed}'")).code == 0 {
            self.players.retire(old, released);
        }
    }

    pub(super) fn step(&mut self) {
        let (cut, ahead) = (self.luck.below(12) as usize, 4 + self.luck.below(3));
        let (past, words) =
            (self.today + (self.luck.below(7) as i64 - 4), format!("Words{}", self.log.len()));
        let kind = self.luck.below(27);
        if kind < 9 {
            self.today = self.today + 1;
        }
        match kind {
            0 | 1 => drop(self.night(Box::new(|_| None))),
            2..=4 => drop(self.night(Box::new(move |now| (now >= cut).then(denied)))),
            5 | 6 => self.forget_the_flags(),
            7 | 8 => self.race(cut),
            9 => drop(self.run("export --json-only")),
            10 | 11 => drop(self.run(&format!("calendar reroll +{ahead}"))),
            12 => drop(self.run(&format!("calendar title +{ahead} {words}"))),
            13 => self.approve(self.today + 4),
            14..=16 => {
                let fix = self.luck.one_of(&[
                    "--recompute pipstep",
                    "--board S.3/.1./2.F:123 --force",
                    "--title @",
                ]);
                let publish = self.luck.one_of(&["", "--publish"]);
                let line = format!(
                    "calendar correct {past} {} --reason {words} {publish}",
                    fix.replace('@', &words)
                );
                self.run_with(&line, Box::new(move |now| (now >= cut).then(denied)));
            }
            17 => self.rotate(),
            18..=21 => self.move_to_a_new_machine(),
            22..=24 => {
                let file =
                    format!("name = 'spring'\n[[chapters]]\ntier = 'monday'\ncount = {ahead}");
                self.machine.write("spring.toml", file);
                self.run("collection make spring.toml");
                self.run("collection release spring");
            }
            _ => self.recover(),
        }
    }

    fn forget_the_flags(&mut self) {
        let is_dropped = !self.has_settings || self.luck.below(2) == 0;
        let line =
            if is_dropped { "nightly --json-only --upload ''" } else { "nightly --out other" };
        if self.run(line).code == 0 && self.run("status").code == 0 && !self.has_begun_afresh {
            self.fail("a night did less, and all is said to be well");
        }
    }

    /// A copy of the machine rerolls the next day, and has its whole night while this one's is held back.
    fn race(&mut self, change: usize) {
        let rival = Workshop::holding(&self.machine.files(""));
        let ours = std::mem::replace(&mut self.machine, rival);
        self.log.push("a rival".to_owned());
        self.run("calendar reroll +3");
        self.approve(self.today + 3);
        let rival = Arc::new(Mutex::new(std::mem::replace(&mut self.machine, ours)));
        let (running, bucket) = (rival.clone(), self.bucket.clone());
        let line = format!("--today {} {}", self.today, self.night_line());
        let between = Arc::new(Mutex::new(None));
        let seen = between.clone();
        let (ours, today) = (self.night_line(), self.today);
        let meddle = Box::new(move |now| {
            if now == change {
                run_on(&running.lock().unwrap(), &bucket, &line, Box::new(|_| None));
                *seen.lock().unwrap() = Some(bucket.files());
            }
            None
        });
        let ran = run_on(&self.machine, &self.bucket, &format!("--today {today} {ours}"), meddle);
        self.log.push(format!("{ours}, held at {change}: {}exit {}", ran.err, ran.code));
        for files in between.lock().unwrap().iter().chain([&self.bucket.files()]) {
            self.players.look_at_bucket(files, today).unwrap_or_else(|why| self.fail(&why));
        }
        if self.luck.below(2) == 0 {
            self.log.push("the rival goes on".to_owned());
            self.machine = Workshop::holding(&rival.lock().unwrap().files(""));
        }
    }

    fn move_to_a_new_machine(&mut self) {
        let backups = if self.machine.path("backups").exists() {
            self.machine.backups("backups")
        } else {
            Vec::new()
        };
        let kind = if backups.is_empty() { 0 } else { self.luck.below(6) };
        let backup =
            format!("backups/{}", self.luck.one_of(&[backups, vec![String::new()]].concat()[..]));
        let backup = if backup.ends_with('/') { "backups".to_owned() } else { backup };
        let kept: &[&str] = match kind {
            0 => &[""],
            1 => &[],
            2 | 3 => &["backups/"],
            4 => &[&backup],
            _ => &[],
        };
        self.log.push(format!("a new machine of kind {kind}, with {kept:?}"));
        let new = self.machine.with_only(kept);
        let old = std::mem::replace(&mut self.machine, new);
        match kind {
            0 => {}
            1 => self.machine.write("pipmill.db", fs::read(old.path("pipmill.db")).unwrap()),
            3 if backup != "backups" => {
                fs::copy(self.machine.path(&backup), self.machine.path("pipmill.db")).unwrap();
            }
            2..=4 => drop(self.run(&format!("restore {backup}"))),
            _ => {
                // Nothing else is left that could know how the calendar is published.
                (self.has_settings, self.has_begun_afresh) = (true, true);
                self.machine.set(&self.settings);
                if self.run("adopt").code != 0 {
                    ["init", "generate"].iter().for_each(|line| drop(self.run(line)));
                }
            }
        }
        if self.has_settings {
            self.machine.set(&self.settings);
        }
    }

    /// Runs the night and `status`, and does what they say until both are content.
    pub(super) fn recover(&mut self) {
        let (mut said, mut before) = (String::new(), String::new());
        for _ in 0..12 {
            let advice = |words: &str| said.contains(words);
            let ran = if advice("pipmill seed rotate") && !advice("pipmill adopt") {
                self.rotate();
                None
            } else if advice("pipmill calendar approve") || advice("are not approved") {
                self.approve(self.today - 30.min(self.today - Date::new(9999, 10, 16).unwrap()));
                None
            } else if advice("--force --reason") {
                Some(self.run("adopt s3://games --force --reason 'As advised'"))
            } else if advice("adopt --nothing") && said == before {
                Some(self.run("adopt --nothing --reason 'As advised'"))
            } else if advice("pipmill adopt") {
                Some(self.run("adopt s3://games"))
            } else if advice("say so with `out`") {
                (self.settings, self.has_settings) =
                    (format!("{}\nout = 'public'", self.settings), true);
                self.machine.set(&self.settings);
                None
            } else if advice("--catch-up") {
                Some(self.run(&format!("{} --catch-up", self.night_line())))
            } else if said.is_empty() || advice("check that its disk is mounted") {
                None
            } else {
                self.fail(&format!("there is no advice to follow: {said}"))
            };
            let ran =
                ran.filter(|ran| ran.code != 0).unwrap_or_else(|| self.night(Box::new(|_| None)));
            before =
                std::mem::replace(&mut said, if ran.code == 0 { String::new() } else { ran.err });
            if said.is_empty() {
                let status = self.run("status --deployed s3://games");
                if status.code == 0 {
                    return self.check_the_bucket();
                }
                said = status.out;
            }
        }
        self.fail("the night never came out well")
    }

    fn check_the_bucket(&self) {
        if self.bucket.files() != self.machine.files("public") {
            self.fail("the bucket holds something other than the bundle");
        }
    }
}
