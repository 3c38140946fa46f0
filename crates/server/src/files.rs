//! The bundle's files, served as a static host would serve those that are meant for players.

use std::path::PathBuf;

use axum::Router;
use axum::body::Body;
use axum::extract::{Request, State};
use axum::http::header::{
    ACCESS_CONTROL_ALLOW_ORIGIN, CACHE_CONTROL, HeaderName, IF_MODIFIED_SINCE,
    X_CONTENT_TYPE_OPTIONS,
};
use axum::http::{HeaderValue, StatusCode};
use axum::response::{IntoResponse, Redirect, Response};
use percent_encoding::percent_decode_str;
use tower::ServiceExt;
use tower_http::services::ServeFile;

use crate::app::Shared;
use crate::bundle::Bundle;
use crate::failure::Answer;

/// Tells the site's pages that there is a game server. On a static host they never ask for one.
const API_HEADER: HeaderName = HeaderName::from_static("pipmill-api");

pub(crate) fn routes(app: &Shared) -> Router {
    Router::new().fallback(serve).with_state(app.clone())
}

async fn send(file: PathBuf, request: Request) -> Response {
    ServeFile::new(file).oneshot(request).await.into_response()
}

async fn answer(bundle: &Bundle, mut request: Request) -> Answer<Response> {
    let (index, uri) = (bundle.released_index()?, request.uri());
    let address = percent_decode_str(uri.path()).decode_utf8_lossy();
    let path = address.strip_prefix('/').unwrap_or(&address);
    // It reads only the start of a file. Handing that to another thread would take longer.
    let public = |path: &str| bundle.public_file(&index, path);
    let page = if path.is_empty() || path.ends_with('/') { "index.html" } else { "" };
    Ok(if let Some(file) = public(&format!("{path}{page}")) {
        // Dates count whole seconds, so they would hide a second export within one.
        request.headers_mut().remove(IF_MODIFIED_SINCE);
        send(file, request).await
    } else if public(&format!("{path}/index.html")).is_some() {
        let query = uri.query().map(|query| format!("?{query}")).unwrap_or_default();
        Redirect::temporary(&format!("{}/{query}", uri.path())).into_response()
    } else if let Some(not_found) = public("404.html") {
        (StatusCode::NOT_FOUND, send(not_found, Request::new(Body::empty())).await).into_response()
    } else {
        StatusCode::NOT_FOUND.into_response()
    })
}

async fn serve(State(app): State<Shared>, request: Request) -> Response {
    let is_data = request.uri().path().starts_with("/v1/");
    let mut response = answer(&app.bundle, request).await.into_response();
    let everywhere = [(CACHE_CONTROL, "no-cache"), (X_CONTENT_TYPE_OPTIONS, "nosniff")];
    let on_data = [(ACCESS_CONTROL_ALLOW_ORIGIN, "*"), (API_HEADER, "1")];
    for (name, value) in everywhere.into_iter().chain(on_data.into_iter().filter(|_| is_data)) {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}
