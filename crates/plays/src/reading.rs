//! Reading one log: each of its plays is replayed, and then offered or counted as bad.

use pipmill_calendar::{DayName, Error, Result};
use pipmill_data::{Intake, Try};
use pipmill_rules::{DailyGame, Date};
use pipmill_tables::{Opened, Place, Streamed, TableFile};
use ring::digest;

use crate::claim::{Claim, RowError};
use crate::logs::access::{self, each_report, is_access_log};
use crate::logs::progress::{Export, Played, is_progress};
use crate::logs::table::{self, Dates, LAYOUT};
use crate::replay::{ReplayError, Replayed, Replayer};
use crate::store::PlaysWriter;
use crate::tally::Endings;
use crate::{BadLine, BadRow, PlaysImported};

/// What one log came to.
#[derive(Default)]
pub(crate) struct LogRead {
    pub(crate) tally: PlaysImported,
    pub(crate) is_access_log: bool,
    /// Whether a last line was left for later, since it may be half written.
    pub(crate) has_held_back: bool,
}

/// One log, as far as it has been read.
pub(crate) struct Reading<'r, 'a> {
    file: &'r TableFile,
    writer: &'r PlaysWriter,
    intake: &'r mut Intake<'a>,
    replayer: &'r mut Replayer<'a>,
    read: LogRead,
    endings: Endings,
    /// A hash of its plays so far.
    digest: i64,
    /// How many times could not be read, and the first of them.
    untimed: Option<(u64, String)>,
}

impl<'r, 'a> Reading<'r, 'a> {
    pub(crate) fn new(
        file: &'r TableFile,
        writer: &'r PlaysWriter,
        intake: &'r mut Intake<'a>,
        replayer: &'r mut Replayer<'a>,
    ) -> Self {
        let (read, endings) = Default::default();
        Self { file, writer, intake, replayer, read, endings, digest: 0, untimed: None }
    }

    /// Reads it to its end. A log that `is_warm` may still be being written.
    pub(crate) fn read(mut self, is_warm: bool) -> Result<LogRead> {
        let (log, name) = (self.file.open()?, self.file.name());
        if is_progress(&log.start) {
            self.progress(log)?;
        } else if is_access_log(self.file.path(), &log)? {
            self.access_log(log)?;
            // Anyone can write in it, so nothing that it holds is worth a refusal or a warning.
            return Ok(LogRead { is_access_log: true, ..self.read });
        } else {
            let mut dates = Dates::of(self.file);
            self.replayer.begin_log();
            log.stream(&LAYOUT, |row| self.row(row, &mut dates, is_warm))?;
            if self.endings.hardly_finish()
                && let [(_, why), _, _, ..] = &self.replayer.far_misdated()?[..]
            {
                return Err(Error::Input(format!(
                    "{name} was not imported, since its dates or numbers seem to be off. One route of several: {why}"
                )));
            }
            self.read.tally.warnings.extend(self.endings.warning(&name));
        }
        let tally = &mut self.read.tally;
        if let Some(why) = self.endings.refusal(tally) {
            let causes: String = tally.causes.iter().map(|bad| format!("\n{bad}")).collect();
            return Err(Error::Input(format!("{name} was not imported, since {why}:{causes}")));
        }
        tally.warnings.extend(self.untimed.map(|(count, first)| {
            format!("{name}: plays kept without their time: {count}; the first is on {first}")
        }));
        Ok(self.read)
    }

    fn access_log(&mut self, log: Opened<'_>) -> Result<()> {
        each_report(self.file.path(), log.bytes, |line, token| {
            self.read.tally.rows += 1;
            let broken = || BadRow::Malformed.because("its token is cut off, or no page wrote it");
            let play = token.ok_or_else(|| broken().into()).and_then(|token| {
                let replayed = self.replay_on(token.calendar, token.date, access::claim(token))?;
                Ok((self.writer.key.hash(token.player), replayed))
            });
            self.take(Place { line, item: None }, play)
        })
    }

