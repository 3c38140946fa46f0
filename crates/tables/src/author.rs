//! Who last saved a workbook.

use std::io::{BufReader, Cursor};

use serde::Deserialize;
use zip::ZipArchive;

/// `docProps/core.xml` in an `.xlsx` file.
#[derive(Deserialize)]
struct Properties {
    #[serde(rename = "lastModifiedBy", alias = "cp:lastModifiedBy")]
    last_modified_by: String,
}

/// `meta.xml` in an `.ods` file, where the "creator" is whoever changed it last.
#[derive(Deserialize)]
struct DocumentMeta {
    #[serde(alias = "office:meta")]
    meta: Meta,
}

#[derive(Deserialize)]
struct Meta {
    #[serde(alias = "dc:creator")]
    creator: String,
}

/// The name that a workbook gives, if it gives one. Its size must have been checked.
pub(crate) fn last_saved_by(workbook: &[u8]) -> Option<String> {
    fn part<T: serde::de::DeserializeOwned>(workbook: &[u8], name: &str) -> Option<T> {
        let mut archive = ZipArchive::new(Cursor::new(workbook)).ok()?;
        quick_xml::de::from_reader(BufReader::new(archive.by_name(name).ok()?)).ok()
    }
    let xlsx = part(workbook, "docProps/core.xml").map(|it: Properties| it.last_modified_by);
    xlsx.or_else(|| part(workbook, "meta.xml").map(|it: DocumentMeta| it.meta.creator))
}
