//! One day's plays as text: where players left par, and where they gave up points.

use std::collections::BTreeMap;

use pipmill_calendar::DayName;
use pipmill_plays::{BoardPlays, PlaysReport, Slip, TrayPlays};

use super::plays::{percent, rating, time};
use super::{board, count, joined, lines, table};

/// How many places are listed.
const SLIPS_SHOWN: usize = 8;

pub(crate) fn day_plays(name: DayName, report: &PlaysReport) -> String {
    let boards = report.days.iter().flat_map(|day| match &day.revisions[..] {
        [] => std::slice::from_ref(day),
        revisions => revisions,
    });
    match joined(
        boards.map(|it| board(name, it)).chain(report.trays.iter().map(|it| tray(name, it))),
        "\n",
    ) {
        none if none.is_empty() => format!("There are no plays of {name}."),
        text => text,
    }
}

fn board(name: DayName, played: &BoardPlays) -> String {
    let BoardPlays { plays, gave_up, stars: [one, two, three], revision, par, .. } = *played;
    let share = |players| format!("{players} ({})", percent(players, plays));
    let provisional = if played.provisional { ", provisional" } else { "" };
    let surprise = if played.surprising { ", so this is a surprise" } else { "" };
    let facts = [
        ("Plays", format!("{plays}, of which {} gave up", share(gave_up))),
        ("Stars", format!("three {}, two {}, one {}", share(three), share(two), share(one))),
        ("Median time", time(played.median_seconds)),
        ("Rating", format!("{}{provisional}", rating(played))),
        ("Predicted", format!("{:+.2}{surprise}", played.predicted)),
        ("Difficulty", format!("{}{}", played.difficulty, board::par_rate(played.par_rate))),
    ];
    let facts = lines(facts.map(|(name, fact)| format!("{name:<13}{fact}")));
    format!(
        "Pipstep, {name}, revision {revision}, par {par}\n{}\n\n{facts}{}",
        played.code,
        slips(played)
    )
}

/// The board, and beside it the share of all players who left par on each square.
fn slips(played: &BoardPlays) -> String {
    let Some(slips) = played.slips.as_ref().filter(|slips| !slips.is_empty()) else {
        return String::new();
    };
    let mut squares = BTreeMap::<_, u64>::new();
    slips.iter().for_each(|slip| *squares.entry((slip.x, slip.y)).or_default() += slip.players);
    let size = played.code.size();
    let picture = (0_u8..).zip(board::drawing(&played.code, None)).map(|(line, drawn)| {
        let share = |x| match squares.get(&(x, line / 2)).map(|&it| percent(it, played.plays)) {
            Some(share) if share == "0%" => "<1%".to_owned(),
            share => share.unwrap_or("·".to_owned()),
        };
        let shares = (0..size).filter(|_| line % 2 == 0).map(|x| format!("{:>5}", share(x)));
        format!("{drawn}    {}", shares.collect::<String>())
    });
    let told =
        slips.iter().take(SLIPS_SHOWN).map(|&Slip { after, x, y, roll, players, .. }| {
            let what = roll.map_or("gave up".to_owned(), |roll| format!("rolled {roll}"));
            let share = percent(players, played.plays);
            format!(
                "  {players:>6} {share:>4}  {what} at ({x}, {y}), after {}",
                count(after, "right roll")
            )
        });
    format!("\nWhere players left par:\n\n{}\n{}", lines(picture), lines(told))
}

fn tray(name: DayName, tray: &TrayPlays) -> String {
    let TrayPlays { plays, finished, otis, beat_otis, .. } = *tray;
    let scores = tray.median.zip(tray.best).map(|(median, best)| {
        format!(
            "Their median is {median} and their best {best}; {beat_otis} ({}) beat him. Median time {}.\n",
            percent(beat_otis, finished),
            time(tray.median_seconds)
        )
    });
    let lapses = tray.decisions.as_deref().unwrap_or_default();
    let rows = lapses.iter().map(|lapse| {
        [
            format!("turn {}, roll {}", lapse.turn, 3 - lapse.rolls_left),
            lapse.dice.to_string(),
            lapse.chosen.clone(),
            lapse.best.clone(),
            lapse.players.to_string(),
            format!("{:.2}", lapse.loss),
        ]
    });
    let lapses = (!lapses.is_empty()).then(|| {
        let head = ["", "dice", "they chose", "best", "players", "each lost"];
        format!("\nThe choices that gave up most expected points:\n{}", table(head, rows))
    });
    format!(
        "Pipfold, {name}\nOtis scores {otis}. Of {}, {finished} finished.\n{}{}",
        count(plays as usize, "player"),
        scores.unwrap_or_default(),
        lapses.unwrap_or_default()
    )
}
