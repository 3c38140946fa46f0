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

enum Found {
    File(PathBuf),
    /// A page's folder, asked for without its slash.
    Folder,
    /// With the site's page for that, if it has one.
    Nothing(Option<PathBuf>),
}

fn find(bundle: &Bundle, address: &str) -> Answer<Found> {
    let (index, path) = (bundle.released_index()?, address.strip_prefix('/').unwrap_or(address));
    let public = |path: &str| bundle.public_file(&index, path);
    let is_folder = path.is_empty() || path.ends_with('/');
    Ok(match public(&format!("{path}{}", if is_folder { "index.html" } else { "" })) {
        Some(file) => Found::File(file),
        None if public(&format!("{path}/index.html")).is_some() => Found::Folder,
        None => Found::Nothing(public("404.html")),
    })
}

async fn answer(app: Shared, mut request: Request) -> Answer<Response> {
    // It reads only the start of a file. Handing that to another thread would take longer.
    let found = find(&app.bundle, &percent_decode_str(request.uri().path()).decode_utf8_lossy())?;
    let send = async |file, request| ServeFile::new(file).oneshot(request).await.into_response();
    Ok(match found {
        Found::File(file) => {
            // Dates count whole seconds, so they would hide a second export within one.
            request.headers_mut().remove(IF_MODIFIED_SINCE);
            send(file, request).await
        }
        Found::Folder => {
            let query = request.uri().query().map(|query| format!("?{query}")).unwrap_or_default();
            Redirect::temporary(&format!("{}/{query}", request.uri().path())).into_response()
        }
        Found::Nothing(Some(page)) => {
            (StatusCode::NOT_FOUND, send(page, Request::new(Body::empty())).await).into_response()
        }
        Found::Nothing(None) => StatusCode::NOT_FOUND.into_response(),
    })
}

async fn serve(State(app): State<Shared>, request: Request) -> Response {
    let is_data = request.uri().path().starts_with("/v1/");
    let mut response = answer(app, request).await.into_response();
    let everywhere = [(CACHE_CONTROL, "no-cache"), (X_CONTENT_TYPE_OPTIONS, "nosniff")];
    let on_data = [(ACCESS_CONTROL_ALLOW_ORIGIN, "*"), (API_HEADER, "1")];
    for (name, value) in everywhere.into_iter().chain(on_data.into_iter().filter(|_| is_data)) {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}
