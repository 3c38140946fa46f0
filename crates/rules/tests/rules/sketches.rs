use pipmill_rules::pipstep::Sketch;

use crate::{EXAMPLE, board, refusal, square};

fn sketch(rows: &str) -> Sketch {
    rows.parse().unwrap()
}

#[test]
fn a_sketch_is_a_codes_rows_with_any_piece_left_out() {
    for rows in [".../.../...", "#.4/.../..F", "S12/345/6#F"] {
        assert_eq!(sketch(rows).to_string(), rows);
    }
    assert_eq!(sketch(EXAMPLE), Sketch::from(&board(EXAMPLE)));
    assert_eq!(sketch(" s . #\r\n . . .\r\n . . 4\r\n"), sketch("S.#/.../..4"));
    for rows in ["", "../..", ".../...", "SS./.../...", "44./.../...", "x../.../..."] {
        assert!(!refusal::<Sketch>(rows).is_empty());
    }
}

#[test]
fn a_board_keeps_a_sketch_if_it_has_every_piece_in_its_place() {
    let keeps = |rows| sketch(rows).is_kept_by(&board("S#./4../.#F:123"));
    assert!([".../.../...", ".#./4../...", "S#./4../.#F"].map(keeps) == [true; 3]);
    let others =
        ["..#/.../...", ".../5../...", ".../.4./...", "F../.../...", "..../..../..../...."];
    assert!(others.map(keeps) == [false; 5]);
}

#[test]
fn the_room_is_the_part_with_a_piece_or_else_the_largest() {
    assert_eq!(sketch(".#./##./...").room().len(), 5);
    assert_eq!(Vec::from_iter(sketch("S#./##./...").room().iter()), [square(0, 0)]);
    assert!(sketch("###/###/###").room().is_empty());
}
