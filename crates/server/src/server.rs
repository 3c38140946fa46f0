//! Starting and stopping.

use std::io;
use std::net::SocketAddr;

use axum::middleware::from_fn_with_state;
use pipmill_web::Connections;
use tokio::net::{TcpListener, TcpSocket};
use tokio::runtime::{Builder, Runtime};
use tokio::signal::unix::{Signal, SignalKind, signal};

use crate::app::{App, Shared};
use crate::bundle::Bundle;
use crate::error::{Error, Result};
use crate::{Options, api, files, housekeeping, metrics, rooms};

/// The threads that may wait on the disk at once. Each may hold a connection to the database.
const DISK_THREADS: usize = 16;
/// How many connections may wait to be taken.
const BACKLOG: u32 = 4096;

/// A game server that has its port and its files, and answers once it is run.
pub struct Server {
    app: Shared,
    listener: TcpListener,
    address: SocketAddr,
    signals: [Signal; 2],
    runtime: Runtime,
}

impl Server {
    /// Checks the bundle, takes the port, and opens or makes the file of players. From here on,
    /// SIGINT and SIGTERM are the server's to answer.
    pub fn start(options: Options) -> Result<Self> {
        let bundle = Bundle::open(&options.bundle, options.is_private)?;
        bundle.keep_out(&options.players)?;
        let runtime = Builder::new_multi_thread()
            .worker_threads(rayon::current_num_threads())
            .max_blocking_threads(DISK_THREADS)
            .enable_all()
            .build()?;
        let inside = runtime.enter();
        let listener =
            listen(options.address).map_err(|cause| Error::Listen(options.address, cause))?;
        let app = App::open(bundle, options)?;
        let signals = [signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?];
        drop(inside);
        Ok(Self { app, address: listener.local_addr()?, listener, signals, runtime })
    }

    /// The address to open.
    pub fn url(&self) -> String {
        format!("http://{}/", self.address)
    }

    /// Answers requests until SIGINT or SIGTERM. Then it finishes those in hand, and closes the
    /// file of players.
    pub fn run(self) {
        let Self { app, listener, signals: [mut interrupt, mut terminate], runtime, .. } = self;
        let routes = api::routes(&app)
            .merge(files::routes(&app))
            .layer(from_fn_with_state(app.clone(), metrics::observe));
        let stop = async {
            tokio::select! {
                _ = interrupt.recv() => {}
                _ = terminate.recv() => {}
            }
        };
        runtime.spawn(rooms::keep_time(app.clone()));
        runtime.spawn(housekeeping::run(app.clone()));
        let (proxies, per_client) =
            (app.senders.proxies.clone(), app.limits.connections_per_client);
        let connections = Connections::new(proxies, per_client, app.log.clone());
        runtime.block_on(connections.serve(listener, routes, stop));
    }
}

fn listen(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    // Otherwise a restart would have to wait a minute for its port.
    socket.set_reuseaddr(true)?;
    socket.bind(address)?;
    socket.listen(BACKLOG)
}
