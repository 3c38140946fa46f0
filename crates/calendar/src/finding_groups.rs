//! Findings as people should read them: one line for each thing that is wrong.

use std::collections::BTreeMap;

use pipmill_rules::pipstep::Gate;

use crate::{Finding, Severity};

impl Finding {
    /// `findings` in the same order, but with one for all of a board's idle walls, one for its idle
    /// chips and one for its sealed squares, and with one for all that a day's waiver excuses.
    pub fn grouped(findings: &[Self]) -> Vec<Self> {
        let (mut groups, mut places) = (Vec::<Vec<&Self>>::new(), BTreeMap::new());
        for (at, finding) in findings.iter().enumerate() {
            let Self { date, game, line, item, gate, severity, .. } = *finding;
            let sort = match severity {
                Severity::Waived => Ok(None),
                _ if finding.piece.is_some() => Ok(gate),
                _ => Err(at),
            };
            let place =
                *places.entry((date, game, line, item, severity, sort)).or_insert(groups.len());
            groups.resize(groups.len().max(place + 1), Vec::new());
            groups[place].push(finding);
        }
        groups.iter().map(|group| Self::merged(group)).collect()
    }

    fn merged(group: &[&Self]) -> Self {
        let (first, count) = (group[0], group.len());
        let pieces = Vec::from_iter(group.iter().filter_map(|it| it.piece.as_deref())).join(", ");
        let message = match (&first.excuse, first.gate) {
            _ if count == 1 => first.message.clone(),
            (Some(reason), _) => {
                let kinds =
                    group.chunk_by(|one, next| one.kind == next.kind).map(|same| match same {
                        [only] => only.kind.to_owned(),
                        _ => format!("{} ×{}", same[0].kind, same.len()),
                    });
                format!("it breaks {} (waived: {reason})", Vec::from_iter(kinds).join(", "))
            }
            (_, Some(Gate::Sealed)) => format!("{count} squares are sealed off: {pieces}"),
            (_, gate) => {
                let noun = if gate == Some(Gate::IdleChip) { "chips" } else { "walls" };
                format!(
                    "{count} {noun} are idle, since par is the same without any one of them: {pieces}"
                )
            }
        };
        let kind = if group.iter().all(|it| it.kind == first.kind) { first.kind } else { "waiver" };
        Self { message, kind, ..first.clone() }
    }
}
