use pipmill_rules::pipstep::{
    ChipSet, Difficulty, Gate, Grade, Idea, Leg, Level, Measures, Model, Part, Puzzle, Route,
    SquareSet, Theme, Trait,
};
use pipmill_rules::{Date, Face, Schedule, Score, Weekday};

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
        Vec::from_iter(
            tier.brief_breaches(&puzzle(par, 0), &grade).iter().map(|breach| breach.kind()),
        )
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

fn puzzle(par: u32, tenths: u32) -> Puzzle {
    let part = Part { name: Trait::Stumbles, count: 7, points: Score::from_tenths(tenths) };
    let (board, route) = ("S.2/.../1.F:123".parse().unwrap(), Route::default());
    let (difficulty, themes) = (Difficulty::of(vec![part]), vec![Theme::Loop]);
    Puzzle { board, par, routes: 5, route, walk: 6, difficulty, themes }
}

#[test]
fn a_model_gives_a_par_rate_in_whole_numbers_and_a_tier_can_ask_for_it() {
    let grade = Grade::new(vec![Leg::new(Face::One, Route::default(), 2, Idea::Order)], 14);
    let puzzle = puzzle(12, 185);
    let mut traits = Model::traits(&puzzle, &grade);
    traits.retain(|&(_, tenths)| tenths > 0);
    let expected = [
        ("difficulty", 185),
        ("par", 120),
        ("size", 30),
        ("chips", 20),
        ("routes", 20),
        ("stumbles", 70),
        ("slack", 20),
        ("idea_order", 10),
        ("theme_loop", 10),
    ];
    assert_eq!(traits, expected);

    // The curve falls by 50 for each percent, and its 74th point is the rating itself.
    let weights = [("difficulty".to_owned(), 50), ("slack".to_owned(), 400)];
    let curve = (1..=100).map(|percent| -1275 + 50 * (74 - percent)).collect();
    let model = Model::new(-3000, weights.into(), curve);
    assert_eq!((model.rating(&puzzle, &grade), model.par_rate(&puzzle, &grade)), (-1275, 73));

    let breaches = |band: &str, model: Option<&Model>| {
        let week = Weekday::ALL.map(|day| format!("[{day}]\n{TIER}\npar_rate = {band}\n"));
        let schedule: Schedule = week.concat().to_lowercase().parse().unwrap();
        let breaches =
            schedule.under(model.cloned()).tier(Date::MIN).brief_breaches(&puzzle, &grade);
        Vec::from_iter(breaches.iter().map(ToString::to_string))
    };
    assert!(breaches("[73, 80]", Some(&model)).is_empty() && breaches("5", None).is_empty());
    let told = "the par rate is 73%, and the tier asks for 74 to 80%";
    assert_eq!(breaches("[74, 80]", Some(&model)), [told]);
}
