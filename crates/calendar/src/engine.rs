//! The solvers' tables, which jobs share.

use std::sync::OnceLock;

use pipmill_rules::pipfold::JokerRule;
use pipmill_solver::Cpu;
use pipmill_solver::pipfold::Strategy;
use pipmill_validator::pipfold::PlainStrategy;

/// The solvers' tables, each built when it is first needed and then kept.
pub struct Engine {
    cpu: Cpu,
    standard: OnceLock<Strategy>,
    free: OnceLock<Strategy>,
    plain: OnceLock<PlainStrategy>,
}

impl Engine {
    /// An engine with no table built yet.
    pub const fn new(cpu: Cpu) -> Self {
        Self { cpu, standard: OnceLock::new(), free: OnceLock::new(), plain: OnceLock::new() }
    }

    /// The instructions that it uses.
    pub const fn cpu(&self) -> Cpu {
        self.cpu
    }

    /// The optimal strategy for `rule`. Ask for it before a parallel loop, not inside one: building
    /// it needs the threads that would be waiting.
    pub fn strategy(&self, rule: JokerRule) -> &Strategy {
        let kept = match rule {
            JokerRule::Standard => &self.standard,
            JokerRule::Free => &self.free,
        };
        kept.get_or_init(|| Strategy::new(self.cpu, rule))
    }

    /// The validator's own strategy, which takes seconds to solve.
    pub fn plain_strategy(&self) -> &PlainStrategy {
        self.plain.get_or_init(PlainStrategy::solve)
    }
}
