//! Each month's pack, against the day files that the audit proves.

use std::collections::BTreeSet;

use pipmill_calendar::{Finding, Result, load_document};
use pipmill_publisher::documents::{Document, Index};
use pipmill_publisher::{Address, Folder, pack_path};
use pipmill_rules::{DailyGame, Date, Month};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::schemas::needs_packs;

/// A pack with every field of its days kept, so that nothing can be slipped into one.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct WholePack {
    month: Month,
    pipstep: Vec<Value>,
    pipfold: Vec<Value>,
}

impl Document for WholePack {}

/// Checks the pack of each month that `days` touch.
pub(crate) fn pack_findings(folder: &Folder, index: &Index, days: &[Date]) -> Result<Vec<Finding>> {
    let (mut findings, is_needed) = (Vec::new(), needs_packs(folder)?);
    for month in days.iter().map(|date| date.month()).collect::<BTreeSet<_>>() {
        let path = pack_path(month);
        if !is_needed && folder.read(&path)?.is_none() {
            continue;
        }
        let Ok(pack) =
            load_document::<WholePack>(folder, &path)?.map_err(|unloaded| findings.push(*unloaded))
        else {
            continue;
        };
        let due = Vec::from_iter(index.days().filter(|date| date.month() == month));
        if pack.month != month || [pack.pipstep.len(), pack.pipfold.len()] != [due.len(); 2] {
            findings.push(Finding::error(
                "wrong_pack",
                format!("{path} does not hold the index's days"),
            ));
            continue;
        }
        for (game, packed) in DailyGame::ALL.into_iter().zip([pack.pipstep, pack.pipfold]) {
            for (&date, packed) in due.iter().zip(packed) {
                // A day file that cannot be read has a finding of its own.
                let own = folder.read(&Address::Day(game, date).to_string())?;
                let own = own.and_then(|bytes| serde_json::from_slice::<Value>(&bytes).ok());
                if own.is_some_and(|own| own != packed) {
                    let message = format!("{path} disagrees with the day's file");
                    findings.push(Finding::error("wrong_pack", message).on(date, game));
                }
            }
        }
    }
    Ok(findings)
}
