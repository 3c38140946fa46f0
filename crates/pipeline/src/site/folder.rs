//! Reading `site/`. Whatever is read here gets published, so nothing outside it is.

use std::fs;
use std::path::{Path, PathBuf};

use pipmill_calendar::{Error, Mill, Private, absolute, is_in_v1};
use pipmill_hosting::is_plain;
use pipmill_publisher::documents::{
    Collection, Document, Pack, PipfoldDay, PipfoldSolution, PipstepDay, PipstepSolution,
};
use pipmill_publisher::{File, Remark, Review, SiteFile, is_marked_private};
use pipmill_tables::read_text;
use walkdir::{DirEntry, WalkDir};

use crate::Settings;

const MOST_FILES: usize = 500;
const LONGEST_PATH: usize = 200;
const KB: u64 = 1000;
/// The calendar keeps a copy, and so does each backup.
const LARGEST_SITE: u64 = 20_000 * KB;

/// What editors and file managers leave lying about, in lower case.
const LITTER: [&str; 5] = [".ds_store", "thumbs.db", "desktop.ini", ".gitkeep", "__macosx"];
/// The hidden names that hosts and other sites look for.
const SHOWN: [&str; 2] = ["static/.well-known", "static/.nojekyll"];

/// The most bytes in a file of this kind. The head is repeated on every page.
const fn largest(kind: SiteFile<'_>) -> u64 {
    match kind {
        SiteFile::Head => 50 * KB,
        SiteFile::Static(_) => 10_000 * KB,
        _ => 1000 * KB,
    }
}

/// The calendar's `site/`, if it has one. A bundle of that name is none.
pub(crate) fn site_folder(mill: &Mill) -> Option<&Path> {
    let folder = mill.publishing.site_folder.as_deref()?;
    (folder.symlink_metadata().is_ok() && !is_in_v1(&folder.join("v1"))).then_some(folder)
}

/// Refuses to write a bundle over the studio's own files, which would then never be read again.
pub(crate) fn check_apart(mill: &Mill, out: &Path) -> Result<(), Error> {
    let is_same = site_folder(mill).is_some_and(|site| absolute(site) == absolute(out));
    if is_same && !read_folder(mill, &mut Review::default()).is_empty() {
        let why = "holds your own logo, pages or styles, so the bundle needs another folder";
        return Err(Error::Input(format!("{} {why}", out.display())));
    }
    Ok(())
}

/// Each file in `folder` whose path from there is `wanted`: that path, and where it lies. A link
/// that leads out of the folder is not followed.
pub(crate) fn walk(
    folder: &Path,
    mut wanted: impl FnMut(&str) -> bool,
) -> impl Iterator<Item = Result<(String, PathBuf), Remark>> {
    let name =
        move |path: &Path| path.strip_prefix(folder).unwrap_or(path).to_string_lossy().into_owned();
    let walk = WalkDir::new(folder).follow_links(true).min_depth(1).sort_by_file_name();
    let (inside, mut entries) = (absolute(folder), walk.into_iter());
    std::iter::from_fn(move || {
        loop {
            let entry: DirEntry = match entries.next()? {
                Ok(entry) => entry,
                Err(why) => {
                    let path = name(why.path().unwrap_or(folder));
                    let cause = why
                        .io_error()
                        .map_or("it leads round in a circle".to_owned(), ToString::to_string);
                    if path.is_empty() || wanted(&path) {
                        return Some(Err(Remark::on(&path, format!("it cannot be read: {cause}"))));
                    }
                    continue;
                }
            };
            let (path, is_inside) =
                (name(entry.path()), absolute(entry.path()).starts_with(&inside));
            let is_wanted = wanted(&path);
            if entry.file_type().is_dir() && !(is_wanted && is_inside) {
                entries.skip_current_dir();
            }
            if is_wanted && !is_inside {
                return Some(Err(Remark::on(
                    &path,
                    "this link leads out of site/: copy the file instead",
                )));
            } else if is_wanted && entry.file_type().is_file() {
                return Some(Ok((path, entry.into_path())));
            }
        }
    })
}

