//! How often something may be asked for.

use std::hash::{BuildHasher, Hash, RandomState};
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

/// Keys share these by a secret hash, so a flood from any number of addresses takes no more memory.
const SLOTS: usize = 1 << 16;

/// A limit has been reached.
#[derive(Debug, thiserror::Error)]
#[error("too many {what}: try again in {seconds} s")]
pub struct TooMany {
    what: &'static str,
    /// How long to wait, for `Retry-After`.
    pub seconds: u64,
}

impl TooMany {
    /// There are too many of `what`, until `wait` has passed.
    pub const fn new(what: &'static str, wait: Duration) -> Self {
        Self { what, seconds: wait.as_secs() + 1 }
    }
}

/// Allows each key a burst, and then one more at each interval.
///
/// A slot holds the time by which its key will have waited off all that it has taken. With a burst
/// of 3 and an interval of 10 s, three requests at 0 s move that to 10, 20 and 30 s. A fourth would
/// move it more than 30 s ahead, so it is refused until 10 s.
pub struct Limit {
    what: &'static str,
    /// In nanoseconds, as the slots are.
    interval: u64,
    burst: u64,
    slots: Box<[AtomicU64]>,
    hash: RandomState,
    start: Instant,
}

impl Limit {
    /// A limit on `what`, as a refusal names it.
    pub fn new(what: &'static str, burst: u64, per_minute: u64) -> Self {
        Self {
            what,
            interval: 60_000_000_000 / per_minute,
            burst,
            slots: (0..SLOTS).map(|_| AtomicU64::new(0)).collect(),
            hash: RandomState::new(),
            start: Instant::now(),
        }
    }

    fn slot(&self, key: impl Hash) -> &AtomicU64 {
        &self.slots[self.hash.hash_one(key) as usize % SLOTS]
    }

    /// Counts one against `key`.
    pub fn take(&self, key: impl Hash) -> Result<(), TooMany> {
        self.take_many(key, 1)
    }

    /// Counts `count` against `key`, all or none.
    pub fn take_many(&self, key: impl Hash, count: u64) -> Result<(), TooMany> {
        let taken = self.take_at(key, count, self.start.elapsed());
        taken.map_err(|wait| TooMany::new(self.what, wait))
    }

    fn take_at(&self, key: impl Hash, count: u64, now: Duration) -> Result<(), Duration> {
        let (now, cost) = (now.as_nanos() as u64, count * self.interval);
        let latest = now + self.burst * self.interval;
        let later = |clear: u64| Some(clear.max(now) + cost).filter(|&at| at <= latest);
        let taken = self.slot(key).fetch_update(Relaxed, Relaxed, later);
        taken.map(drop).map_err(|clear| Duration::from_nanos(clear.max(now) + cost - latest))
    }

    /// Takes back one that was counted.
    pub fn give_back(&self, key: impl Hash) {
        let earlier = |clear: u64| clear.checked_sub(self.interval);
        self.slot(key).fetch_update(Relaxed, Relaxed, earlier).ok();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_burst_is_followed_by_one_at_each_interval() {
        let limit = Limit::new("tries", 3, 6);
        let wait =
            |at| limit.take_at("key", 1, Duration::from_secs(at)).err().map(|by| by.as_secs());
        let waits = [0, 0, 0, 0, 9, 10, 10].map(wait);
        assert_eq!(waits, [None, None, None, Some(10), Some(1), None, Some(10)]);
        limit.give_back("key");
        assert_eq!([10, 10].map(wait), [None, Some(10)]);
        assert_eq!([900; 4].map(wait), [None, None, None, Some(10)], "a rest saves up one burst");
    }
}
