//! The files of a bundle that belong to no day.

use pipmill_calendar::Engine;
use pipmill_publisher::{File, Folder, Site, conformance, schemas, table, table_path};
use pipmill_rules::pipfold::JokerRule;

/// With no `site`, they are only those of `v1/`.
pub(crate) fn assets(engine: &Engine, folder: &Folder, site: Option<&Site>) -> Vec<File> {
    let mut files = schemas();
    files.extend(conformance());
    if let Some(site) = site {
        files.extend(site.files());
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
