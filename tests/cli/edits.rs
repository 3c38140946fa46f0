//! Any sequence of edits keeps the calendar sound, and can be undone.

use pipmill_pipeline::{Error, Fix, Grounds, Refusal, Scope};
use pipmill_rules::{DailyGame, Date};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::workshop::{EXAMPLE, Workshop, trouble};

proptest! {
    #![proptest_config(ProptestConfig { cases: 10, max_shrink_iters: 30, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn edits_touch_only_their_days_break_no_rule_and_undo(edits in prop::collection::vec((0..10_u8, 2..18_i64, 2..18_i64, any::<bool>()), 8..20)) {
        let shop = Workshop::exported();
        let mill = shop.mill();
        let calendar = || mill.days(Date::MIN, Date::MAX, true).unwrap();
        let (original, mut made) = (calendar(), 0);
        for (kind, one, other, force) in edits {
            let (before, one, mut other) = (calendar(), mill.today + one, mill.today + other);
            let grounds = Grounds { force, reason: Some("a test".to_owned()), seen: None };
            let result = match kind {
                0 => mill.reroll(one, &grounds),
                1 => mill.swap(one, other, &grounds),
                2 => {
                    other = one + 7;
                    mill.swap(one, other, &grounds)
                }
                3 => mill.set(one, &EXAMPLE.parse().unwrap(), &grounds),
                4 => mill.set(one, &mill.day(other, false).unwrap().pipstep.unwrap().code, &grounds),
                5 => mill.lock(one, force, &grounds),
                6 => mill.approve(one, one, true, &grounds),
                7 => mill.title(one, &other.to_string(), &grounds),
                8 => mill.note(one, &other.to_string(), &grounds),
                _ => mill.correct(one, Fix::Figures(DailyGame::Pipstep), &grounds),
            };
            let named = match &result {
                Ok(_) if matches!(kind, 1 | 2) => vec![one, other],
                Ok(_) => vec![one],
                Err(Error::Refused(_)) => Vec::new(),
                Err(error) => panic!("{error}"),
            };
            made += result.map_or(0, |change| usize::from(change.entry.is_some()));
            prop_assert!(before.iter().zip(calendar()).all(|(was, is)| *was == is || named.contains(&is.date)));
        }
        let audit = mill.audit(Scope { game: Some(DailyGame::Pipstep), ..Scope::default() }).unwrap();
        prop_assert_eq!(trouble(&audit), [""; 0]);

        prop_assert!(made > 0);
        for _ in 0..made {
            mill.undo(&Grounds::default()).unwrap();
        }
        prop_assert!(matches!(mill.undo(&Grounds::default()), Err(Error::Refused(Refusal::NothingToUndo))));
        prop_assert_eq!(calendar(), original);
    }
}

#[test]
fn an_edit_from_a_stale_view_is_refused_only_where_the_days_overlap() {
    let shop = Workshop::exported();
    let (mill, stale) = (shop.mill(), Grounds { seen: Some(0), ..Grounds::default() });
    shop.ok("calendar title +5 Newer");
    let is_stale = |result| matches!(result, Err(Error::Refused(Refusal::Stale(_))));
    assert!(is_stale(mill.title(mill.today + 5, "Older", &stale)) && is_stale(mill.undo(&stale)));
    mill.title(mill.today + 6, "Elsewhere", &stale).unwrap();
    assert_eq!(shop.select("SELECT title FROM marks"), ["Newer", "Elsewhere"]);
}

#[test]
fn an_appraisal_says_what_set_would_say() {
    let shop = Workshop::exported();
    let (mill, board) = (shop.mill(), ".#.../54F../.#S../...../....#:564".parse().unwrap());
    let appraisal = mill.appraise(mill.today + 7, &board).unwrap();
    assert_eq!((appraisal.puzzle.unwrap().par, appraisal.idle_walls), (11, vec![[4, 4]]));
    let Err(Error::Refused(Refusal::Breaches(said))) =
        mill.set(mill.today + 7, &board, &Grounds::default())
    else {
        panic!("the board has an idle wall");
    };
    assert_eq!(appraisal.objections, said);
    let unsolvable = mill.appraise(mill.today + 7, &"S#F/.#./1#.:123".parse().unwrap()).unwrap();
    assert_eq!((unsolvable.puzzle, unsolvable.objections[0].kind), (None, "unsolvable"));
}
