//! Taking connections, and letting them finish when the server stops. `axum::serve` would wait for
//! ever for a request's headers or for its answer to be read, and take any number of connections.

use std::net::SocketAddr;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::extract::Request;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{Semaphore, watch};
use tokio_io_timeout::TimeoutStream;
use tower::ServiceExt;

use crate::{Peer, Proxies, Sockets};

const MOST_CONNECTIONS: u32 = 10_000;
const LONGEST_HEADERS: usize = 32 << 10;
/// How long a connection may stay idle, take to send its headers, or leave an answer unread.
const IDLE: Duration = Duration::from_secs(30);
/// How long requests have to finish, once the server is told to stop.
const GRACE: Duration = Duration::from_secs(10);

/// Many systems let a program open only 1,024 files until it asks for more. A connection takes one,
/// and another while a file is sent on it.
fn allow_most_files() {
    let Rlimit { maximum, .. } = getrlimit(Resource::Nofile);
    setrlimit(Resource::Nofile, Rlimit { current: maximum, maximum }).ok();
}

/// A server's connections.
pub struct Connections {
    proxies: Proxies,
    open: Sockets,
    log: Arc<dyn Fn(&str) + Send + Sync>,
}

impl Connections {
    /// Each client may have `per_client` at once, and each of the `proxies` any number.
    pub fn new(proxies: Proxies, per_client: usize, log: Arc<dyn Fn(&str) + Send + Sync>) -> Self {
        Self { proxies, open: Sockets::new(MOST_CONNECTIONS as usize, per_client), log }
    }

    /// Answers with `routes` until `stop`, and then lets the requests in hand finish.
    pub async fn serve(self, listener: TcpListener, routes: Router, stop: impl Future) {
        allow_most_files();
        let this = Arc::new(self);
        let places = Arc::new(Semaphore::new(MOST_CONNECTIONS as usize));
        let (stopping, _) = watch::channel(false);
        let accept = async {
            while let Ok(place) = places.clone().acquire_owned().await {
                match listener.accept().await {
                    Ok((stream, peer)) => {
                        let answering =
                            this.clone().answer(stream, peer, routes.clone(), stopping.subscribe());
                        tokio::spawn(async { (answering.await, drop(place)) });
                    }
                    // Most likely there are too many open files, and some will close.
                    Err(error) => {
                        (this.log)(&format!("could not take a connection: {error}"));
                        tokio::time::sleep(Duration::from_secs(1)).await;
                    }
                }
            }
        };
        tokio::select! {
            () = accept => {}
            _ = stop => {}
        }
        drop(listener);
        stopping.send_replace(true);
        tokio::time::timeout(GRACE, places.acquire_many(MOST_CONNECTIONS)).await.ok();
    }

    async fn answer(
        self: Arc<Self>,
        stream: TcpStream,
        peer: SocketAddr,
        routes: Router,
        mut stopping: watch::Receiver<bool>,
    ) {
        let is_this_machine = stream.local_addr().is_ok_and(|own| own.ip() == peer.ip());
        let peer = Peer::new(peer.ip(), is_this_machine);
        let counted = self.proxies.unless_proxy(peer).map(|client| self.open.take(client));
        let Ok(_place) = counted.transpose() else { return };
        stream.set_nodelay(true).ok();
        let mut stream = TimeoutStream::new(stream);
        stream.set_write_timeout(Some(IDLE));
        let routes = routes.map_request(move |mut request: Request<_>| {
            request.extensions_mut().insert(peer);
            request
        });
        let mut connection = pin!(
            http1::Builder::new()
                .timer(TokioTimer::new())
                .header_read_timeout(IDLE)
                .max_buf_size(LONGEST_HEADERS)
                .serve_connection(TokioIo::new(Box::pin(stream)), TowerToHyperService::new(routes))
                .with_upgrades()
        );
        tokio::select! {
            _ = connection.as_mut() => return,
            _ = stopping.changed() => connection.as_mut().graceful_shutdown(),
        }
        connection.await.ok();
    }
}
