use std::collections::BTreeSet;

use pipmill_rules::Face;
use pipmill_rules::pipstep::{Board, Conflict, Die, Gate, conflicts};

use crate::{EXAMPLE, board, date};

/// Mirrors a board left to right. The die keeps its numbers, so its left and right chips swap.
fn mirrored(original: &Board) -> Board {
    let (code, right) = (original.code(), original.die().right());
    let (rows, die) = code.split_once(':').unwrap();
    let swap =
        |symbol| Face::from_digit(symbol).filter(|face| [right, right.opposite()].contains(face));
    let row = |row: &str| {
        String::from_iter(
            row.chars()
                .rev()
                .map(|symbol| swap(symbol).map_or(symbol, |face| face.opposite().digit())),
        )
    };
    board(&format!("{}:{die}", Vec::from_iter(rows.split('/').map(row)).join("/")))
}

/// Turns a board and its die a quarter turn clockwise.
fn turned(original: &Board) -> Board {
    let code = original.code();
    let rows: Vec<Vec<char>> =
        code[..code.len() - 4].split('/').map(|row| row.chars().collect()).collect();
    let columns = (0..rows.len()).map(|x| String::from_iter(rows.iter().rev().map(|row| row[x])));
    let die = original.die();
    board(&format!(
        "{}:{}{}{}",
        Vec::from_iter(columns).join("/"),
        die.top(),
        die.right(),
        die.front().opposite()
    ))
}

#[test]
fn all_192_disguises_share_one_key() {
    let original = board("1.#.2/.S..#/3.4../..F.5/6...#:564");
    let turns = std::iter::successors(Some(original), |board| Some(turned(board))).take(4);
    let forms = turns.flat_map(|board| [board, mirrored(&board)]);
    let disguises: BTreeSet<Board> =
        forms.flat_map(|board| Die::ALL.map(|die| board.renamed(die))).collect();
    assert_eq!(disguises.len(), 192);
    assert!(disguises.iter().all(|twin| twin.twin_key() == original.twin_key()));
    assert!(disguises.iter().all(|twin| twin.wall_pattern() == original.wall_pattern()));
    assert!(disguises.contains(&original.twin_key().board()));
}

#[test]
fn the_key_is_stored_so_its_text_is_fixed() {
    assert_eq!(board(EXAMPLE).twin_key().to_string(), ".#.../13F../.#S../...../.....:123");
}

#[test]
fn another_puzzle_has_another_key() {
    for other in [".#.../53F../.#S../...../.....:564", ".#.../54F../.#S../...../.....:123"] {
        assert_ne!(board(other).twin_key(), board(EXAMPLE).twin_key());
    }
}

#[test]
fn conflicts_reach_as_far_as_their_rules_say() {
    let (day, ours) = (date("2027-03-01"), board(EXAMPLE));
    let with = |days: i64, other: Board| conflicts(day, &ours, [(day + days, other)]);
    let same_walls = board("...#./1..../F.S#./...../.....:123");
    let same_top = board("SF1/.../...:564");

    assert_eq!(with(900, turned(&ours)), [Conflict::Twin(day + 900)]);
    assert_eq!(with(0, ours), []);
    assert_eq!(
        [28, -28].map(|days| with(days, same_walls)),
        [28, -28].map(|days| vec![Conflict::WallPattern(day + days)])
    );
    assert_eq!(
        [with(29, same_walls), with(-29, same_walls), with(1, board("SF1/.#./...:123"))],
        [[], [], []]
    );
    assert_eq!(
        [with(-1, same_top), with(2, same_top)],
        [vec![Conflict::TopFace(day - 1, Face::Five)], vec![]]
    );
    assert_eq!(
        conflicts(day, &same_top, [(day + 2, board("S1F/.../...:123"))]),
        [],
        "no walls are no pattern"
    );

    let all = [Conflict::Twin(day), Conflict::WallPattern(day), Conflict::TopFace(day, Face::One)];
    assert_eq!(
        all.map(|conflict| (conflict.with(), conflict.gate())),
        [None, Some(Gate::WallPattern), Some(Gate::TopFace)].map(|gate| (day, gate))
    );
}

#[test]
fn a_near_twin_differs_in_three_squares_at_most_however_it_is_turned_or_numbered() {
    let is_near = |code: &str| {
        let others = [board(code), mirrored(&board(code)), turned(&board(code))];
        others.map(|other| board(EXAMPLE).has_near_twin([other]))
    };
    assert_eq!(is_near(".#.../16F../.#S../...../.....:123"), [true; 3]);
    assert_eq!(is_near(".#.../54F../..S../...#./....#:564"), [true; 3]);
    assert_eq!(is_near("...../54F../..S../...#./....#:564"), [false; 3]);
    assert_eq!(is_near(".#.../54S../.#F../...#./....#:564"), [false; 3]);
    assert_eq!(is_near(".#..../54F.../.#S.../....../....../......:564"), [false; 3]);
}
