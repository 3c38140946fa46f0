//! HTTP, tried again where that may help, and never waiting long.

use std::io::{self, Read};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use backon::{BackoffBuilder, BlockingRetryable, ExponentialBuilder};
use ureq::http::header::RETRY_AFTER;
use ureq::http::{Method, Request, Response, Uri};
use ureq::tls::{Certificate, RootCerts, TlsConfig};
use ureq::{Agent, Proxy};

use crate::proxy::proxy_for;

/// Between five tries. Each is twice the last.
const PAUSES: ExponentialBuilder =
    ExponentialBuilder::new().with_min_delay(Duration::from_millis(200)).with_max_times(4);
/// A try that times out has cost far more than one that is refused.
const MOST_TIMEOUTS: u32 = 2;
/// However long a server asks us to stay away.
const LONGEST_PAUSE: Duration = Duration::from_secs(5);
/// Once unpacked. A century's manifest is 15 MB.
const LARGEST_REPLY: u64 = 64 << 20;
/// How many requests may be on their way at once.
const AT_ONCE: usize = 8;

/// Why something could not be read or written.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{why}")]
pub struct HostError {
    /// The cause, which has no secret in it.
    pub why: String,
    /// Whether the server is out of reach or out of order, as opposed to refusing.
    pub is_down: bool,
}

impl HostError {
    pub(crate) fn refused(why: impl ToString) -> Self {
        Self { why: why.to_string(), is_down: false }
    }
}

/// A client with limits of its own on time and redirects.
pub struct Web(Agent);

/// For public sites.
pub(crate) static SITES: LazyLock<Web> = LazyLock::new(|| Web::new(10, 10, 90));
/// It follows no redirect, so a signed request goes to one address alone.
pub(crate) static BUCKETS: LazyLock<Web> = LazyLock::new(|| Web::new(0, 20, 90));
/// For a heartbeat, which is not worth a long wait.
pub static MONITORS: LazyLock<Web> = LazyLock::new(|| Web::new(3, 5, 5));

/// The system's authorities, or those that `SSL_CERT_FILE` names. A bare container gets Mozilla's.
fn tls() -> TlsConfig {
    let found = rustls_native_certs::load_native_certs().certs;
    let roots = match found.is_empty() {
        true => RootCerts::WebPki,
        false => found.iter().map(|der| Certificate::from_der(der).to_owned()).into(),
    };
    #[allow(deprecated, reason = "ring lacks post-quantum key exchange, and a bundle is public")]
    let provider = Arc::new(rustls::crypto::ring::default_provider());
    TlsConfig::builder().unversioned_rustls_crypto_provider(provider).root_certs(roots).build()
}

/// Runs `work` on threads that wait on the network, so that the number of cores has no say.
pub fn at_once<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    match rayon::ThreadPoolBuilder::new().num_threads(AT_ONCE).build() {
        Ok(pool) => pool.install(work),
        Err(_) => work(),
    }
}

impl Web {
    /// The two limits are for one try.
    fn new(redirects: u32, seconds_to_answer: u64, seconds_in_all: u64) -> Self {
        let seconds = |seconds| Some(Duration::from_secs(seconds));
        let config = Agent::config_builder()
            .tls_config(tls())
            .user_agent(concat!("pipmill/", env!("CARGO_PKG_VERSION")))
            .http_status_as_error(false)
            .max_redirects(redirects)
            .max_idle_connections_per_host(AT_ONCE)
            .timeout_connect(seconds(10))
            .timeout_recv_response(seconds(seconds_to_answer))
            .timeout_global(seconds(seconds_in_all));
        Self(config.build().new_agent())
    }

    fn once(
        &self,
        request: Request<&[u8]>,
        proxy: Option<Proxy>,
    ) -> Result<Response<Vec<u8>>, ureq::Error> {
        let agent = &self.0;
        let request = agent.configure_request(request).proxy(proxy).build();
        let reply = match *request.method() {
            Method::PUT => agent.run(request),
            _ => agent.run(request.map(drop)),
        };
        let ((head, body), mut bytes) = (reply?.into_parts(), Vec::new());
        if body.into_reader().take(LARGEST_REPLY + 1).read_to_end(&mut bytes)? as u64
            > LARGEST_REPLY
        {
            return Err(ureq::Error::BodyExceedsLimit(LARGEST_REPLY));
        }
        Ok(Response::from_parts(head, bytes))
    }

    /// Sends `request` until it gets a reply that is not worth another try.
    pub(crate) fn send(&self, request: &Request<&[u8]>) -> Result<Response<Vec<u8>>, HostError> {
        let proxy = proxy_for(request.uri()).map_err(HostError::refused)?;
        let (mut timeouts, asked_wait) = (0, AtomicU64::new(0));
        let attempt = || match self.once(request.clone(), proxy.clone()) {
            Ok(reply) if !is_passing(&reply) => Ok(reply),
            Ok(reply) => {
                let asked =
                    reply.headers().get(RETRY_AFTER).and_then(|it| it.to_str().ok()?.parse().ok());
                asked_wait.store(asked.unwrap_or(0), Ordering::Relaxed);
                Err((format!("it answers {}", reply.status()), true))
            }
            Err(error) => {
                timeouts += u32::from(matches!(error, ureq::Error::Timeout(_)));
                Err((error.to_string(), may_pass(&error) && timeouts < MOST_TIMEOUTS))
            }
        };
        let pauses = PAUSES.build().map(|pause| {
            let asked = Duration::from_secs(asked_wait.swap(0, Ordering::Relaxed));
            pause.max(asked).min(LONGEST_PAUSE)
        });
        let sent = attempt.retry(pauses).when(|&(_, may_pass)| may_pass).call();
        sent.map_err(|(why, _)| HostError { why, is_down: true })
    }

    /// Asks for `url` as a browser does on a reload.
    pub fn get(&self, url: &str) -> Result<Response<Vec<u8>>, HostError> {
        // The address may hold a password, so no message repeats it.
        let uri: Uri = url.parse().map_err(|_| HostError::refused("that is no valid address"))?;
        let request = Request::get(uri).header("Cache-Control", "no-cache").body(&[][..]);
        self.send(&request.map_err(HostError::refused)?)
    }
}

/// Whether a reply tells of trouble that passes. S3 reports a stalled request as a bad one.
fn is_passing(reply: &Response<Vec<u8>>) -> bool {
    let has_stalled = || memchr::memmem::find(reply.body(), b">RequestTimeout<").is_some();
    match reply.status().as_u16() {
        400 => has_stalled(),
        status => matches!(status, 408 | 429 | 500 | 502..),
    }
}

fn may_pass(error: &ureq::Error) -> bool {
    use ureq::Error::{ConnectProxyFailed, ConnectionFailed, HostNotFound, Io, Protocol, Timeout};
    match error {
        // This is how a bad certificate is reported.
        Io(error) => error.kind() != io::ErrorKind::InvalidData,
        Timeout(_) | HostNotFound | ConnectionFailed | ConnectProxyFailed(_) | Protocol(_) => true,
        _ => false,
    }
}
