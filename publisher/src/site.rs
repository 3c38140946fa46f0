//! The pages that go beside the JSON, and the conformance vectors, embedded from `site/`.

use std::borrow::Cow;

use include_dir::{Dir, include_dir};

use crate::File;

static SITE: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/site");

/// The files of the site.
pub fn site() -> Vec<File> {
    files(&SITE).into_iter().filter(|file| !is_vector(file)).collect()
}

/// Cases that a client can test its rules against. `tests/conformance.rs` makes them.
pub fn conformance() -> Vec<File> {
    files(&SITE).into_iter().filter(is_vector).collect()
}

fn is_vector(file: &File) -> bool {
    file.path.starts_with("v1/conformance/")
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
