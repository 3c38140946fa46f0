//! The requests that an upload needs. Every change is conditional on what was last seen.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering};

use base64::prelude::{BASE64_STANDARD, Engine};
use md5::{Digest, Md5};
use pipmill_publisher::content_type;
use serde::Deserialize;
use ureq::http::header::ETAG;
use ureq::http::{Method, Request, Response, StatusCode};

use super::address::Bucket;
use super::environment;
use super::error_body::ErrorBody;
use super::signature::{Credentials, encoded, now};
use crate::HostError;
use crate::http::BUCKETS;

/// Far more than a bundle of a thousand years needs, at a thousand keys each.
const MOST_PAGES: usize = 2_000;

type Reply = Response<Vec<u8>>;

/// The ETag by which a server knows one version of a file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tag(String);

impl Tag {
    fn new(text: &str) -> Self {
        Self(text.trim_start_matches("W/").trim_matches('"').to_owned())
    }

    /// The tag that a reply carries.
    pub fn of(reply: &Reply) -> Self {
        Self::new(reply.headers().get(ETAG).and_then(|tag| tag.to_str().ok()).unwrap_or_default())
    }

    /// Whether this is the tag of `bytes`. Most servers use their MD5; the others never match.
    pub fn is_of(&self, bytes: &[u8]) -> bool {
        self.0.eq_ignore_ascii_case(&hex::encode(Md5::digest(bytes)))
    }
}

/// How a change turned out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum WriteOutcome {
    /// The file is as it was wanted.
    Done,
    /// Someone else changed the file first, and it was left as they made it.
    Overtaken,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Listing {
    #[serde(default)]
    contents: Vec<Object>,
    is_truncated: bool,
    next_continuation_token: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Object {
    key: String,
    #[serde(default)]
    e_tag: String,
}

/// A bucket, with the address and credentials that reach it.
pub struct Client<'a> {
    /// The bucket.
    pub bucket: &'a Bucket,
    address: String,
    credentials: Credentials,
    /// Some servers refuse any request with a condition, as not implemented.
    refuses_conditions: AtomicBool,
}

impl Bucket {
    pub(crate) fn at(url: &str) -> Result<Self, HostError> {
        url.parse().map_err(HostError::refused)
    }

    /// Reads the environment, and asks no server.
    pub fn client(&self) -> Result<Client<'_>, HostError> {
        let credentials = environment::credentials().map_err(HostError::refused)?;
        let address =
            environment::address(&self.name, &credentials.region).map_err(HostError::refused)?;
        Ok(Client { bucket: self, address, credentials, refuses_conditions: false.into() })
    }
}

