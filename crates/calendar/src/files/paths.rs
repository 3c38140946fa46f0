//! Where a path really leads.

use std::path::{Component, Path, PathBuf};

/// Linux gives up after this many links, too.
const MOST_LINKS: usize = 40;

/// `path` from the root, through any links, even if its end does not exist yet.
pub fn absolute(path: &Path) -> PathBuf {
    trace(path).0
}

/// [`absolute`], and where each link on the way lies.
pub(crate) fn trace(path: &Path) -> (PathBuf, Vec<PathBuf>) {
    let (mut real, mut links) = (PathBuf::new(), Vec::new());
    follow(&std::path::absolute(path).unwrap_or_else(|_| path.to_owned()), &mut real, &mut links);
    (real, links)
}

fn follow(path: &Path, real: &mut PathBuf, links: &mut Vec<PathBuf>) {
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir => drop(real.pop()),
            _ => {
                real.push(part);
                if let (Ok(target), ..MOST_LINKS) = (real.read_link(), links.len()) {
                    links.push(real.clone());
                    real.pop();
                    follow(&target, real, links);
                }
            }
        }
    }
}

/// The folder that `file` really lies in.
pub fn home(file: &Path) -> PathBuf {
    absolute(file).parent().map(Path::to_owned).unwrap_or_default()
}

/// The path that `name` gives from the folder that `file` really lies in, as short as `file`'s own.
pub(crate) fn near(file: &Path, name: &str) -> PathBuf {
    if file.is_symlink() { home(file).join(name) } else { file.with_file_name(name) }
}

/// A name for `path`: from `folder` if it lies there, so that the two can move together.
pub(crate) fn name_from(folder: &Path, path: &Path) -> String {
    let path = absolute(path);
    path.strip_prefix(folder).unwrap_or(&path).to_string_lossy().into_owned()
}

pub(crate) fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

/// The path of `file`, through any links, with `suffix` added.
pub fn beside(file: &Path, suffix: &str) -> PathBuf {
    with_suffix(&absolute(file), suffix)
}
