use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::path::Path;
use std::sync::Arc;

use axum::Router;
use axum::middleware::{from_fn, from_fn_with_state, map_response};
use pipmill_calendar::Mill;
use pipmill_hosting::{is_plain, serve_file};

use crate::guard::{self, Token};
use crate::jobs::Jobs;
use crate::{assets, edits, reads};

/// A server that has its port, and answers once it is run.
pub struct Server {
    listener: TcpListener,
    routes: Router,
    /// The path of its first page.
    home: String,
}

impl Server {
    /// A server for the bundle in `folder`. Port 0 takes any that is free.
    pub fn for_bundle(folder: &Path, port: u16) -> io::Result<Self> {
        let folder = Arc::new(folder.to_owned());
        let routes = Router::new().fallback(async move |request| {
            let find =
                |path: &str| is_plain(path).then(|| folder.join(path)).filter(|it| it.is_file());
            serve_file(request, find).await
        });
        Self::listen(routes, "/".to_owned(), port)
    }

    /// The curator's desk for `mill`'s calendar, under a new secret token. Port 0 takes any that
    /// is free.
    pub fn for_desk(mill: &Mill, port: u16) -> io::Result<Self> {
        let token = Token::random()?;
        let home = token.home();
        let desk = Router::new()
            .nest("/api", reads::routes().merge(edits::routes()))
            .merge(assets::routes())
            .with_state(Jobs::new(mill));
        let routes = Router::new()
            .nest(&home, desk)
            .layer(from_fn_with_state(token, guard::token_holder_only))
            .layer(from_fn(guard::same_origin_only))
            .layer(map_response(guard::keep_private));
        Self::listen(routes, home, port)
    }

    fn listen(routes: Router, home: String, port: u16) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        Ok(Self { listener, routes: routes.layer(from_fn(guard::local_only)), home })
    }

    /// The address to open. A desk's has its token in it.
    pub fn url(&self) -> io::Result<String> {
        Ok(format!("http://{}{}", self.listener.local_addr()?, self.home))
    }

    /// Answers requests until the program is stopped.
    pub fn run(self) -> io::Result<()> {
        self.listener.set_nonblocking(true)?;
        tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
            axum::serve(tokio::net::TcpListener::from_std(self.listener)?, self.routes).await
        })
    }
}
