//! The embedded files: the desk's pages, and the site, whose drawing and game they borrow.

use std::borrow::Cow;
use std::sync::LazyLock;

use axum::extract::{Path, State};
use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Extension, Router};
use include_dir::{Dir, include_dir};
use pipmill_pipeline as pipeline;
use pipmill_publisher::{Address, File, Site, content_type};
use pipmill_rules::Date;
use pipmill_rules::pipstep::Board;

use crate::error_reply::ErrorReply;
use crate::guard::OwnScriptPolicy;
use crate::jobs::Jobs;

static PAGES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/pages");
/// The plain one: a studio's own head has no place on the desk.
static SITE: LazyLock<Vec<File>> = LazyLock::new(|| Site::default().files());

pub(crate) fn routes() -> Router<Jobs> {
    Router::new()
        .route("/", get(async || page("index.html")))
        .route("/{*path}", get(async |Path(path): Path<String>| page(&path)))
        .route("/site/{*path}", get(async |Path(path): Path<String>| site_page(&path)))
        .route("/play/{date}/{code}/{*path}", get(playtest))
}

/// A bundle that is never written down: the site, and one board as the board of one day.
async fn playtest(
    State(jobs): State<Jobs>,
    Path((date, board, path)): Path<(Date, Board, String)>,
) -> Result<Response, ErrorReply> {
    let Some(address) = Address::of(&path) else { return Ok(site_page(&path)) };
    let file = jobs.run(move |mill| pipeline::playtest_file(&mill, date, &board, address)).await?;
    Ok(send(&path, file.map(|file| file.bytes)))
}

fn page(path: &str) -> Response {
    send(path, PAGES.get_file(path).map(|file| file.contents().into()))
}

fn site_page(path: &str) -> Response {
    let bytes = SITE.iter().find(|file| file.path == path).map(|file| file.bytes.clone());
    let is_page = path.ends_with("index.html");
    (is_page.then_some(Extension(OwnScriptPolicy)), send(path, bytes)).into_response()
}

fn send(path: &str, bytes: Option<Cow<'static, [u8]>>) -> Response {
    match bytes {
        Some(bytes) => ([(CONTENT_TYPE, content_type(path))], bytes).into_response(),
        None => (StatusCode::NOT_FOUND, "The desk has no such page.\n").into_response(),
    }
}
