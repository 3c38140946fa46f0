//! Which files in the bundle's folder may be served: the released bundle's own, and those of the
//! operator's that are plainly made for the web. Of anything else, nobody could tell.

use std::path::{Path, PathBuf};

use pipmill_publisher::documents::{Index, Manifest};
use pipmill_publisher::{Address, listed_month, pictured_day};
use pipmill_rules::Date;

use super::Bundle;

const WEB_EXTENSIONS: &str =
    "html css js mjs xml webmanifest ico png jpg jpeg gif webp avif svg woff woff2 ttf otf";
const WEB_TEXTS: [&str; 4] = ["robots.txt", "humans.txt", "ads.txt", "app-ads.txt"];
const WELL_KNOWN: &str = ".well-known";

pub(super) fn has_day(index: &Index, date: Date) -> bool {
    Some(date) <= index.last
}

/// Whether `index` has released the document at `path`, if that is one with a date. The manifest
/// is not asked about those, since an export may write it after the index.
fn is_released(index: &Index, path: &str) -> Option<bool> {
    match Address::of(path) {
        Some(Address::Day(_, date)) => Some(has_day(index, date)),
        Some(Address::Solution(_, date)) => Some(index.has_solutions(date)),
        Some(Address::Index | Address::Manifest) => Some(true),
        _ => listed_month(path).map(|month| has_day(index, month.first())),
    }
}

impl Bundle {
    /// Where the file at `path` lies, if there is one and anybody may have it.
    pub(crate) fn public_file(&self, index: &Index, path: &str) -> Option<PathBuf> {
        let is_plain = |part| part == WELL_KNOWN || !(str::is_empty(part) || part.starts_with('.'));
        let file = self.root().join(path);
        let is_public = path.split('/').all(is_plain)
            && file.is_file()
            && is_released(index, path)
                .unwrap_or_else(|| self.is_listed(path) || self.is_operators(path))
            && !(self.is_private)(&file);
        is_public.then_some(file)
    }

    fn is_listed(&self, path: &str) -> bool {
        let read = || Ok(self.read::<Manifest>(Address::Manifest)?.unwrap_or_default());
        let manifest = self.manifest.get(&self.root().join(Address::Manifest.to_string()), read);
        manifest.is_ok_and(|manifest| manifest.files.contains_key(path))
    }

    /// Whether it is a web page's kind of file, and lies in the folder itself and in no other bundle.
    fn is_operators(&self, path: &str) -> bool {
        let (Ok(root), Ok(real)) =
            (self.root().canonicalize(), self.root().join(path).canonicalize())
        else {
            return false;
        };
        // A link is judged by where it leads.
        let Ok(path) = real.strip_prefix(&root) else { return false };
        let (name, extension) = (path.to_string_lossy(), path.extension().unwrap_or_default());
        let is_for_the_web = WEB_EXTENSIONS.split(' ').any(|it| extension.eq_ignore_ascii_case(it))
            || WEB_TEXTS.contains(&&*name)
            || path.starts_with(WELL_KNOWN);
        let mut folders = path.ancestors().filter(|folder| *folder != Path::new(""));
        let is_a_bundles = path.starts_with("v1")
            || pictured_day(&name).is_some()
            || folders.any(|folder| root.join(folder).join("v1").exists());
        is_for_the_web && !is_a_bundles
    }
}
