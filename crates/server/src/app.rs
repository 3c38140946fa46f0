//! What every request has to work with.

use std::sync::Arc;

use pipmill_rules::pipfold::JokerRule;
use pipmill_solver::Cpu;
use pipmill_solver::pipfold::Strategy;

use crate::Options;
use crate::bundle::Bundle;
use crate::clock::Clock;
use crate::error::Result;
use crate::guard::Senders;
use crate::hasher::Hasher;
use crate::limits::Limits;
use crate::metrics::Metrics;
use crate::options::Log;
use crate::rooms::Rooms;
use crate::store::{Store, rooms};

pub(crate) type Shared = Arc<App>;

pub(crate) struct App {
    pub(crate) bundle: Bundle,
    pub(crate) store: Store,
    pub(crate) rooms: Rooms,
    pub(crate) clock: Clock,
    pub(crate) strategy: Strategy,
    pub(crate) hasher: Hasher,
    pub(crate) limits: Limits,
    pub(crate) senders: Senders,
    pub(crate) metrics: Metrics,
    pub(crate) keep_backups: u32,
    pub(crate) log: Log,
    pub(crate) log_requests: bool,
}

impl App {
    pub(crate) fn open(bundle: Bundle, options: Options) -> Result<Shared> {
        let store = Store::open(&options.players, options.log.clone())?;
        Ok(Arc::new(Self {
            bundle,
            rooms: Rooms::new(store.read_at_start(rooms::load)?, options.forfeit_after),
            store,
            clock: Clock::new(options.today),
            strategy: Strategy::new(Cpu::best(), JokerRule::Standard),
            hasher: Hasher::new()?,
            limits: Limits::new(options.rate_factor),
            senders: Senders::new(options.trusted_proxies, options.log.clone()),
            metrics: Metrics::new(options.metrics_from),
            keep_backups: options.keep_backups,
            log: options.log,
            log_requests: options.log_requests,
        }))
    }
}
