//! The quality gates, stated once. The solver and the validator each take a board's measures in
//! their own way, and both are judged here.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Board, ChipSet, Idea, Sketch, Square, SquareSet, Theme, Tier};
use crate::{Band, Face, Score};

/// What the gates need to know of a solvable board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Measures {
    /// The fewest rolls that finish.
    pub par: u32,
    /// How many roll sequences finish at par.
    pub routes: u64,
    /// What par would be if any face counted.
    pub walk: u32,
    /// The walls without which par is the same.
    pub idle_walls: SquareSet,
    /// The chips without which par is the same.
    pub idle_chips: ChipSet,
    /// The squares, other than walls, that the die cannot reach.
    pub sealed: SquareSet,
    /// How many columns and rows the route touches.
    pub span: (u8, u8),
    /// The difficulty score.
    pub difficulty: Score,
}

/// A rule of quality that a curator may waive.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    JsonSchema,
    Deserialize,
    strum::Display,
    strum::IntoStaticStr,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[expect(missing_docs, reason = "each is named after its breach or conflict")]
pub enum Gate {
    Size,
    Chips,
    Walls,
    Sealed,
    Par,
    IdleChip,
    IdleWall,
    Routes,
    Span,
    Walk,
    Difficulty,
    WallPattern,
    TopFace,
    /// All that a tier asks of a board's legs, themes, pieces and par rate.
    Brief,
}

/// One way in which a board falls short of its tier.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
#[expect(missing_docs, reason = "each message says what its breach is")]
pub enum Breach {
    #[error("the board is {is}×{is}, and the tier asks for {wanted}×{wanted}")]
    Size { is: u8, wanted: u8 },
    #[error("the number of chips is {is}, and the tier asks for {wanted}")]
    Chips { is: u32, wanted: Band<u32> },
    #[error("the number of walls is {is}, and the tier asks for {wanted}")]
    Walls { is: u32, wanted: Band<u32> },
    #[error("the square {0} is sealed off")]
    Sealed(Square),
    #[error("par is {is}, and the tier asks for {wanted}")]
    Par { is: u32, wanted: Band<u32> },
    #[error("the chip {0} is idle: par is the same without it")]
    IdleChip(Face),
    #[error("the wall at {0} is idle: par is the same without it")]
    IdleWall(Square),
    #[error("{is} routes finish at par, and the tier allows {most}")]
    Routes { is: u64, most: u64 },
    #[error("the route spans {columns} columns and {rows} rows, and should span {least} of each")]
    Span { columns: u8, rows: u8, least: u8 },
    #[error("par is {0} even if any face counts, so the faces do not matter")]
    Walk(u32),
    #[error("the difficulty is {is}, and the tier asks for {wanted}")]
    Difficulty { is: Score, wanted: Band<Score> },
    #[error("the idea is {is}, and the tier asks for {wanted}")]
    Idea { is: Idea, wanted: Band<Idea> },
    #[error("a leg has a slack of {is}, and the tier allows {most}")]
    Slack { is: u32, most: u32 },
    #[error("a leg takes {is} rolls, and the tier allows {most}")]
    LongLeg { is: u32, most: u32 },
    #[error("a chip-by-chip player takes {is} rolls, and two stars allow {most}")]
    ChipByChip { is: u32, most: u32 },
    #[error("the par rate is {is}%, and the tier asks for {wanted}%")]
    ParRate { is: u32, wanted: Band<u32> },
    #[error("the route lacks the theme {0}, which the tier asks for")]
    Theme(Theme),
    #[error("no chip has the number {0}, which the tier asks for")]
    Number(Face),
    #[error("the walls are not symmetric, as the tier asks")]
    Symmetric,
    #[error("the board lacks pieces of the tier's sketch, {0}")]
    Sketch(Sketch),
}

