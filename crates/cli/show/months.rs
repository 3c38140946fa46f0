//! Months as text.

use pipmill_pipeline::{DayView, FoundBoard, Outline};
use pipmill_rules::{Date, Score, Weekday};

use super::calendar::standing;
use super::{inline, joined, lines};

/// The width of a day in a month.
const CELL: usize = 11;

/// What a month shows of a day, of the calendar or of its imported history.
struct Cell<'a> {
    date: Date,
    badges: String,
    /// Par and difficulty, unless the board is missing.
    figures: Option<(u32, Score)>,
    rate: Option<u32>,
    title: Option<&'a String>,
    note: Option<&'a String>,
}

impl<'a> Cell<'a> {
    fn of_day(day: &'a DayView) -> Self {
        let board = day.pipstep.as_ref();
        Self {
            date: day.date,
            badges: standing(day).map(|(letter, _)| letter).collect(),
            figures: board.map(|board| (board.par, board.difficulty.score)),
            rate: board.and_then(|board| board.par_rate),
            title: day.marks.title.as_ref(),
            note: day.marks.note.as_ref(),
        }
    }

    fn of_past(past: &'a FoundBoard) -> Option<Self> {
        let (figures, title) = (Some((past.par, past.difficulty.score)), past.title.as_ref());
        Some(Self { date: past.date?, badges: "H".into(), figures, rate: None, title, note: None })
    }
}

pub(crate) fn months(past: &[FoundBoard], days: &[DayView], outline: &Outline) -> String {
    let cells = past.iter().filter_map(Cell::of_past).chain(days.iter().map(Cell::of_day));
    let cells = Vec::from_iter(cells);
    if cells.is_empty() {
        return match outline.last {
            Some(last) => {
                format!("The calendar has no days then. It runs from {} to {last}.", outline.first)
            }
            None => "The calendar has no days yet: run `pipmill generate`.".to_owned(),
        } + " `pipmill calendar find --state history` lists any imported boards.";
    }
    let months = cells.chunk_by(|one, other| one.date.month() == other.date.month()).map(month);
    let rated = cells.iter().find_map(|cell| cell.rate).map_or("", |_| ", and par rate");
    let history = if past.is_empty() { "" } else { "  H history" };
    let key = format!("R released  A approved  L locked  E edited  W waived{history}");
    format!("{}\nUnder each day: par / difficulty{rated}.  {key}", joined(months, "\n"))
}

fn month(days: &[Cell<'_>]) -> String {
    let heads = Weekday::ALL.map(|weekday| format!("{:<CELL$}", &weekday.to_string()[..3]));
    let mut said = vec![days[0].date.month().to_string(), heads.concat()];
    let monday = |day: &Cell<'_>| day.date - day.date.weekday() as i64;
    for week in days.chunk_by(|one, other| monday(one) == monday(other)) {
        let row = |text: fn(&Cell<'_>) -> String| {
            let on = |weekday| week.iter().find(|day| day.date.weekday() == weekday).map(text);
            Weekday::ALL
                .map(|weekday| format!("{:<CELL$}", on(weekday).unwrap_or_default()))
                .concat()
        };
        said.push(row(|day| format!("{} {}", day.date.day(), day.badges)));
        said.push(row(|day| {
            day.figures.map_or("missing".to_owned(), |(par, score)| format!("{par} / {score}"))
        }));
        let rates = row(|day| day.rate.map(|rate| format!("{rate}%")).unwrap_or_default());
        said.extend(week.iter().find_map(|day| day.rate).map(|_| rates));
        said.push(String::new());
    }
    said.pop();
    for Cell { date, title, note, .. } in days {
        said.extend(title.map(|title| format!("{date} title: {}", inline(title))));
        said.extend(note.map(|note| format!("{date} note: {}", inline(note))));
    }
    lines(said)
}
