//! Any sequence of edits keeps the calendar sound, and can be undone.

use std::collections::BTreeSet;

use pipmill_calendar::{Change, EditOptions, Error, Mill, Order, Refusal, Result};
use pipmill_pipeline::{self as pipeline, Edit, Scope, Search};
use pipmill_rules::{DailyGame, Date};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::workshop::{EXAMPLE, Workshop, trouble};

const UNDO: Edit = Edit::Undo { entry: None };
const KINDS: u8 = 24;
/// The kind that must change nothing. Those after it undo a chosen entry.
const UNDO_AND_REDO: u8 = 21;

/// Makes an edit of this `kind`, and gives the days that it may change.
fn edit(mill: &Mill, kind: u8, one: Date, other: Date, flag: bool) -> (Result<Change>, Vec<Date>) {
    let options = &EditOptions { force: flag, reason: Some("a test".to_owned()), seen: None };
    let (words, keep) = (other.to_string(), Some(flag));
    let apply = |edit| pipeline::apply(mill, edit, options);
    let board = |date| pipeline::day(mill, date, false).unwrap().pipstep.unwrap().code;
    let (bank, history) =
        (pipeline::bank(mill, false).unwrap(), pipeline::history(mill, 99, None).unwrap());
    let chosen = |among: usize| (other - mill.today) as usize % among.max(1);
    let id = bank.get(chosen(bank.len())).map_or(0, |board| board.id);
    let mut order = Order::default();
    let candidate = |order: &Order| {
        let found = pipeline::candidates(mill, one, order, 1, false);
        found.map(|mut found| found.remove(0).id)
    };
    let (mut named, date, text) = (vec![one], one, words);
    let result = match kind {
        0 => apply(Edit::Reroll { date, through: None, order: None, keep: None }),
        1 | 2 => {
            named.push(if kind == 1 { other } else { one + 7 });
            apply(Edit::Swap { date, other: named[1] })
        }
        3 => apply(Edit::Set { sketched: None, date, code: EXAMPLE.parse().unwrap(), keep: None }),
        4 => apply(Edit::Set { sketched: None, date, code: board(other), keep: None }),
        5 => apply(Edit::Lock { date, through: None, locked: flag }),
        6 => apply(Edit::Approve { from: one, through: one, approved: true }),
        7 => apply(Edit::Title { date, through: None, text }),
        8 => apply(Edit::Note { date, text }),
        9 => apply(Edit::Recompute { date, game: DailyGame::Pipstep }),
        10..=12 => {
            let through = Some(one + 2);
            named = one.through(one + 2).collect();
            order.numbers.extend(pipmill_rules::Face::new(2));
            apply(match kind {
                10 => Edit::Title { date, through, text },
                11 => Edit::Lock { date, through, locked: !flag },
                _ => Edit::Reroll { date, through, order: Some(order.into()), keep },
            })
        }
        13 => {
            let size = usize::from(board(one).size());
            order.sketch =
                vec![".".repeat(size); size].join("/").replacen('.', "#", 2).parse().ok();
            candidate(&order).and_then(|id| apply(Edit::Pick { date, id, keep }))
        }
        14 | 15 => apply(Edit::BankUse { id, date, keep }),
        16..=20 => {
            named.clear();
            let (note, author, tiers) = (None, None, vec![one.weekday().to_string()]);
            let code = if flag { board(one) } else { EXAMPLE.parse().unwrap() };
            match kind {
                16 => apply(Edit::BankAdd { sketched: None, code: code.into(), note, author }),
                17 => apply(Edit::BankMake { tiers, count: 1, order: None, note, author }),
                18 => candidate(&order)
                    .and_then(|id| apply(Edit::BankKeep { date, id, note, author })),
                19 => apply(Edit::BankNote { id, text }),
                _ => apply(Edit::BankRemove { id }),
            }
        }
        UNDO_AND_REDO => apply(UNDO).and_then(|_| apply(Edit::Redo)),
        _ => {
            let entry = history.get(chosen(history.len()));
            named = entry.iter().flat_map(|it| &it.changes).filter_map(|it| it.date).collect();
            apply(Edit::Undo { entry: Some(entry.map_or(0, |it| it.id)) })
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
        let calendar = || pipeline::days(&mill, Date::MIN, Date::MAX, true).unwrap();
        let original = calendar();
        for (kind, one, other, flag) in edits {
            let (before, bank) = (calendar(), pipeline::bank(&mill, true).unwrap());
            match edit(&mill, kind, mill.today + one, mill.today + other, flag) {
                (Ok(_), named) if kind != UNDO_AND_REDO => {
                    prop_assert!(before.iter().zip(calendar()).all(|(was, is)| *was == is || named.contains(&is.date)));
                }
                (Ok(_) | Err(Error::Refused(_)), _) => prop_assert_eq!((&before, bank), (&calendar(), pipeline::bank(&mill, true).unwrap())),
                (Err(error), _) => panic!("{error}"),
            }
            for (was, is) in before.iter().zip(calendar()).filter(|(was, is)| was.marks.approved && is.marks.approved && kind < UNDO_AND_REDO) {
                prop_assert_eq!((&was.marks.title, was.pipstep.as_ref().map(|it| it.code)), (&is.marks.title, is.pipstep.map(|it| it.code)));
            }
            let boards = pipeline::find(&mill, &Search::default()).unwrap();
            prop_assert_eq!(BTreeSet::from_iter(boards.iter().map(|it| it.code.twin_key())).len(), boards.len());
        }
        let audit = pipeline::audit(&mill, Scope { game: Some(DailyGame::Pipstep), ..Scope::default() }).unwrap();
        prop_assert_eq!(trouble(&audit), [""; 0]);

        prop_assert_ne!(&calendar(), &original);
        let refusal = (0..100).find_map(|_| pipeline::apply(&mill, UNDO, &EditOptions::default()).err());
        prop_assert!(matches!(refusal, Some(Error::Refused(Refusal::NothingToUndo))), "{refusal:?}");
        prop_assert_eq!((calendar(), pipeline::bank(&mill, false).unwrap()), (original, Vec::new()));
    }
}

#[test]
fn an_edit_from_a_stale_view_is_refused_only_where_the_days_overlap() {
    let shop = Workshop::exported();
    let (mill, stale) = (shop.mill(), EditOptions { seen: Some(0), ..EditOptions::default() });
    shop.ok("calendar title +5 Newer");
    let title = |date, text: &str| Edit::Title { date, through: None, text: text.to_owned() };
    let is_stale = |result| matches!(result, Err(Error::Refused(Refusal::Stale(_))));
    assert!(
        is_stale(pipeline::apply(&mill, title(mill.today + 5, "Older"), &stale))
            && is_stale(pipeline::apply(&mill, UNDO, &stale))
    );
    pipeline::apply(&mill, title(mill.today + 6, "Elsewhere"), &stale).unwrap();
    assert_eq!(shop.select("SELECT title FROM marks"), ["Newer", "Elsewhere"]);
}

#[test]
fn an_appraisal_says_what_set_would_say() {
    let shop = Workshop::exported();
    let (mill, board) = (shop.mill(), ".#.../54F../.#S../...../....#:564".parse().unwrap());
    let appraisal = pipeline::appraise(&mill, mill.today + 7, &board, None).unwrap();
    assert_eq!((appraisal.puzzle.unwrap().par, appraisal.idle_walls), (11, vec![[4, 4]]));
    let Err(Error::Refused(Refusal::Breaches(said, _))) = pipeline::apply(
        &mill,
        Edit::Set { sketched: None, date: mill.today + 7, code: board, keep: None },
        &EditOptions::default(),
    ) else {
        panic!("the board has an idle wall");
    };
    assert_eq!(appraisal.objections, said);
    let unsolvable =
        pipeline::appraise(&mill, mill.today + 7, &"S#F/.#./1#.:123".parse().unwrap(), None)
            .unwrap();
    assert_eq!((unsolvable.puzzle, unsolvable.objections[0].kind), (None, "unsolvable"));
}
