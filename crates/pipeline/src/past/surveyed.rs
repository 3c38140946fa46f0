//! One row of a file of boards, and what was proved of it.

use pipmill_calendar::Finding;
use pipmill_rules::Date;
use pipmill_rules::pipstep::Board;
use pipmill_tables::Place;
use pipmill_validator::pipstep::Proof;

/// One row of a file, as far as it could be read and proved.
pub(crate) struct Surveyed {
    /// Which of the table's rows it is.
    pub(crate) row: usize,
    pub(crate) place: Place,
    pub(crate) date: Option<Date>,
    pub(crate) number: Option<u32>,
    pub(crate) title: Option<String>,
    pub(crate) board: Option<Board>,
    pub(crate) claimed: Option<u32>,
    pub(crate) proved: Option<u32>,
    /// Only where routes were asked for, or one beats the claim.
    pub(crate) proof: Option<Proof>,
    pub(crate) findings: Vec<Finding>,
}

impl Surveyed {
    pub(crate) fn note(&mut self, finding: Finding) {
        self.findings.push(finding.in_file(self.place, self.date, self.number));
    }
}
