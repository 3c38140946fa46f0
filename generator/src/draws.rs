//! Unbiased draws from ChaCha's raw words. The `rand` crate's ranges and shuffles have changed
//! between its versions, and a calendar must not.

use pipmill_rules::Band;
use rand_chacha::ChaCha20Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

pub(crate) struct Draws(ChaCha20Rng);

impl Draws {
    pub(crate) fn new(key: [u8; 32]) -> Self {
        Self(ChaCha20Rng::from_seed(key))
    }

    /// A number from 0 to `last`.
    pub(crate) fn up_to(&mut self, last: u32) -> u32 {
        let mask = u32::MAX.checked_shr(last.leading_zeros()).unwrap_or(0);
        loop {
            let number = self.0.next_u32() & mask;
            if number <= last {
                return number;
            }
        }
    }

    pub(crate) fn within(&mut self, band: Band<u32>) -> u32 {
        band.least() + self.up_to(band.most() - band.least())
    }

    /// One of `items`, which must not be empty.
    pub(crate) fn one_of<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.up_to(items.len() as u32 - 1) as usize]
    }

    /// One of `items`, if there are any.
    pub(crate) fn any_of<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        (!items.is_empty()).then(|| self.one_of(items))
    }

    /// 0 half of the time, 1 a quarter of the time, and so on.
    pub(crate) fn halvings(&mut self) -> u32 {
        self.0.next_u32().trailing_zeros()
    }

    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.up_to(last as u32) as usize);
        }
    }
}
