//! Players' results as text: an import, and the report on a range of days.

use pipmill_plays::{BoardPlays, Forgotten, PlaysImported, PlaysReport, TrayPlays, Trend, Week};
use pipmill_rules::Date;

use super::{count, joined, lines, table};

/// How many surprises are named.
const SURPRISES_SHOWN: usize = 10;

pub(crate) fn plays_imported(imported: &PlaysImported) -> String {
    let passed_over = [
        (imported.repeated, "the same again, or imported before"),
        (imported.conflicting, "another try of that player's counts for the day"),
        (imported.forgotten, "of forgotten players"),
        (imported.bad, "bad rows, by cause"),
    ];
    let passed_over = passed_over.into_iter().filter(|&(rows, _)| rows > 0);
    format!(
        "Imported {} from {} in {}{}.\n{}{}",
        count(imported.imported as usize, "play"),
        count(imported.rows as usize, "row"),
        count(imported.files, "file"),
        if imported.replacing > 0 {
            format!(", {} in place of an earlier try", imported.replacing)
        } else {
            String::new()
        },
        lines(
            passed_over
                .map(|(rows, why)| format!("Passed over {}: {why}", count(rows as usize, "play")))
        ),
        lines(&imported.causes)
    )
}

pub(crate) fn forgotten(forgotten: &Forgotten) -> String {
    let deleted = match forgotten.plays {
        0 => "That player has no plays here: check the spelling, since case matters".to_owned(),
        plays => format!("Deleted {}", count(plays as usize, "play")),
    };
    format!("{deleted}. No later import will take theirs. The logs themselves are not changed.")
}

pub(super) fn percent(part: u64, whole: u64) -> String {
    (100 * part + whole / 2).checked_div(whole).map_or("-".to_owned(), |share| format!("{share}%"))
}

pub(super) fn time(seconds: Option<u32>) -> String {
    seconds.map_or("-".to_owned(), |seconds| format!("{}:{:02}", seconds / 60, seconds % 60))
}

pub(super) fn rating(board: &BoardPlays) -> String {
    format!("{:+.2} ± {:.2}", board.rating, board.error)
}

fn name(date: Option<Date>, number: Option<u32>) -> String {
    let dated = date.map(|date| format!("{date} {:.3}", date.weekday().to_string()));
    dated.or(number.map(|number| format!("number {number}"))).unwrap_or_default()
}

pub(crate) fn plays(report: &PlaysReport) -> String {
    if report.days.is_empty() && report.trays.is_empty() {
        return "There are no plays to show. `pipmill plays import FILE` adds them.".to_owned();
    }
    let pipstep = (!report.days.is_empty()).then(|| [boards(report), surprises(&report.days)]);
    let trays = (!report.trays.is_empty()).then(|| trays(&report.trays));
    let more = "`pipmill plays report DATE` shows where players went wrong on one day.".to_owned();
    let parts = trays.into_iter().chain(pipstep.into_iter().flatten());
    joined(parts.chain(report.week.iter().map(week)).chain([more]), "\n")
}

fn boards(report: &PlaysReport) -> String {
    let row = |name: String, board: &BoardPlays| {
        let notes = [(board.provisional, "provisional"), (board.surprising, "surprise")];
        let rate = board.par_rate.map(|rate| format!(" / {rate}%")).unwrap_or_default();
        [
            name,
            board.plays.to_string(),
            percent(board.gave_up, board.plays),
            percent(board.at_par, board.plays),
            time(board.median_seconds),
            rating(board),
            format!("{:+.2}", board.predicted),
            format!("{}{rate}", board.difficulty),
            joined(notes.into_iter().filter_map(|(holds, note)| holds.then_some(note)), ", "),
        ]
    };
    let rows = report.days.iter().flat_map(|day| {
        let revisions =
            day.revisions.iter().map(|it| row(format!("  revision {}", it.revision), it));
        [row(name(day.date, day.number), day)].into_iter().chain(revisions)
    });
    let score = if report.model.is_some() { "score / rate" } else { "score" };
    let head = ["Pipstep", "plays", "gave up", "at par", "time", "rating", "predicted", score, ""];
    format!(
        "{}\nA rating is in logits: at 0 an average player has even odds of par, and each 1 higher\n\
         divides those odds by 2.7. It allows for who played, among {}.\n",
        table(head, rows),
        count(report.players as usize, "player")
    )
}

fn surprises(days: &[BoardPlays]) -> String {
    let miss = |day: &BoardPlays| day.rating - day.predicted;
    let mut days = Vec::from_iter(days.iter().filter(|day| day.surprising));
    days.sort_by(|one, other| miss(other).abs().total_cmp(&miss(one).abs()));
    let told = days.iter().take(SURPRISES_SHOWN).map(|day| {
        let way = if miss(day) > 0.0 { "harder" } else { "easier" };
        format!("  {}  {:.2} {way} than predicted", name(day.date, day.number), miss(day).abs())
    });
    match days.len() {
        0 => "No day was a surprise.\n".to_owned(),
        all => format!(
            "{} surprised. The furthest from the prediction:\n{}",
            count(all, "day"),
            lines(told)
        ),
    }
}

fn week(week: &Week) -> String {
    let rows = week.weekdays.iter().map(|day| {
        let step = day.step.map(|step| step.to_string()).unwrap_or_default();
        let rating = format!("{:+.2} ± {:.2}", day.rating, day.error);
        [day.weekday.to_string(), day.boards.to_string(), rating, step]
    });
    let at_fault = week.weekdays.iter().filter(|day| day.step == Some(week.trend));
    let at_fault = joined(at_fault.map(|day| day.weekday), ", ");
    let verdict = match week.trend {
        Trend::Rises => "The week rises at every step.".to_owned(),
        Trend::Falls => {
            format!("The week does not rise throughout. Easier than the day before: {at_fault}.")
        }
        _ => format!(
            "No step down is larger than chance could make it. Too close to the day before to \
             tell: {at_fault}."
        ),
    };
    format!("{}{verdict}\n", table(["The week", "boards", "rating", ""], rows))
}

fn trays(trays: &[TrayPlays]) -> String {
    let score = |score: Option<u32>| score.map_or("-".to_owned(), |score| score.to_string());
    let rows = trays.iter().map(|tray| {
        [
            name(tray.date, tray.number),
            tray.plays.to_string(),
            percent(tray.plays - tray.finished, tray.plays),
            score(tray.median),
            score(tray.best),
            tray.otis.to_string(),
            percent(tray.beat_otis, tray.finished),
        ]
    });
    table(["Pipfold", "plays", "gave up", "median", "best", "Otis", "beat him"], rows)
}
