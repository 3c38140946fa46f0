//! A starting `site/`.

use std::fs;

use pipmill_calendar::{Error, Mill, Result, disk, is_in_v1};
use pipmill_publisher::FileError;

use crate::settings::file::write_template;

const STARTER: [(&str, &str); 4] = [
    ("style.css", include_str!("starter/style.css")),
    ("head.html", include_str!("starter/head.html")),
    ("strings.toml", include_str!("starter/strings.toml")),
    ("pages/privacy.md", include_str!("starter/privacy.md")),
];

/// Writes those of the starting files that `site/` lacks, and gives their paths from beside it. A
/// calendar with no settings gets a file of them too.
pub fn init_site(mill: &Mill) -> Result<Vec<String>> {
    let folder = mill.publishing.site_folder.clone().unwrap_or_else(|| "site".into());
    if is_in_v1(&folder.join("v1")) {
        let why = format!(
            "{} holds a bundle: move that, and name its new place as `out`",
            folder.display()
        );
        return Err(Error::Input(why));
    }
    let is_new = |(path, _): &(&str, &str)| folder.join(path).symlink_metadata().is_err();
    let lacking = Vec::from_iter(STARTER.into_iter().filter(is_new));
    if !mill.dry_run {
        let folders = ["", "pages", "static"].map(|name| folder.join(name));
        for path in folders.into_iter().filter(|path| !path.is_dir()) {
            fs::create_dir_all(&path).map_err(FileError::of("create", &path))?;
            disk::give_to_owner(&path, &mill.database);
        }
        for (path, text) in &lacking {
            disk::write(&folder.join(path), text.as_bytes(), disk::Readers::Anyone)?;
            disk::give_to_owner(&folder.join(path), &mill.database);
        }
        // Beside settings, a first night would not create its calendar.
        if disk::exists(&mill.database)? {
            write_template(&mill.database)?;
        }
    }
    Ok(lacking.iter().map(|(path, _)| format!("site/{path}")).collect())
}
