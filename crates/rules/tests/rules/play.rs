use pipmill_rules::Face;
use pipmill_rules::pipstep::{Outcome, Roll};

use crate::{EXAMPLE, board, square};

const BEST: &str = "ULRURDLLLRR";

fn play(route: &str) -> Outcome {
    board(EXAMPLE).play(&route.parse().unwrap(), 11)
}

#[test]
fn stars_fall_with_the_rolls_over_par() {
    let stars = |route: &str, par| board(EXAMPLE).play(&route.parse().unwrap(), par).stars;
    assert_eq!([0, 1, 2].map(|wasted| stars(&("RL".repeat(wasted) + BEST), 11)), [3, 2, 1]);
    assert_eq!([12, 10, 8, 7].map(|par| stars(BEST, par)), [3, 2, 2, 1]);
}

#[test]
fn a_blocked_roll_does_nothing_and_is_not_counted() {
    let outcome = play(&format!("LL{BEST}"));
    assert_eq!((outcome.rolls, outcome.stars, outcome.blocked), (11, 3, vec![1, 2]));
    let corner = board("S1F/.../...:123");
    assert_eq!(
        Roll::ALL.map(|roll| corner.step(square(0, 0), roll)),
        [None, Some(square(0, 1)), None, Some(square(1, 0))]
    );
    assert_eq!(
        Roll::ALL.map(|roll| corner.step(square(2, 2), roll)),
        [Some(square(2, 1)), None, Some(square(1, 2)), None]
    );
}

#[test]
fn reaching_the_flag_at_par_ends_the_game_but_later_it_does_not() {
    assert_eq!(play(&format!("{BEST}RR")), play(BEST));
    assert!(!play(&format!("RL{BEST}R")).finished());
    assert_eq!(play(&format!("RL{BEST}RL")).rolls, 15);
}

#[test]
fn a_chip_needs_its_own_number_on_top_and_then_stays_done() {
    let board = board("S4F/.../1..:123");
    let done = |route: &str| {
        board.positions(&route.parse().unwrap()).pop().unwrap().done.contains(Face::Four)
    };
    assert_eq!(["R", "DRU", "RDLUR", "RUL"].map(done), [true, false, true, true]);
    assert_eq!(board.positions(&"RUL".parse().unwrap()).len(), 3);
}

#[test]
fn an_unfinished_route_says_why() {
    let reasons = |route| Vec::from_iter(play(route).shortfalls.iter().map(ToString::to_string));
    assert_eq!(
        reasons("U"),
        ["the chip 4 at (1, 1) was never collected", "the chip 5 at (0, 1) was never collected"]
    );
    assert_eq!(reasons(&BEST[..10]), ["the die ends at (1, 1), and the flag is at (2, 1)"]);
    assert_eq!(play("U").stars, 0);
    assert_eq!(play("UR").rolls, 2, "the closed flag can be crossed");
}

#[test]
fn the_share_line_lists_chips_in_reading_order() {
    let share = |route: &str, number| board(EXAMPLE).share_line(&play(route), 11, number);
    assert_eq!(share(BEST, Some(12)).unwrap(), "Pipstep #12 ⭐⭐⭐ 11/11 🎯 ⚄ ⚃ ✅");
    assert_eq!(share(&format!("RL{BEST}"), None).unwrap(), "Pipstep ⭐⭐ 13/11 🎯 ⚄ ⚃ ✅");
    assert_eq!(share("U", None), None);
}