/// Whether `path` is to be read, or looked into. If not, it may give a warning.
fn has_use(path: &str) -> Result<bool, Remark> {
    let name = path.rsplit('/').next().unwrap_or_default();
    let is_litter = ["~", ".bak"].iter().any(|end| name.ends_with(end))
        || ["._", "~$"].iter().any(|start| name.starts_with(start))
        || LITTER.contains(&&*name.to_lowercase());
    let is_hidden = name.starts_with('.') && !SHOWN.contains(&path);
    let uses = "site/ takes logo.svg or logo.png, style.css, head.html, strings.toml, \
        pages/NAME.md and static/";
    match (path.starts_with("static/"), is_hidden) {
        _ if is_litter => Ok(false),
        (true, true) => Err(Remark::on(path, "it is hidden, so it is not published")),
        (false, true) => Ok(false),
        // A folder of pages has no extension.
        _ if path.starts_with("pages/") && !name.contains('.') => Ok(true),
        _ if ["pages", "static"].contains(&path) || SiteFile::at(path).is_some() => Ok(true),
        _ => Err(Remark::on(path, format!("it is not used: {uses}"))),
    }
}

/// The files of `site/` that have a use, in order and by their paths there.
pub(crate) fn read_folder(mill: &Mill, review: &mut Review) -> Vec<File> {
    let Some(folder) = site_folder(mill) else { return Vec::new() };
    let settings = fs::read(Settings::path_for(&mill.database)).ok().filter(|it| !it.is_empty());
    let Review { mistakes, warnings, .. } = review;
    let wanted = |path: &str| has_use(path).map_err(|why| warnings.push(why)).unwrap_or(false);
    let (mut files, mut size) = (Vec::new(), 0);
    for (count, found) in walk(folder, wanted).enumerate() {
        match found.and_then(|(path, at)| {
            read_file(mill, &path, &at).map_err(|why| Remark::on(&path, why))
        }) {
            Ok(file) if settings.as_deref() == Some(&file.bytes) => {
                mistakes.push(Remark::on(&file.path, "it is private: it holds the settings"));
            }
            Ok(file) => {
                size += file.bytes.len() as u64;
                files.push(file);
            }
            Err(mistake) => mistakes.push(mistake),
        }
        if count >= MOST_FILES || size > LARGEST_SITE {
            let most = LARGEST_SITE / KB / KB;
            mistakes
                .push(Remark::on("", format!("it holds at most {MOST_FILES} files and {most} MB")));
            break;
        }
    }
    files
}

fn read_file(mill: &Mill, path: &str, at: &Path) -> Result<File, String> {
    let kind = SiteFile::at(path)
        .ok_or("a page's name ends in .md, and pages/ and static/ are folders")?;
    let (size, largest) = (at.metadata().map_err(|why| why.to_string())?.len(), largest(kind));
    if path.len() > LONGEST_PATH
        || !is_plain(path)
        || path.contains(['\\', char::REPLACEMENT_CHARACTER])
    {
        Err(format!(
            "a path has at most {LONGEST_PATH} bytes of UTF-8, with no backslash or control character"
        ))
    } else if let Some(private) = Private::of_file(at, &mill.database) {
        Err(format!("it is private: it holds {private}"))
    } else if is_in_v1(at) {
        Err("it is part of a bundle, which may have what players must not".to_owned())
    } else if size > largest {
        Err(format!("it has {} kB, and may have {}", size.div_ceil(KB), largest / KB))
    } else if kind.is_text() {
        Ok(File::new(path, read_text(at, largest as usize).map_err(|why| why.to_string())?))
    } else {
        let bytes = fs::read(at).map_err(|why| format!("it cannot be read: {why}"))?;
        spoiler(&bytes)
            .map_or(Ok(File::new(path, bytes)), |why| Err(format!("it is private: {why}")))
    }
}

/// Why a file may give a day away, as one that was copied from a preview does.
fn spoiler(bytes: &[u8]) -> Option<&'static str> {
    let is_a_document = [
        PipstepDay::from_json(bytes).is_ok(),
        PipstepSolution::from_json(bytes).is_ok(),
        PipfoldDay::from_json(bytes).is_ok(),
        PipfoldSolution::from_json(bytes).is_ok(),
        Pack::from_json(bytes).is_ok(),
        Collection::from_json(bytes).is_ok(),
    ];
    if is_marked_private(bytes) {
        Some(
            "it was drawn before players had its board or its answer. Once they have, draw it again",
        )
    } else {
        is_a_document
            .contains(&true)
            .then_some("it is a day's own file or a collection's, which only an export may release")
    }
}
