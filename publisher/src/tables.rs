//! The names of the strategy tables that the Pipfold page fetches.

use pipmill_rules::pipfold::JokerRule;
use serde_json::Value;

use crate::{File, sha256};

pub(crate) const TABLES: &str = "pipfold/tables/";

/// The file for `rule`'s compact strategy table. Its name comes from what it holds.
pub fn table(rule: JokerRule, bytes: Vec<u8>) -> File {
    File::new(format!("{TABLES}{rule}-{}.bin", &sha256(&bytes)[..16]), bytes)
}

/// Where the page looks for `rule`'s table. Knowing this spares solving the game to find out.
pub fn table_path(rule: JokerRule) -> String {
    let engine: Value = serde_json::from_str(include_str!("../site/pipfold/engine.json"))
        .expect("a test keeps engine.json right");
    engine["tables"][rule.to_string()].as_str().expect("it names each rule's table").to_owned()
}
