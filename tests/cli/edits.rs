//! Any sequence of edits keeps the calendar sound, and can be undone.

use std::collections::BTreeSet;

use pipmill_pipeline::{
    Change, Deposit, Error, Fix, Grounds, Mill, Order, Refusal, Replaced, Replacement, Result,
    Scope, Search, Wish,
};
use pipmill_rules::{DailyGame, Date};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::workshop::{EXAMPLE, Workshop, trouble};

const KINDS: u8 = 24;
/// The kind that must change nothing. Those after it undo a chosen entry.
const UNDO_AND_REDO: u8 = 21;

/// Makes an edit of this `kind`, and gives the days that it may change.
fn edit(mill: &Mill, kind: u8, one: Date, other: Date, flag: bool) -> (Result<Change>, Vec<Date>) {
    let grounds = &Grounds { force: flag, reason: Some("a test".to_owned()), seen: None };
    let (words, old) = (other.to_string(), if flag { Replaced::Kept } else { Replaced::Rejected });
    let board = |date| mill.day(date, false).unwrap().pipstep.unwrap().code;
    let (bank, history) = (mill.bank(false).unwrap(), mill.history(99, None).unwrap());
    let chosen = |among: usize| (other - mill.today) as usize % among.max(1);
    let id = bank.get(chosen(bank.len())).map_or(0, |board| board.id);
    let mut order = Order::default();
    let candidate = |order: &Order| {
        let found = mill.candidates_to_order(one, Wish { count: 1, ..Wish::default() }, order);
        found.map(|mut found| found.remove(0).id)
    };
    let (mut named, days) = (vec![one], one..=one + 2);
    let result = match kind {
        0 => mill.reroll(one, grounds),
        1 | 2 => {
            named.push(if kind == 1 { other } else { one + 7 });
            mill.swap(one, named[1], grounds)
        }
        3 => mill.set(one, &EXAMPLE.parse().unwrap(), grounds),
        4 => mill.set(one, &board(other), grounds),
        5 => mill.lock(one, flag, grounds),
        6 => mill.approve(one, one, true, grounds),
        7 => mill.title(one, &words, grounds),
        8 => mill.note(one, &words, grounds),
        9 => mill.correct(one, Fix::Figures(DailyGame::Pipstep), grounds),
        10..=12 => {
            named = one.through(one + 2).collect();
            order.numbers.extend(pipmill_rules::Face::new(2));
            match kind {
                10 => mill.title_days(days, &words, grounds),
                11 => mill.lock_days(days, !flag, grounds),
                _ => mill.reroll_days(days, &order, old, grounds),
            }
        }
        13 => {
            let size = usize::from(board(one).size());
            order.sketch =
                vec![".".repeat(size); size].join("/").replacen('.', "#", 2).parse().ok();
            candidate(&order)
                .and_then(|id| mill.replace(one, &Replacement::Candidate(id), old, grounds))
        }
        14 | 15 => mill.replace(one, &Replacement::Banked(id), old, grounds),
        16..=20 => {
            named.clear();
            let deposit = |deposit| mill.deposit(&deposit, grounds);
            match kind {
                16 => deposit(Deposit::board(if flag {
                    board(one)
                } else {
                    EXAMPLE.parse().unwrap()
                })),
                17 => deposit(Deposit::made(vec![one.weekday().to_string()], 1, order.clone())),
                18 => candidate(&order).and_then(|id| deposit(Deposit::candidate(one, &id))),
                19 => mill.note_banked(id, &words, grounds),
                _ => mill.remove_banked(id, grounds),
            }
        }
        UNDO_AND_REDO => mill.undo(grounds).and_then(|_| mill.redo(grounds)),
        _ => {
            let entry = history.get(chosen(history.len()));
            named = entry.iter().flat_map(|it| &it.changes).filter_map(|it| it.date).collect();
            mill.undo_entry(entry.map_or(0, |it| it.id), grounds)
        }
    };
    (result, named)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: std::env::var("PIPMILL_EDITS").map_or(2, |cases| cases.parse().unwrap()), max_shrink_iters: 30, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn edits_touch_only_their_days_break_no_rule_and_undo(edits in prop::collection::vec((0..KINDS, 2..14_i64, 2..14_i64, any::<bool>()), 16..30)) {
        let shop = Workshop::exported();
        let mill = shop.mill();
        let calendar = || mill.days(Date::MIN, Date::MAX, true).unwrap();
        let original = calendar();
        for (kind, one, other, flag) in edits {
            let (before, bank) = (calendar(), mill.bank(true).unwrap());
            match edit(&mill, kind, mill.today + one, mill.today + other, flag) {
                (Ok(_), named) if kind != UNDO_AND_REDO => {
                    prop_assert!(before.iter().zip(calendar()).all(|(was, is)| *was == is || named.contains(&is.date)));
                }
                (Ok(_) | Err(Error::Refused(_)), _) => prop_assert_eq!((&before, bank), (&calendar(), mill.bank(true).unwrap())),
                (Err(error), _) => panic!("{error}"),
            }
            for (was, is) in before.iter().zip(calendar()).filter(|(was, is)| was.marks.approved && is.marks.approved && kind < UNDO_AND_REDO) {
                prop_assert_eq!((&was.marks.title, was.pipstep.as_ref().map(|it| it.code)), (&is.marks.title, is.pipstep.map(|it| it.code)));
            }
            let boards = mill.find(&Search::default()).unwrap();
            prop_assert_eq!(BTreeSet::from_iter(boards.iter().map(|it| it.code.twin_key())).len(), boards.len());
        }
        let audit = mill.audit(Scope { game: Some(DailyGame::Pipstep), ..Scope::default() }).unwrap();
        prop_assert_eq!(trouble(&audit), [""; 0]);

        prop_assert_ne!(&calendar(), &original);
        let refusal = (0..100).find_map(|_| mill.undo(&Grounds::default()).err());
        prop_assert!(matches!(refusal, Some(Error::Refused(Refusal::NothingToUndo))), "{refusal:?}");
        prop_assert_eq!((calendar(), mill.bank(false).unwrap()), (original, Vec::new()));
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
