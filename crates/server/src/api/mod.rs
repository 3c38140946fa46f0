//! The routes under `/api/v1/`. Their comments and types become the OpenAPI document.

mod account;
mod cookie;
mod daily;
mod health;
mod leaderboards;
mod openapi;
mod reports;
mod rooms;
mod session;
mod sign_in;
mod solo;
mod sync;

use axum::Router;
use axum::extract::DefaultBodyLimit;
use axum::http::StatusCode;
use axum::middleware::{from_fn, from_fn_with_state, map_response};
use axum::routing::{any, get};
use pipmill_publisher::PLAYED;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use crate::app::Shared;
use crate::{api_error, guard, metrics};

const LARGEST_BODY: usize = 16_000;
const LARGEST_SYNC: usize = 1_000_000;

pub(crate) fn routes(app: &Shared) -> Router {
    let sync = OpenApiRouter::new().routes(routes!(sync::sync));
    let described = OpenApiRouter::new()
        .routes(routes!(sign_in::sign_up))
        .routes(routes!(sign_in::sign_in, sign_in::sign_out))
        .routes(routes!(sign_in::recover))
        .routes(routes!(account::show, account::delete))
        .routes(routes!(account::exists))
        .routes(routes!(account::download))
        .routes(routes!(account::change_password))
        .routes(routes!(daily::begin_tray))
        .routes(routes!(daily::submit_tray))
        .routes(routes!(daily::submit_route))
        .routes(routes!(leaderboards::tray))
        .routes(routes!(leaderboards::solo))
        .routes(routes!(leaderboards::board))
        .routes(routes!(solo::begin))
        .routes(routes!(solo::look, solo::play))
        .routes(routes!(rooms::open, rooms::play))
        .routes(routes!(health::health))
        .layer(DefaultBodyLimit::max(LARGEST_BODY))
        .merge(sync.layer(DefaultBodyLimit::max(LARGEST_SYNC)));
    let (routes, description) = OpenApiRouter::new().nest("/api/v1", described).split_for_parts();
    let document = axum::Json(openapi::document(description));
    routes
        .route("/api/v1/openapi.json", get(async || document))
        .route("/api/{*unknown}", any(StatusCode::NOT_FOUND))
        .route(&format!("/{PLAYED}"), get(reports::take))
        .route("/metrics", get(metrics::report))
        .layer(from_fn(cookie::renew))
        .layer(map_response(api_error::as_json))
        .layer(from_fn_with_state(app.clone(), guard::admit))
        .with_state(app.clone())
}
