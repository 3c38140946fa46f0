//! AWS Signature Version 4. It goes in a header and covers the body, so no credential is ever in an
//! address, and a server refuses a file that was cut short on the way.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use pipmill_publisher::sha256;
use pipmill_rules::{Date, seconds_now};
use ring::hmac;
use ureq::http::header::AUTHORIZATION;
use ureq::http::{HeaderValue, Request};

/// It has no `Debug`, so that it cannot be printed by mistake.
pub(crate) struct Credentials {
    pub(crate) id: String,
    pub(crate) secret: String,
    pub(crate) token: Option<String>,
    pub(crate) region: String,
}

/// One part of a path or of a query, in the only spelling that a signature takes.
pub(crate) fn encoded(part: &str) -> String {
    const ESCAPED: &AsciiSet =
        &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~');
    utf8_percent_encode(part, ESCAPED).to_string()
}

/// The clock's time, as in `20130524T000000Z`. A server refuses any other, so `--today` has no say.
pub(crate) fn now() -> String {
    let seconds = seconds_now();
    let [hour, minute, second] = [seconds / 3600 % 24, seconds / 60 % 60, seconds % 60];
    format!(
        "{}T{hour:02}{minute:02}{second:02}Z",
        Date::at_seconds(seconds).to_string().replace('-', "")
    )
}

impl Credentials {
    /// Signs `request` and all of its headers. Its query must be in order of name.
    pub(crate) fn sign(&self, request: &mut Request<&[u8]>, time: &str) {
        let value = |text: &str| HeaderValue::from_str(text).expect("the settings are checked");
        let (uri, body) = (request.uri().clone(), sha256(request.body()));
        let host = uri.authority().map_or("", |authority| authority.as_str());
        let added = [("host", host), ("x-amz-content-sha256", &body), ("x-amz-date", time)];
        let token = self.token.as_deref().map(|token| ("x-amz-security-token", token));
        for (name, text) in added.into_iter().chain(token) {
            request.headers_mut().insert(name, value(text));
        }

        let mut headers = Vec::from_iter(request.headers());
        headers.sort_by_key(|(name, _)| name.as_str());
        let names = Vec::from_iter(headers.iter().map(|(name, _)| name.as_str())).join(";");
        let lines = headers
            .iter()
            .map(|(name, value)| format!("{name}:{}\n", value.to_str().unwrap_or_default()));
        let (method, query) = (request.method().as_str(), uri.query().unwrap_or_default());
        let canonical =
            [method, uri.path(), query, &String::from_iter(lines), &names, &body].join("\n");

        let scope = [&time[..8], &self.region, "s3", "aws4_request"];
        let text = ["AWS4-HMAC-SHA256", time, &scope.join("/"), &sha256(canonical)].join("\n");
        let signature = scope.into_iter().chain([&*text]).fold(
            format!("AWS4{}", self.secret).into_bytes(),
            |key, part| {
                hmac::sign(&hmac::Key::new(hmac::HMAC_SHA256, &key), part.as_bytes())
                    .as_ref()
                    .to_vec()
            },
        );
        let authorization = format!(
            "AWS4-HMAC-SHA256 Credential={}/{}, SignedHeaders={names}, Signature={}",
            self.id,
            scope.join("/"),
            hex::encode(signature)
        );
        request.headers_mut().insert(AUTHORIZATION, value(&authorization));
    }
}
