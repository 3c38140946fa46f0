//! The files of a bundle that belong to no day.

use pipmill_calendar::Engine;
use pipmill_publisher::{File, Folder, conformance, schemas, site, table, table_path};
use pipmill_rules::pipfold::JokerRule;

pub(crate) fn assets(engine: &Engine, folder: &Folder, json_only: bool) -> Vec<File> {
    let mut files = schemas();
    files.extend(conformance());
    if !json_only {
        files.extend(site());
        files.extend([JokerRule::Standard, JokerRule::Free].map(|rule| {
            intact_table(folder, rule)
                .unwrap_or_else(|| table(rule, engine.strategy(rule).compact()))
        }));
    }
    files
}

/// The table that an earlier export left. Solving the game again would take most of a night's run.
fn intact_table(folder: &Folder, rule: JokerRule) -> Option<File> {
    let path = table_path(rule);
    let found = table(rule, folder.read(&path).ok()??);
    (found.path == path).then_some(found)
}
