//! A tier's brief: what it asks of a board's legs, themes and pieces, and of its par rate. The solver
//! and the validator each grade a board in their own way, and both are judged here.

use super::play::TWO_STARS_OVER_PAR;
use super::{Breach, Grade, Puzzle, Tier};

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
    pub fn brief_breaches(&self, puzzle: &Puzzle, grade: &Grade) -> Vec<Breach> {
        let over = |is: u32, most: Option<u32>| Some(is).zip(most).filter(|(is, most)| is > most);
        let idea = self.idea.filter(|wanted| !wanted.contains(grade.idea));
        let rated = self.par_rate.zip(self.model());
        let rated = rated.map(|(wanted, model)| (model.par_rate(puzzle, grade), wanted));
        let board = &puzzle.board;
        let themes = self.themes.iter().filter(|theme| !puzzle.themes.contains(theme));
        let numbers =
            self.numbers.iter().filter(|face| board.setup().chips[face.index()].is_none());
        let breaches = [
            idea.map(|wanted| Breach::Idea { is: grade.idea, wanted }),
            over(grade.slack, self.max_slack).map(|(is, most)| Breach::Slack { is, most }),
            over(grade.longest_leg(), self.max_leg).map(|(is, most)| Breach::LongLeg { is, most }),
            over(grade.chip_by_chip, self.most_chip_by_chip(puzzle.par))
                .map(|(is, most)| Breach::ChipByChip { is, most }),
            rated
                .filter(|(is, wanted)| !wanted.contains(*is))
                .map(|(is, wanted)| Breach::ParRate { is, wanted }),
            (self.symmetric && !board.has_symmetric_walls()).then_some(Breach::Symmetric),
            self.sketch.filter(|sketch| !sketch.is_kept_by(board)).map(Breach::Sketch),
        ];
        let lacking = themes.map(|&theme| Breach::Theme(theme));
        let lacking = lacking.chain(numbers.map(|&face| Breach::Number(face)));
        breaches.into_iter().flatten().chain(lacking).collect()
    }
}
