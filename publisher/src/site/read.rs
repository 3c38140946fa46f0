//! Making a site of a studio's settings and the files of its `site/`.

use std::collections::{BTreeMap, BTreeSet};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::LazyLock;

use super::article::{Article, path_of};
use super::catalogue::Catalogue;
use super::head::Head;
use super::links::Mentions;
use super::logo::Logo;
use super::review::{Lines, Remark, Review};
use super::sources::sources;
use super::{Site, SiteSettings};
use crate::{FEED, File};

/// What an export may write at the top of a bundle, besides the files of our own `site/`.
const RESERVED: [&str; 6] =
    ["v1", "pictures", "collections", FEED, "manifest.webmanifest", "style.css"];

/// What a file in `site/` is for, by its path there.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SiteFile<'a> {
    /// `logo.svg` or `logo.png`
    Logo,
    /// `style.css`
    Style,
    /// `head.html`
    Head,
    /// `strings.toml`
    Strings,
    /// `pages/NAME.md`
    Page(&'a str),
    /// `static/PATH`
    Static(&'a str),
}

impl<'a> SiteFile<'a> {
    /// What the file at `path` is for, if it has any use.
    pub fn at(path: &'a str) -> Option<Self> {
        match (path, path.split_once('/')) {
            ("logo.svg" | "logo.png", _) => Some(Self::Logo),
            ("style.css", _) => Some(Self::Style),
            ("head.html", _) => Some(Self::Head),
            ("strings.toml", _) => Some(Self::Strings),
            (_, Some(("pages", name))) => name.strip_suffix(".md").map(Self::Page),
            (_, Some(("static", path))) => Some(Self::Static(path)),
            _ => None,
        }
    }

    /// Where in the bundle `file` goes, if its name decides that.
    fn place(self, file: &File) -> Option<String> {
        match self {
            Self::Logo => Some(file.path.clone()),
            Self::Page(name) => Some(path_of(name)),
            Self::Static(path) => Some(path.to_owned()),
            Self::Style | Self::Head | Self::Strings => None,
        }
    }

    /// Whether it is read as text. The others are published as they are.
    pub const fn is_text(self) -> bool {
        !matches!(self, Self::Logo | Self::Static(_))
    }
}

/// Whether `path` is, or lies within, a name that every bundle keeps for itself. Some disks and
/// hosts take no note of capitals.
fn is_built_in(path: &str) -> bool {
    fn top(path: &str) -> String {
        path.split('/').next().unwrap_or_default().to_lowercase()
    }
    static NAMES: LazyLock<BTreeSet<String>> = LazyLock::new(|| {
        let files = sources().filter(|file| !["frame.html", "article.html"].contains(&&*file.path));
        files.map(|file| top(&file.path)).chain(RESERVED.map(top)).collect()
    });
    NAMES.contains(&top(path))
}

/// The studio's files that have a place in the bundle so far, by that place in lower case.
#[derive(Default)]
struct Places<'a>(BTreeMap<String, &'a str>);

impl<'a> Places<'a> {
    /// Gives `file` its `place`, or says what is there.
    fn take(&mut self, place: &str, file: &'a File) -> Result<(), Remark> {
        let lower = place.to_lowercase();
        let is_within =
            |path: &str, folder: &str| format!("{path}/").starts_with(&format!("{folder}/"));
        let other =
            self.0.iter().find(|(other, _)| is_within(other, &lower) || is_within(&lower, other));
        let why = match other {
            Some((_, other)) => format!("it would take the place of site/{other}: rename one"),
            None if is_built_in(place) => {
                let top = place.split_inclusive('/').next().unwrap_or_default();
                format!("it would take the place of the bundle's own {top}: rename it")
            }
            None => {
                self.0.insert(lower, &file.path);
                return Ok(());
            }
        };
        Err(Remark::on(&file.path, why))
    }
}

/// Each `url(…)` of a style sheet outside its comments, and where it stands.
fn addresses_in(css: &str) -> Vec<(usize, &str)> {
    let (mut addresses, mut passed) = (Vec::new(), 0);
    while let Some(offset) = css[passed..].find(['/', '(']).map(|found| passed + found) {
        let (before, rest) = css.split_at(offset);
        let until = |end: &str| rest.split(end).next().unwrap_or_default();
        passed = offset + 1;
        if rest.starts_with("/*") {
            passed = offset + until("*/").len();
        } else if rest.starts_with('(') && before.ends_with("url") {
            addresses.push((offset, until(")")[1..].trim().trim_matches(['"', '\''])));
            passed = offset + until(")").len();
        }
    }
    addresses
}

impl Site {
    /// The site of these settings and files, whose paths are from `site/` and whose text is UTF-8.
    /// It is fit to publish only if the review has no mistakes.
    pub fn read(settings: &SiteSettings, files: &[File]) -> (Self, Review) {
        let (mut site, mut review) = (Self::default(), Review::default());
        let (mut mentions, mut places) = (Mentions::default(), Places::default());
        settings.apply(&mut site, &mut mentions, &mut review);
        for file in files {
            let Some(kind) = SiteFile::at(&file.path) else { continue };
            review.mistakes.extend(kind.place(file).and_then(|it| places.take(&it, file).err()));
            // A fault in the library that reads a file must not stop a night either.
            let read = AssertUnwindSafe(|| site.add(kind, file, &mut mentions, &mut review));
            if catch_unwind(read).is_err() {
                review.mistakes.push(Remark::on(&file.path, "pipmill failed to read it"));
            }
        }
        let has = |path: &str| {
            let mut own = site
                .statics
                .iter()
                .map(|it| &it.path)
                .chain(site.articles.iter().map(|it| &it.path));
            is_built_in(path) || path == site.logo_path() || own.any(|own| own == path)
        };
        review.warnings.extend(mentions.warnings(has, &site.allowed));
        if site.words.is_mostly_replaced() && !settings.has_language() {
            let why = "it replaces most strings, so set `language` under [site], if only to \"en\"";
            review.warnings.push(Remark::on("strings.toml", why));
        }
        // A file that cannot be read would seem to lack every string.
        if site.is_translated() && review.mistakes.iter().all(|it| it.file != "site/strings.toml") {
            site.words.note_missing(&site.language, &mut review);
        }
        (site, review)
    }

    fn add(
        &mut self,
        kind: SiteFile<'_>,
        file: &File,
        mentions: &mut Mentions,
        review: &mut Review,
    ) {
        let text = String::from_utf8_lossy(if kind.is_text() { &file.bytes } else { &[] });
        let lines = Lines::of(format!("site/{}", file.path), &text);
        match kind {
            SiteFile::Style => {
                for (offset, address) in addresses_in(&text) {
                    mentions.loads(address, lines.remark(offset, ""));
                }
                self.style = Some(text.into_owned());
            }
            SiteFile::Head => self.head = Head::read(&text, &lines, mentions, review),
            SiteFile::Strings => self.words = Catalogue::read(&text, &lines, review),
            SiteFile::Page(name) => {
                self.articles.push(Article::read(name, &text, &lines, mentions, review))
            }
            SiteFile::Logo if self.logo.is_some() => {
                let why = "a site has one logo: keep logo.svg or logo.png";
                review.mistakes.push(Remark::on(&file.path, why));
            }
            SiteFile::Logo => self.logo = Logo::read(file, review),
            SiteFile::Static(path) => {
                self.statics.push(File { path: path.to_owned(), ..file.clone() })
            }
        }
    }
}
