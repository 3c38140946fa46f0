//! Pipfold's trays, cards and advice as text.

use pipmill_pipeline::CheckedGame;
use pipmill_rules::pipfold::{
    Game, House, HousePlayer, PIPFOLD_BONUS, ScoreBox, SolvedTray, Toughness, Tray,
};
use pipmill_rules::{Face, Score};
use pipmill_solver::pipfold::{Advice, Decision};

use super::{joined, lines};

pub(super) fn figures(house: &House<u32>, ceiling: u32, difficulty: Score) -> String {
    let scores =
        joined(HousePlayer::ALL.map(|player| format!("{player} {}", house.of(player))), ", ");
    let label = Toughness::of(difficulty);
    format!(
        "Par {}, ceiling {ceiling}, difficulty {difficulty} ({label}).\n{scores}.\n",
        house.otis
    )
}

/// Each turn's three rows, with how Otis plays them and how the ceiling is reached.
pub(super) fn turns(tray: &Tray, otis: &Game, ceiling: &Game) -> String {
    let played = |game: &Game, turn: usize| {
        let turn = game.0.get(turn).into_iter();
        joined(
            turn.flat_map(|turn| {
                turn.holds.iter().map(ToString::to_string).chain([turn.score_box.to_string()])
            }),
            " > ",
        )
    };
    let rows = tray.turns().iter().enumerate().map(|(turn, rows)| {
        let dice = joined(rows.map(|row| String::from_iter(row.map(Face::digit))), " ");
        format!("{:>4}  {dice}  {:<36}{}", turn + 1, played(otis, turn), played(ceiling, turn))
    });
    format!("Turn  {:<19}{:<36}The ceiling\n{}", "Dice", "Otis: holds > box", lines(rows))
}

pub(crate) fn solved_tray(solved: &SolvedTray) -> String {
    let SolvedTray { tray, ceiling, house, difficulty, games } = solved;
    format!(
        "{}\n{}",
        turns(tray, &games.house.otis, &games.ceiling),
        figures(house, *ceiling, *difficulty)
    )
}

pub(crate) fn advice(options: &[Advice]) -> String {
    let rows = options.iter().map(|option| {
        let points = option.points.map(|points| points.to_string()).unwrap_or_default();
        format!("{:<22}{points:>6}{:>12.3}{:>10.3}", option.choice, option.expected, option.loss)
    });
    format!("{:<22}{:>6}{:>12}{:>10}\n{}", "Option", "Points", "Expected", "Gives up", lines(rows))
}

pub(crate) fn checked_game(checked: &CheckedGame) -> String {
    let CheckedGame { card, decisions, illegal, .. } = checked;
    let row = |name: &str, points: Option<u32>| {
        format!("{name:<16}{:>5}", points.map_or("-".to_owned(), |points| points.to_string()))
    };
    let mut said: Vec<String> =
        ScoreBox::ALL.map(|open| row(&open.to_string(), card.points(open).map(u32::from))).into();
    said.insert(6, row("top bonus", Some(card.top_bonus())));
    said.push(row("Pipfold bonuses", Some(PIPFOLD_BONUS * u32::from(card.bonuses()))));
    said.extend([row("total", Some(card.total())), String::new()]);

    let lapses: Vec<&Decision> =
        decisions.iter().filter(|decision| decision.chosen.loss > 0.0).collect();
    said.extend(lapses.iter().map(|Decision { table, chosen, best }| {
        let (turn, roll) = (table.card.filled().len() + 1, 3 - table.rolls_left);
        let (dice, loss) = (table.hand, chosen.loss);
        format!(
            "Turn {turn:>2}, roll {roll}, {dice}: {} gave up {loss:.2}; best was {}",
            chosen.choice, best.choice
        )
    }));
    let lost = lapses.iter().fold(0.0, |lost, lapse| lost + lapse.chosen.loss);
    let (best, made) = (decisions.len() - lapses.len(), decisions.len());
    said.push(match lapses.len() {
        0 => format!("{best} of {made} choices were the best."),
        _ => format!(
            "{best} of {made} choices were the best; the rest gave up {lost:.2} expected points."
        ),
    });
    said.push(match illegal {
        Some(illegal) => format!("The game is illegal in {illegal}."),
        None => format!("The game is legal, and scores {}.", card.total()),
    });
    lines(said)
}
