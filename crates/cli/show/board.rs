//! A Pipstep board, drawn as text.

use pipmill_pipeline::{CheckedRoute, Traced};
use pipmill_rules::pipstep::{
    Board, Difficulty, Explanation, Grade, Puzzle, Roll, Route, SquareSet, Theme, Trait,
};
use textwrap::Options;

use super::{count, joined, lines};

/// The board, with arrows between the squares that `route` crosses.
pub(super) fn drawing(board: &Board, route: Option<&Route>) -> Vec<String> {
    let size = usize::from(board.size());
    let mut canvas = vec![vec![' '; 4 * size - 3]; 2 * size - 1];
    for square in SquareSet::grid(board.size()).iter() {
        canvas[2 * usize::from(square.y())][4 * usize::from(square.x())] =
            match board.symbol(square) {
                '.' => '·',
                '#' => '█',
                piece => piece,
            };
    }
    for (from, roll) in
        route.iter().flat_map(|route| board.positions(route).into_iter().zip(route.rolls()))
    {
        let (x, y) = (4 * usize::from(from.square.x()), 2 * usize::from(from.square.y()));
        let (gap, arrow, both) = match roll {
            Roll::Up => (&mut canvas[y - 1][x], '↑', '↕'),
            Roll::Down => (&mut canvas[y + 1][x], '↓', '↕'),
            Roll::Left => (&mut canvas[y][x - 2], '←', '↔'),
            Roll::Right => (&mut canvas[y][x + 2], '→', '↔'),
        };
        *gap = if [' ', arrow].contains(gap) { arrow } else { both };
    }
    canvas.into_iter().map(|row| format!("  {}", String::from_iter(row))).collect()
}

pub(super) fn die(board: &Board) -> String {
    let die = board.die();
    format!(
        "The die starts with {} on top, {} in front and {} on the right.",
        die.top(),
        die.front(),
        die.right()
    )
}

/// The route leg by leg, and its themes.
pub(super) fn solution(board: &Board, route: &Route, themes: &[Theme]) -> String {
    let positions = board.positions(route);
    let (mut legs, mut leg) = (Vec::new(), String::new());
    for (roll, step) in route.rolls().iter().zip(positions.windows(2)) {
        leg.push(roll.letter());
        if step[0].done != step[1].done {
            legs.push(format!("{} to the {}", std::mem::take(&mut leg), step[1].die.top()));
        }
    }
    legs.push(format!("{leg} to the flag"));
    let themes = if themes.is_empty() { "none".to_owned() } else { joined(themes, ", ") };
    format!("Route {route}: {}.\nThemes: {themes}.\n", legs.join(", "))
}

/// The board's grade, and its walk-through as a numbered list.
pub(super) fn explained(Explanation { grade, walkthrough, .. }: &Explanation) -> String {
    let Grade { idea, slack, legs, chip_by_chip, .. } = grade;
    let ideas = joined(legs.iter().map(|leg| leg.idea), ", ");
    let paragraphs = (1..).zip(walkthrough).map(|(number, paragraph)| {
        let lead = format!("  {number}. ");
        textwrap::fill(paragraph, Options::new(80).initial_indent(&lead).subsequent_indent("     "))
    });
    format!(
        "Idea: {idea} (by leg: {ideas}). Slack: {slack}. Chip by chip: {chip_by_chip} rolls.\n\n{}\n",
        lines(paragraphs)
    )
}

/// What follows a difficulty, if a fitted model gives the board a par rate.
pub(super) fn par_rate(rate: Option<u32>) -> String {
    rate.map(|rate| format!(", par rate {rate}%")).unwrap_or_default()
}

