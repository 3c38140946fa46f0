//! How many sockets may be open at once.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use crate::{Client, TooMany};

/// How long a dead socket takes to be noticed.
const WAIT: Duration = Duration::from_secs(20);

struct Counts<C> {
    all: usize,
    by_client: HashMap<C, usize>,
}

/// Counts the open sockets, in all and by client.
pub struct Sockets<C = Client> {
    most: usize,
    most_per_client: usize,
    counts: Mutex<Counts<C>>,
}

/// Counts as one socket until it is dropped.
pub struct Place<'a, C: Copy + Eq + Hash>(&'a Sockets<C>, C);

impl<C: Copy + Eq + Hash> Sockets<C> {
    /// None is open yet.
    pub fn new(most: usize, most_per_client: usize) -> Self {
        let counts = Mutex::new(Counts { all: 0, by_client: HashMap::new() });
        Self { most, most_per_client, counts }
    }

    fn counts(&self) -> MutexGuard<'_, Counts<C>> {
        self.counts.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// How many are open.
    pub fn count(&self) -> usize {
        self.counts().all
    }

    /// Counts one more, unless that is too many.
    pub fn take(&self, client: C) -> Result<Place<'_, C>, TooMany> {
        let mut counts = self.counts();
        if counts.all >= self.most {
            return Err(TooMany::new("players online", WAIT));
        }
        let own = counts.by_client.entry(client).or_default();
        if *own >= self.most_per_client {
            return Err(TooMany::new("open games at this address", WAIT));
        }
        *own += 1;
        counts.all += 1;
        Ok(Place(self, client))
    }
}

impl<C: Copy + Eq + Hash> Drop for Place<'_, C> {
    fn drop(&mut self) {
        let (mut counts, client) = (self.0.counts(), self.1);
        counts.all -= 1;
        if let Some(own @ 2..) = counts.by_client.remove(&client) {
            counts.by_client.insert(client, own - 1);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn places_run_out_for_one_client_and_for_all_and_come_back() {
        let sockets = Sockets::new(3, 2);
        let places = ['a', 'a', 'a', 'b', 'c'].map(|client| sockets.take(client));
        assert_eq!(places.each_ref().map(Result::is_ok), [true, true, false, true, false]);
        drop(places);
        assert!(sockets.count() == 0 && sockets.counts().by_client.is_empty());
    }
}
