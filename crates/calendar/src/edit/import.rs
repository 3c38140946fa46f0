//! Taking another program's boards in as history, and keeping the calendar clear of them.

use std::collections::{BTreeMap, BTreeSet};

use pipmill_data::{EntryState, Header, PastBoard};
use pipmill_rules::Date;
use pipmill_rules::pipstep::Board;
use pipmill_tables::Place;

use super::transaction::Transaction;
use crate::days::past::past_name;
use crate::days::state::Wanted;
use crate::words::listed;
use crate::{Finding, Refusal, Result};

/// What became of a file's boards.
#[derive(Default)]
pub struct ImportedBoards {
    /// How many joined the history.
    pub added: usize,
    /// How many the calendar had already.
    pub known: usize,
    /// What someone should look at.
    pub warnings: Vec<Finding>,
}

/// The history, with what a file has added to it so far.
#[derive(Default)]
struct Known {
    by_board: BTreeMap<Board, PastBoard>,
    by_date: BTreeMap<Date, PastBoard>,
    by_number: BTreeMap<u32, PastBoard>,
}

impl Known {
    fn add(&mut self, past: &PastBoard) {
        self.by_board.entry(past.board).or_insert_with(|| past.clone());
        self.by_date.extend(past.date.map(|date| (date, past.clone())));
        self.by_number.extend(past.number.map(|number| (number, past.clone())));
    }

    /// The board that has the date or the number of `past`. With neither, the first with its code.
    fn rival(&self, past: &PastBoard) -> Option<&PastBoard> {
        match (past.date, past.number) {
            (None, None) => self.by_board.get(&past.board),
            (date, number) => date
                .and_then(|date| self.by_date.get(&date))
                .or_else(|| self.by_number.get(&number?)),
        }
    }
}

/// Whether two rows have one board, and no date or number in which they differ.
fn is_same(one: &PastBoard, other: &PastBoard) -> bool {
    one.board == other.board
        && one.date.zip(other.date).is_none_or(|(one, other)| one == other)
        && one.number.zip(other.number).is_none_or(|(one, other)| one == other)
}

/// Why `past` cannot have come before the calendar that `header` describes.
fn overlap(past: &PastBoard, header: &Header) -> Option<String> {
    let Header { launch, first_number, .. } = *header;
    match (past.date, past.number) {
        (Some(date), _) if date >= launch => {
            Some(format!("{date} is not before the launch, {launch}"))
        }
        (_, Some(number)) if number >= first_number => {
            Some(format!("number {number} is not below the launch day's, {first_number}"))
        }
        _ => None,
    }
}

