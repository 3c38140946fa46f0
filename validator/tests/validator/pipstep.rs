use pipmill_rules::pipstep::{Board, Difficulty, Puzzle, Route, Square};
use pipmill_rules::{Face, Schedule, Score, Weekday};
use pipmill_validator::FalseClaim;
use pipmill_validator::pipstep::{Claims, measures, par, prove};

fn board(code: &str) -> Board {
    code.parse().unwrap()
}

fn route(letters: &str) -> Route {
    letters.parse().unwrap()
}

fn example() -> Puzzle {
    Puzzle {
        board: board(".#.../54F../.#S../...../.....:564"),
        par: 11,
        routes: 1,
        route: route("ULRURDLLLRR"),
        walk: 5,
        difficulty: Difficulty::of(Vec::new()),
        themes: Vec::new(),
    }
}

fn faults(puzzle: &Puzzle) -> Vec<FalseClaim> {
    Claims::of(puzzle, None).check()
}

#[test]
fn known_boards_get_their_known_measures() {
    // Par, routes, walk, idle walls and idle chips.
    let cases = [
        ("...../.5.S./.4#.F/...##/.....:456", [14, 4, 8, 2, 0]),
        ("F##../2..../...../.#.../.S..5:645", [11, 4, 11, 3, 1]),
        (".#..../#.###./#.2#.#/.#.S#F/3.5.#./...4..:632", [20, 3, 14, 10, 2]),
        ("53..24./#.##6#1/....#.#/###..#./S..#.../....##./.F#....:653", [257, 220, 53, 0, 0]),
    ];
    for (code, known) in cases {
        let found = measures(&board(code), &prove(&board(code)).unwrap(), Score::MAX);
        assert_eq!(
            [
                found.par,
                found.routes as u32,
                found.walk,
                found.idle_walls.len(),
                found.idle_chips.len()
            ],
            known,
            "{code}"
        );
    }
    assert_eq!(par(&example().board), Some(11));
    assert_eq!(par(&board("..#../.#.3./4##.#/S##../..#F5:632")), None);
}

#[test]
fn sealed_squares_and_the_span_are_measured() {
    let corner = board("S4.F./...../...../....#/...#.:123");
    let found = measures(&corner, &prove(&corner).unwrap(), Score::MAX);
    assert_eq!(
        (Vec::from_iter(found.sealed.iter()), found.span),
        (vec![Square::new(4, 4).unwrap()], (4, 1))
    );
    assert_eq!(Vec::from_iter(found.idle_chips.iter()), [Face::Four]);
    assert_eq!(
        measures(&example().board, &prove(&example().board).unwrap(), Score::MAX).span,
        (4, 3)
    );
}

#[test]
fn each_false_figure_is_its_own_fault() {
    assert_eq!(faults(&example()), []);
    let cases = [
        (Puzzle { par: 13, ..example() }, "par_too_high", Some((13, 11))),
        (Puzzle { par: 9, ..example() }, "par_too_low", Some((9, 11))),
        (Puzzle { routes: 2, ..example() }, "wrong_routes", Some((2, 1))),
        (Puzzle { walk: 7, ..example() }, "wrong_walk", Some((7, 5))),
        (Puzzle { board: board("S#F/.#./1#.:123"), ..example() }, "unsolvable", None),
    ];
    for (puzzle, kind, figures) in cases {
        assert_eq!(
            Vec::from_iter(faults(&puzzle).iter().map(|fault| (fault.kind(), fault.figures()))),
            [(kind, figures)]
        );
    }
    let too_high = faults(&Puzzle { par: 13, ..example() })[0].to_string();
    assert_eq!(too_high, "par is claimed to be 13, but ULRURDLLLRR finishes in 11");
}

#[test]
fn a_broken_route_says_how_it_is_broken() {
    let cases = [
        ("ULRURDLLLRRU", "it does not end on the flag"),
        ("ULRUURDLLLRR", "its roll 5 is blocked"),
        ("UL", "it never collects the chip 5"),
        ("RLULRURDLLLRR", "it takes 13 rolls and par is 11"),
    ];
    for (letters, reason) in cases {
        let fault = FalseClaim::BrokenRoute { route: route(letters), reason: reason.to_owned() };
        assert_eq!(faults(&Puzzle { route: route(letters), ..example() }), [fault]);
    }
}

#[test]
fn gates_are_judged_by_the_validators_own_measures() {
    let tier = |day: Weekday| {
        format!("[{}]\nsize = 5\nchips = 2\nwalls = 2\npar = 11\n", day.to_string().to_lowercase())
    };
    let schedule: Schedule = Weekday::ALL.map(tier).concat().parse().unwrap();
    let puzzle = Puzzle { board: board(".#.../54F../.#S../...../....#:564"), ..example() };
    let faults = Claims::of(&puzzle, Some(schedule.tier(pipmill_rules::Date::MIN))).check();
    assert_eq!(Vec::from_iter(faults.iter().map(FalseClaim::kind)), ["walls", "span", "idle_wall"]);
}
