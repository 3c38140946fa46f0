//! Two machines with copies of one calendar upload at once.

use std::sync::{Arc, LazyLock, Mutex};

use crate::mock_s3::{Conditions, MockBucket};
use crate::workshop::{Files, Ran, Workshop, day};

pub(crate) const UPLOAD: &str = "upload public s3://games";

fn exported_after(edits: &[&str], days: i64) -> Files {
    let export = format!("export --json-only --today {}", day(days));
    Workshop::short().files_after(&[edits, &[&export]].concat())
}

/// Each has exported the next night; the first after a reroll, and the last the night after too.
pub(crate) static REROLLED: LazyLock<Files> =
    LazyLock::new(|| exported_after(&["calendar reroll +4"], 1));
pub(crate) static PLAIN: LazyLock<Files> = LazyLock::new(|| exported_after(&[], 1));
static LATER: LazyLock<Files> = LazyLock::new(|| exported_after(&[], 2));

/// Has `slow` upload, and holds its change of this number back until all of `quick`'s upload has run.
/// Gives both runs, and the bucket as `quick` left it.
fn race(
    bucket: &MockBucket,
    slow: &Files,
    change: usize,
    quick: &Files,
) -> Option<(Ran, Ran, Files)> {
    let (quick, other, seen) =
        (Workshop::holding(quick), bucket.clone(), Arc::new(Mutex::new(None)));
    let noted = seen.clone();
    let slow = bucket.run_with(&Workshop::holding(slow), UPLOAD, move |now| {
        if now == change {
            *noted.lock().unwrap() = Some((other.run(&quick, UPLOAD), other.files()));
        }
        None
    });
    let (quick, left) = seen.lock().unwrap().take()?;
    Some((slow, quick, left))
}

fn live(conditions: Conditions) -> MockBucket {
    MockBucket::holding(Workshop::short().files("public")).with(conditions)
}

fn bundle(files: &Files) -> Files {
    Workshop::holding(files).files("public")
}

#[test]
fn the_slower_or_staler_of_two_uploads_changes_nothing_that_is_live() {
    for (slow, quick) in [(&*PLAIN, &*REROLLED), (&*PLAIN, &*LATER)] {
        let raced = (0..).map_while(|change| {
            let bucket = live(Conditions::Honoured);
            let (slower, quicker, left) = race(&bucket, slow, change, quick)?;
            let said = format!("{change}: {}{}", slower.err, quicker.err);
            assert_eq!(slower.code + quicker.code, 2, "{said}");
            // Whichever had the first file that differs has the bucket.
            match quicker.code {
                0 => assert!(left == bundle(quick) && bucket.files() == left, "{said}"),
                _ => assert!(bucket.files() == bundle(slow), "{said}"),
            }
            Some(quicker.code)
        });
        let raced = Vec::from_iter(raced);
        assert!(raced.len() == 8 && raced[0] == 0, "{raced:?}");
    }
    let (slower, quicker, _) = race(&live(Conditions::Honoured), &PLAIN, 1, &PLAIN).unwrap();
    assert_eq!([slower.code, quicker.code], [0, 0], "the same bundle twice is no conflict");
}

#[test]
fn where_conditions_are_ignored_the_slower_fails_and_a_repair_puts_the_day_back() {
    for change in [0, 4, 6, 7] {
        let (slower, quicker, _) =
            race(&live(Conditions::Ignored), &PLAIN, change, &LATER).unwrap();
        assert!(
            quicker.code == 0 && slower.err.contains("another writer"),
            "{change}: {}",
            slower.err
        );
    }
    let bucket = live(Conditions::Ignored);
    let (slower, ..) = race(&bucket, &PLAIN, 0, &REROLLED).unwrap();
    assert!(slower.code == 2 && slower.err.contains("upload --repair"), "{}", slower.err);
    let again = bucket.run(&Workshop::holding(&PLAIN), UPLOAD);
    assert!(again.code == 2 && again.err.contains("two machines have published"), "{}", again.err);
    bucket.ok(&Workshop::holding(&REROLLED), &format!("{UPLOAD} --repair"));
    assert!(bucket.files() == bundle(&REROLLED));
}

#[test]
fn a_server_that_refuses_conditions_or_their_quotes_still_takes_an_upload() {
    let shorter = Workshop::holding(&PLAIN);
    shorter.ok(&format!("export --json-only --keep-days 6 --today {}", day(1)));
    for conditions in [Conditions::NotImplemented, Conditions::HonouredWithoutQuotes] {
        let bucket = live(conditions);
        bucket.ok(&shorter, UPLOAD);
        assert!(bucket.files() == shorter.files("public"));
        let bucket = live(conditions);
        let (slower, _, left) = race(&bucket, &PLAIN, 0, &REROLLED).unwrap();
        assert!(slower.code == 2 && bucket.files() == left, "{conditions:?}");
    }
}

#[test]
fn the_machine_whose_day_never_reached_players_can_take_theirs_by_force() {
    let bucket = MockBucket::holding(bundle(&REROLLED));
    let loser = Workshop::short();
    // Its own +5 is a twin of the day that players have, once that is adopted.
    let theirs = Workshop::holding(&REROLLED).code(4);
    loser.ok(&format!("calendar set +5 {theirs} --force --reason Mine"));
    let export = format!("export --json-only --today {}", day(2));
    loser.ok(&export);
    loser.ok("calendar correct +5 --title Mine --reason Unnamed");
    loser.ok(&export);
    assert!(bucket.run(&loser, UPLOAD).err.contains("pipmill adopt"));
    assert!(bucket.run(&loser, "adopt s3://games").err.contains("--force --reason"));

    assert_eq!(bucket.ok(&loser, "adopt s3://games --force --reason 'Two machines'").err, "");
    loser.ok(&export);
    bucket.ok(&loser, UPLOAD);
    assert!(
        loser.code(4) == theirs
            && loser.code(5) != theirs
            && bucket.files() == loser.files("public")
    );
    assert_eq!(loser.document(&format!("pipfold/{}", day(5)))["revision"], 1);
    loser.assert_sound();
}
