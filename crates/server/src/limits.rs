//! How often something may be asked for.

use std::hash::{BuildHasher, Hash, RandomState};
use std::num::NonZeroU32;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use crate::api_error::{Answer, ApiError};
use crate::connections::MOST_CONNECTIONS;
use crate::guard::Client;
use crate::sockets::Sockets;

const MOST_SOCKETS: usize = 20_000;
/// Keys share these by a secret hash, so a flood from any number of addresses takes no more memory.
const SLOTS: usize = 1 << 16;

/// Allows each key a burst, and then one more at each interval.
///
/// A slot holds the time by which its key will have waited off all that it has taken. With a burst
/// of 3 and an interval of 10 s, three requests at 0 s move that to 10, 20 and 30 s. A fourth would
/// move it more than 30 s ahead, so it is refused until 10 s.
pub(crate) struct Limit {
    what: &'static str,
    /// In nanoseconds, as the slots are.
    interval: u64,
    burst: u64,
    slots: Box<[AtomicU64]>,
    hash: RandomState,
    start: Instant,
}

impl Limit {
    fn new(what: &'static str, burst: u64, per_minute: u64) -> Self {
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

    pub(crate) fn take(&self, key: impl Hash) -> Answer<()> {
        self.take_many(key, 1)
    }

    pub(crate) fn take_many(&self, key: impl Hash, count: u64) -> Answer<()> {
        let taken = self.take_at(key, count, self.start.elapsed());
        taken.map_err(|wait| ApiError::too_many(self.what, wait))
    }

    fn take_at(&self, key: impl Hash, count: u64, now: Duration) -> Result<(), Duration> {
        let (now, cost) = (now.as_nanos() as u64, count * self.interval);
        let latest = now + self.burst * self.interval;
        let later = |clear: u64| Some(clear.max(now) + cost).filter(|&at| at <= latest);
        let taken = self.slot(key).fetch_update(Relaxed, Relaxed, later);
        taken.map(drop).map_err(|clear| Duration::from_nanos(clear.max(now) + cost - latest))
    }

    pub(crate) fn give_back(&self, key: impl Hash) {
        let earlier = |clear: u64| clear.checked_sub(self.interval);
        self.slot(key).fetch_update(Relaxed, Relaxed, earlier).ok();
    }
}

pub(crate) struct Limits {
    pub(crate) requests: Limit,
    pub(crate) sign_ups: Limit,
    pub(crate) hashes: Limit,
    pub(crate) new_rooms: Limit,
    pub(crate) wrong_codes: Limit,
    pub(crate) moves: Limit,
    pub(crate) reports: Limit,
    /// In bytes. The thread that writes takes from it, once it knows how much is new.
    pub(crate) storage: Arc<Limit>,
    pub(crate) connections: Sockets,
    pub(crate) sockets: Sockets,
    guesses_from_client: Limit,
    guesses_from_client_at_account: Limit,
    guesses_at_account: Limit,
}

impl Limits {
    /// Each address is allowed what a classroom needs, times `factor`.
    pub(crate) fn new(factor: NonZeroU32) -> Self {
        let factor = u64::from(factor.get());
        let per_client =
            |what, burst, per_minute| Limit::new(what, burst * factor, per_minute * factor);
        Self {
            requests: per_client("requests from this address", 3000, 6000),
            sign_ups: per_client("new accounts from this address", 200, 1),
            hashes: per_client("sign-ins from this address", 200, 30),
            new_rooms: per_client("new rooms from this address", 60, 1),
            wrong_codes: per_client("wrong room codes from this address", 30, 2),
            moves: per_client("messages from this seat", 300, 600),
            reports: per_client("reports from this address", 1000, 10),
            storage: per_client("bytes stored from this address", 50_000_000, 5000).into(),
            connections: Sockets::new(MOST_CONNECTIONS as usize, 500 * factor as usize),
            sockets: Sockets::new(MOST_SOCKETS, 200 * factor as usize),
            guesses_from_client: per_client("wrong passwords from this address", 100, 10),
            // One address gets less than the account does, so it cannot lock the owner out.
            guesses_from_client_at_account: Limit::new("wrong passwords for this name", 10, 1),
            guesses_at_account: Limit::new("wrong passwords for this name", 30, 2),
        }
    }

    /// Counts a guess at a password before it is checked, so that guesses sent all at once count.
    pub(crate) fn guess(&self, client: Client, account: &str) -> Answer<()> {
        let counts = self.guess_counts(client, account);
        for (place, (limit, key)) in counts.iter().enumerate() {
            limit.take(key).inspect_err(|_| give_back(&counts[..place]))?;
        }
        Ok(())
    }

    /// Takes back a guess that was right, or was never checked.
    pub(crate) fn forgive(&self, client: Client, account: &str) {
        give_back(&self.guess_counts(client, account));
    }

    fn guess_counts<'a>(&'a self, client: Client, account: &'a str) -> [Count<'a>; 3] {
        [
            (&self.guesses_from_client, (Some(client), None)),
            (&self.guesses_from_client_at_account, (Some(client), Some(account))),
            (&self.guesses_at_account, (None, Some(account))),
        ]
    }
}

type Count<'a> = (&'a Limit, (Option<Client>, Option<&'a str>));

fn give_back(counts: &[Count]) {
    counts.iter().for_each(|(limit, key)| limit.give_back(key));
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
