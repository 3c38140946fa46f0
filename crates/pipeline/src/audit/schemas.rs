//! A bundle's schemas, which also tell which version wrote it.

use pipmill_calendar::{Finding, Result};
use pipmill_publisher::{Address, File, Folder, schemas, sha256};
use serde_json::Value;

/// The name and hash of each schema that 0.1.0 wrote otherwise than we do.
const FIRST_SCHEMAS: [(&str, &str); 7] = [
    ("archive", "c07579ac1dca658c6474226b58931d020c4c7ac827eb53007b3530545f8f9915"),
    ("corrections", "00f8d58839b3c246bec8a3a807d9e789aa188bb5dc0eb0fe61825bf1fc81e2cd"),
    ("index", "3a7d7c8f35dd47c12f4afb4effd5106f685fe9d1d705c6be7d6dd195fbeebb3a"),
    ("pipfold-solution", "2261ceb2e3d51c851cac845e83c678d829eae19a41a950b95bc4633e4d90a816"),
    ("pipfold", "b8654b6a1cd18067bf62f6cc448cf5242d3aec5b0cda495e4c763aab1fd5413c"),
    ("pipstep-solution", "a7f85cda158883367b103229733f545b6e8bdc04eee88401d76f1fea10c91764"),
    ("pipstep", "92a861d6d36e92121d41e3c8d5deefcac8631149f2df244965be859c6d402bf6"),
];

fn path(name: &str) -> String {
    format!("v1/schema/{name}.json")
}

/// Whether `bytes` are `file` as we write it, or as 0.1.0 did.
pub(crate) fn is_ours(file: &File, bytes: &[u8]) -> bool {
    bytes == &*file.bytes
        || FIRST_SCHEMAS
            .iter()
            .any(|&(name, hash)| path(name) == file.path && sha256(bytes) == hash)
}

/// Whether the bundle must have packs, as any must but one of 0.1.0's.
pub(crate) fn needs_packs(folder: &Folder) -> Result<bool> {
    for (name, hash) in FIRST_SCHEMAS {
        if folder.read(&path(name))?.is_some_and(|bytes| sha256(bytes) == hash) {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Whether the bundle must list its collections. One of 0.1.1 or before has no sign of any.
pub(crate) fn needs_collections(folder: &Folder) -> Result<bool> {
    let mut is_signed = !folder.collections()?.is_empty();
    for sign in [path("collection"), path("collection-index"), Address::Collections.to_string()] {
        is_signed |= folder.read(&sign)?.is_some();
    }
    Ok(is_signed)
}

/// The schemas that the bundle must have.
pub(crate) fn schemas_due(folder: &Folder) -> Result<Vec<File>> {
    let has_packs = needs_packs(folder)? || folder.read(&path("pack"))?.is_some();
    let mut due = schemas();
    due.retain(|file| has_packs || file.path != path("pack"));
    if !needs_collections(folder)? {
        due.retain(|file| !file.path.starts_with("v1/schema/collection"));
    }
    Ok(due)
}

pub(crate) fn schema_findings(folder: &Folder) -> Result<Vec<Finding>> {
    let mut findings = Vec::new();
    for ours in schemas_due(folder)? {
        let path = &ours.path;
        findings.push(match folder.read(path)? {
            Some(bytes) if is_ours(&ours, &bytes) => continue,
            Some(bytes) if serde_json::from_slice::<Value>(&bytes).is_ok() => Finding::warning(
                "schema",
                format!("{path} is not this version's; the files were checked by ours"),
            ),
            Some(_) => Finding::error("not_json", format!("{path} is not JSON")),
            None => Finding::error("missing_file", format!("{path} is missing")),
        });
    }
    Ok(findings)
}
