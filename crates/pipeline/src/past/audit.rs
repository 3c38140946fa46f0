//! Auditing a file of boards, and writing it back with what was proved.

use std::collections::BTreeMap;
use std::path::Path;

use pipmill_calendar::{Mill, Private, Result, Seen, absolute, disk};
use pipmill_tables::{Column, Format, Kind, Layout, Row, TableFile, bare};
use serde::Serialize;

use super::survey::{FileSummary, Survey};
use super::surveyed::Surveyed;
use crate::Audit;

/// The columns that are added, and their widths.
const ADDED: [(&str, u16); 4] =
    [("proved_par", 11), ("proved_routes", 14), ("proved_route", 40), ("findings", 24)];

/// What a table that we wrote back is known by.
const WRITTEN: Layout =
    Layout { names: &["provedpar"], enough: &[&["provedpar"]], rule: "", json: true };

/// What the audit of a file found.
#[derive(Clone, Debug, Serialize)]
pub struct FileAudit {
    /// Its rows count as days, and its findings are by line.
    #[serde(flatten)]
    pub audit: Audit,
    /// What they come to.
    pub summary: FileSummary,
    /// Where the file that the table was written over now is, if that held anything of its own.
    pub replaced: Option<String>,
}

/// Proves another program's boards and pars, with no calendar. With `out`, the table is written there
/// with what was proved, in the format that its extension names.
pub fn audit_file(mill: &Mill, file: &TableFile, out: Option<&Path>) -> Result<FileAudit> {
    let format = out.map(Format::of).transpose()?;
    out.iter().try_for_each(|out| Seen::check_private(mill, Private::Sheet, out))?;
    let survey = Survey::of(mill, file, out.is_some())?;
    let mut replaced = None;
    if let Some((out, format)) = out.zip(format) {
        let is_spent = || {
            absolute(out) != absolute(file.path())
                && TableFile::new(absolute(out)).read(&WRITTEN).is_ok()
        };
        replaced = disk::replace(out, &with_proofs(&survey, format)?, is_spent, mill.dry_run)?;
    }
    let audit = Audit::in_order(survey.rows.len(), survey.findings());
    Ok(FileAudit { audit, summary: survey.summary(), replaced })
}

/// The table with every column of its own, and ours after its par.
fn with_proofs(Survey { table, rows, .. }: &Survey, format: Format) -> Result<Vec<u8>> {
    let heading = |at: usize| table.headings.get(at).map_or("", String::as_str);
    // An earlier audit's columns make way, unless one is what is now being checked.
    let is_ours = |at: usize| {
        ADDED.iter().any(|(name, _)| bare(name) == bare(heading(at)))
            && table.column("par") != Some(at)
    };
    let width = table.rows.iter().map(Row::width).fold(table.headings.len(), usize::max);
    let own: Vec<usize> = (0..width).filter(|&at| !is_ours(at)).collect();
    let beside = table.column("par").or(table.column("code")).unwrap_or(width);
    let (left, right) = own.split_at(own.partition_point(|&at| at <= beside));

    let column = |&at: &usize| {
        Column::new(heading(at), if table.column("code") == Some(at) { 50 } else { 14 })
    };
    let added = ADDED.map(|(name, width)| Column::new(name, width));
    let columns: Vec<Column> =
        left.iter().map(column).chain(added).chain(right.iter().map(column)).collect();

    let surveyed: BTreeMap<usize, &Surveyed> = rows.iter().map(|row| (row.row, row)).collect();
    let written = table.rows.iter().enumerate().map(|(at, theirs)| {
        let mut row = Row::default();
        let copy = |row: &mut Row, columns: &[usize]| {
            columns
                .iter()
                .map(|&at| theirs.cell(at))
                .for_each(|cell| row.push(cell.kind, cell.text));
        };
        let surveyed = surveyed.get(&at);
        let proof = surveyed.and_then(|surveyed| surveyed.proof.as_ref());
        let kinds = surveyed.iter().flat_map(|surveyed| &surveyed.findings).map(|found| found.kind);
        copy(&mut row, left);
        row.push_any(Kind::Number, proof.map(|proof| proof.par));
        row.push_any(Kind::Number, proof.map(|proof| proof.routes));
        row.push_any(Kind::Text, proof.map(|proof| &proof.route));
        row.push(Kind::Text, &kinds.collect::<Vec<_>>().join(" "));
        copy(&mut row, right);
        row
    });
    Ok(format.write(&columns, &written.collect::<Vec<_>>())?)
}
