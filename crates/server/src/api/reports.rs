//! Taking the first tries that guests' pages report, as a static host's access log would.

use axum::Extension;
use axum::extract::{Request, State};
use axum::response::Response;
use pipmill_publisher::{PLAYED, Token};
use pipmill_web::Client;

use super::session::Session;
use crate::api_error::Answer;
use crate::app::Shared;
use crate::files;
use crate::store::reports;

/// Keeps a guest's token, which the night will replay. An account's plays are logged from its results.
pub(super) async fn take(
    State(app): State<Shared>,
    Extension(client): Extension<Client>,
    session: Option<Session>,
    request: Request,
) -> Answer<Response> {
    let (index, query) = (app.bundle.released_index()?, request.uri().query().unwrap_or_default());
    let is_wanted = session.is_none() && app.bundle.public_file(&index, PLAYED).is_some();
    if is_wanted && Token::parse(query).is_some_and(|token| token.calendar == index.calendar) {
        app.limits.reports.take(client)?;
        let (token, today) = (query.to_owned(), app.clock.today());
        app.store.write(move |db| Ok(reports::add(db, today, &token)?)).await?;
    }
    Ok(files::serve(State(app), request).await)
}
