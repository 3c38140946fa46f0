//! For monitors.

use axum::Json;
use axum::extract::State;
use pipmill_rules::Date;
use serde::Serialize;
use utoipa::ToSchema;

use crate::api_error::{Answer, ApiError};
use crate::app::Shared;

#[derive(Serialize, ToSchema)]
pub(super) struct Health {
    /// The bundle's last day. Null before the launch.
    #[schema(value_type = Option<String>, format = Date)]
    last: Option<Date>,
}

/// Whether players can play today, wherever they are, and the server can save their games.
#[utoipa::path(get, path = "/health", security(()), responses(
    (status = 200, body = Health, description = "They can"),
    (status = 503, description = "`unavailable`: the log says why"),
))]
pub(super) async fn health(State(app): State<Shared>) -> Answer<Json<Health>> {
    app.store.check_saving().await?;
    let index = app.bundle.released_index()?;
    let unplayable = |why: ApiError| ApiError::unavailable(why.cause().unwrap_or(why.message()));
    for date in app.clock.open_dates().filter(|&date| date >= index.launch) {
        app.bundle.pipstep(date).await.map_err(unplayable)?;
        app.bundle.pipfold(date).await.map_err(unplayable)?;
    }
    Ok(Json(Health { last: index.last }))
}
