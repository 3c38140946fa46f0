//! Undoing out of turn, and redoing.

use crate::workshop::{Workshop, day};

fn words(shop: &Workshop) -> Vec<String> {
    shop.select("SELECT concat_ws(' ', title, note) FROM marks WHERE concat(title, note) != '' ORDER BY date")
}

#[test]
fn an_undo_names_whose_change_it_reverts_and_a_redo_brings_it_back() {
    let shop = Workshop::exported();
    shop.refused("calendar redo", "redo");
    shop.ok("--by author calendar reroll +7");
    shop.ok("--by author calendar title +7 Midwinter");
    let rerolled = shop.content();
    let said = shop.ok("--by reviewer calendar undo");
    assert!(said.contains(&format!("reverts entry 2 (title {}, by author)", day(7))), "{said}");
    shop.ok("calendar undo");
    assert_eq!(shop.content(), Workshop::exported().content());

    shop.ok("calendar redo");
    shop.ok("calendar redo");
    assert_eq!((shop.content(), words(&shop)), (rerolled, vec!["Midwinter".to_owned()]));
    shop.refused("calendar redo", "redo");
    shop.ok("calendar undo");
    shop.ok("calendar lock +9");
    shop.refused("calendar redo", "redo");
}

#[test]
fn a_chosen_entry_goes_unless_a_later_one_changed_the_same() {
    let shop = Workshop::exported();
    for line in ["title +5 First", "note +5 Note", "title +6 Other", "--by reviewer approve +6"] {
        shop.ok(&format!("calendar {line}"));
    }
    shop.ok("calendar undo 1");
    assert_eq!(words(&shop), ["Note", "Other"]);
    shop.refused(
        "calendar undo 3",
        &format!("entry 4 (approve {}, by reviewer) has since changed", day(6)),
    );
    shop.refused("calendar undo 1", "undone already");
    shop.refused("calendar undo 5", "calendar redo");
    shop.refused("calendar undo 99", "no entry 99");
    shop.ok("calendar undo 4");
    shop.ok("calendar undo 3");
    assert_eq!(words(&shop), ["Note"]);
}

#[test]
fn a_released_change_blocks_no_older_one() {
    let shop = Workshop::exported();
    shop.ok("calendar reroll +20");
    shop.ok("calendar title +4 Released");
    shop.ok("calendar approve +4");
    shop.ok(&format!("export --json-only --today {}", day(1)));
    shop.refused("calendar undo 2", "has been released since");
    shop.refused("calendar undo", "has been released since");
    let history = shop.json("calendar history")["history"].take();
    assert_eq!([&history[1]["undoable"], &history[2]["undoable"]], [false, true]);
    shop.ok("calendar undo 1");
    assert_eq!(shop.content(), Workshop::exported().content());
    assert_eq!(words(&shop), ["Released"]);
}
