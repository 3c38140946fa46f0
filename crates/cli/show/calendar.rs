//! Days and candidates as text.

use pipmill_calendar::DayState;
use pipmill_pipeline::{BoardView, Candidate, DayView, Outline, PastDay};
use pipmill_rules::Date;
use pipmill_rules::pipstep::{Board, Route, Theme};

use super::{board, claimant, inline, joined, lines, tray};

/// What is true of a day, each with the letter that stands for it in a month.
pub(super) fn standing(day: &DayView) -> impl Iterator<Item = (char, &'static str)> {
    let board = day.pipstep.as_ref();
    let all = [
        (day.state == DayState::Released, ('R', "released")),
        (day.marks.approved, ('A', "approved")),
        (day.marks.locked, ('L', "locked")),
        (board.is_some_and(|board| board.origin.is_edited()), ('E', "edited")),
        (board.is_some_and(|board| board.waiver.is_some()), ('W', "waived")),
    ];
    all.into_iter().filter_map(|(holds, badge)| holds.then_some(badge))
}

pub(crate) fn day(day: &DayView) -> String {
    let draft = (day.state == DayState::Draft).then_some("draft");
    let state = joined(draft.into_iter().chain(standing(day).map(|(_, word)| word)), ", ");
    let number = day.number.map(|number| format!(", number {number}")).unwrap_or_default();
    let mut said = vec![format!("{} {}{number}: {state}", day.weekday, day.date)];
    let approval = day.marks.approved_by.as_ref().zip(day.marks.approved_at.as_ref());
    let is_claimed = day.marks.approval_claimed == Some(true);
    said.extend(
        approval.map(|(who, at)| format!("Approved by {}, {at}", claimant(who, is_claimed))),
    );
    said.extend(day.marks.title.iter().map(|title| format!("Title: {}", inline(title))));
    said.extend(
        day.marks.note.iter().map(|note| format!("Note: {}", note.replace('\n', "\n      "))),
    );

    said.extend(day.marks.tester_notes.iter().map(|note| {
        format!("From the tester {}, {}: {}", inline(&note.by), note.at, inline(&note.text))
    }));

    said.push(day.pipstep.as_ref().map_or(
        "\nThe board is missing or damaged.".to_owned(),
        |view| {
            let code = &view.code;
            let mut text = format!(
                "\nPipstep, revision {}, {}; the day's tier is {}\n{code}\n\n",
                view.revision,
                if view.sketched {
                    "drawn from a sketch".to_owned()
                } else {
                    view.origin.to_string()
                },
                inline(&day.tier)
            );
            text += &pictured(code, view.route.as_ref().zip(view.themes.as_deref()));
            text.extend(view.explanation.as_ref().map(board::explained));
            text +=
                &board::figures(view.par, view.routes, view.walk, &view.difficulty, view.par_rate);
            text + &lines(view.waiver.iter().map(|waiver| {
                format!("Waived ({}): {}", view.waived.join(", "), inline(&waiver.reason))
            }))
        },
    ));
    said.push(day.pipfold.as_ref().map_or(
        "\nThe tray is missing or damaged.".to_owned(),
        |view| {
            let turns = view.tray.as_ref().zip(view.games.as_ref());
            let turns = turns.map_or(
                "\nAdd --solution for the route, the themes and the dice.".to_owned(),
                |(dice, games)| {
                    format!("\n{}", tray::turns(dice, &games.house.otis, &games.ceiling))
                },
            );
            format!(
                "\nPipfold, revision {}\n{}{turns}",
                view.revision,
                tray::figures(&view.house, view.ceiling, view.difficulty.score)
            )
        },
    ));
    lines(said)
}

/// A day that is about to be released, with all that players will see of it.
pub(super) fn due_day(day: &DayView) -> String {
    let number = day.number.map(|number| format!(", number {number}")).unwrap_or_default();
    let approval = match &day.marks.approved_by {
        Some(who) => {
            format!("approved by {}", claimant(who, day.marks.approval_claimed == Some(true)))
        }
        None => if day.marks.approved { "approved" } else { "not approved" }.to_owned(),
    };
    let mut said = vec![format!("\n{} {}{number}: {approval}", day.weekday, day.date)];
    said.extend(day.marks.title.iter().map(|title| format!("Title: {}", inline(title))));
    said.extend(day.pipstep.iter().map(|BoardView { code, par, difficulty, .. }| {
        let picture = lines(board::drawing(code, None));
        format!("{code} (par {par}, difficulty {})\n{picture}", difficulty.score)
    }));
    said.extend(
        day.pipfold.iter().map(|it| format!("Tray: Otis {}, ceiling {}", it.par, it.ceiling)),
    );
    lines(said)
}

/// A board and its die, with any route and themes.
pub(super) fn pictured(code: &Board, solution: Option<(&Route, &[Theme])>) -> String {
    let picture = lines(board::drawing(code, solution.map(|(route, _)| route)));
    let solution = solution.map(|(route, themes)| board::solution(code, route, themes));
    format!("{picture}\n{}\n{}", board::die(code), solution.unwrap_or_default())
}

pub(crate) fn past_day(day: &PastDay) -> String {
    let date = day.date.map(|date| format!("{} {date}", date.weekday()));
    let name =
        joined(date.into_iter().chain(day.number.map(|number| format!("number {number}"))), ", ");
    let (view, mut said) = (&day.pipstep, vec![format!("{name}: imported history")]);
    said.extend(day.title.iter().map(|title| format!("Title: {}", inline(title))));
    said.push(format!(
        "\n{}\n\n{}{}{}",
        view.code,
        pictured(&view.code, view.route.as_ref().zip(view.themes.as_deref())),
        view.explanation.as_ref().map(board::explained).unwrap_or_default(),
        board::figures(view.par, view.routes, view.walk, &view.difficulty, view.par_rate)
    ));
    let wrong = view.claimed_par.filter(|&claimed| claimed != view.par);
    said.extend(wrong.map(|claimed| format!("Players were told that par is {claimed}.")));
    lines(said)
}

pub(crate) fn candidates(date: Date, found: &[Candidate], outline: &Outline) -> String {
    let Some(first) = found.first() else {
        return format!(
            "No fresh board like that was found for {date}. Each must also meet the day's tier, which leaves little room beside a board at the end of its band."
        );
    };
    let each = found.iter().map(|Candidate { id, board: view, .. }| {
        let (code, difficulty) = (&view.code, &view.difficulty);
        let solution = view.route.as_ref().zip(view.themes.as_ref());
        format!(
            "{id}: par {}, difficulty {} ({}){}\n{code}\n\n{}{}",
            view.par,
            difficulty.score,
            difficulty.label,
            board::par_rate(view.par_rate),
            lines(board::drawing(code, view.route.as_ref())),
            solution
                .map(|(route, themes)| board::solution(code, route, themes))
                .unwrap_or_default()
        )
    });
    let take = if Some(date) <= outline.released_through {
        format!("correct {date} --board '{}' --reason TEXT", first.board.code)
    } else {
        format!("pick {date} {}", first.id)
    };
    format!("{}\nTake one with, say, `pipmill calendar {take}`.", joined(each, "\n"))
}
