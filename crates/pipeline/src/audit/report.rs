//! What an audit found.

use pipmill_calendar::{Finding, Severity};
use schemars::JsonSchema;
use serde::Serialize;

/// What an audit found.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Audit {
    /// How many days it checked.
    pub checked: usize,
    /// Everything that it has to say, by date.
    pub findings: Vec<Finding>,
    /// How many boards of the imported history it proved as well, if any.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub past_boards: Option<usize>,
    /// How many collections it proved as well, if any.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub collections: Option<usize>,
}

impl Audit {
    pub(crate) fn new(checked: usize, mut findings: Vec<Finding>) -> Self {
        if checked == 0 {
            findings
                .push(Finding::unchecked("no_days", "there are no days to check in that range"));
        }
        findings.sort_by_key(|finding| (finding.date, finding.game));
        Self::in_order(checked, findings)
    }

    pub(crate) const fn in_order(checked: usize, findings: Vec<Finding>) -> Self {
        Self { checked, findings, past_boards: None, collections: None }
    }

    /// How many findings have this severity.
    pub fn count(&self, severity: Severity) -> usize {
        self.findings.iter().filter(|finding| finding.severity == severity).count()
    }
}
