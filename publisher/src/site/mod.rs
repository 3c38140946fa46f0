//! The pages that go beside the JSON: ours from `site/`, with whatever a studio has made of them.

mod accent;
mod article;
mod assemble;
mod catalogue;
mod head;
mod language;
mod links;
mod logo;
mod policy;
mod read;
mod review;
mod settings;
mod sources;
mod templates;

pub(crate) use assemble::NOT_FOUND;
pub use assemble::page_mark;
pub use catalogue::ENGLISH_STRINGS;
pub use read::SiteFile;
pub use review::{Remark, Review};
pub use settings::SiteSettings;
pub use sources::conformance;

use pipmill_rules::pipstep::Trick;

use self::accent::Accent;
use self::article::Article;
use self::catalogue::Catalogue;
use self::head::Head;
use self::language::Language;
use self::links::Link;
use self::logo::Logo;
use self::policy::Origin;
use crate::File;
use crate::picture::Look;

/// All that a studio has said of its site. The default is the plain one.
///
/// ```
/// use pipmill_publisher::{File, Site};
///
/// let pages = [File::new("pages/privacy.md", "# Privacy\n\nWe keep nothing.")];
/// let (site, review) = Site::read(&toml::from_str("name = 'Acme Puzzles'")?, &pages);
/// assert!(review.mistakes.is_empty());
/// assert!(site.files().iter().any(|file| file.path == "privacy/index.html"));
/// # Ok::<(), toml::de::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Site {
    pub(crate) name: Option<String>,
    pub(crate) language: Language,
    pub(crate) words: Catalogue,
    pub(crate) logo: Option<Logo>,
    accent: Option<Accent>,
    /// Each with its text.
    links: Vec<(String, Link)>,
    allowed: Vec<Origin>,
    head: Head,
    style: Option<String>,
    articles: Vec<Article>,
    /// By their paths in the bundle.
    statics: Vec<File>,
    is_reporting: bool,
}

impl Site {
    /// The same site, whose pages report first tries if `is_reporting`.
    #[must_use]
    pub fn reporting(self, is_reporting: bool) -> Self {
        Self { is_reporting, ..self }
    }

    /// The studio's name for it, or else the games'.
    pub(crate) fn title(&self) -> String {
        self.name.clone().unwrap_or_else(|| self.words.say("site.name", &[]))
    }

    /// What it calls the lessons.
    pub fn lessons_title(&self) -> String {
        self.words.say("lesson.title", &[])
    }

    /// The title of the lessons' chapter on `trick`, and the text that opens it.
    pub fn lesson_words(&self, trick: Trick) -> (String, String) {
        let say = |part| self.words.say(&format!("lesson.{trick}_{part}"), &[]);
        (say("title"), say("text"))
    }

    /// Whether it speaks another language than English, whatever its settings call that.
    fn is_translated(&self) -> bool {
        !self.language.is_english() || self.words.is_mostly_replaced()
    }

    pub(crate) fn look(&self) -> Look {
        let is_renamed =
            ["game.pipstep", "game.pipfold"].iter().any(|key| self.words.is_replaced(key));
        Look {
            accent: self.colour(),
            logo: self.logo.as_ref().map(|logo| logo.raster.clone()),
            has_words: !self.is_translated() && !is_renamed,
        }
    }

    /// The accent, as it is on a light page.
    fn colour(&self) -> String {
        self.accent.map_or(accent::USUAL, Accent::on_light).to_string()
    }
}
