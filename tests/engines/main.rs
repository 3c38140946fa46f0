//! The solver and the generator, held against known answers and against the validator.

mod boards;
mod collections;
mod known;
mod legs;
mod par;
mod random;
mod strategy;
mod trays;
mod walkthrough;

use std::sync::LazyLock;

use pipmill_rules::pipfold::JokerRule;
use pipmill_solver::Cpu;
use pipmill_solver::pipfold::Strategy;

static STRATEGY: LazyLock<Strategy> = LazyLock::new(|| {
    // A pool of its own, since tests on the global one may be waiting for this.
    let pool = rayon::ThreadPoolBuilder::new().build().unwrap();
    pool.install(|| Strategy::new(Cpu::best(), JokerRule::Standard))
});
