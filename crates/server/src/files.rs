//! The bundle's files, served as a static host would serve those that are meant for players.

use axum::Router;
use axum::extract::{Request, State};
use axum::http::HeaderValue;
use axum::http::header::{
    ACCESS_CONTROL_ALLOW_ORIGIN, CACHE_CONTROL, HeaderName, X_CONTENT_TYPE_OPTIONS,
};
use axum::response::{IntoResponse, Response};
use pipmill_hosting::serve_file;

use crate::api_error::Answer;
use crate::app::Shared;
use crate::bundle::Bundle;

/// Tells the site's pages that there is a game server. On a static host they never ask for one.
const API_HEADER: HeaderName = HeaderName::from_static("pipmill-api");

pub(crate) fn routes(app: &Shared) -> Router {
    Router::new().fallback(serve).with_state(app.clone())
}

async fn answer(bundle: &Bundle, request: Request) -> Answer<Response> {
    let index = bundle.released_index()?;
    // `public_file` reads only the start of a file, which is quicker than handing it to a thread.
    Ok(serve_file(request, |path| bundle.public_file(&index, path)).await)
}

pub(crate) async fn serve(State(app): State<Shared>, request: Request) -> Response {
    let is_data = request.uri().path().starts_with("/v1/");
    let mut response = answer(&app.bundle, request).await.into_response();
    let everywhere = [(CACHE_CONTROL, "no-cache"), (X_CONTENT_TYPE_OPTIONS, "nosniff")];
    let on_data = [(ACCESS_CONTROL_ALLOW_ORIGIN, "*"), (API_HEADER, "1")];
    for (name, value) in everywhere.into_iter().chain(on_data.into_iter().filter(|_| is_data)) {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}
