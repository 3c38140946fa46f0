use std::collections::BTreeSet;

use pipmill_rules::Face;
use pipmill_rules::pipstep::{
    Board, BoardErrorKind, Chip, ChipSet, Die, Roll, Route, Setup, Side, Square, SquareSet,
};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::{EXAMPLE, board, refusal, square};

#[test]
fn the_die_rolls_as_the_contract_says() {
    let rolled = Roll::ALL.map(|roll| Die::STANDARD.rolled(roll).to_string());
    assert_eq!(rolled, ["263", "513", "326", "421"]);
    for (index, die) in Die::ALL.into_iter().enumerate() {
        assert_eq!(die.index(), index);
        assert_eq!(Die::new(die.top(), die.front(), die.right()), Some(die));
        assert_eq!(Die::new(die.top(), die.front(), die.right().opposite()), None);
        assert!(Roll::ALL.into_iter().all(|roll| die.rolled(roll).rolled(roll.reversed()) == die));
        assert!(Face::ALL.into_iter().all(|face| die.face(die.side(face)) == face));
    }
    assert_eq!(BTreeSet::from(Die::ALL).len(), 24);
    let sides = [Side::Top, Side::Front, Side::Right, Side::Left, Side::Back, Side::Bottom];
    assert_eq!(sides.map(|side| Die::STANDARD.face(side)), Face::ALL);
}

#[test]
fn faces_are_one_to_six() {
    assert_eq!(Face::ALL.map(u8::from), [1, 2, 3, 4, 5, 6]);
    assert_eq!([0, 7].map(Face::new), [None, None]);
    assert_eq!(Face::try_from(7), Err("a die shows 1 to 6, not 7".to_owned()));
}

#[test]
fn sets_of_squares_and_chips_behave_as_sets() {
    assert_eq!([Square::new(7, 0), Square::new(0, 7)], [None, None]);
    let set: SquareSet = [square(6, 6), square(2, 1), square(2, 1)].into_iter().collect();
    assert_eq!(format!("{:?}", Vec::from_iter(set.iter())), "[(2, 1), (6, 6)]");
    assert_eq!((set.len(), set.bits(), square(2, 1).index()), (2, 1 << 54 | 1 << 10, 10));
    assert_eq!(
        set.without(square(0, 0)).except(SquareSet::grid(3)),
        SquareSet::EMPTY.with(square(6, 6))
    );
    assert_eq!(
        (
            SquareSet::from_bits(u64::MAX).len(),
            SquareSet::grid(200).len(),
            SquareSet::grid(5).len()
        ),
        (49, 49, 25)
    );

    let chips: ChipSet = [Face::Six, Face::Two, Face::Two].into_iter().collect();
    assert_eq!((Vec::from_iter(chips.iter()), chips.len()), (vec![Face::Two, Face::Six], 2));
    assert!(ChipSet::EMPTY.is_empty() && !chips.is_empty());
}

#[test]
fn a_code_reads_and_prints() {
    let example = board(EXAMPLE);
    assert_eq!((example.size(), example.start(), example.flag()), (5, square(2, 2), square(2, 1)));
    assert_eq!(Vec::from_iter(example.walls().iter()), [square(1, 0), square(1, 2)]);
    let chips = [
        Chip { square: square(0, 1), face: Face::Five },
        Chip { square: square(1, 1), face: Face::Four },
    ];
    assert_eq!(example.chips_in_reading_order(), chips);
    assert_eq!(
        (example.to_string(), format!("{example:?}")),
        (EXAMPLE.to_owned(), EXAMPLE.to_owned())
    );
    assert_eq!(
        String::from_iter(SquareSet::grid(3).iter().map(|at| example.symbol(at))),
        ".#.54F.#S"
    );
    assert_eq!(board(" .#... / 5 4 f . . /.#s../...../..... : 5, 6, 4 "), example);
    assert_eq!(example.without_wall(square(1, 0)).code(), "...../54F../.#S../...../.....:564");
}

#[test]
fn each_flaw_of_a_code_is_named_with_its_place() {
    let cases = [
        ("", "this has 0"),
        ("SF/1.:123", "this has 2"),
        ("SF1/.../.../.../.../.../.../...:123", "this has 8"),
        ("SF1/..../...:123", "row 2 has 4 squares, but there are 3 rows"),
        ("SF1/.x./...:123", "row 2, column 2 holds 'x'"),
        ("SF1/.../..7:123", "row 3, column 3 holds '7'"),
        ("SF1/S../...:123", "row 2, column 1 holds a second S"),
        ("SF1/.../.1.:123", "row 3, column 2 holds a second 1"),
        (".F1/.../...:123", "no start"),
        ("S.1/.../...:123", "no flag"),
        ("SF./.../...:123", "no chip"),
        ("SF1/.../...", "the die is missing"),
        ("SF1/.../...:12", "three faces"),
        ("SF1/.../...:1234", "three faces"),
        ("SF1/.../...:163", "no die has 1 on top and 6 in front"),
        ("SF1/.../...:124", "a right-handed die has 3 on the right, not 4"),
    ];
    for (code, cause) in cases {
        assert!(refusal::<Board>(code).contains(cause), "{code}: {}", refusal::<Board>(code));
    }
    assert_eq!(
        refusal::<Board>(".../.../...:123"),
        "there is no start (S); there is no flag (F); there is no chip (1-6)"
    );
    assert!(refusal::<Board>("xxx/xxx/xxx:123").ends_with("; and 6 more"));
}

#[test]
fn a_setup_reports_every_flaw() {
    let legal = board(EXAMPLE).setup();
    let flaws = |setup| Board::new(setup).unwrap_err().kinds;
    assert_eq!(
        flaws(Setup { size: 8, chips: [None; 6], ..legal }),
        [BoardErrorKind::Size(8), BoardErrorKind::NoChips]
    );
    assert_eq!(
        flaws(Setup { start: square(1, 0), flag: square(5, 0), ..legal }),
        [BoardErrorKind::Crowded(square(1, 0)), BoardErrorKind::OffBoard(square(5, 0))]
    );
}

#[test]
fn a_route_reads_and_prints() {
    assert_eq!("u, d l R".parse::<Route>().unwrap().to_string(), "UDLR");
    assert_eq!(
        refusal::<Route>("UDx"),
        "character 3 of the route is 'x', which is none of U D L R"
    );
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_mistyped_code_is_refused_or_reads_back(at in 0..EXAMPLE.len(), typed in "[ -~é\\n]{0,3}") {
        let code = format!("{}{typed}{}", &EXAMPLE[..at], &EXAMPLE[at + 1..]);
        match code.parse::<Board>() {
            Ok(read) => prop_assert_eq!(board(&read.code()), read),
            Err(error) => prop_assert!(!error.kinds.is_empty()),
        }
    }
}
