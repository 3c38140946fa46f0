//! Audits and imports as text: every finding, and then what they come to.

use std::path::Path;

use pipmill_calendar::{Finding, Severity};
use pipmill_pipeline::{Audit, FileAudit, FileSummary, Imported};

use super::{count, created, joined, kept_as, lines};

/// How many warnings an import shows before it only counts them.
const WARNINGS_SHOWN: usize = 40;

fn finding(found: &Finding) -> String {
    format!("{:<9} {found} [{}]", found.severity, found.kind)
}

fn errors_and_warnings(audit: &Audit) -> String {
    let [errors, warnings] = [Severity::Error, Severity::Warning].map(|kind| audit.count(kind));
    format!("{}, {}", count(errors, "error"), count(warnings, "warning"))
}

pub(crate) fn audit(audit: &Audit) -> String {
    let [waived, unchecked] = [Severity::Waived, Severity::Unchecked].map(|kind| audit.count(kind));
    let others = [(audit.past_boards, "past board"), (audit.collections, "collection")];
    let others =
        others.into_iter().filter_map(|(it, noun)| Some(format!(" and {}", count(it?, noun))));
    format!(
        "{}Checked {}{}: {}, {waived} waived, {unchecked} unchecked.",
        lines(Finding::grouped(&audit.findings).iter().map(finding)),
        count(audit.checked, "day"),
        String::from_iter(others),
        errors_and_warnings(audit)
    )
}

pub(crate) fn file_audit(
    FileAudit { audit, summary, replaced, .. }: &FileAudit,
    out: Option<&Path>,
) -> String {
    let gap = if audit.findings.is_empty() { "" } else { "\n" };
    let written = out.map(|out| {
        format!("The table with the proved figures is in {}.{}", out.display(), kept_as(replaced))
    });
    format!(
        "{}{gap}Checked {}: {}.\n{}{}",
        lines(audit.findings.iter().map(finding)),
        count(audit.checked, "row"),
        errors_and_warnings(audit),
        file_summary(summary),
        written.unwrap_or_default()
    )
}

fn file_summary(summary: &FileSummary) -> String {
    let FileSummary { right, too_high, too_low, unclaimed, .. } = *summary;
    let pars = match (right + too_high + too_low, unclaimed) {
        (0, _) => "no par was checked".to_owned(),
        (_, 0) => format!("{right} right, {too_high} too high, {too_low} too low"),
        _ => format!(
            "{right} right, {too_high} too high, {too_low} too low, {unclaimed} not checked"
        ),
    };
    let dates = summary.dates.map(|(first, last)| format!("{first} to {last}"));
    let numbers = summary.numbers.map(|(first, last)| format!("numbers {first} to {last}"));
    let days = match joined(dates.into_iter().chain(numbers), ", ") {
        none if none.is_empty() => "no dates or numbers".to_owned(),
        ranges => format!("{ranges}, with {}", count(summary.gaps, "gap")),
    };
    let FileSummary { unsolvable, malformed, twins, .. } = *summary;
    format!(
        "  Pars    {pars}\n  Boards  {unsolvable} unsolvable, {malformed} malformed, {}\n  Days    {days}\n",
        count(twins, "twin")
    )
}

/// Whether a finding of an import names a curator's draft, which is told on standard error.
pub(crate) fn is_about_a_draft(finding: &Finding) -> bool {
    finding.kind == "clashing_draft"
}

pub(crate) fn imported(imported: &Imported, database: &Path) -> String {
    let mut findings = imported.findings.iter().filter(|finding| !is_about_a_draft(finding));
    let mut said: Vec<String> = findings.by_ref().take(WARNINGS_SHOWN).map(finding).collect();
    said.extend(
        findings.next().map(|_| format!("and {} more, which --json lists", findings.count() + 1)),
    );
    said.extend((!said.is_empty()).then(String::new));

    let known = (imported.known > 0).then(|| format!("; {} there already", imported.known));
    said.push(format!(
        "Imported {}{}.",
        count(imported.imported, "past board"),
        known.unwrap_or_default()
    ));
    said.push(file_summary(&imported.summary));
    said.extend(imported.created.as_ref().map(|new| created(new, database)));
    said.extend(imported.notices.iter().map(|notice| format!("Note: {notice}.")));
    let next =
        "Next, `pipmill generate` makes a year of drafts, or `pipmill nightly` also releases.";
    said.extend(imported.created.as_ref().map(|_| next.to_owned()));
    lines(said)
}
