//! Keeping what is private out of bundles. All that a bundle's folder leads to gets uploaded, so
//! links count, into it and out of it.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use pipmill_data::{Plays, Store};
use pipmill_publisher::documents::{Document, Index, Manifest};
use pipmill_publisher::{Address, Folder, PRIVATE_MARK, listed_month, pictured_day};
use pipmill_tables::{Layout, TableFile, is_workbook};
use walkdir::WalkDir;

use super::disk::{KEY_MARK, start_of};
use super::paths::{absolute, trace};
use crate::{Error, Finding, Mill, Result, in_parallel};

/// The headings by which a sheet is known.
const HEADINGS: &[&str] = &["date", "code", "stamp"];
const STAMPED: Layout = Layout { names: HEADINGS, enough: &[HEADINGS], rule: "", json: false };

/// The things that players must never get.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Private {
    /// The database, or a backup of it.
    Calendar,
    /// A bundle with drafts and early solutions.
    Preview,
    /// A spreadsheet of days.
    Sheet,
    /// The file of plays, its key, the logs, or the game server's file.
    Plays,
    /// A picture or a page to print, of a draft or of an answer that is not out.
    Spoiler,
}

impl fmt::Display for Private {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Calendar => "a calendar, with its secret seed",
            Self::Preview => "a preview, with every draft and solution",
            Self::Sheet => "a sheet, with drafts and notes",
            Self::Plays => "players' private data",
            Self::Spoiler => "a board or an answer that players do not have yet",
        })
    }
}

impl Private {
    /// What the file at `path` is, whatever it is called.
    fn of(path: &Path) -> Option<Self> {
        let start = start_of(path);
        let text = String::from_utf8_lossy(&start).replace('\0', "");
        let first_line = text.lines().next().unwrap_or_default();
        let headings = || {
            let cells = first_line.split([',', ';', '\t']);
            cells.map(|cell| cell.trim_matches(|end: char| !end.is_ascii_alphabetic()))
        };
        if Store::is_calendar(&start) {
            Some(Self::Calendar)
        } else if Plays::is_plays(&start) || text.starts_with(KEY_MARK) {
            Some(Self::Plays)
        } else if text.starts_with(PRIVATE_MARK) {
            Some(Self::Spoiler)
        } else if Index::from_json(&start).is_ok_and(|index| index.preview) {
            Some(Self::Preview)
        } else if is_workbook(&start) {
            let sheet = TableFile::new(absolute(path)).read(&STAMPED);
            sheet.is_ok().then_some(Self::Sheet)
        } else {
            let is_headed = |name: &&str| headings().any(|heading| heading == *name);
            // The game server asks for each file that it sends, and the plain search is far quicker.
            let is_likely = HEADINGS.iter().all(|name| first_line.contains(name));
            (is_likely && HEADINGS.iter().all(is_headed)).then_some(Self::Sheet)
        }
    }

    /// What the file at `path` is. `database` is never opened, since closing it would drop SQLite's
    /// locks on it.
    pub fn of_file(path: &Path, database: &Path) -> Option<Self> {
        let identity = |path: &Path| path.metadata().ok().map(|file| (file.dev(), file.ino()));
        let is_ours = identity(path).is_some_and(|file| Some(file) == identity(database));
        if is_ours { Some(Self::Calendar) } else { Self::of(path) }
    }

    fn exposed(self, path: &Path, bundle: &Path) -> Error {
        Error::Exposed(format!(
            "{} lies within the bundle in {}, and whatever is there gets served. It would hold \
             {self}, so keep the two apart",
            path.display(),
            bundle.display()
        ))
    }

    /// Refuses a `path` for this in the part of `site/` that is published as it is.
    pub fn check_outside_site(self, mill: &Mill, path: &Path) -> Result<()> {
        let folder = mill.publishing.site_folder.as_ref().map(|site| site.join("static"));
        match folder.is_some_and(|folder| absolute(path).starts_with(absolute(&folder))) {
            true => Err(Error::Exposed(format!(
                "{} lies within site/static, and whatever is there gets published. It would hold \
                 {self}, so keep the two apart",
                path.display()
            ))),
            false => Ok(()),
        }
    }

    /// Refuses a `path` for this that lies in a bundle, or that any of `bundles` leads to.
    pub fn check(self, path: &Path, bundles: &[Reach]) -> Result<()> {
        let (real, links) = trace(path);
        // One preview gives nothing away by lying in another.
        let counts = |v1: &Path| is_v1(v1) && !(self == Self::Preview && is_preview(v1));
        for folder in links.iter().chain([&real]).flat_map(|place| place.ancestors()) {
            if counts(&folder.join("v1")) {
                return Err(self.exposed(path, folder));
            } else if counts(folder) {
                return Err(self.exposed(path, folder.parent().unwrap_or(folder)));
            }
        }
        match bundles.iter().find(|bundle| bundle.places.iter().any(|at| real.starts_with(at))) {
            Some(bundle) => Err(self.exposed(path, &bundle.root)),
            None => Ok(()),
        }
    }
}