impl Client<'_> {
    fn url(&self, path: &str) -> String {
        let key = format!("{}{path}", self.bucket.prefix);
        format!("{}/{}", self.address, Vec::from_iter(key.split('/').map(encoded)).join("/"))
    }

    fn send(
        &self,
        method: &Method,
        url: &str,
        headers: &[(&str, &str)],
        body: &[u8],
    ) -> Result<Reply, HostError> {
        let request = Request::builder().method(method).uri(url);
        let request =
            headers.iter().fold(request, |request, &(name, value)| request.header(name, value));
        let mut request = request.body(body).map_err(HostError::refused)?;
        self.credentials.sign(&mut request, &now());
        BUCKETS.send(&request)
    }

    fn refusal(&self, reply: &Reply) -> HostError {
        HostError::refused(ErrorBody::of(reply).explain(reply.status(), &self.credentials))
    }

    fn read(&self, url: &str) -> Result<Option<Reply>, HostError> {
        match self.send(&Method::GET, url, &[], &[])? {
            reply if reply.status().is_success() => Ok(Some(reply)),
            reply if is_no_such_key(&reply) => Ok(None),
            reply => Err(self.refusal(&reply)),
        }
    }

    /// The file at `path`, if there is one.
    pub fn get(&self, path: &str) -> Result<Option<Reply>, HostError> {
        self.read(&self.url(path))
    }

    /// Stores `bytes` at `path`, or with none deletes the file, provided that it is still the
    /// version that was `seen`, or still missing.
    pub fn put_or_delete(
        &self,
        path: &str,
        seen: Option<&Tag>,
        bytes: Option<&[u8]>,
    ) -> Result<WriteOutcome, HostError> {
        let conditions = match seen {
            None => vec![("if-none-match", "*".to_owned()); 2],
            Some(Tag(tag)) if tag.is_empty() => Vec::new(),
            // Older Ceph matches a tag only without its quotes.
            Some(Tag(tag)) => vec![("if-match", format!("\"{tag}\"")), ("if-match", tag.clone())],
        };
        for (name, value) in &conditions {
            if self.refuses_conditions.load(Ordering::Relaxed) {
                break;
            }
            let reply = self.write(path, bytes, Some((name, value)))?;
            match reply.status().as_u16() {
                200..300 => return Ok(WriteOutcome::Done),
                409 | 412 => {}
                _ if is_no_such_key(&reply) => {}
                status if status == 501 || ErrorBody::of(&reply).code == "NotImplemented" => {
                    self.refuses_conditions.store(true, Ordering::Relaxed);
                }
                _ => return Err(self.refusal(&reply)),
            }
            if let Some(outcome) = self.changed_since(path, seen, bytes)? {
                return Ok(outcome);
            }
        }
        if !conditions.is_empty() && !self.refuses_conditions.load(Ordering::Relaxed) {
            return Ok(WriteOutcome::Overtaken);
        }
        // With no condition to send, looking just before is the next best thing.
        if let Some(outcome) = self.changed_since(path, seen, bytes)? {
            return Ok(outcome);
        }
        let reply = self.write(path, bytes, None)?;
        if reply.status().is_success() { Ok(WriteOutcome::Done) } else { Err(self.refusal(&reply)) }
    }

    /// `None` if the file is as it was `seen`. One that is already `wanted` is no conflict: an
    /// earlier try may have arrived although its answer did not.
    fn changed_since(
        &self,
        path: &str,
        seen: Option<&Tag>,
        wanted: Option<&[u8]>,
    ) -> Result<Option<WriteOutcome>, HostError> {
        let now = self.get(path)?;
        if now.as_ref().map(Tag::of).as_ref() == seen {
            return Ok(None);
        }
        let is_wanted = now.as_ref().map(|reply| &**reply.body()) == wanted;
        Ok(Some(if is_wanted { WriteOutcome::Done } else { WriteOutcome::Overtaken }))
    }

    fn write(
        &self,
        path: &str,
        bytes: Option<&[u8]>,
        condition: Option<(&str, &str)>,
    ) -> Result<Reply, HostError> {
        let mut headers = Vec::from_iter(condition);
        let Some(bytes) = bytes else {
            return self.send(&Method::DELETE, &self.url(path), &headers, &[]);
        };
        // Object Lock demands the checksum. Revalidating is how a correction arrives.
        let checksum = BASE64_STANDARD.encode(Md5::digest(bytes));
        let kind = content_type(path);
        headers.extend([
            ("content-md5", &*checksum),
            ("content-type", &*kind),
            ("cache-control", "no-cache"),
        ]);
        self.send(&Method::PUT, &self.url(path), &headers, bytes)
    }

    /// The tag of each file whose path starts with `start`, and sorts after `after`.
    pub fn list(
        &self,
        start: &str,
        after: Option<&str>,
    ) -> Result<BTreeMap<String, Tag>, HostError> {
        let (prefix, mut found, mut page) = (&self.bucket.prefix, BTreeMap::new(), String::new());
        let key = |path| encoded(&format!("{prefix}{path}"));
        let after = after.map(|path| format!("&start-after={}", key(path))).unwrap_or_default();
        for _ in 0..MOST_PAGES {
            let url = format!("{}/?{page}list-type=2&prefix={}{after}", self.address, key(start));
            let reply = self.read(&url)?;
            let Some(listing) =
                reply.and_then(|it| quick_xml::de::from_reader::<_, Listing>(&**it.body()).ok())
            else {
                break;
            };
            found.extend(listing.contents.into_iter().filter_map(|Object { key, e_tag }| {
                Some((key.strip_prefix(prefix)?.to_owned(), Tag::new(&e_tag)))
            }));
            match listing.next_continuation_token.filter(|_| listing.is_truncated) {
                Some(token) => page = format!("continuation-token={}&", encoded(&token)),
                None => return Ok(found),
            }
        }
        Err(HostError::refused(
            "it gives no list of its files, as S3 would: check AWS_ENDPOINT_URL",
        ))
    }
}

fn is_no_such_key(reply: &Reply) -> bool {
    reply.status() == StatusCode::NOT_FOUND
        && matches!(&*ErrorBody::of(reply).code, "NoSuchKey" | "")
}
