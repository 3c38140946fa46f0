//! Who last saved a workbook.

use std::io::{BufReader, Cursor, Read};

use serde::Deserialize;
use zip::ZipArchive;

/// In bytes. A real one has a few hundred.
const LARGEST_PART: u64 = 1 << 16;

/// `docProps/core.xml` in an `.xlsx` file.
#[derive(Deserialize)]
struct Properties {
    #[serde(rename = "lastModifiedBy")]
    last_modified_by: String,
}

/// `meta.xml` in an `.ods` file, where the "creator" is whoever changed it last.
#[derive(Deserialize)]
struct DocumentMeta {
    meta: Meta,
}

#[derive(Deserialize)]
struct Meta {
    creator: String,
}

/// The name that a workbook gives, if it gives one.
pub(crate) fn last_saved_by(workbook: &[u8]) -> Option<String> {
    fn part<T: serde::de::DeserializeOwned>(workbook: &[u8], name: &str) -> Option<T> {
        let mut archive = ZipArchive::new(Cursor::new(workbook)).ok()?;
        quick_xml::de::from_reader(BufReader::new(archive.by_name(name).ok()?.take(LARGEST_PART)))
            .ok()
    }
    let xlsx = part(workbook, "docProps/core.xml").map(|it: Properties| it.last_modified_by);
    xlsx.or_else(|| part(workbook, "meta.xml").map(|it: DocumentMeta| it.meta.creator))
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use zip::ZipWriter;
    use zip::write::SimpleFileOptions;

    use super::*;

    #[test]
    fn an_ods_file_names_whoever_changed_it_last_and_not_who_began_it() {
        let names =
            "<meta:initial-creator>First</meta:initial-creator><dc:creator>Last</dc:creator>";
        let mut ods = ZipWriter::new(Cursor::new(Vec::new()));
        ods.start_file("meta.xml", SimpleFileOptions::default()).unwrap();
        write!(
            ods,
            "<office:document-meta><office:meta>{names}</office:meta></office:document-meta>"
        )
        .unwrap();
        assert_eq!(last_saved_by(ods.finish().unwrap().get_ref()).as_deref(), Some("Last"));
    }
}
