use std::path::Path;

use pipmill_rules::Date;
use serde::Serialize;

use crate::calendar::Seen;
use crate::files::disk::{self, Readers};
use crate::files::paths::absolute;
use crate::files::privacy::Private;
use crate::files::sheet::cells::{Stamp, cells, guard};
use crate::{DayView, Grounds, Mill, Result};

const HEADER: [&str; 12] = [
    "date",
    "weekday",
    "number",
    "state",
    "code",
    "par",
    "difficulty",
    "title",
    "note",
    "locked",
    "approved",
    "stamp",
];

/// What writing a sheet did.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Sheeted {
    /// How many days it has.
    pub days: usize,
    /// Where the file that it replaced now is, if that held anything of its own.
    pub replaced: Option<String>,
}

pub(crate) fn sheet(mill: &Mill, from: Date, through: Date) -> Result<Vec<u8>> {
    Ok(csv(&mill.days(from, through, false)?))
}

pub(crate) fn write_sheet(mill: &Mill, path: &Path, from: Date, through: Date) -> Result<Sheeted> {
    Seen::check_private(mill, Private::Sheet, path)?;
    let days = mill.days(from, through, false)?;
    let is_spent = || {
        let trial = Mill { dry_run: true, ..mill.clone() };
        let read = trial.read_sheet(&absolute(path), &Grounds::default());
        read.is_ok_and(|change| change.changes.is_empty())
    };
    let in_the_way = path.metadata().is_ok_and(|found| found.is_file() && found.len() > 0);
    let aside = (in_the_way && !is_spent()).then(|| disk::name_for_replaced(path));
    if !mill.dry_run {
        aside.iter().try_for_each(|aside| disk::keep_as(path, aside))?;
        disk::write(path, &csv(&days), Readers::Owner)?;
    }
    Ok(Sheeted { days: days.len(), replaced: aside.map(|aside| aside.display().to_string()) })
}

fn csv(days: &[DayView]) -> Vec<u8> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    let mut rows = std::iter::once(HEADER.map(str::to_owned)).chain(days.iter().map(row));
    rows.try_for_each(|row| writer.write_record(row)).expect("writing to memory cannot fail");
    let mut bytes = writer.into_inner().expect("writing to memory cannot fail");
    if !bytes.is_ascii() {
        // Without this mark, Excel reads UTF-8 as Windows-1252.
        bytes.splice(0..0, "\u{feff}".bytes());
    }
    bytes
}

fn row(day: &DayView) -> [String; 12] {
    let board = day.pipstep.as_ref();
    let cells = cells(board.map(|board| board.code), &day.marks);
    let stamp = Stamp::write(day.date, &cells);
    let [code, title, note, locked, approved] = cells;
    [
        day.date.to_string(),
        day.weekday.to_string(),
        day.number.map(|number| number.to_string()).unwrap_or_default(),
        day.state.to_string(),
        code,
        board.map(|board| board.par.to_string()).unwrap_or_default(),
        board.map(|board| board.difficulty.score.to_string()).unwrap_or_default(),
        guard(&title),
        guard(&note),
        locked,
        approved,
        stamp,
    ]
}
