//! Every route, and who may use it. The router is built from this list alone.

use axum::extract::DefaultBodyLimit;
use axum::handler::Handler;
use axum::http::Method;
use axum::middleware::from_fn_with_state;
use axum::routing::{MethodFilter, MethodRouter, on};
use axum::{Json, Router};
use pipmill_rules::pipstep::Theme;
use pipmill_tables::LARGEST_TABLE;
use strum::VariantNames;

use crate::editors::sign_in;
use crate::{Role, assets, edits, guard, reads};

/// The most bytes in the body of an edit. A schedule may have half as many.
const LARGEST_EDIT: usize = 2 << 20;

/// One of the desk's routes.
pub struct Route {
    /// The least that a visitor must be, unless it is how they sign in.
    pub role: Option<Role>,
    /// Its method.
    pub method: Method,
    /// Its path, with each part that varies in braces.
    pub path: &'static str,
    handler: MethodRouter,
}

fn route<T: 'static>(
    role: Option<Role>,
    method: Method,
    path: &'static str,
    handler: impl Handler<T, ()>,
) -> Route {
    let filter = MethodFilter::try_from(method.clone()).expect("it is a usual method");
    Route { role, method, path, handler: on(filter, handler) }
}

/// Every route of the desk.
pub fn routes() -> Vec<Route> {
    let (anyone, tester, editor) = (None, Some(Role::Tester), Some(Role::Editor));
    let (get, post) = (|| Method::GET, || Method::POST);
    let file = DefaultBodyLimit::max(LARGEST_TABLE);
    vec![
        route(anyone, get(), "/invite/{secret}", sign_in::welcome),
        route(anyone, post(), "/invite/{secret}", sign_in::accept),
        route(tester, post(), "/api/sign-out", sign_in::sign_out),
        route(tester, get(), "/", assets::home),
        route(tester, get(), "/{*path}", assets::page),
        route(tester, get(), "/site/{*path}", assets::site_file),
        route(tester, get(), "/play/{date}/{code}/{*path}", assets::playtest),
        route(tester, get(), "/api/you", reads::you),
        route(tester, get(), "/api/outline", reads::outline),
        route(tester, get(), "/api/themes", async || Json(Theme::VARIANTS)),
        route(tester, get(), "/api/days", reads::days),
        route(tester, get(), "/api/days/{date}", reads::day),
        route(tester, post(), "/api/edits", edits::edit),
        route(editor, get(), "/api/inbox", reads::inbox),
        route(editor, get(), "/api/days/{date}/tier", reads::tier),
        route(editor, get(), "/api/days/{date}/candidates", reads::candidates),
        route(editor, get(), "/api/days/{date}/appraisal", reads::appraisal),
        route(editor, get(), "/api/find", reads::find),
        route(editor, get(), "/api/bank", reads::bank),
        route(editor, get(), "/api/collections", reads::collections),
        route(editor, get(), "/api/collections/{name}", reads::collection),
        route(editor, get(), "/api/corrections", reads::corrections),
        route(editor, get(), "/api/tiers", reads::tiers),
        route(editor, get(), "/api/plays", reads::plays),
        route(editor, get(), "/api/plays/days/{date}", reads::plays_on_date),
        route(editor, get(), "/api/plays/numbers/{number}", reads::plays_of_number),
        route(editor, get(), "/api/plays/fit", reads::fit),
        route(editor, get(), "/api/history", reads::history),
        route(editor, get(), "/api/schedule", reads::schedule),
        route(editor, get(), "/api/sheet", reads::csv),
        route(editor, get(), "/api/workbook", reads::workbook),
        route(editor, get(), "/api/status", reads::status),
        route(editor, get(), "/api/audit", reads::audit),
        route(editor, post(), "/api/sheet", edits::sheet.layer(file)),
        route(editor, post(), "/api/bank", edits::bank.layer(file)),
        route(editor, post(), "/api/generate", edits::generate),
        route(editor, post(), "/api/publish", edits::publish),
    ]
}

pub(crate) fn router(routes: impl IntoIterator<Item = Route>) -> Router {
    let add = |router: Router, Route { role, path, handler, .. }| {
        router.route(path, handler.route_layer(from_fn_with_state(role, guard::role_only)))
    };
    routes.into_iter().fold(Router::new(), add).layer(DefaultBodyLimit::max(LARGEST_EDIT))
}
