//! The embedded files: the desk's pages, and the site, whose drawing and game they borrow.

use std::borrow::Cow;
use std::sync::LazyLock;

use axum::Extension;
use axum::extract::Path;
use axum::http::StatusCode;
use axum::http::header::{CONTENT_SECURITY_POLICY, CONTENT_TYPE};
use axum::response::{IntoResponse, Response};
use include_dir::{Dir, include_dir};
use pipmill_pipeline as pipeline;
use pipmill_publisher::{Address, File, Site, content_type};
use pipmill_rules::Date;
use pipmill_rules::pipstep::Board;

use crate::error_reply::ErrorReply;
use crate::jobs::Jobs;

static PAGES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/pages");
/// The plain one: a studio's own head has no place on the desk.
static SITE: LazyLock<Vec<File>> = LazyLock::new(|| Site::default().files());

/// For one of the site's pages. Its own policy, which applies too, names its one inline script.
const SITE_POLICY: &str = "default-src 'self'; script-src 'self' 'unsafe-inline'; \
    base-uri 'none'; frame-ancestors 'self'";

pub(crate) async fn home() -> Response {
    page(Path("index.html".to_owned())).await
}

pub(crate) async fn page(Path(path): Path<String>) -> Response {
    send(&path, PAGES.get_file(&path).map(|file| file.contents().into()))
}

pub(crate) async fn site_file(Path(path): Path<String>) -> Response {
    let bytes = SITE.iter().find(|file| file.path == path).map(|file| file.bytes.clone());
    let policy = path.ends_with("index.html").then_some([(CONTENT_SECURITY_POLICY, SITE_POLICY)]);
    (policy, send(&path, bytes)).into_response()
}

/// A bundle that is never written down: the site, and one board as the board of one day.
pub(crate) async fn playtest(
    Extension(jobs): Extension<Jobs>,
    Path((date, board, path)): Path<(Date, Board, String)>,
) -> Result<Response, ErrorReply> {
    let Some(address) = Address::of(&path) else { return Ok(site_file(Path(path)).await) };
    let file = jobs.run(move |mill| pipeline::playtest_file(&mill, date, &board, address)).await?;
    Ok(send(&path, file.map(|file| file.bytes)))
}

fn send(path: &str, bytes: Option<Cow<'static, [u8]>>) -> Response {
    match bytes {
        Some(bytes) => ([(CONTENT_TYPE, content_type(path))], bytes).into_response(),
        None => (StatusCode::NOT_FOUND, "The desk has no such page.\n").into_response(),
    }
}