/// Whether the file at `path` is known by its contents as one that players must never get.
pub fn is_private(path: &Path) -> bool {
    Private::of(path).is_some()
}

fn index_in(v1: &Path) -> Option<Index> {
    Index::from_json(Folder::new(v1).read("index.json").ok()??).ok()
}

/// Whether `folder` is a bundle's `v1`. An export writes the schemas first and the index last.
fn is_v1(folder: &Path) -> bool {
    folder.join("schema/pipstep.json").is_file() || index_in(folder).is_some()
}

fn is_preview(v1: &Path) -> bool {
    index_in(v1).is_some_and(|index| index.preview)
}

/// Whether `root` holds a bundle that is no preview.
pub fn is_released_bundle(root: &Path) -> bool {
    is_v1(&root.join("v1")) && !is_preview(&root.join("v1"))
}

/// Whether the bundle in `folder` has the site's pages, if there is one.
pub fn has_pages(folder: &Folder) -> Option<bool> {
    let listed = listed_in(folder.root());
    (!listed.is_empty()).then(|| listed.keys().any(|path| !path.starts_with("v1/")))
}

/// Whether `path` is among the documents of some bundle.
pub fn is_in_v1(path: &Path) -> bool {
    absolute(path).ancestors().any(is_v1)
}

/// Whether `path` is one of a bundle's own files, which only an export may write.
pub fn is_exported(path: &Path) -> bool {
    let path = absolute(path);
    let is_listed = |root: &Path| {
        let within = path.strip_prefix(root).ok().and_then(Path::to_str);
        within.is_some_and(|within| listed_in(root).contains_key(within))
    };
    path.ancestors().any(|folder| is_v1(folder) || is_listed(folder))
}

/// What the manifest in `root` lists, if there is one.
fn listed_in(root: &Path) -> BTreeMap<String, String> {
    let manifest = Folder::new(root).read(&Address::Manifest.to_string()).ok().flatten();
    Manifest::from_json(manifest.unwrap_or_default()).unwrap_or_default().files
}

/// All that a folder leads to: what an upload of it would take along.
pub struct Reach {
    root: PathBuf,
    /// The folder itself, and where each link in it ends.
    places: Vec<PathBuf>,
    files: Vec<PathBuf>,
    /// What its manifest lists.
    listed: BTreeMap<String, String>,
}

impl Reach {
    /// Walks `root`, through any links.
    pub fn of(root: &Path) -> Self {
        let ((places, files), listed) = rayon::join(|| Self::walk(root), || listed_in(root));
        Self { root: root.to_owned(), places, files, listed }
    }

    fn walk(root: &Path) -> (Vec<PathBuf>, Vec<PathBuf>) {
        let (mut places, mut files) = (vec![absolute(root)], Vec::new());
        for entry in WalkDir::new(root).follow_links(true).min_depth(1) {
            let entry = match entry {
                Ok(entry) => entry,
                // A link that leads nowhere yet may do so once something is written.
                Err(error) => {
                    places.extend(error.path().map(absolute));
                    continue;
                }
            };
            places.extend(entry.path_is_symlink().then(|| absolute(entry.path())));
            if entry.file_type().is_file() {
                files.push(entry.into_path());
            }
        }
        (places, files)
    }

    /// Refuses this folder for a preview if any part of it is also part of a released bundle.
    pub fn check_preview(&self, bundles: &[Self]) -> Result<()> {
        Private::Preview.check(&self.root, bundles)?;
        self.places.iter().try_for_each(|place| Private::Preview.check(place, bundles))
    }

    /// A finding for each private file that is there, such as `database`.
    pub fn findings(&self, database: &Path) -> Vec<Finding> {
        let finding = |path: &PathBuf| {
            let private = Private::of_file(path, database)?;
            let remedy = match private {
                Private::Sheet | Private::Plays | Private::Spoiler => "",
                _ => ", and run `pipmill seed rotate` if it was ever published",
            };
            let what = match private {
                Private::Preview => "belongs to",
                Private::Spoiler => "was printed with",
                _ => "is",
            };
            let message = format!(
                "{} {what} {private}, inside a bundle: move it out{remedy}",
                path.display()
            );
            Some(Finding::error("private_file", message))
        };
        // The documents that the manifest lists are too many to open, and an export checks them.
        let is_document = |path: &Path| {
            let within = path.strip_prefix(&self.root).ok().and_then(Path::to_str);
            within.is_some_and(|path| {
                let address = Address::of(path);
                let is_dated = listed_month(path).is_some() || pictured_day(path).is_some();
                address == Some(Address::Index)
                    || (address.is_some() || is_dated) && self.listed.contains_key(path)
            })
        };
        let others: BTreeSet<_> =
            in_parallel(&self.files, |path| (!is_document(path)).then_some(path))
                .flatten()
                .collect();
        others.into_iter().filter_map(finding).collect()
    }
}