impl Breach {
    /// The gate that it breaches.
    pub const fn gate(&self) -> Gate {
        match self {
            Self::Size { .. } => Gate::Size,
            Self::Chips { .. } => Gate::Chips,
            Self::Walls { .. } => Gate::Walls,
            Self::Sealed(_) => Gate::Sealed,
            Self::Par { .. } => Gate::Par,
            Self::IdleChip(_) => Gate::IdleChip,
            Self::IdleWall(_) => Gate::IdleWall,
            Self::Routes { .. } => Gate::Routes,
            Self::Span { .. } => Gate::Span,
            Self::Walk(_) => Gate::Walk,
            Self::Difficulty { .. } => Gate::Difficulty,
            Self::Idea { .. }
            | Self::Slack { .. }
            | Self::LongLeg { .. }
            | Self::ChipByChip { .. }
            | Self::ParRate { .. }
            | Self::Theme(_)
            | Self::Number(_)
            | Self::Symmetric
            | Self::Sketch(_) => Gate::Brief,
        }
    }

    /// A fixed name for machines, such as `idle_wall` or `long_leg`.
    pub fn kind(&self) -> &'static str {
        self.into()
    }
}

/// A curator's leave for one board to breach the gates that it names.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema, Deserialize)]
pub struct Waiver {
    /// The gates excused.
    pub gates: Vec<Gate>,
    /// Why.
    pub reason: String,
}

impl Waiver {
    /// Whether it excuses `gate`. Any waiver covers the brief without naming it: a board's legs never
    /// change, so a breach was known when the board was forced.
    pub fn covers(&self, gate: Gate) -> bool {
        gate == Gate::Brief || self.gates.contains(&gate)
    }
}

impl Tier {
    /// How many columns, and how many rows, the route must touch.
    pub const fn least_span(&self, size: u8) -> u8 {
        if self.use_space { size.saturating_sub(1) } else { 0 }
    }

    /// The least span that the tier asks of a board with these `sealed` squares. Decoration may leave
    /// less room.
    pub fn least_span_on(&self, board: &Board, sealed: SquareSet) -> u8 {
        if self.decoration().is_empty() {
            return self.least_span(board.size());
        }
        let (columns, rows) = board.floor().except(sealed).span();
        self.least_span(columns.min(rows))
    }

    /// Every way in which `board` falls short of this tier.
    pub fn breaches(&self, board: &Board, measures: &Measures) -> Vec<Breach> {
        let Measures { par, routes, walk, span: (columns, rows), difficulty, .. } = *measures;
        let (size, chips, walls) =
            (board.size(), board.chips().count() as u32, board.walls().len());
        let least = self.least_span_on(board, measures.sealed);
        let gates = [
            (size == self.size, Breach::Size { is: size, wanted: self.size }),
            (self.chips.contains(chips), Breach::Chips { is: chips, wanted: self.chips }),
            (self.walls.contains(walls), Breach::Walls { is: walls, wanted: self.walls }),
            (self.par.contains(par), Breach::Par { is: par, wanted: self.par }),
            (routes <= self.max_routes, Breach::Routes { is: routes, most: self.max_routes }),
            (columns.min(rows) >= least, Breach::Span { columns, rows, least }),
            (par > walk || !self.above_walk, Breach::Walk(walk)),
            (
                self.difficulty.contains(difficulty),
                Breach::Difficulty { is: difficulty, wanted: self.difficulty },
            ),
        ];
        let mut breaches: Vec<Breach> =
            gates.into_iter().filter(|(met, _)| !met).map(|(_, breach)| breach).collect();
        if self.tight {
            breaches.extend(measures.idle_chips.iter().map(Breach::IdleChip));
            breaches.extend(measures.idle_walls.iter().map(Breach::IdleWall));
        }
        if self.use_space {
            breaches.extend(measures.sealed.iter().map(Breach::Sealed));
        }
        if !self.decoration().is_empty() {
            breaches.retain(|it| !matches!(it.gate(), Gate::Walls | Gate::IdleWall | Gate::Sealed));
        }
        breaches
    }
}
