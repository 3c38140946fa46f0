//! The files of our own `site/`, which the binary embeds.

use std::borrow::Cow;

use include_dir::{Dir, include_dir};

use crate::File;

static SOURCES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/site");

/// Cases that a client can test its rules against. `tests/conformance.rs` makes them.
pub fn conformance() -> Vec<File> {
    files(&SOURCES).into_iter().filter(is_vector).collect()
}

fn is_vector(file: &File) -> bool {
    file.path.starts_with("v1/conformance/")
}

/// All the others.
pub(super) fn sources() -> impl Iterator<Item = File> {
    files(&SOURCES).into_iter().filter(|file| !is_vector(file))
}

/// One of them. A browser hashes a script with plain line ends, whatever a checkout has made of them.
pub(super) fn source(path: &str) -> Option<String> {
    Some(SOURCES.get_file(path)?.contents_utf8()?.replace("\r\n", "\n"))
}

/// One of our scripts or style sheets without the lines that hold only a comment, which are a
/// quarter of what a player would fetch.
pub(super) fn without_comments(text: &str) -> String {
    let mut is_within = false;
    let is_code = |line: &&str| {
        let line = line.trim();
        if !is_within && !line.starts_with("/*") {
            return !line.starts_with("//");
        }
        is_within = !line.contains("*/");
        line.split_once("*/").is_some_and(|(_, code)| !code.is_empty())
    };
    text.split_inclusive('\n').filter(is_code).collect()
}

/// Everything under `folder`, but for what editors and file managers leave lying about.
fn files(folder: &Dir<'static>) -> Vec<File> {
    let own = folder.files().filter_map(|file| {
        let (name, path) = (file.path().file_name()?.to_str()?, file.path().to_str()?);
        let litter = name.starts_with('.') || name.ends_with('~');
        let bytes = Cow::Borrowed(file.contents());
        (!litter).then(|| File { path: path.to_owned(), bytes })
    });
    own.chain(folder.dirs().flat_map(files)).collect()
}
