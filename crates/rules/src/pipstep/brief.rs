//! A tier's brief: what it asks of a board's legs, themes and pieces, and of its par rate. The solver
//! and the validator each grade a board in their own way, and both are judged here.

use super::play::TWO_STARS_OVER_PAR;
use super::{Grade, Idea, Puzzle, Sketch, Theme, Tier};
use crate::{Band, Face};

/// One way in which a board falls short of its tier's brief.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message says what its breach is")]
pub enum BriefBreach {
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

impl BriefBreach {
    /// A fixed name for machines, such as `idea` or `long_leg`.
    pub fn kind(&self) -> &'static str {
        self.into()
    }
}

impl Tier {
    /// Whether it asks anything of a board's legs.
    pub const fn has_brief(&self) -> bool {
        self.idea.is_some()
            || self.max_slack.is_some()
            || self.max_leg.is_some()
            || self.chip_by_chip
    }

    /// The most rolls that a chip-by-chip player may need on a board with this par.
    pub fn most_chip_by_chip(&self, par: u32) -> Option<u32> {
        self.chip_by_chip.then(|| par.saturating_add(TWO_STARS_OVER_PAR))
    }

    /// Every way in which a puzzle with this grade falls short of the brief.
    pub fn brief_breaches(&self, puzzle: &Puzzle, grade: &Grade) -> Vec<BriefBreach> {
        let over = |is: u32, most: Option<u32>| Some(is).zip(most).filter(|(is, most)| is > most);
        let idea = self.idea.filter(|wanted| !wanted.contains(grade.idea));
        let rated = self.par_rate.zip(self.model());
        let rated = rated.map(|(wanted, model)| (model.par_rate(puzzle, grade), wanted));
        let board = &puzzle.board;
        let themes = self.themes.iter().filter(|theme| !puzzle.themes.contains(theme));
        let numbers =
            self.numbers.iter().filter(|face| board.setup().chips[face.index()].is_none());
        let breaches = [
            idea.map(|wanted| BriefBreach::Idea { is: grade.idea, wanted }),
            over(grade.slack, self.max_slack).map(|(is, most)| BriefBreach::Slack { is, most }),
            over(grade.longest_leg(), self.max_leg)
                .map(|(is, most)| BriefBreach::LongLeg { is, most }),
            over(grade.chip_by_chip, self.most_chip_by_chip(puzzle.par))
                .map(|(is, most)| BriefBreach::ChipByChip { is, most }),
            rated
                .filter(|(is, wanted)| !wanted.contains(*is))
                .map(|(is, wanted)| BriefBreach::ParRate { is, wanted }),
            (self.symmetric && !board.has_symmetric_walls()).then_some(BriefBreach::Symmetric),
            self.sketch.filter(|sketch| !sketch.is_kept_by(board)).map(BriefBreach::Sketch),
        ];
        let lacking = themes.map(|&theme| BriefBreach::Theme(theme));
        let lacking = lacking.chain(numbers.map(|&face| BriefBreach::Number(face)));
        breaches.into_iter().flatten().chain(lacking).collect()
    }
}
