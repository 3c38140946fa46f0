//! What the server does by itself: pruning, and its daily backup.

use std::time::Duration;

use crate::app::Shared;

const PAUSE: Duration = Duration::from_secs(60);

/// Runs for ever. Whatever fails is logged, and tried again after the pause.
pub(crate) async fn run(app: Shared) {
    loop {
        let tidied = app.store.tidy(app.clock.now(), app.clock.today()).await;
        let backed_up = app.store.back_up(app.clock.today(), app.keep_backups).await;
        for (job, outcome) in [("tidied", tidied), ("backed up", backed_up)] {
            if let Some(cause) = outcome.as_ref().err().and_then(|failure| failure.cause()) {
                (app.log)(&format!("the file of players could not be {job}: {cause}"));
            }
        }
        tokio::time::sleep(PAUSE).await;
    }
}