pub(super) fn figures(
    par: u32,
    routes: u64,
    walk: u32,
    difficulty: &Difficulty,
    rate: Option<u32>,
) -> String {
    let parts = difficulty.parts.iter().map(|part| {
        let what = match part.name {
            Trait::Par => "roll{s} at par",
            Trait::Stumbles => "wrong turn{s} by players who see 3, 4 and 5 rolls ahead",
            Trait::LongestLeg => "roll{s} in the longest leg",
            Trait::Detours => "roll{s} leading away from the goal",
            Trait::TemptingOrders => "other order{s} of chips looking as short",
        };
        let what = what.replace("{s}", if part.count == 1 { "" } else { "s" });
        format!("  {:>4} for {:>3} {what}", part.points, part.count)
    });
    format!(
        "Par {par}, by {}. If any face counted, it would be {walk}.\nDifficulty {} ({}){}:\n{}",
        count(routes as usize, "route"),
        difficulty.score,
        difficulty.label,
        par_rate(rate),
        lines(parts)
    )
}

pub(crate) fn solved_board(board: &Board, solved: Option<&(Puzzle, Explanation)>) -> String {
    let picture = lines(drawing(board, solved.map(|(puzzle, _)| &puzzle.route)));
    let verdict = solved.map_or("It is unsolvable.\n".to_owned(), |(puzzle, explanation)| {
        solution(board, &puzzle.route, &puzzle.themes)
            + &explained(explanation)
            + &figures(puzzle.par, puzzle.routes, puzzle.walk, &puzzle.difficulty, None)
    });
    format!("{board}\n\n{picture}\n{}\n{verdict}", die(board))
}

pub(crate) fn checked_route(checked: &CheckedRoute) -> String {
    let CheckedRoute { outcome, par, share, .. } = checked;
    let rolls = count(outcome.rolls as usize, "roll");
    let mut said = vec![match par {
        None => format!("Unfinished after {rolls}, and the board is unsolvable."),
        Some(_) if !outcome.finished() => format!("Unfinished after {rolls}:"),
        Some(par) if checked.beats_par() => {
            format!(
                "Finished in {rolls}, which beats the stored par of {par}: run `pipmill audit`, and correct the day."
            )
        }
        Some(par) => format!("Finished in {rolls}; par is {par}."),
    }];
    said.extend(outcome.shortfalls.iter().map(|shortfall| format!("  {shortfall}")));
    if !outcome.blocked.is_empty() {
        said.push(format!(
            "These rolls were blocked, and do not count: {}.",
            joined(&outcome.blocked, ", ")
        ));
    }
    if let Some(Traced { place, roll: Some(roll), x, y, .. }) =
        checked.lost_par_at.and_then(|place| checked.trace.get(place))
    {
        said.push(format!("Par was lost at roll {place}, the {roll} to ({x}, {y})."));
    }
    if let Some(onward) = checked.onward.as_ref().filter(|onward| !onward.rolls().is_empty()) {
        let total = outcome.rolls as usize + onward.rolls().len();
        let verdict = if checked.lost_par_at.is_none() { "Par is still in reach. " } else { "" };
        said.push(format!("{verdict}The best way on is {onward}, for {total} rolls in all."));
    }
    lines(said.into_iter().chain(share.clone()))
}

/// The die after each roll, as a table.
pub(crate) fn trace(checked: &CheckedRoute) -> String {
    let rows = checked.trace.iter().map(|step| {
        let Traced { place, x, y, die, .. } = step;
        let chip = step.chip.map(|chip| match step.collected {
            true => format!("collects the {chip}"),
            false => format!("on the {chip}, with the wrong face up"),
        });
        let event = if step.blocked { Some("blocked".to_owned()) } else { chip };
        let lost = (checked.lost_par_at == Some(*place)).then(|| "loses par".to_owned());
        let roll = step.roll.map_or("start".to_owned(), |roll| format!("{place} {roll}"));
        let (top, front, right) = (die.top, die.front, die.right);
        let notes = joined(event.into_iter().chain(lost), "; ");
        format!("{roll:>6}  ({x}, {y})    {top}      {front}      {right}  {notes}")
    });
    lines(["  roll  square  top  front  right".to_owned()].into_iter().chain(rows))
}
