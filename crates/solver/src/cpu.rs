use std::fmt;

use fearless_simd::Level;

/// The vector instructions that the solvers use. The choice changes speed and nothing else.
#[derive(Clone, Copy, Debug)]
pub struct Cpu(pub(crate) Level);

impl Cpu {
    /// The widest that this machine has.
    pub fn best() -> Self {
        Self(Level::new())
    }

    /// Plain code that runs anywhere.
    pub const fn portable() -> Self {
        Self(Level::fallback())
    }

    /// Every choice that this machine can run, from the portable one to the best.
    pub fn available() -> Vec<Self> {
        let mut levels = vec![Level::fallback(), Level::baseline()];
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        {
            levels.extend(Level::new().as_sse4_2().map(Level::Sse4_2));
            levels.extend(Level::new().as_avx2().map(Level::Avx2));
        }
        levels.push(Level::new());
        levels.dedup_by_key(|level| std::mem::discriminant(level));
        levels.into_iter().map(Self).collect()
    }
}

/// The name of the instruction set, such as `avx2`.
impl fmt::Display for Cpu {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let level = format!("{:?}", self.0).to_lowercase();
        f.write_str(level.split('(').next().unwrap_or_default())
    }
}
