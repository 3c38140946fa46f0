//! What one address, seat or account may ask for.

use std::num::NonZeroU32;
use std::sync::Arc;

use pipmill_web::{Client, Limit, Sockets};

use crate::api_error::Answer;

const MOST_SOCKETS: usize = 20_000;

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
    pub(crate) connections_per_client: usize,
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
            connections_per_client: 500 * factor as usize,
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
