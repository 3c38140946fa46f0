//! A bucket in memory, for tests that must stop an upload at a chosen request. It checks no
//! signature: `s3.rs` has the real servers.

use std::sync::{Arc, Mutex};

use base64::prelude::{BASE64_STANDARD, Engine};
use md5::{Digest, Md5};
use pipmill_publisher::content_type;

use crate::host::{Host, Request, reply};
use crate::s3::reaching;
use crate::workshop::{Files, Ran, Workshop};

/// What a server makes of `If-Match` and `If-None-Match`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Conditions {
    Honoured,
    /// As older Ceph does.
    HonouredWithoutQuotes,
    Ignored,
    NotImplemented,
}

/// The bucket `games`. It has Object Lock, and so wants a checksum with each file.
#[derive(Clone)]
pub(crate) struct MockBucket(Arc<Mutex<Files>>, Conditions);

fn tag(bytes: &[u8]) -> String {
    Md5::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect()
}

fn error(status: u16, code: &str) -> Vec<u8> {
    reply(status, "", format!("<Error><Code>{code}</Code></Error>"))
}

pub(crate) fn denied() -> Vec<u8> {
    error(403, "AccessDenied")
}

impl MockBucket {
    pub(crate) fn holding(files: Files) -> Self {
        Self(Arc::new(Mutex::new(files)), Conditions::Honoured)
    }

    pub(crate) fn with(self, conditions: Conditions) -> Self {
        Self(self.0, conditions)
    }

    pub(crate) fn files(&self) -> Files {
        self.0.lock().unwrap().clone()
    }

    /// Runs pipmill in `shop` against this bucket.
    pub(crate) fn run(&self, shop: &Workshop, line: &str) -> Ran {
        self.run_with(shop, line, |_| None)
    }

    #[track_caller]
    pub(crate) fn ok(&self, shop: &Workshop, line: &str) -> Ran {
        let ran = self.run(shop, line);
        assert_eq!(ran.code, 0, "{line}\n{}{}", ran.out, ran.err);
        ran
    }

    /// Runs a command against this store. `meddle` hears the number of each put or delete first, and
    /// may answer it instead.
    pub(crate) fn run_with(
        &self,
        shop: &Workshop,
        line: &str,
        meddle: impl FnMut(usize) -> Option<Vec<u8>> + Send + 'static,
    ) -> Ran {
        Ran::of(&mut reaching(&self.server(meddle).url, shop, line))
    }

    pub(crate) fn server(
        &self,
        mut meddle: impl FnMut(usize) -> Option<Vec<u8>> + Send + 'static,
    ) -> Host {
        let (bucket, mut changes) = (self.clone(), 0..);
        Host::start(move |request| {
            let meddled = (request.method != "GET").then(|| meddle(changes.next().unwrap()));
            meddled.flatten().unwrap_or_else(|| bucket.answer(request))
        })
    }

    /// Its files as a site. Like S3 behind a CDN, it answers 403 for one that it lacks.
    pub(crate) fn site(&self) -> Host {
        let bucket = self.clone();
        Host::start(move |Request { target, .. }| {
            let page = if target.ends_with('/') { "index.html" } else { "" };
            let path = format!("{}{page}", &target[1..]);
            let kind = format!("Content-Type: {}\r\n", content_type(&path));
            bucket
                .0
                .lock()
                .unwrap()
                .get(&path)
                .map_or_else(denied, |bytes| reply(200, &kind, bytes))
        })
    }

    fn answer(&self, Request { method, target, headers, body }: &Request) -> Vec<u8> {
        let mut files = self.0.lock().unwrap();
        let key = target.strip_prefix("/games/").unwrap().replace("%2F", "/").replace("%20", " ");
        if let Some(query) = key.strip_prefix('?') {
            let value = |name| query.split('&').find_map(|it| it.strip_prefix(name)).unwrap_or("");
            let listed = files.iter().filter(|(key, _)| {
                key.starts_with(value("prefix=")) && key.as_str() > value("start-after=")
            });
            let listed = String::from_iter(listed.map(|(key, bytes)| {
                format!("<Contents><Key>{key}</Key><ETag>\"{}\"</ETag></Contents>", tag(bytes))
            }));
            return reply(
                200,
                "",
                format!("<List><IsTruncated>false</IsTruncated>{listed}</List>"),
            );
        }
        let (now, wanted) = (files.get(&key).map(|it| tag(it)), headers.get("if-match").cloned());
        let quoted = now.as_ref().map(|tag| format!("\"{tag}\""));
        let must_be_new = headers.contains_key("if-none-match");
        let fails = |tag: &Option<String>| {
            (must_be_new && tag.is_some()) || (wanted.is_some() && wanted != *tag)
        };
        match (&**method, self.1) {
            ("GET", _) => quoted.map_or(error(404, "NoSuchKey"), |tag| {
                let kind = content_type(&key);
                reply(200, &format!("ETag: {tag}\r\nContent-Type: {kind}\r\n"), &files[&key])
            }),
            (_, Conditions::Honoured) if fails(&quoted) => error(412, "PreconditionFailed"),
            (_, Conditions::HonouredWithoutQuotes) if fails(&now) => {
                error(412, "PreconditionFailed")
            }
            (_, Conditions::NotImplemented) if must_be_new || wanted.is_some() => {
                error(501, "NotImplemented")
            }
            ("PUT", _)
                if headers.get("content-md5")
                    != Some(&BASE64_STANDARD.encode(Md5::digest(body))) =>
            {
                error(400, "InvalidRequest")
            }
            ("PUT", _) => {
                files.insert(key, body.clone());
                reply(200, "", "")
            }
            _ => {
                files.remove(&key);
                reply(204, "", "")
            }
        }
    }
}
