use pipmill_generator::{Seed, pipfold::tray};
use pipmill_rules::pipfold::{BoxSet, Card, Choice, HousePlayer, JokerRule, ScoreBox, Table, Tray};
use pipmill_rules::{Date, Face};
use pipmill_solver::Cpu;
use pipmill_solver::pipfold::{Strategy, Style, ceiling, difficulty, pipfold_chance};
use rayon::prelude::*;

use crate::STRATEGY;
use crate::known::{ADVICE, CEILINGS};

fn trays(count: i64) -> Vec<Tray> {
    (0..count).map(|day| tray(&Seed::new("house"), Date::MIN + day)).collect()
}

#[test]
fn the_expected_scores_are_the_known_ones() {
    let free = Strategy::new(Cpu::best(), JokerRule::Free);
    assert!((STRATEGY.expected(&Card::default()) - 254.587_729).abs() < 1e-6);
    assert!((free.expected(&Card::default()) - 254.711_273).abs() < 1e-6);
    assert_eq!(
        (format!("{:.4}", 100.0 * pipfold_chance()), Strategy::states()),
        ("4.6029".to_owned(), 536_448)
    );
}

#[test]
fn the_table_is_the_same_to_the_bit_on_every_cpu_and_one_thread() {
    let card = |filled: BoxSet| {
        let hand = Face::ALL.map(|face| [face, face, Face::Six, Face::Two, Face::Two])
            [filled.index() % 6]
            .into();
        filled
            .iter()
            .try_fold(Card::default(), |card, open| card.scored(hand, open, JokerRule::Free))
            .unwrap()
    };
    let bits = |strategy: &Strategy| {
        Vec::from_iter(BoxSet::every().map(|filled| strategy.expected(&card(filled)).to_bits()))
    };
    let alone = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    for cpu in Cpu::available() {
        assert!(
            bits(&alone.install(|| Strategy::new(cpu, JokerRule::Standard))) == bits(&STRATEGY),
            "{cpu:?}"
        );
    }
}

#[test]
fn advice_matches_another_solvers() {
    for (card, dice, rolls_left, legal, best) in ADVICE {
        let options = STRATEGY.advise(&Table {
            card: card.parse().unwrap(),
            hand: dice.parse().unwrap(),
            rolls_left,
        });
        let said: Vec<String> = options
            .iter()
            .take(3)
            .map(|option| format!("{} {:.6}", option.choice, option.expected))
            .collect();
        assert_eq!((options.len(), said.join(", ").as_str()), (legal, best));
        assert!(
            options
                .iter()
                .all(|option| (option.expected + option.loss - options[0].expected).abs() < 1e-8)
        );
    }
}

#[test]
fn ties_go_to_boxes_and_then_to_the_fewest_and_lowest_dice() {
    let last_turn = |open: ScoreBox, dice: &str| {
        let filled = ScoreBox::ALL.into_iter().filter(|&other| other != open);
        let card = filled.fold(Card::default(), |card, other| {
            card.scored("12256".parse().unwrap(), other, JokerRule::Standard).unwrap()
        });
        let options = STRATEGY.advise(&Table { card, hand: dice.parse().unwrap(), rolls_left: 1 });
        Vec::from_iter(
            options
                .iter()
                .filter(|option| option.loss == 0.0)
                .map(|option| option.choice.to_string()),
        )
    };
    assert_eq!(last_turn(ScoreBox::SmallStraight, "12344"), ["score small_straight", "hold 1234"]);
    assert_eq!(last_turn(ScoreBox::Pipfold, "22556"), ["hold 22", "hold 55"]);
}

#[test]
fn ceilings_are_the_known_ones_and_the_validators() {
    for (known, digits) in CEILINGS {
        let tray = digits.parse().unwrap();
        assert!(Cpu::available().into_iter().all(|cpu| ceiling(cpu, &tray).1.total() == known));
        assert_eq!(pipmill_validator::pipfold::ceiling(&tray), known);
    }
    for tray in trays(20) {
        assert_eq!(
            ceiling(Cpu::best(), &tray).1.total(),
            pipmill_validator::pipfold::ceiling(&tray),
            "{tray}"
        );
        assert_eq!(ceiling(Cpu::best(), &tray), ceiling(Cpu::portable(), &tray));
    }
}

#[test]
fn house_players_are_blind_to_dice_not_yet_rolled() {
    let choices = |tray: &Tray, player| {
        let mut choices: Vec<(usize, Choice)> = Vec::new();
        let row = |table: &Table| 3 * table.card.filled().len() + usize::from(2 - table.rolls_left);
        tray.replay(&STRATEGY.play(tray, Style::of(player)).0, |table, choice| {
            choices.push((row(table), choice))
        })
        .unwrap();
        choices
    };
    let (trays, mut diverged) = (trays(39), 0);
    for (seen, pair) in (1..).zip(trays.windows(2)) {
        let mut dice = pair[0].dice()[..5 * seen].iter().chain(&pair[1].dice()[5 * seen..]);
        let altered = Tray::from_fn(|| *dice.next().unwrap());
        for player in HousePlayer::ALL {
            let [before, after] = [&pair[0], &altered].map(|tray| choices(tray, player));
            let early = |choices: &[(usize, Choice)]| {
                choices.iter().take_while(|(row, _)| *row < seen).count()
            };
            assert_eq!(before[..early(&before)], after[..early(&after)], "{player}");
            diverged += usize::from(before != after);
        }
    }
    assert!(diverged > 100, "the later dice did change the later choices");
}

#[test]
fn each_house_player_is_in_character() {
    let trays = trays(1500);
    let per_game = |player, count: fn(&Card) -> u32| {
        let cards: Vec<Card> =
            trays.par_iter().map(|tray| STRATEGY.play(tray, Style::of(player)).1).collect();
        [Card::total, |card: &Card| card.top_bonus() / 35, count]
            .map(|of| f64::from(cards.iter().map(of).sum::<u32>()) / 1500.0)
    };
    std::sync::LazyLock::force(&STRATEGY);
    let [pim, hazel, bram, juno, otis] = HousePlayer::ALL.map(|player| {
        per_game(player, |card| u32::from(card.has_fifty()) + u32::from(card.bonuses()))
    });
    // A game's score has a deviation of 60, so the mean of 1,500 has one of 1.5.
    assert!((otis[0] - 254.59).abs() < 5.0 && (otis[1] - 0.68).abs() < 0.04, "{otis:?}");
    assert!(
        otis[0] > juno[0] && juno[0] > otis[0] - 15.0 && juno[0] > hazel[0].max(bram[0]),
        "{juno:?}"
    );
    assert!(pim[0] < hazel[0].min(bram[0]));
    assert!(
        hazel[1] >= 0.8 && [pim, bram, juno, otis].iter().all(|other| other[1] < hazel[1]),
        "{hazel:?}"
    );
    assert!([pim, hazel, juno, otis].iter().all(|other| other[2] < bram[2]), "{bram:?}");
}

#[test]
fn a_trays_difficulty_is_the_share_of_trays_with_a_higher_par() {
    std::sync::LazyLock::force(&STRATEGY);
    let pars: Vec<u32> =
        trays(2000).par_iter().map(|tray| STRATEGY.play(tray, Style::OPTIMAL).1.total()).collect();
    for par in [0, 180, 220, 250, 280, 350, 1575] {
        let higher = pars.iter().filter(|&&other| other > par).count() as f64 / 20.0;
        assert!(
            (f64::from(difficulty(par)) - higher).abs() < 3.5,
            "{par}: {} against {higher}",
            difficulty(par)
        );
    }
}
