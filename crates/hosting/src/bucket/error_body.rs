//! What a server says when it refuses, as it may be shown to people.

use ureq::http::{Response, StatusCode};

use super::signature::Credentials;

const LONGEST_MESSAGE: usize = 300;

pub(crate) struct ErrorBody {
    pub(crate) code: String,
    message: String,
}

impl ErrorBody {
    /// A proxy's error page is no XML, and a server may quote a header without escaping it, so this
    /// looks only for the two elements.
    pub(crate) fn of(reply: &Response<Vec<u8>>) -> Self {
        let text = String::from_utf8_lossy(reply.body());
        let element = |name: &str| {
            let inner = text.split_once(&format!("<{name}>"))?.1.split_once('<')?.0;
            quick_xml::escape::unescape(inner).ok().map(Into::into)
        };
        let [code, message] = ["Code", "Message"].map(|name| element(name).unwrap_or_default());
        Self { code, message }
    }

    /// The server's own words are left out if they quote a credential.
    pub(crate) fn explain(&self, status: StatusCode, credentials: &Credentials) -> String {
        let Credentials { id, secret, token, .. } = credentials;
        let is_fit = |text: &&String| {
            (1..=LONGEST_MESSAGE).contains(&text.len())
                && ![id, secret].into_iter().chain(token).any(|secret| text.contains(secret))
        };
        let said = [&self.code, &self.message].into_iter().filter(is_fit).map(|text| text.trim());
        let said = Some(Vec::from_iter(said).join(": ")).filter(|said| !said.is_empty());
        let mut text = format!("it answers {status}");
        text.extend(said.map(|said| format!(" ({said})")));
        text.extend(self.advice(status).map(|advice| format!(": {advice}")));
        text
    }

    fn advice(&self, status: StatusCode) -> Option<&'static str> {
        Some(match &*self.code {
            "SignatureDoesNotMatch" => "AWS_SECRET_ACCESS_KEY is not the key's secret",
            "InvalidAccessKeyId" => "it does not know AWS_ACCESS_KEY_ID",
            "ExpiredToken" | "InvalidToken" => "renew AWS_SESSION_TOKEN",
            "RequestTimeTooSkewed" => "this machine's clock is wrong",
            "NoSuchBucket" => "check the name, or create the bucket first",
            "AuthorizationHeaderMalformed" => "check AWS_REGION",
            "PathStyleDomainForbidden" | "SecondLevelDomainForbidden" => {
                "it wants the bucket's name in the host's, so set AWS_S3_ADDRESSING_STYLE=virtual"
            }
            _ if status.is_redirection() => "check AWS_REGION and AWS_ENDPOINT_URL",
            _ if status == StatusCode::FORBIDDEN => {
                "check the credentials, and that they may get, put, delete and list"
            }
            _ => return None,
        })
    }
}
