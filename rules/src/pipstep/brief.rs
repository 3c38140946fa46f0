//! A tier's brief: what it asks of a board's legs, and the par rate that goes with them. The solver
//! and the validator each grade a board in their own way, and both are judged here.

use super::play::TWO_STARS_OVER_PAR;
use super::{Grade, Idea, Puzzle, Tier};
use crate::Band;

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
        ];
        breaches.into_iter().flatten().collect()
    }
}
