//! What a proof or a judgement found, as users get it.

use std::fmt;

use pipmill_rules::pipstep::{Breach, Gate, Route, Waiver};
use pipmill_rules::{CollectionName, DailyGame, Date};
use pipmill_tables::Place;
use pipmill_validator::FalseClaim;
use schemars::JsonSchema;
use serde::Serialize;

/// How much a finding matters.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema, strum::Display,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Severity {
    /// Something claimed is false.
    Error,
    /// Worth a look, but no bar to publishing.
    Warning,
    /// A breach that a curator excused.
    Waived,
    /// A check that could not be made.
    Unchecked,
}

/// One thing that a check has to say.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Finding {
    /// The day, unless it concerns the calendar or the bundle as a whole.
    pub date: Option<Date>,
    /// The game, unless it concerns both.
    pub game: Option<DailyGame>,
    /// A fixed name for machines, such as `par_too_high`.
    pub kind: &'static str,
    /// How much it matters.
    pub severity: Severity,
    /// What was claimed, what was proved, and the evidence.
    pub message: String,
    /// The figure claimed, where one is wrong.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub claimed: Option<u64>,
    /// The figure proved.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub proved: Option<u64>,
    /// The route that beats a par.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub route: Option<Route>,
    /// The line of the file that it concerns, from 1. In a workbook, this is the row.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<u64>,
    /// Which of the file's JSON values it concerns, from 1, if they share lines.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub item: Option<u64>,
    /// The number that the file gives that day.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub number: Option<u32>,
    /// The gate that it is a breach of, which a waiver can name.
    #[serde(skip)]
    pub gate: Option<Gate>,
    /// The square or the chip, where a board can breach one gate with many.
    #[serde(skip)]
    pub piece: Option<String>,
    /// The reason in the waiver that excuses it.
    #[serde(skip)]
    pub excuse: Option<String>,
}

impl Finding {
    /// Something claimed is false.
    pub fn error(kind: &'static str, message: impl ToString) -> Self {
        Self {
            date: None,
            game: None,
            kind,
            severity: Severity::Error,
            message: message.to_string(),
            claimed: None,
            proved: None,
            route: None,
            line: None,
            item: None,
            number: None,
            gate: None,
            piece: None,
            excuse: None,
        }
    }

    /// Something is worth a look.
    pub fn warning(kind: &'static str, message: impl ToString) -> Self {
        Self { severity: Severity::Warning, ..Self::error(kind, message) }
    }

    /// A check could not be made.
    pub fn unchecked(kind: &'static str, message: impl ToString) -> Self {
        Self { severity: Severity::Unchecked, ..Self::error(kind, message) }
    }

    /// The finding, about one game on one day.
    pub fn on(self, date: Date, game: DailyGame) -> Self {
        Self { date: Some(date), ..self.about(game) }
    }

    /// The finding, about one game.
    pub fn about(self, game: DailyGame) -> Self {
        Self { game: Some(game), ..self }
    }

    /// The finding, about a collection or its board with this `number`.
    pub fn in_collection(self, name: CollectionName, number: Option<u32>) -> Self {
        let board = number.map(|number| format!("board {number} of ")).unwrap_or_default();
        let message = format!("{board}the collection {name}: {}", self.message);
        Self { message, ..self.about(DailyGame::Pipstep) }
    }

    /// The finding, about one row in a file of boards.
    pub fn in_file(self, place: Place, date: Option<Date>, number: Option<u32>) -> Self {
        Self {
            line: Some(place.line),
            item: place.item,
            date,
            number,
            ..self.about(DailyGame::Pipstep)
        }
    }

    /// The finding as waived, if `waiver` covers its gate.
    pub(crate) fn under(self, waiver: Option<&Waiver>) -> Self {
        let covers = |waiver: &Waiver| self.gate.is_some_and(|gate| waiver.covers(gate));
        match waiver {
            Some(waiver) if self.is_error() && covers(waiver) => Self {
                severity: Severity::Waived,
                message: format!("{} (waived: {})", self.message, waiver.reason),
                excuse: Some(waiver.reason.clone()),
                ..self
            },
            _ => self,
        }
    }

    /// Whether something claimed is false.
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// Whether it is the breach of a gate, which a curator may waive.
    pub const fn is_waivable(&self) -> bool {
        self.gate.is_some()
    }

    /// The finding as a warning that a draft needs mending.
    pub fn of_draft(&self) -> String {
        let remedy = if self.date.is_some() { "; `pipmill calendar remake` mends it" } else { "" };
        format!("a draft cannot be released: {self}{remedy}")
    }

    /// The findings as indented lines, for the end of a message.
    pub fn list(findings: &[Self]) -> String {
        findings.iter().map(|finding| format!("\n  {finding}")).collect()
    }

    /// The first few findings as indented lines, and a count of the rest.
    pub(crate) fn list_some(findings: &[Self]) -> String {
        let (shown, more) = findings.split_at(findings.len().min(20));
        let more = (!more.is_empty()).then(|| format!("\n  and {} more", more.len()));
        Self::list(shown) + &more.unwrap_or_default()
    }
}

impl From<FalseClaim> for Finding {
    fn from(fault: FalseClaim) -> Self {
        let (claimed, proved) = fault.figures().unzip();
        let finding = Self { claimed, proved, ..Self::error(fault.kind(), &fault) };
        match fault {
            FalseClaim::ParTooHigh { shorter, .. } => Self { route: Some(shorter), ..finding },
            FalseClaim::Gate(breach) => breach.into(),
            // Fair dice fail these tests now and then, and must be published all the same.
            FalseClaim::UnfairDice { .. } => Self { severity: Severity::Warning, ..finding },
            _ => finding,
        }
    }
}

impl From<Breach> for Finding {
    fn from(breach: Breach) -> Self {
        let piece = match breach {
            Breach::IdleWall(square) | Breach::Sealed(square) => Some(square.to_string()),
            Breach::IdleChip(face) => Some(face.to_string()),
            _ => None,
        };
        Self { gate: Some(breach.gate()), piece, ..Self::error(breach.kind(), breach) }
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line {
            write!(f, "{}", Place { line, item: self.item })?;
            self.date.iter().try_for_each(|date| write!(f, ", {date}"))?;
            self.number.iter().try_for_each(|number| write!(f, ", number {number}"))?;
            return write!(f, ": {}", self.message);
        }
        match (self.date, self.game) {
            (Some(date), Some(game)) => write!(f, "{date} {game}: ")?,
            (Some(date), None) => write!(f, "{date}: ")?,
            (None, Some(game)) => write!(f, "{game}: ")?,
            (None, None) => {}
        }
        f.write_str(&self.message)
    }
}
