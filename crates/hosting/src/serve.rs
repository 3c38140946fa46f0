//! Serving a bundle's files as a static host would.

use std::path::PathBuf;

use axum::body::Body;
use axum::extract::Request;
use axum::http::header::{CACHE_CONTROL, IF_MODIFIED_SINCE};
use axum::http::{HeaderValue, StatusCode};
use axum::response::{IntoResponse, Redirect, Response};
use percent_encoding::percent_decode_str;
use tower_http::services::ServeFile;

/// Answers `request` with the file that `find` gives for its path. A folder's address gets its
/// `index.html`, and any other gets `404.html`.
pub async fn serve_file(mut request: Request, find: impl Fn(&str) -> Option<PathBuf>) -> Response {
    let uri = request.uri();
    let address = percent_decode_str(uri.path()).decode_utf8_lossy();
    let path = address.strip_prefix('/').unwrap_or(&address);
    let page = if path.is_empty() || path.ends_with('/') { "index.html" } else { "" };
    let mut response = if let Some(file) = find(&format!("{path}{page}")) {
        // Dates count whole seconds, so they would hide a second export within one.
        request.headers_mut().remove(IF_MODIFIED_SINCE);
        send(file, request).await
    } else if find(&format!("{path}/index.html")).is_some() {
        let query = uri.query().map(|query| format!("?{query}")).unwrap_or_default();
        Redirect::temporary(&format!("{}/{query}", uri.path())).into_response()
    } else if let Some(not_found) = find("404.html") {
        (StatusCode::NOT_FOUND, send(not_found, Request::new(Body::empty())).await).into_response()
    } else {
        StatusCode::NOT_FOUND.into_response()
    };
    response.headers_mut().insert(CACHE_CONTROL, HeaderValue::from_static("no-cache"));
    response
}

async fn send(file: PathBuf, request: Request) -> Response {
    let sent = ServeFile::new(file).try_call(request).await;
    sent.map_err(|_| StatusCode::INTERNAL_SERVER_ERROR).into_response()
}
