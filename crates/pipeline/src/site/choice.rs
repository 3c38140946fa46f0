//! Which site goes out. A mistake in `site/` never costs players a day: they get the last good
//! pages, or else the plain ones.

use std::collections::BTreeSet;

use pipmill_calendar::{Calendar, Mill, Result, at_most};
use pipmill_publisher::{
    BundleWriter, File, Folder, Remark, Review, Site, SiteSettings, WriteError,
};

use super::folder::{read_folder, site_folder};

/// What the calendar calls `[site]`, among the files that it remembers.
const SETTINGS: &str = "settings";
const MISTAKES_NAMED: usize = 5;

/// A site's settings and files, as the calendar remembers them.
type Sources = Vec<(String, Vec<u8>)>;

/// The site that goes out.
pub(crate) struct Chosen {
    pub(crate) site: Site,
    /// What it was made of, if it is the one in `site/`.
    pub(crate) sources: Option<Sources>,
    /// Its mistakes. Or else, if it is new, what may not turn out as it was meant.
    pub(crate) warnings: Vec<String>,
}

/// The site as it is now written, for the bundle in any `folder`.
fn written(mill: &Mill, folder: Option<&Folder>) -> (Site, Sources, Review) {
    let mut found = Review::default();
    let (files, settings) = (read_folder(mill, &mut found), &mill.publishing.site);
    let (site, mut review) = Site::read(settings, &files);
    review.mistakes.splice(..0, found.mistakes);
    review.warnings.extend(found.warnings);
    if let Some(folder) = folder.filter(|_| review.mistakes.is_empty() && !files.is_empty()) {
        review.mistakes.extend(obstacle(&site, folder));
    }
    let settings = toml::to_string(settings).expect("they were read from TOML");
    let settings = (!settings.is_empty()).then(|| File::new(SETTINGS, settings));
    let files = files.into_iter().chain(settings);
    let mut sources = Sources::from_iter(files.map(|file| (file.path, file.bytes.into_owned())));
    sources.sort();
    (site, sources, review)
}

/// The mistake if one of the studio's files would replace something in `folder` that is not ours.
fn obstacle(site: &Site, folder: &Folder) -> Option<Remark> {
    let built_in = BTreeSet::from_iter(Site::default().files().into_iter().map(|file| file.path));
    let mut added = site.files();
    added.retain(|file| !built_in.contains(&file.path));
    let why = match BundleWriter::new(folder, true).ok()?.make_way_for(&added).err()? {
        WriteError::NotOurs(path) => {
            format!(
                "pipmill did not write {}, which is in the way: delete it there",
                path.display()
            )
        }
        other => other.to_string(),
    };
    Some(Remark::on("", why))
}

/// The site that was last published, if it is still fit to be.
fn last_good(sources: Sources, folder: Option<&Folder>) -> Option<Site> {
    let (settings, files): (Sources, _) = sources.into_iter().partition(|file| file.0 == SETTINGS);
    let settings = settings.first().map_or(&[][..], |file| &file.1);
    let settings: SiteSettings = toml::from_slice(settings).ok()?;
    let files = Vec::from_iter(files.into_iter().map(|(path, bytes)| File::new(path, bytes)));
    let (site, review) = Site::read(&settings, &files);
    let is_fit =
        review.mistakes.is_empty() && folder.is_none_or(|it| obstacle(&site, it).is_none());
    is_fit.then_some(site)
}

/// The mistakes of a `review`, as indented lines.
pub(crate) fn list_mistakes(review: &Review) -> String {
    let mistakes = Vec::from_iter(review.mistakes.iter().map(Remark::to_string));
    at_most(MISTAKES_NAMED, mistakes).iter().map(|mistake| format!("\n  {mistake}")).collect()
}

fn problem(review: &Review) -> Option<String> {
    let what = "the site has mistakes, so its last good pages, or else the plain ones, stand in";
    (!review.mistakes.is_empty()).then(|| format!("{what}:{}", list_mistakes(review)))
}

/// The site to publish in any `folder`.
pub(crate) fn choose_site(calendar: &Calendar, folder: Option<&Folder>) -> Result<Chosen> {
    let ((site, sources, review), last) = (written(&calendar.mill, folder), calendar.site_files()?);
    if let Some(problem) = problem(&review) {
        let site = last_good(last, folder).unwrap_or_default();
        return Ok(Chosen { site, sources: None, warnings: vec![problem] });
    }
    // A warning every night would keep the heartbeat from ever being sent.
    let mut warnings =
        Vec::from_iter(review.warnings.iter().filter(|_| sources != last).map(Remark::to_string));
    if last.iter().any(|file| file.0 != SETTINGS) && site_folder(&calendar.mill).is_none() {
        warnings.push(
            "site/ is gone, so its pages and files are taken down: put it back to keep them"
                .to_owned(),
        );
    }
    Ok(Chosen { site, sources: Some(sources), warnings })
}

/// The site as it is now written and all that there is to say of it, for a preview in `folder`.
pub(crate) fn site_to_preview(mill: &Mill, folder: &Folder) -> (Site, Review) {
    let (site, _, review) = written(mill, Some(folder));
    (site, review)
}

/// What is wrong with `[site]` and `site/`, and what a translation lacks. It needs no calendar.
pub fn check_site(mill: &Mill) -> Review {
    let usual =
        Calendar::open(mill).and_then(|calendar| calendar.usual_folder()).unwrap_or_default();
    written(mill, Some(&Folder::new(usual.unwrap_or_else(|| mill.publishing.folder())))).2
}

/// What `status` says of a site that cannot be published.
pub(crate) fn site_problem(calendar: &Calendar) -> Result<Option<String>> {
    let folder = calendar.usual_folder()?.unwrap_or_else(|| calendar.mill.publishing.folder());
    Ok(problem(&written(&calendar.mill, Some(&Folder::new(folder))).2))
}
