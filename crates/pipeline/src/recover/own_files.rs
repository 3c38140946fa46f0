//! The operator's own files, which a backup carries: the settings, and all that is in `site/`.

use std::fs;
use std::path::{Component, Path};

use pipmill_calendar::{Error, Mill, Result, disk};
use pipmill_publisher::FileError;
use walkdir::WalkDir;

use crate::Settings;
use crate::settings::file::is_template;
use crate::site::folder::{site_folder, walk};

/// What a backup calls the settings, whatever their file's name.
const SETTINGS: &str = "settings";
const SITE: &str = "site";

pub(crate) type OwnFiles = Vec<(String, Vec<u8>)>;

/// All that can be read of them, and the first error.
pub(crate) fn read(mill: &Mill, settings: &Settings) -> (OwnFiles, Option<Error>) {
    let (mut files, mut errors) = (Vec::new(), Vec::new());
    let mut paths = Vec::from_iter(settings.file.clone().map(|file| (SETTINGS.to_owned(), file)));
    // What a link leads to outside the folder would come back as a file in it, and be published.
    for found in site_folder(mill).into_iter().flat_map(|site| walk(site, |_| true)) {
        match found {
            Ok((name, path)) => paths.push((format!("{SITE}/{name}"), path)),
            Err(why) => errors.push(Error::Input(why.to_string())),
        }
    }
    for (name, path) in paths {
        match fs::read(&path) {
            Ok(bytes) => files.push((name, bytes)),
            Err(why) => errors.push(FileError::of("read", &path)(why).into()),
        }
    }
    (files, errors.into_iter().next())
}

/// Puts the settings back, unless there are some. Gives their path if it did.
pub(crate) fn restore_settings(mill: &Mill, files: &OwnFiles) -> Result<Option<String>> {
    let (path, kept) =
        (Settings::path_for(&mill.database), files.iter().find(|it| it.0 == SETTINGS));
    // What `init` wrote says nothing, and must not keep the real settings out.
    let is_free = path.symlink_metadata().is_err() || is_template(&path);
    let Some((_, bytes)) = kept.filter(|_| is_free) else { return Ok(None) };
    if !mill.dry_run {
        disk::write_like(&path, &mill.database, bytes)?;
    }
    Ok(Some(path.display().to_string()))
}

/// Puts `site/` back, whole or not at all, unless there is one. Gives its path if it did.
pub(crate) fn restore_site(
    mill: &Mill,
    settings: &Settings,
    files: &OwnFiles,
) -> Result<Option<String>> {
    let folder = settings.folder(&mill.database);
    let stays_inside =
        |name: &&Path| name.components().all(|it| matches!(it, Component::Normal(_)));
    let kept = Vec::from_iter(files.iter().filter_map(|(name, bytes)| {
        Some((Path::new(name).strip_prefix(SITE).ok().filter(stays_inside)?, bytes))
    }));
    let site = folder.join(SITE);
    if kept.is_empty() || site.symlink_metadata().is_ok() {
        return Ok(None);
    }
    let write = || {
        let staging = tempfile::tempdir_in(&folder)?;
        let new = staging.path().join(SITE);
        for (name, bytes) in kept {
            let path = new.join(name);
            fs::create_dir_all(path.parent().unwrap_or(&new))?;
            fs::write(path, bytes)?;
        }
        for entry in WalkDir::new(&new) {
            disk::give_to_owner(entry?.path(), &mill.database);
        }
        fs::rename(new, &site)
    };
    if !mill.dry_run {
        write().map_err(FileError::of("write", &site))?;
    }
    Ok(Some(format!("{SITE}/")))
}
