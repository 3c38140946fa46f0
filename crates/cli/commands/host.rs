use std::net::{IpAddr, Ipv4Addr};
use std::num::NonZeroU32;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, ensure};
use clap::Args;
use pipmill_calendar::is_private;
use pipmill_server::{Network, Options, Server};
use serde_json::json;

use super::players::PlayersFile;
use super::{Context, Verdict};

/// Serve a bundle with accounts, leaderboards, progress on every device, and online rooms
#[derive(Args)]
#[command(after_help = "\
Examples:
  pipmill host
  pipmill host /var/www/games --players /var/lib/pipmill/players.db --trusted-proxy 127.0.0.1")]
pub(crate) struct Host {
    /// The bundle's folder [default: the settings', or public]
    dir: Option<PathBuf>,
    /// The port, or 0 for any that is free
    #[arg(long, default_value_t = 8080, value_name = "N")]
    port: u16,
    /// The address to listen on. It speaks plain HTTP, so keep a proxy with TLS in front
    #[arg(long, default_value_t = Ipv4Addr::LOCALHOST.into(), value_name = "ADDRESS")]
    listen: IpAddr,
    #[command(flatten)]
    file: PlayersFile,
    /// Believe X-Forwarded-For from this address or range; may be repeated
    #[arg(long, value_name = "ADDRESS", value_delimiter = ',')]
    trusted_proxy: Vec<Network>,
    /// Let this address or range read /metrics, besides this machine; may be repeated
    #[arg(long, value_name = "ADDRESS", value_delimiter = ',')]
    metrics_from: Vec<Network>,
    /// How many daily backups of the players to keep, or 0 to make none
    #[arg(long, default_value_t = Options::KEEP_BACKUPS, value_name = "N")]
    keep_backups: u32,
    /// Allow each address this many times what a classroom needs
    #[arg(long, default_value_t = 1, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    rate_factor: u32,
    /// How long a player in a room may keep the other waiting
    #[arg(long, default_value_t = Options::FORFEIT_AFTER, value_name = "SECONDS", value_parser = clap::value_parser!(u32).range(1..=86_400))]
    forfeit_after: u32,
    /// Log every request's route, status and time
    #[arg(long)]
    log_requests: bool,
}

impl Host {
    pub(crate) fn run(self, context: &Context) -> Result<Verdict> {
        ensure!(!context.mill.dry_run, "a server has no dry run: try it with another --players");
        let (output, dir) = (context.output.clone(), context.bundle(self.dir));
        let options = Options {
            address: (self.listen, self.port).into(),
            trusted_proxies: self.trusted_proxy,
            metrics_from: self.metrics_from,
            keep_backups: self.keep_backups,
            rate_factor: NonZeroU32::try_from(self.rate_factor)?,
            forfeit_after: self.forfeit_after,
            today: context.stopped_clock(),
            log_requests: self.log_requests,
            log: Arc::new(move |line| output.say_aside(line)),
            ..Options::new(&dir, &self.file.players, is_private)
        };
        let server = Server::start(options)?;
        let url = server.url();
        context.output.answer(&json!({"url": url}), || {
            let (bundle, players) = (dir.display(), self.file.players.display());
            format!("Hosting {bundle} at {url} until Ctrl-C. Players are kept in {players}.")
        })?;
        server.run();
        Ok(Verdict::Fine)
    }
}
