//! Calling the pipeline without holding other requests up.

use std::sync::Arc;

use axum::Json;
use pipmill_calendar::{Mill, Result, Unobserved};
use pipmill_pipeline::Settings;
use pipmill_rules::Date;
use rayon::ThreadPoolBuilder;

use crate::error_reply::ErrorReply;

pub(crate) type Answer<T> = Result<Json<T>, ErrorReply>;

#[derive(Clone)]
pub(crate) struct Jobs {
    mill: Mill,
    threads: usize,
}

impl Jobs {
    pub(crate) fn new(mill: &Mill) -> Self {
        let mut mill = mill.clone();
        mill.observer = Arc::new(Unobserved);
        Self { mill, threads: rayon::current_num_threads() }
    }

    /// Runs `job` on threads of its own. In a shared pool, it would queue behind a long search.
    pub(crate) async fn run<T: Send + 'static>(
        self,
        job: impl FnOnce(Mill) -> Result<T> + Send + 'static,
    ) -> Result<T, ErrorReply> {
        let Self { mut mill, threads } = self;
        // The desk may stay open for days, while the date and the settings change.
        if mill.by_the_clock {
            mill.today = Date::today();
        }
        let work = move || {
            Settings::load(&mut mill).1?;
            let pool = ThreadPoolBuilder::new().num_threads(threads).build();
            Ok(pool.map_err(ErrorReply::internal)?.install(|| job(mill))?)
        };
        tokio::task::spawn_blocking(work).await.map_err(ErrorReply::internal)?
    }

    /// Runs `job`, and answers with its result as JSON.
    pub(crate) async fn answer<T: Send + 'static>(
        self,
        job: impl FnOnce(Mill) -> Result<T> + Send + 'static,
    ) -> Answer<T> {
        self.run(job).await.map(Json)
    }
}
