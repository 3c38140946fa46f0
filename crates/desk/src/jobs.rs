//! Calling the pipeline without holding other requests up.

use std::sync::Arc;

use axum::Json;
use pipmill_calendar::{Calendar, Mill, Result, Unobserved};
use pipmill_pipeline::Settings;
use pipmill_rules::Date;
use rayon::ThreadPoolBuilder;
use schemars::JsonSchema;
use serde::Serialize;

use crate::Role;
use crate::error_reply::ErrorReply;

pub(crate) type Answer<T> = Result<Json<T>, ErrorReply>;

/// Who is at the desk.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct You {
    /// The name that the history gives to their changes.
    pub name: String,
    /// What they may do.
    pub role: Role,
    /// Whether they are signed in under that name.
    pub signed_in: bool,
    /// The calendar's public id, by which a browser keeps apart what is typed for each.
    pub calendar: String,
}

/// Runs jobs for one visitor. A request has one among its extensions once it has been let in.
#[derive(Clone)]
pub(crate) struct Jobs {
    mill: Mill,
    pub(crate) role: Role,
    calendar: String,
    threads: usize,
}

impl Jobs {
    /// For whoever started the desk.
    pub(crate) fn new(mill: &Mill) -> Result<Self> {
        let calendar = Calendar::open(mill)?.header()?.id;
        let mill = Mill { observer: Arc::new(Unobserved), ..mill.clone() };
        Ok(Self { mill, role: Role::Editor, calendar, threads: rayon::current_num_threads() })
    }

    pub(crate) fn signed_in(&self, who: String, role: Role) -> Self {
        Self { mill: Mill { who, is_signed_in: true, ..self.mill.clone() }, role, ..self.clone() }
    }

    pub(crate) fn you(self) -> You {
        let Self { mill, role, calendar, .. } = self;
        You { name: mill.who, role, signed_in: mill.is_signed_in, calendar }
    }

    /// Runs `job` on threads of its own. In a shared pool, it would queue behind a long search.
    pub(crate) async fn run<T: Send + 'static>(
        self,
        job: impl FnOnce(Mill) -> Result<T> + Send + 'static,
    ) -> Result<T, ErrorReply> {
        let Self { mut mill, threads, .. } = self;
        // The desk may stay open for days, while the date and the settings change.
        if mill.by_the_clock {
            mill.today = Date::today();
        }
        let work = move || {
            Settings::load(&mut mill).1?;
            let mut done = None;
            in_own_pool(threads, Box::new(|| done = Some(job(mill))))?;
            Ok(done.expect("the pool has run it")?)
        };
        pipmill_web::aside(work).await.map_err(ErrorReply::internal)?
    }

    /// Runs `job`, and answers with its result as JSON.
    pub(crate) async fn answer<T: Send + 'static>(
        self,
        job: impl FnOnce(Mill) -> Result<T> + Send + 'static,
    ) -> Answer<T> {
        self.run(job).await.map(Json)
    }
}

/// Not generic, so that the binary has one copy of rayon's machinery and not one for each route.
fn in_own_pool(threads: usize, job: Box<dyn FnOnce() + Send + '_>) -> Result<(), ErrorReply> {
    let pool = ThreadPoolBuilder::new().num_threads(threads).build();
    pool.map(|pool| pool.install(job)).map_err(ErrorReply::internal)
}
