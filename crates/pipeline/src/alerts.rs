//! Telling someone how things stand: a command gets any trouble, and a heartbeat says that there is none.

use std::time::Duration;

use pipmill_calendar::{Mill, absolute};
use pipmill_hosting::MONITORS;

use crate::{Settings, shell};

/// How long the settings' `command` may take.
const COMMAND_LIMIT: Duration = Duration::from_secs(30);

/// Whether the settings name anyone to tell.
pub(crate) fn is_watched(mill: &Mill, settings: &Settings) -> bool {
    let alerts = &settings.alerts;
    !mill.dry_run && (alerts.command.is_some() || alerts.heartbeat.is_some())
}

/// Gives `troubles` to the settings' command. If that fails, only a warning is left.
pub fn send_alert(mill: &Mill, settings: &Settings, troubles: &[String]) {
    let database = absolute(&mill.database);
    let Some(command) = settings.alerts.command.as_ref().filter(|_| !mill.dry_run) else { return };
    // Indented, so that no line can pass for a header or for an escape of the mail program.
    let lines = troubles.iter().map(|trouble| format!("\n- {}\n", trouble.replace('\n', "\n  ")));
    let (lines, today) = (String::from_iter(lines), mill.today);
    let mut text = format!("Someone must act on {}, on {today}.\n{lines}", database.display());
    text.retain(|symbol| symbol == '\n' || !symbol.is_control());
    let (folder, text) = (settings.folder(&mill.database), settings.conceal(&text));
    if let Err(why) = shell::run(command, &folder, &text, COMMAND_LIMIT) {
        mill.observer
            .warn(&settings.conceal(&format!("nobody was told: the alert's command {why}")));
    }
}

/// Requests the settings' heartbeat. No message has its address.
pub(crate) fn send_heartbeat(mill: &Mill, settings: &Settings) {
    let Some(url) = settings.alerts.heartbeat.as_ref().filter(|_| !mill.dry_run) else {
        return;
    };
    let why = match MONITORS.get(url) {
        Ok(reply) if reply.status().is_success() => return,
        Ok(reply) => format!("answers {}", reply.status()),
        // The cause may quote the address.
        Err(_) => "is down or could not be reached".to_owned(),
    };
    mill.observer.warn(&format!("the heartbeat was not taken: its monitor {why}"));
}
