//! Importing logs. Bad rows are counted, and stop nothing.

use std::os::unix::fs::MetadataExt;
use std::time::Duration;

use pipmill_calendar::{Calendar, Error, Mill, Result, absolute};
use pipmill_data::{Intake, Play, Plays};
use pipmill_rules::DailyGame::{Pipfold, Pipstep};
use pipmill_tables::{Place, Streamed, TableFile};

use crate::log::{self, Dates, LAYOUT, RowError, logs_in};
use crate::replay::{ReplayError, Replayed, Replayer};
use crate::store::PlaysWriter;
use crate::tally::Routes;
use crate::{BadLine, BadRow, PlaysImported};

/// So many bad rows in a night, if they are over a tenth of all, mean that a client is at fault.
const MANY_BAD_ROWS: u64 = 10;
/// A log that has changed within this time may still be being written.
const STILL_WARM: Duration = Duration::from_secs(3600);

/// Imports each of `files`, or all the logs in one that is a folder. Unless it was found in a folder,
/// a file that is refused stops them all.
pub fn import(mill: &Mill, files: &[TableFile]) -> Result<PlaysImported> {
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

/// Imports the logs in `folder` that have changed since the last night. Also gives what
/// someone must look into.
pub fn import_tonight(
    calendar: &Calendar,
    folder: &TableFile,
) -> Result<(PlaysImported, Vec<String>)> {
    let mill = &calendar.mill;
    let writer = PlaysWriter::open(mill, &calendar.header()?.id)?;
    let (known, mut done, mut troubles) = (writer.file.ask(Plays::logs)?, Vec::new(), Vec::new());
    let mut importer = Importer::new(calendar, &writer)?;
    for path in logs_in(folder.path())? {
        let Ok(found) = path.metadata() else { continue };
        let state = (folder.at(absolute(&path)), found.len(), found.mtime(), found.mtime_nsec());
        let fingerprint = writer.key.hash(&format!("{state:?}"));
        if known.binary_search(&fingerprint).is_err() {
            let is_warm =
                !matches!(found.modified().map(|at| at.elapsed()), Ok(Ok(age)) if age > STILL_WARM);
            let log = folder.at(path);
            if let Some(why) = importer.try_to_read(&log, is_warm)? {
                // The reason may quote a player's name, so it must not be what the night keeps.
                importer.all.warnings.push(why);
                troubles
                    .push(format!("{} was refused: `pipmill plays import` says why", log.name()));
                continue;
            } else if std::mem::take(&mut importer.has_held_back) {
                continue;
            }
        }
        done.push(fingerprint);
    }
    let imported = importer.finish()?;
    let PlaysImported { bad, rows, .. } = imported;
    troubles.extend((bad > rows / 10 && bad >= MANY_BAD_ROWS).then(|| {
        format!(
            "{bad} of the {rows} rows in tonight's logs are bad: `pipmill plays import` says why"
        )
    }));
    done.sort_unstable();
    if done != known && !mill.dry_run {
        writer.file.ask(|plays| plays.put_logs(&done))?;
    }
    writer.save(mill).map(|()| (imported, troubles))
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
    routes: Routes,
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
        let mut reading =
            Reading { name, dates, is_warm, tally, routes: Routes::default(), untimed: None };
        let before = self.intake.offered();
        file.stream(&LAYOUT, |row| self.row(&mut reading, row))?;

        let Reading { name, mut tally, routes, untimed, .. } = reading;
        if self.intake.offered() == before && tally.bad > 0 {
            let causes: String = tally.causes.iter().map(|bad| format!("\n{bad}")).collect();
            return Err(Error::Input(format!(
                "{name} was not imported, since every row is bad:{causes}"
            )));
        }
        tally.warnings.extend(routes.warning(&name));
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
            row.row.problem.as_ref().map(|flaw| BadRow::Malformed.because(format!("it {flaw}")));
        let player = match flaw.map_or_else(|| log::player(row), Err) {
            Ok(name) => self.writer.key.hash(&name),
            Err(bad) => {
                reading.count_bad(row, bad);
                return Ok(());
            }
        };
        let (route, game) = log::route_and_game(row);
        for (game, column, typed) in [(Pipstep, "route", route), (Pipfold, "game", game)] {
            let Some(typed) = typed else { continue };
            match self.replayer.replay(row, &mut reading.dates, game, typed) {
                Ok(Replayed { over_par: None, .. }) if row.may_be_cut_in(column) => {
                    let why =
                        "it has fewer cells than the header, so it may be cut off and no give-up";
                    reading.count_bad(row, BadRow::Malformed.because(why));
                }
                Ok(replayed) => {
                    let (over_par, moves) = (replayed.over_par, &*replayed.moves);
                    let play = Play { player, over_par, seconds: reading.seconds(row), moves };
                    reading.routes.count(&replayed, typed);
                    self.writer.file.ask(|_| self.intake.offer(&replayed.given, play))?;
                }
                Err(ReplayError::Row(bad)) => reading.count_bad(row, bad),
                Err(ReplayError::Calendar(error)) => return Err(error),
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
    fn count_bad(&mut self, row: Streamed<'_>, (cause, message): RowError) {
        let Place { line, item } = row.row.place;
        let named =
            std::iter::once_with(|| BadLine { file: self.name.clone(), line, item, message });
        self.tally.add_bad(cause, 1, named);
    }

    /// The row's time. A play whose time cannot be read is kept without it, or else the player's
    /// second try would count as their first.
    fn seconds(&mut self, row: Streamed<'_>) -> Option<u32> {
        log::seconds(row).unwrap_or_else(|why| {
            self.untimed.get_or_insert_with(|| (0, format!("{}: {why}", row.row.place))).0 += 1;
            None
        })
    }
}
