//! Importing logs. Bad rows are counted, and stop nothing.

use std::fmt;
use std::os::unix::fs::MetadataExt;
use std::time::Duration;

use pipmill_data::{Intake, Play, Plays};
use pipmill_rules::DailyGame::{Pipfold, Pipstep};
use serde::Serialize;

use super::replay::{Failure, Replayer};
use crate::calendar::Calendar;
use crate::files::paths::absolute;
use crate::files::plays::log::{self, BadRow, Dates, LAYOUT, Objection, logs_in};
use crate::files::plays::store::PlaysWriter;
use crate::files::table::{Place, Streamed};
use crate::{Error, Mill, Result, TableFile};

/// How many lines are named for each cause.
const LINES_NAMED: usize = 5;
/// A log that has changed within this time may still be being written.
const STILL_WARM: Duration = Duration::from_secs(3600);

/// What importing plays did. A row that has both a route and a game is two plays.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct PlaysImported {
    /// How many files were read.
    pub files: usize,
    /// How many rows they have.
    pub rows: u64,
    /// The plays that were stored.
    pub imported: u64,
    /// Those whose player had played that day and game already, here or in an earlier import.
    pub repeated: u64,
    /// Those of forgotten players.
    pub forgotten: u64,
    /// Those that could not be replayed.
    pub bad: u64,
    /// The same, by cause.
    pub causes: Vec<BadRows>,
    /// What the operator should know.
    pub warnings: Vec<String>,
}

/// The rows that were passed over for one cause.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct BadRows {
    /// The cause.
    pub cause: BadRow,
    /// How many they are.
    pub rows: u64,
    /// The first five.
    pub first: Vec<BadLine>,
}

/// One row that was passed over.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct BadLine {
    /// Its file.
    pub file: String,
    /// Its line, from 1. In a workbook, this is the row.
    pub line: u64,
    /// Which item it is, from 1, if the file is a JSON array.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub item: Option<u64>,
    /// What is wrong with it.
    pub message: String,
}

/// The count and the cause, and each of the first lines below that.
impl fmt::Display for BadRows {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "  {} {}", self.rows, self.cause)?;
        self.first.iter().try_for_each(|BadLine { file, line, item, message }| {
            write!(f, "\n    {file}, {}: {message}", Place { line: *line, item: *item })
        })
    }
}

impl PlaysImported {
    fn add_bad(&mut self, cause: BadRow, rows: u64, first: impl Iterator<Item = BadLine>) {
        let at = self.causes.partition_point(|known| known.cause < cause);
        if self.causes.get(at).is_none_or(|known| known.cause != cause) {
            self.causes.insert(at, BadRows { cause, rows: 0, first: Vec::new() });
        }
        let known = &mut self.causes[at];
        known.first.extend(first.take(LINES_NAMED - known.first.len()));
        known.rows += rows;
        self.bad += rows;
    }

    fn add_file(&mut self, file: Self) {
        (self.files, self.rows) = (self.files + 1, self.rows + file.rows);
        file.causes
            .into_iter()
            .for_each(|bad| self.add_bad(bad.cause, bad.rows, bad.first.into_iter()));
        self.warnings.extend(file.warnings);
    }
}

/// Imports each of `files`, or all the logs in one that is a folder. Unless it was found in a folder,
/// a file that is refused stops them all.
pub(crate) fn import(mill: &Mill, files: &[TableFile]) -> Result<PlaysImported> {
    let calendar = Calendar::open(mill)?;
    let writer = PlaysWriter::open(mill, &calendar.header()?.id)?;
    let mut importer = Importer::new(&calendar, &writer)?;
    for file in files {
        if !file.path().is_dir() {
            importer.read(file, false)?;
            continue;
        }
        let (before, mut refusals) = (importer.all.files, Vec::new());
        for log in logs_in(file.path())? {
            refusals.extend(importer.try_to_read(&file.at(log), false)?);
        }
        if importer.all.files == before && !refusals.is_empty() {
            return Err(Error::Input(refusals.join("\n")));
        }
        importer.all.warnings.extend(refusals);
    }
    let imported = importer.finish()?;
    writer.save(mill).map(|()| imported)
}

/// Imports the logs in `folder` that have changed since the last night. Also gives why any was refused.
pub(crate) fn import_tonight(
    calendar: &Calendar,
    folder: &TableFile,
) -> Result<(PlaysImported, Vec<String>)> {
    let mill = &calendar.mill;
    let writer = PlaysWriter::open(mill, &calendar.header()?.id)?;
    let (known, mut done, mut refusals) = (writer.file.ask(Plays::logs)?, Vec::new(), Vec::new());
    let mut importer = Importer::new(calendar, &writer)?;
    for path in logs_in(folder.path())? {
        let Ok(found) = path.metadata() else { continue };
        let state = (folder.at(absolute(&path)), found.len(), found.mtime(), found.mtime_nsec());
        let fingerprint = writer.key.hash(&format!("{state:?}"));
        if known.binary_search(&fingerprint).is_err() {
            let is_warm =
                !matches!(found.modified().map(|at| at.elapsed()), Ok(Ok(age)) if age > STILL_WARM);
            let refusal = importer.try_to_read(&folder.at(path), is_warm)?;
            let is_unfinished = std::mem::take(&mut importer.has_held_back) || refusal.is_some();
            refusals.extend(refusal);
            if is_unfinished {
                continue;
            }
        }
        done.push(fingerprint);
    }
    let imported = importer.finish()?;
    done.sort_unstable();
    if done != known && !mill.dry_run {
        writer.file.ask(|plays| plays.put_logs(&done))?;
    }
    writer.save(mill).map(|()| (imported, refusals))
}

