use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::path::Path;
use std::sync::Arc;

use axum::Router;
use axum::middleware::{from_fn_with_state, map_response};
use pipmill_calendar::Mill;
use pipmill_hosting::{is_plain, serve_file};
use pipmill_pipeline::{DeskAddress, Settings};
use pipmill_web::{Connections, Proxies};

use crate::editors::sign_in::{Sessions, signed_in_only};
use crate::guard::{self, Token};
use crate::jobs::Jobs;
use crate::routes::{router, routes};

/// What a server answers with, before it has a port.
pub struct Service {
    routes: Router,
    /// The path of its first page.
    home: String,
}

impl Service {
    /// The bundle in `folder`.
    pub fn bundle(folder: &Path) -> Self {
        let folder = Arc::new(folder.to_owned());
        let routes = Router::new().fallback(async move |request| {
            let find =
                |path: &str| is_plain(path).then(|| folder.join(path)).filter(|it| it.is_file());
            serve_file(request, find).await
        });
        let routes = routes.layer(from_fn_with_state(None::<DeskAddress>, guard::own_host_only));
        Self { routes, home: "/".to_owned() }
    }

    /// The desk for `mill`'s calendar. If the settings give it an address, it is for those who are signed
    /// in, and otherwise for whoever has its new secret token.
    pub fn desk(mill: &Mill, settings: &Settings) -> pipmill_calendar::Result<Self> {
        let (jobs, address) = (Jobs::new(mill)?, settings.desk_address().cloned());
        let (routes, home) = match &address {
            Some(address) => {
                let sessions = Arc::new(Sessions::new(mill, jobs, address));
                (router(routes()).layer(from_fn_with_state(sessions, signed_in_only)), "/".into())
            }
            None => {
                let token = Token::random();
                let (home, desk) =
                    (token.home(), routes().into_iter().filter(|it| it.role.is_some()));
                let gate = from_fn_with_state((token, jobs), guard::token_holder_only);
                (Router::new().nest(&home, router(desk)).layer(gate), home)
            }
        };
        let routes = routes
            .layer(from_fn_with_state(address.clone(), guard::same_origin_only))
            .layer(from_fn_with_state(address, guard::own_host_only))
            .layer(map_response(guard::keep_private));
        Ok(Self { routes, home })
    }

    /// Takes a port on loopback. Port 0 takes any that is free.
    pub fn listen(self, port: u16) -> io::Result<Server> {
        Ok(Server { listener: TcpListener::bind((Ipv4Addr::LOCALHOST, port))?, service: self })
    }
}

/// A server that has its port, and answers once it is run.
pub struct Server {
    listener: TcpListener,
    service: Service,
}

impl Server {
    /// The address that it listens on, with any token.
    pub fn url(&self) -> io::Result<String> {
        Ok(format!("http://{}{}", self.listener.local_addr()?, self.service.home))
    }

    /// Answers requests until the program is stopped.
    pub fn run(self) -> io::Result<()> {
        self.listener.set_nonblocking(true)?;
        // Every connection is from this machine, and so is counted against no client.
        let connections = Connections::new(Proxies::default(), usize::MAX, Arc::new(|_| ()));
        tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
            let listener = tokio::net::TcpListener::from_std(self.listener)?;
            connections.serve(listener, self.service.routes, std::future::pending::<()>()).await;
            Ok(())
        })
    }
}
