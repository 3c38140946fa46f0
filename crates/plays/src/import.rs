//! Importing logs, by hand or at night. Bad rows are counted, and stop nothing.

use std::fs::Metadata;
use std::os::unix::fs::MetadataExt;
use std::time::Duration;

use pipmill_calendar::{Calendar, Error, Mill, Result};
use pipmill_data::{Intake, IntakeCounts, Plays};
use pipmill_tables::TableFile;

use crate::PlaysImported;
use crate::counting::add_try;
use crate::logs::folder::{logs_in, put_oldest_first};
use crate::reading::{LogRead, Reading};
use crate::replay::Replayer;
use crate::store::PlaysWriter;

/// So many bad rows in a night, if they are over a tenth of all, mean that a client is at fault.
const MANY_BAD_ROWS: u64 = 10;
/// A log that has changed within this time may still be being written.
const STILL_WARM: Duration = Duration::from_secs(3600);

/// Imports each of `files`, or all the logs in one that is a folder. Unless it was found in a folder,
/// a file that is refused stops them all.
pub fn import(mill: &Mill, files: &[TableFile]) -> Result<PlaysImported> {
    let calendar = Calendar::open(mill)?;
    let writer = PlaysWriter::open(mill, &calendar.header()?.id)?;
    let (mut importer, mut files) = (Importer::new(&calendar, &writer)?, files.to_vec());
    put_oldest_first(&mut files, TableFile::path);
    for file in &files {
        if !file.path().is_dir() {
            let read = importer.read(file, false)?;
            let why = match read.is_access_log {
                true => Some("was read as an access log, and has no reports"),
                false => file.is_filtered().then_some("has no row that --where keeps"),
            };
            let why = why.filter(|_| read.tally.rows == 0);
            importer.all.warnings.extend(why.map(|why| format!("{} {why}", file.name())));
            continue;
        }
        let (before, mut refusals) = (importer.all.files, Vec::new());
        for log in logs_in(file.path())? {
            refusals.extend(importer.try_to_read(&file.at(log), false)?.err());
        }
        if importer.all.files == before && !refusals.is_empty() {
            return Err(Error::Input(refusals.join("\n")));
        }
        importer.all.warnings.extend(refusals);
    }
    let imported = importer.finish()?;
    writer.save(mill).map(|()| imported)
}

/// What differs once a log has changed, or is to be read in another way. Rotating it only renames it.
fn state_of(log: &Metadata, folder: &TableFile) -> String {
    let (file, length, time) = (log.ino(), log.len(), log.mtime());
    format!("{file} {length} {time}.{} {}", log.mtime_nsec(), folder.choices())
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
        let fingerprint = writer.key.hash(&state_of(&found, folder));
        if known.binary_search(&fingerprint).is_ok() {
            done.push(fingerprint);
            continue;
        }
        let is_warm =
            !matches!(found.modified().map(|at| at.elapsed()), Ok(Ok(age)) if age > STILL_WARM);
        let log = folder.at(path);
        match importer.try_to_read(&log, is_warm)? {
            Ok(read) => done.extend((!read.has_held_back).then_some(fingerprint)),
            Err(why) => {
                // The reason may quote a player's name, so it must not be what the night keeps.
                importer.all.warnings.push(why);
                troubles
                    .push(format!("{} was refused: `pipmill plays import` says why", log.name()));
            }
        }
    }
    let (bad, rows) = importer.in_tables;
    let imported = importer.finish()?;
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
    /// The bad rows and all the rows, but for those of access logs, in which anyone can put any.
    in_tables: (u64, u64),
}

impl<'a> Importer<'a> {
    fn new(calendar: &'a Calendar, writer: &'a PlaysWriter) -> Result<Self> {
        calendar.mill.observer.begin("Replaying", 0);
        Ok(Self {
            mill: &calendar.mill,
            writer,
            intake: writer.file.ask(Plays::intake)?,
            replayer: Replayer::new(calendar)?,
            all: PlaysImported::default(),
            in_tables: (0, 0),
        })
    }

    /// Reads a log that was found in a folder, all of it or none. The inner error is why it was refused.
    fn try_to_read(&mut self, file: &TableFile, is_warm: bool) -> Result<Result<LogRead, String>> {
        match self.read(file, is_warm) {
            Err(refusal @ (Error::Input(_) | Error::File(_))) => {
                self.writer.file.ask(|_| self.intake.drop_file())?;
                Ok(Err(refusal.to_string()))
            }
            other => other.map(Ok),
        }
    }

    fn read(&mut self, file: &TableFile, is_warm: bool) -> Result<LogRead> {
        let reading = Reading::new(file, self.writer, &mut self.intake, &mut self.replayer);
        let read = reading.read(is_warm)?;
        self.intake.end_file();
        if !read.is_access_log {
            self.in_tables =
                (self.in_tables.0 + read.tally.bad, self.in_tables.1 + read.tally.rows);
        }
        self.all.add_file(read.tally.clone());
        Ok(read)
    }

    fn finish(self) -> Result<PlaysImported> {
        let Self { mill, writer, intake, mut all, .. } = self;
        mill.observer.begin("Storing", 0);
        let IntakeCounts { stored, replacing, repeated, conflicting, forgotten, dropped } =
            writer.file.ask(|_| intake.finish(add_try, mill.today, mill.dry_run))?;
        all.warnings.extend((dropped > 0).then(|| {
            format!(
                "earlier plays deleted, since the imported history now has other boards on their \
                 days: {dropped}"
            )
        }));
        Ok(PlaysImported { imported: stored, replacing, repeated, conflicting, forgotten, ..all })
    }
}