impl Transaction<'_> {
    /// Adds the `boards` that the history lacks. It is refused if any contradicts the calendar.
    pub fn import(&mut self, boards: &[(Place, PastBoard)]) -> Result<ImportedBoards> {
        let (header, entry) = (self.header()?, self.latest_entry()? + 1);
        let (mut known, mut taken, mut contradictions) =
            (Known::default(), ImportedBoards::default(), Vec::new());
        self.is_unshown = self.store.remove_rotted_past()? > 0;
        self.store.past_boards()?.iter().for_each(|past| known.add(past));
        // Adding such a row would put its board in the history twice.
        let stored = known.by_board.clone();
        let is_unmatched =
            |past: &PastBoard| stored.get(&past.board).is_some_and(|ours| is_same(ours, past));
        let mut has_unmatched = false;

        for (place, past) in boards {
            let about = |finding: Finding| finding.in_file(*place, past.date, past.number);
            let contradiction = match (known.rival(past), overlap(past, &header)) {
                (Some(ours), _) if is_same(ours, past) => {
                    taken.known += 1;
                    taken.warnings.extend(self.compare_past(ours, past)?.map(about));
                    continue;
                }
                (Some(ours), _) => {
                    format!("it contradicts {}, which is {}", past_name(ours), ours.board)
                }
                (None, _) if is_unmatched(past) => {
                    has_unmatched = true;
                    "an earlier import has this board, without this date or number".to_owned()
                }
                (None, Some(_)) if self.has_released(past)? => {
                    taken.known += 1;
                    continue;
                }
                (None, Some(overlap)) => overlap,
                (None, None) => {
                    self.store.add_past(past, entry)?;
                    known.add(past);
                    (taken.added, self.is_unshown) = (taken.added + 1, true);
                    continue;
                }
            };
            contradictions.push(about(Finding::error("contradiction", contradiction)));
        }
        if !contradictions.is_empty() {
            let remedy = if has_unmatched {
                "Take that import back with `pipmill calendar undo`, or leave those rows out."
                    .into()
            } else {
                self.remedy(boards, &header)?
            };
            return Err(Refusal::Import { findings: contradictions, remedy }.into());
        }
        taken.warnings.extend(self.part_from_past()?);
        Ok(taken)
    }

    /// What to do about `boards`, some of which contradict the calendar.
    fn remedy(&self, boards: &[(Place, PastBoard)], header: &Header) -> Result<String> {
        let all = || boards.iter().map(|(_, past)| past);
        let launch = all().filter_map(|past| past.date).max().filter(|&last| last >= header.launch);
        let number =
            all().filter_map(|past| past.number).max().filter(|&last| last >= header.first_number);
        let options = [
            launch.map(|last| format!(" --launch {}", last + 1)),
            number.map(|last| format!(" --first-number {}", last + 1)),
        ];
        Ok(match options.into_iter().flatten().collect::<String>() {
            none if none.is_empty() => {
                "Mend the file, or take an earlier import back with `pipmill calendar undo`."
                    .to_owned()
            }
            options if self.released_through()?.is_none() => {
                format!("Nothing is released yet, so{options} would move the calendar past them.")
            }
            _ if launch.is_none() => {
                "Leave those rows out, or leave the numbers out with --column number=".to_owned()
            }
            _ => "Days are released, so the launch is fixed. Leave those rows out, or import in \
                  an empty folder, which starts a calendar that follows them."
                .to_owned(),
        })
    }

    /// Mends a proved par that has rotted, and warns of anything else that the file says anew.
    fn compare_past(&mut self, ours: &PastBoard, theirs: &PastBoard) -> Result<Option<Finding>> {
        if ours.par != theirs.par {
            self.store.put_past_par(&theirs.board, theirs.par)?;
            self.is_unshown = true;
        }
        let news = [
            ("date", theirs.date.is_some() && theirs.date != ours.date),
            ("number", theirs.number.is_some() && theirs.number != ours.number),
            ("par", theirs.claimed_par.is_some() && theirs.claimed_par != ours.claimed_par),
            ("title", theirs.title.is_some() && theirs.title != ours.title),
        ];
        let news: Vec<_> =
            news.into_iter().filter_map(|(name, is_new)| is_new.then_some(name)).collect();
        let message = format!(
            "{} stays as it was first imported, without this {}",
            past_name(ours),
            news.join(" and ")
        );
        Ok((!news.is_empty()).then(|| Finding::warning("already_imported", message)))
    }

    /// Whether `past` is one of this calendar's own released days.
    fn has_released(&self, past: &PastBoard) -> Result<bool> {
        let counted = past.number.map(|number| self.counted_date(number)).transpose()?;
        let Some(date) = past.date.or(counted).filter(|&date| counted.is_none_or(|is| is == date))
        else {
            return Ok(false);
        };
        let is_ours = self.board(date)?.is_some_and(|record| record.puzzle.board == past.board);
        Ok(is_ours && self.is_released(date)?)
    }

    /// Changes the launch day's number, until the first release.
    pub fn renumber(&mut self, first_number: u32) -> Result<()> {
        let header = self.header()?;
        if header.first_number == first_number {
            return Ok(());
        } else if self.released_through()?.is_some() {
            return Err(Refusal::Numbered.into());
        }
        self.notices.push(format!(
            "the launch day is now number {first_number}, so this import cannot be undone"
        ));
        self.state = EntryState::Final;
        Ok(self.store.put_header(&Header { first_number, ..header })?)
    }

    /// Refuses a launch or a numbering that reaches back into the history.
    pub fn check_past_is_past(&self) -> Result<()> {
        let header = self.header()?;
        let late = self.store.past_on(header.launch..=Date::MAX)?.pop();
        match late.or(self.store.past_numbered(header.first_number.into()..=i64::MAX)?.pop()) {
            Some(past) => Err(Refusal::BeforePast(past_name(&past)).into()),
            None => Ok(()),
        }
    }

    /// Remakes the plain drafts that clash with the history. A curator's draft stays, and has any
    /// clash but a twin waived. Gives a warning for each clash that is left.
    pub(crate) fn part_from_past(&mut self) -> Result<Vec<Finding>> {
        let (mut remade, mut warnings) = (BTreeSet::new(), Vec::new());
        for date in self.days_near_past()? {
            let (errors, lesser): (Vec<_>, _) =
                self.stored_past_findings(date)?.into_iter().partition(Finding::is_error);
            if self.is_released(date)? {
                warnings.extend(lesser);
            } else if !errors.is_empty() && !self.is_curated(date)? {
                remade.insert(date);
            } else {
                self.waive(date, &errors, "the history was imported after this board was chosen")?;
                warnings.extend(errors.iter().map(|error| {
                    let outcome = if error.is_waivable() {
                        "It is locked or edited, so it stays, with that waived"
                    } else {
                        "It is locked or edited, so it stays, but it cannot be released: replace it"
                    };
                    let warning =
                        Finding::warning("clashing_draft", format!("{}. {outcome}", error.message));
                    Finding { date: error.date, game: error.game, ..warning }
                }));
            }
        }
        if !remade.is_empty() {
            let days = listed(&remade);
            self.notices
                .push(format!("these drafts clashed with the history, and were remade: {days}"));
        }
        self.regenerate(&Wanted { boards: remade, ..Wanted::default() }).map(|()| warnings)
    }
}
