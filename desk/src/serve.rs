//! Serving a bundle as a static host would, to try it out.

use std::io;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::path::Path;

use axum::Router;
use axum::extract::Request;
use axum::http::header::{CACHE_CONTROL, HOST};
use axum::http::{HeaderValue, StatusCode};
use axum::middleware::{Next, from_fn};
use axum::response::{IntoResponse, Response};
use tower_http::services::{ServeDir, ServeFile};
use tower_http::set_header::SetResponseHeaderLayer;

/// A server that has its port, and answers once it is run.
pub struct Server {
    listener: TcpListener,
    routes: Router,
}

impl Server {
    /// A server for the bundle in `folder`. Port 0 takes any that is free.
    pub fn for_bundle(folder: &Path, port: u16) -> io::Result<Self> {
        let files =
            ServeDir::new(folder).not_found_service(ServeFile::new(folder.join("404.html")));
        let revalidate =
            SetResponseHeaderLayer::overriding(CACHE_CONTROL, HeaderValue::from_static("no-cache"));
        let routes =
            Router::new().fallback_service(files).layer(revalidate).layer(from_fn(local_only));
        Ok(Self { listener: TcpListener::bind((Ipv4Addr::LOCALHOST, port))?, routes })
    }

    /// Where it listens.
    pub fn address(&self) -> io::Result<SocketAddr> {
        self.listener.local_addr()
    }

    /// Answers requests until the program is stopped.
    pub fn run(self) -> io::Result<()> {
        self.listener.set_nonblocking(true)?;
        tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
            axum::serve(tokio::net::TcpListener::from_std(self.listener)?, self.routes).await
        })
    }
}

/// Refuses a request for any other host name. A preview holds drafts, and a web page could
/// otherwise read them by pointing a name of its own at loopback.
async fn local_only(request: Request, next: Next) -> Response {
    let host = request.headers().get(HOST).and_then(|host| host.to_str().ok()).unwrap_or_default();
    match host.split(':').next() {
        Some("127.0.0.1" | "localhost") => next.run(request).await,
        _ => {
            (StatusCode::FORBIDDEN, "Open this server as 127.0.0.1 or localhost.\n").into_response()
        }
    }
}
