//! Calling the pipeline without holding other requests up.

use std::sync::Arc;

use axum::Json;
use pipmill_pipeline::{Mill, Result, Unobserved};
use pipmill_rules::Date;
use rayon::ThreadPoolBuilder;

use crate::failure::Failure;

/// What the desk, which may stay open for days, takes for today.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Today {
    /// The UTC date of each request.
    ByTheClock,
    /// The mill's date, for good.
    Fixed,
}

pub(crate) type Answer<T> = Result<Json<T>, Failure>;

#[derive(Clone)]
pub(crate) struct Jobs {
    mill: Mill,
    today: Today,
    threads: usize,
}

impl Jobs {
    pub(crate) fn new(mill: &Mill, today: Today) -> Self {
        let mut mill = mill.clone();
        mill.observer = Arc::new(Unobserved);
        Self { mill, today, threads: rayon::current_num_threads() }
    }

    /// Runs `job` on threads of its own. In a shared pool, it would queue behind a long search.
    pub(crate) async fn run<T: Send + 'static>(
        self,
        job: impl FnOnce(Mill) -> Result<T> + Send + 'static,
    ) -> Result<T, Failure> {
        let Self { mut mill, today, threads } = self;
        if today == Today::ByTheClock {
            mill.today = Date::today();
        }
        let work = move || {
            let pool = ThreadPoolBuilder::new().num_threads(threads).build();
            Ok(pool.map_err(Failure::internal)?.install(|| job(mill))?)
        };
        tokio::task::spawn_blocking(work).await.map_err(Failure::internal)?
    }

    /// Runs `job`, and answers with its result as JSON.
    pub(crate) async fn answer<T: Send + 'static>(
        self,
        job: impl FnOnce(Mill) -> Result<T> + Send + 'static,
    ) -> Answer<T> {
        self.run(job).await.map(Json)
    }
}
