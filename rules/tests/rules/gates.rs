use pipmill_rules::pipstep::{
    ChipSet, Difficulty, Gate, Grade, Idea, Leg, Level, Measures, Part, SquareSet, Trait,
};
use pipmill_rules::{Face, Score};

use crate::schedules::tier;
use crate::{EXAMPLE, board, square};

const TIER: &str = "size = 5\nchips = 2\nwalls = 2\npar = [9, 11]\ndifficulty = [10, 20.5]";

fn fine() -> Measures {
    Measures {
        par: 11,
        routes: 1,
        walk: 9,
        idle_walls: SquareSet::EMPTY,
        idle_chips: ChipSet::EMPTY,
        sealed: SquareSet::EMPTY,
        span: (4, 4),
        difficulty: Score::from_tenths(205),
    }
}

fn breached(settings: &str, code: &str, measures: Measures) -> Vec<Gate> {
    tier(settings).breaches(&board(code), &measures).iter().map(|breach| breach.gate()).collect()
}

#[test]
fn each_gate_rejects_its_own_flaw_and_can_be_switched_off() {
    assert_eq!(breached(TIER, EXAMPLE, fine()), []);
    let corner = SquareSet::EMPTY.with(square(1, 0));
    let cases = [
        (Measures { par: 13, ..fine() }, Gate::Par, None),
        (Measures { par: 7, walk: 5, ..fine() }, Gate::Par, None),
        (Measures { difficulty: Score::from_tenths(206), ..fine() }, Gate::Difficulty, None),
        (Measures { routes: 2, ..fine() }, Gate::Routes, Some("max_routes = 2")),
        (Measures { walk: 11, ..fine() }, Gate::Walk, Some("above_walk = false")),
        (Measures { idle_walls: corner, ..fine() }, Gate::IdleWall, Some("tight = false")),
        (
            Measures { idle_chips: ChipSet::EMPTY.with(Face::Four), ..fine() },
            Gate::IdleChip,
            Some("tight = false"),
        ),
        (Measures { sealed: corner, ..fine() }, Gate::Sealed, Some("use_space = false")),
        (Measures { span: (3, 5), ..fine() }, Gate::Span, Some("use_space = false")),
        (Measures { span: (5, 1), ..fine() }, Gate::Span, Some("use_space = false")),
    ];
    for (measures, gate, switch) in cases {
        assert_eq!(breached(TIER, EXAMPLE, measures), [gate]);
        switch.iter().for_each(|switch| {
            assert_eq!(breached(&format!("{TIER}\n{switch}"), EXAMPLE, measures), [])
        });
    }
    assert_eq!(breached(TIER, "SF1/.../...:123", fine()), [Gate::Size, Gate::Chips, Gate::Walls]);
}

#[test]
fn a_breach_says_what_is_and_what_is_wanted() {
    let breaches = tier(TIER)
        .breaches(&board("SF1../...../...../...../...##:123"), &Measures { par: 13, ..fine() });
    let said: Vec<String> = breaches.iter().map(ToString::to_string).collect();
    assert_eq!(
        said,
        [
            "the number of chips is 1, and the tier asks for 2",
            "par is 13, and the tier asks for 9 to 11"
        ]
    );
}

#[test]
fn a_difficulty_is_the_sum_of_its_parts() {
    let part = |tenths| Part { name: Trait::Par, count: 1, points: Score::from_tenths(tenths) };
    let difficulty = Difficulty::of(vec![part(200), part(55)]);
    assert_eq!((difficulty.score.tenths(), difficulty.label), (255, Level::Medium));
    let labels = [249, 250, 499, 500, 749, 750]
        .map(|tenths| Level::of(Score::from_tenths(tenths)).to_string());
    assert_eq!(labels, ["easy", "medium", "medium", "hard", "hard", "fiendish"]);
}

#[test]
fn each_setting_of_a_brief_rejects_just_past_its_limit() {
    let leg = |route: &str, slack, idea| Leg::new(Face::One, route.parse().unwrap(), slack, idea);
    let grade = Grade::new(vec![leg("UUL", 4, Idea::Plain), leg("RRDDL", 2, Idea::Order)], 14);
    let kinds = |settings: &str, par| {
        let tier = tier(&format!("{TIER}\n{settings}"));
        assert!(tier.has_brief());
        Vec::from_iter(tier.brief_breaches(par, &grade).iter().map(|breach| breach.kind()))
    };
    for (met, unmet, kind) in [
        ("idea = 'order'", "idea = 'sacrifice'", "idea"),
        ("idea = ['choice', 'order']", "idea = ['plain', 'choice']", "idea"),
        ("max_slack = 4", "max_slack = 3", "slack"),
        ("max_leg = 5", "max_leg = 4", "long_leg"),
    ] {
        assert_eq!((kinds(met, 10), kinds(unmet, 10)), (vec![], vec![kind]));
    }
    let two_stars = "chip_by_chip = true";
    assert_eq!((kinds(two_stars, 11), kinds(two_stars, 10)), (vec![], vec!["chip_by_chip"]));
}