struct Importer<'a> {
    mill: &'a Mill,
    writer: &'a PlaysWriter,
    intake: Intake<'a>,
    replayer: Replayer<'a>,
    all: PlaysImported,
    /// Whether a last line was left for later, since it may be half written.
    has_held_back: bool,
}

/// One file, as far as it has been read.
struct Reading<'a> {
    name: String,
    dates: Dates<'a>,
    is_warm: bool,
    tally: PlaysImported,
    /// Its Pipstep plays that gave up, and those that finished.
    routes: [u64; 2],
    /// How many times could not be read, and the first of them.
    untimed: Option<(u64, String)>,
}

impl<'a> Importer<'a> {
    fn new(calendar: &'a Calendar, writer: &'a PlaysWriter) -> Result<Self> {
        calendar.mill.observer.begin("Replaying", 0);
        Ok(Self {
            mill: &calendar.mill,
            writer,
            intake: writer.file.ask(Plays::intake)?,
            replayer: Replayer::new(calendar),
            all: PlaysImported::default(),
            has_held_back: false,
        })
    }

    /// Reads a log that was found in a folder, all of it or none. Gives why it was refused, if it was.
    fn try_to_read(&mut self, file: &TableFile, is_warm: bool) -> Result<Option<String>> {
        let before = self.intake.offered();
        match self.read(file, is_warm) {
            Err(refusal @ (Error::Input(_) | Error::File(_))) => {
                self.writer.file.ask(|_| self.intake.truncate(before))?;
                Ok(Some(refusal.to_string()))
            }
            other => other.map(|()| None),
        }
    }

    fn read(&mut self, file: &TableFile, is_warm: bool) -> Result<()> {
        let (name, dates, tally) = (file.name(), Dates::of(file), PlaysImported::default());
        let mut reading = Reading { name, dates, is_warm, tally, routes: [0; 2], untimed: None };
        let before = self.intake.offered();
        file.stream(&LAYOUT, &mut |row| self.row(&mut reading, row))?;

        let Reading { name, mut tally, routes, untimed, .. } = reading;
        if self.intake.offered() == before && tally.bad > 0 {
            let causes: String = tally.causes.iter().map(|bad| format!("\n{bad}")).collect();
            return Err(Error::Input(format!(
                "{name} was not imported, since every row is bad:{causes}"
            )));
        }
        if let [0, finished @ (1..)] = routes {
            tally.warnings.push(format!(
                "{name} has no give-ups among its {finished} Pipstep plays. If players who stop are \
                 not logged, every board looks easier than it is"
            ));
        }
        tally.warnings.extend(untimed.map(|(count, first)| {
            format!("{name}: plays kept without their time: {count}; the first is on {first}")
        }));
        self.all.add_file(tally);
        Ok(())
    }

    fn row(&mut self, reading: &mut Reading<'_>, row: Streamed<'_>) -> Result<()> {
        if row.is_cut && reading.is_warm {
            self.has_held_back = true;
            let (name, place) = (&reading.name, row.row.place);
            let why = "has no line end and may be half written, so it waits for the next night";
            reading.tally.warnings.push(format!("{name}: {place} {why}"));
            return Ok(());
        }
        reading.tally.rows += 1;
        let flaw =
            row.row.flaw.as_ref().map(|flaw| BadRow::Malformed.because(format!("it {flaw}")));
        let player = match flaw.map_or_else(|| log::player(row), Err) {
            Ok(name) => self.writer.key.hash(&name),
            Err(objection) => {
                reading.object(row, objection);
                return Ok(());
            }
        };
        let (route, game) = log::route_and_game(row);
        for (game, typed) in [(Pipstep, route), (Pipfold, game)] {
            let Some(typed) = typed else { continue };
            match self.replayer.replay(row, &mut reading.dates, game, typed) {
                Ok(replayed) => {
                    let mut play = Play::new(player, replayed.over_par, &replayed.moves);
                    play.seconds = reading.seconds(row);
                    reading.routes[usize::from(play.over_par.is_some())] +=
                        u64::from(game == Pipstep);
                    self.writer.file.ask(|_| self.intake.offer(&replayed.given, play))?;
                }
                Err(Failure::Row(objection)) => reading.object(row, objection),
                Err(Failure::Calendar(error)) => return Err(error),
            }
        }
        Ok(())
    }

    fn finish(self) -> Result<PlaysImported> {
        let Self { mill, writer, intake, mut all, .. } = self;
        mill.observer.begin("Storing", 0);
        let taken = writer.file.ask(|_| intake.finish(mill.dry_run))?;
        all.warnings.extend((taken.dropped > 0).then(|| {
            format!(
                "earlier plays deleted, since the imported history now has other boards on their \
                 days: {}",
                taken.dropped
            )
        }));
        (all.imported, all.repeated, all.forgotten) =
            (taken.added, taken.repeated, taken.forgotten);
        Ok(all)
    }
}

impl Reading<'_> {
    fn object(&mut self, row: Streamed<'_>, (cause, message): Objection) {
        let Place { line, item } = row.row.place;
        let named =
            std::iter::once_with(|| BadLine { file: self.name.clone(), line, item, message });
        self.tally.add_bad(cause, 1, named);
    }

    /// A time that cannot be read costs no play: the player's second try would then count.
    fn seconds(&mut self, row: Streamed<'_>) -> Option<u32> {
        log::seconds(row).unwrap_or_else(|why| {
            self.untimed.get_or_insert_with(|| (0, format!("{}: {why}", row.row.place))).0 += 1;
            None
        })
    }
}