    fn progress(&mut self, log: Opened<'_>) -> Result<()> {
        let refuse = |why| Error::Input(format!("{}: {why}", self.file.name()));
        let export = Export::parse(&log.read_all()?).map_err(refuse)?;
        let player = self.writer.key.player(&export.player());
        for (item, Played { calendar, date, claim }) in (1..).zip(export.first_tries()) {
            self.read.tally.rows += 1;
            let play = self.replay_on(calendar, date, claim).map(|replayed| (player, replayed));
            self.take(Place { line: 1, item: Some(item) }, play)?;
        }
        Ok(())
    }

    /// Replays what one of our own pages has written, which names its calendar.
    fn replay_on(
        &mut self,
        calendar: &str,
        date: Date,
        claim: Result<Claim, RowError>,
    ) -> Result<Replayed, ReplayError> {
        if calendar != self.replayer.calendar_id {
            return Err(BadRow::NoSuchDay.because("it is of another calendar").into());
        }
        let claim = claim?;
        let day = self.replayer.day(DayName::Date(date), claim.moves.game())??;
        self.replayer.replay(&day, claim)
    }

    fn row(&mut self, row: Streamed<'_>, dates: &mut Dates<'_>, is_warm: bool) -> Result<()> {
        let place = row.row.place;
        if row.is_cut && is_warm {
            self.read.has_held_back = true;
            let why = "has no line end and may be half written, so it waits for the next night";
            self.read.tally.warnings.push(format!("{}: {place} {why}", self.file.name()));
            return Ok(());
        }
        self.read.tally.rows += 1;
        let player = match table::player(row) {
            Ok(name) => self.writer.key.hash(&name),
            Err(bad) => return self.take(place, Err(bad.into())),
        };
        for (game, typed) in table::games(row) {
            let play = self.replay_row(row, dates, game, typed).map(|replayed| (player, replayed));
            self.take(place, play)?;
        }
        Ok(())
    }

    fn replay_row(
        &mut self,
        row: Streamed<'_>,
        dates: &mut Dates<'_>,
        game: DailyGame,
        typed: &str,
    ) -> Result<Replayed, ReplayError> {
        let number = table::number(row, "number").map_err(|why| BadRow::BadDay.because(why))?;
        let numbered = self.replayer.date_of(number, game)?;
        let (date, doubt) = dates.read(row, |date| Some(date) == numbered)?;
        let day = self.replayer.named_day(number, date, game)?;
        let claim = table::claim(row, numbered.or(date), game, typed)?;
        let mut replayed =
            self.replayer.replay(&day, Claim { doubt: claim.doubt.or(doubt), ..claim })?;
        // A play is kept without a time that cannot be read, or its player's second try would count.
        replayed.played.seconds = table::seconds(row).unwrap_or_else(|why| {
            self.untimed.get_or_insert_with(|| (0, format!("{}: {why}", row.row.place))).0 += 1;
            None
        });
        Ok(replayed)
    }

    /// Offers a player's play, or counts it as bad.
    fn take(&mut self, place: Place, play: Result<(i64, Replayed), ReplayError>) -> Result<()> {
        match play {
            Ok((player, replayed)) => {
                self.endings.count(&replayed);
                self.digest = chained(self.digest, player, &replayed);
                let Replayed { given, played } = replayed;
                self.writer.file.ask(|_| self.intake.offer(&given, player, &played, self.digest))
            }
            Err(ReplayError::Row((cause, message))) => {
                let Place { line, item } = place;
                let named = || BadLine { file: self.file.name(), line, item, message };
                self.read.tally.add_bad(cause, 1, std::iter::once_with(named));
                Ok(())
            }
            Err(ReplayError::Calendar(error)) => Err(error),
        }
    }
}

/// A hash of one more play, and of the plays whose hash is `before`.
fn chained(before: i64, player: i64, Replayed { given, played }: &Replayed) -> i64 {
    let Try { revision, moves, time, .. } = played;
    let figures = [before, player, given.day(), (*revision).into(), time.unwrap_or(0)];
    let mut hash = digest::Context::new(&digest::SHA256);
    figures.iter().for_each(|figure| hash.update(&figure.to_be_bytes()));
    [<&str>::from(given.game), moves].iter().for_each(|text| hash.update(text.as_bytes()));
    i64::from_be_bytes(*hash.finish().as_ref().first_chunk().expect("a hash has 32 bytes"))
}
