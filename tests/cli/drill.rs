//! "Going live", run from its own words with real restic and a real S3 server: a month of nights, the
//! loss of the machine, and the way back. `.ci/full hosting` runs it.

use std::sync::{Arc, Mutex};

use crate::examples::blocks;
use crate::host::{Host, reply};
use crate::recipes::{Services, home, program, shell};
use crate::workshop::{Ran, Workshop, binary, day};

const PAGE: &str = include_str!("../../docs/going-live.md");

/// The commands under the heading that begins with `heading`.
fn block(heading: &str) -> &'static str {
    let section = PAGE.split_once(&format!("\n## {heading}")).unwrap().1;
    blocks(section)[0].1
}

/// A machine on which pipmill takes `$TODAY` for today.
fn machine() -> Workshop {
    let home = home();
    program(&home, "pipmill", &format!("#!/bin/sh\nexec '{}' --today \"$TODAY\" \"$@\"", binary()));
    home
}

#[test]
#[ignore = "needs restic, SeaweedFS and curl"]
fn a_month_of_nights_survives_the_loss_of_its_machine() {
    let told = Arc::new(Mutex::new(Vec::new()));
    let heard = told.clone();
    let monitor = Host::start(move |request| {
        heard
            .lock()
            .unwrap()
            .push((request.target.clone(), String::from_utf8(request.body.clone()).unwrap()));
        reply(200, "", "OK")
    });
    let services = Services::start(&monitor);
    let told = || std::mem::take(&mut *told.lock().unwrap());
    let beat = [("/ping/abc".to_owned(), String::new())];
    let run = |home: &Workshop, days: i64, script: &str| {
        let mut shell = shell(home, &services.fill_in(script));
        Ran::of(shell.env("TODAY", day(days)).env_remove("PIPMILL_SEED"))
    };
    let by_hand = |home: &Workshop, days: i64, commands: &str| {
        let ran = run(home, days, &format!("cd ~/pipmill && . ./secrets\n{commands}"));
        assert_eq!(ran.code, 0, "{commands}\n{}{}", ran.out, ran.err);
        ran.out
    };
    let cron = |home: &Workshop, days: i64| {
        for line in block("5.").lines() {
            let ran = run(home, days, line.split_once(" * * * ").unwrap().1);
            assert_eq!((ran.code, ran.out + &ran.err), (0, String::new()), "night {days}: {line}");
        }
        assert_eq!(told(), beat);
    };

    assert_eq!(blocks(PAGE).len(), 6, "a block that is added to the page must be run here");
    let old = machine();
    let set_up = run(&old, 0, &[block("1."), block("2."), block("3.")].concat());
    assert!(
        set_up.code == 1 && set_up.out.contains("Someone must act"),
        "{}{}",
        set_up.out,
        set_up.err
    );
    let [(address, alarm)] = &told()[..] else { panic!("the alarm goes off once") };
    assert!(address == "/ping/abc/fail" && alarm.contains("nothing is released yet"));
    let said = by_hand(&old, 0, block("4."));
    assert!(
        ["Live site         up", "copied off this machine", "All is well"]
            .iter()
            .all(|it| said.contains(it))
    );
    assert_eq!(told(), beat);

    by_hand(&old, 0, "mkdir logs; printf '[plays]\\nlogs = \"logs\"\\n' >> pipmill.toml");
    for days in 1..=30 {
        let rows = (0..20).map(|player| format!("player-{player},{},\n", day(days - 1)));
        old.write(
            &format!("pipmill/logs/{days}.csv"),
            format!("player,date,route\n{}", String::from_iter(rows)),
        );
        let edit = match days % 6 {
            _ if days == 20 => "seed rotate --reason 'A laptop was lost'".to_owned(),
            0 => format!("calendar title +10 'Feast {days}'"),
            1 => "calendar reroll +5".to_owned(),
            2 => {
                format!("calendar correct today --title 'Mended {days}' --reason Unnamed --publish")
            }
            3 => format!("plays forget player-{}", days / 6),
            4 => "bank make --tier monday".to_owned(),
            _ => format!("calendar note +40 'Note {days}'"),
        };
        by_hand(
            &old,
            days - 1,
            &format!("pipmill {edit}; mkdir -p site; echo {days} > site/style.css"),
        );
        cron(&old, days);
    }

    let everything = "pipmill seed show; pipmill calendar list --from -40 --through +360 --json
        pipmill bank list --json; pipmill plays report --json; pipmill settings --json; cat site/style.css";
    by_hand(
        &old,
        30,
        "pipmill calendar correct -1 --title Late --reason 'In no backup'; pipmill export; pipmill upload",
    );
    let (before, live) = (by_hand(&old, 30, everything), old.files("pipmill/public"));
    let history = by_hand(&old, 30, "pipmill calendar history --count 100");
    by_hand(&old, 30, "pipmill calendar title +20 'Lost with the machine'");
    let log = old.read("pipmill/logs/1.csv");
    drop(old);

    let new = machine();
    let recovered =
        run(&new, 30, &[block("1."), "mkdir logs\n", block("If the machine is lost")].concat());
    assert_eq!(
        (recovered.code, recovered.err.lines().count(), told()),
        (0, 1, beat.to_vec()),
        "{}",
        recovered.out
    );
    assert!(by_hand(&new, 30, everything) == before && new.files("pipmill/public") == live);
    let kept = by_hand(&new, 30, "pipmill calendar history --count 100");
    assert!(
        history
            .lines()
            .skip_while(|line| !line.contains("Feast 30"))
            .all(|line| kept.contains(line))
    );
    new.write("pipmill/again.csv", log);
    assert!(
        by_hand(&new, 30, "pipmill plays import again.csv --json").contains(r#""forgotten":5"#)
    );
    cron(&new, 31);
    by_hand(&new, 31, "pipmill audit --bundle public --db pipmill.db && restic check");
}
