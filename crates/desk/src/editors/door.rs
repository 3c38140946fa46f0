//! The few pages that are shown to someone who is not signed in. They load nothing, and tell nothing of
//! the calendar.

use axum::http::StatusCode;
use axum::http::header::{CONTENT_SECURITY_POLICY, RETRY_AFTER};
use axum::response::{Html, IntoResponse, Response};
use pipmill_web::TooMany;
use quick_xml::escape::escape;

use super::roster::{Member, Role};

const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; \
    img-src data:; form-action 'self'; base-uri 'none'; frame-ancestors 'none'";

fn page(status: StatusCode, heading: &str, body: &str) -> Response {
    let main = format!("<h1>{}</h1>{body}", escape(heading));
    let page = Html(include_str!("door.html").replace("{main}", &main));
    (status, [(CONTENT_SECURITY_POLICY, POLICY)], page).into_response()
}

/// Only its button uses the link up, so that a chat app's preview does not.
pub(super) fn welcome(member: &Member) -> Response {
    let work = match member.role {
        Role::Editor => "an editor",
        Role::Tester => "a tester",
    };
    // A second click would find the link used, and leave the first one's answer unread.
    let body = format!(
        "<p>You are invited to the puzzle desk as {work}. This link works once, so use it in the \
         browser that you will work in.</p>\
         <form method=\"post\" onsubmit=\"this.querySelector('button').disabled = true\">\
         <button>Sign in</button></form>"
    );
    page(StatusCode::OK, &format!("Welcome, {}", member.name), &body)
}

pub(super) fn spent_link() -> Response {
    let body = "<p>A link works once, within a week. Ask whoever sent it for a new one.</p>";
    page(StatusCode::FORBIDDEN, "This link does not work", body)
}

pub(super) fn signed_out() -> Response {
    let body = "<p>Open your personal link in this browser, or ask for a new one.</p>";
    page(StatusCode::UNAUTHORIZED, "You are not signed in", body)
}

pub(super) fn too_many(limit: &TooMany) -> Response {
    let page =
        page(StatusCode::TOO_MANY_REQUESTS, "Please wait", &format!("<p>There were {limit}.</p>"));
    ([(RETRY_AFTER, limit.seconds)], page).into_response()
}

pub(super) fn out_of_order() -> Response {
    let body = "<p>Tell whoever runs it. Its log has the cause.</p>";
    page(StatusCode::INTERNAL_SERVER_ERROR, "The desk cannot let anyone in", body)
}
