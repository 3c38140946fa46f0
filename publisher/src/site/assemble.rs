//! The site's files, as an export writes them.

use minijinja::{Environment, Value, context};
use serde_json::json;

use super::Site;
use super::accent::{Accent, USUAL};
use super::links::Link;
use super::policy::policy;
use super::sources::{source, sources, without_comments};
use crate::layout::{url_path, way_to_root};
use crate::picture::Raster;
use crate::{File, Picture, content_type, sha256};

const GUARD: &str = "common/guard.js";
const CATALOGUE: &str = "common/catalogue.js";
const WORKER: &str = "worker.js";
pub(crate) const NOT_FOUND: &str = "404.html";
const ICON: &str = "icon.svg";
const APP: &str = "manifest.webmanifest";
const STYLE: &str = "style.css";
/// No page loads these, and some hosts never serve the first two.
const NOT_FOR_OFFLINE: [&str; 3] = ["_headers", NOT_FOUND, "icon-512.png"];

/// What the page at `path` has in its markup, and no other. It outlasts what hosts add to a page.
pub fn page_mark(path: &str) -> String {
    format!("pipmill:{}", url_path(path))
}

/// One of our scripts or style sheets, as players get it.
fn code(path: &str) -> String {
    without_comments(&source(path).expect("it is embedded"))
}

fn text_of(file: &File) -> String {
    String::from_utf8_lossy(&file.bytes).into_owned()
}

/// Ends a page, a script or a style sheet with the site's version, by which the worker tells a mix of two.
fn stamped(file: File, version: &str) -> File {
    let stamp = match file.path.rsplit_once('.') {
        Some((_, "js")) => format!("// Site version {version}\n"),
        Some((_, "css")) => format!("/* Site version {version} */\n"),
        _ if file.path.ends_with("index.html") => format!("\n<!-- Site version {version} -->\n"),
        _ => return file,
    };
    File::new(&file.path, text_of(&file) + &stamp)
}

impl Site {
    /// Every file of the site.
    pub fn files(&self) -> Vec<File> {
        let mut files = [self.parts(), self.pages(), self.icons()].concat();
        files.sort_by(|one, other| one.path.cmp(&other.path));
        let all = files.iter().chain(&self.statics);
        let hashes = String::from_iter(all.map(|file| sha256(&file.bytes) + &file.path));
        let worker = code(WORKER);
        let version = &sha256(hashes + &worker)[..12];

        let paths = files.iter().map(|file| &*file.path).filter(|it| !NOT_FOR_OFFLINE.contains(it));
        let addresses =
            Vec::from_iter(paths.map(|path| url_path(path.trim_end_matches("index.html"))));
        let listing = json!({"version": version, "files": addresses, "extras": self.extras()});
        let blank = r#"{ version: "", files: [], extras: [] }"#;
        let worker = File::new(WORKER, worker.replacen(blank, &listing.to_string(), 1));
        let stamped = files.into_iter().map(|file| stamped(file, version));
        stamped.chain([worker]).chain(self.statics.clone()).collect()
    }

    /// The scripts and the style sheets, and whatever else needs no template.
    fn parts(&self) -> Vec<File> {
        let finish = |file: File| {
            let text = match &*file.path {
                GUARD | WORKER | CATALOGUE => return None,
                path if path.ends_with(".html") || path.starts_with("icon") => return None,
                path @ "common/base.css" => {
                    code(path) + &self.accent.map(Accent::css).unwrap_or_default()
                }
                path if path.ends_with(".js") || path.ends_with(".css") => code(path),
                _ => return Some(file),
            };
            Some(File::new(file.path, text))
        };
        let parts = Vec::from_iter(sources().filter_map(finish));
        let scripts = parts.iter().filter(|file| file.path.ends_with(".js")).map(text_of);
        let catalogue = File::new(CATALOGUE, self.catalogue(&String::from_iter(scripts)));
        let style = self.style.as_ref().map(|style| File::new(STYLE, &**style));
        parts.into_iter().chain(style).chain([catalogue, self.app()]).collect()
    }

    fn catalogue(&self, scripts: &str) -> String {
        let facts = [
            ("locale", json!(self.language.locale())),
            ("isRightToLeft", json!(self.language.direction() == "rtl")),
            ("isTranslated", json!(self.is_translated())),
            ("isReporting", json!(self.is_reporting)),
        ];
        let exports = facts.into_iter().chain(self.words.exports(scripts));
        exports.map(|(name, value)| format!("export const {name} = {value};\n")).collect()
    }

    /// The web app manifest, by which the site goes on a home screen.
    fn app(&self) -> File {
        let say = |key| self.words.say(key, &[]);
        let icon = |side: i32, purpose| {
            let sizes = if self.has_icons() { format!("{side}x{side}") } else { "any".to_owned() };
            let source = self.icon_path(side);
            json!({"src": source, "sizes": sizes, "type": content_type(&source), "purpose": purpose})
        };
        let name = self.name.clone().filter(|_| !self.words.is_replaced("site.short_name"));
        let app = json!({
            "name": self.title(),
            "short_name": name.unwrap_or_else(|| say("site.short_name")),
            "description": say("site.description"),
            "lang": self.language.to_string(),
            "dir": self.language.direction(),
            "start_url": "./",
            "scope": "./",
            "display": "standalone",
            "background_color": "#f6f0e4",
            "theme_color": self.colour(),
            "icons": [icon(192, "any"), icon(512, "any"), icon(512, "maskable")],
            "shortcuts": [
                {"name": say("game.pipstep"), "url": "pipstep/"},
                {"name": say("game.pipfold"), "url": "pipfold/"},
            ],
        });
        File::new(APP, format!("{app:#}\n"))
    }

    /// The logo's file, or else our own die.
    pub(crate) fn logo_path(&self) -> &str {
        self.logo.as_ref().map_or(ICON, |logo| &logo.file.path)
    }

    /// Where a build draws no PNG, a studio's logo stands in for the icons.
    fn has_icons(&self) -> bool {
        self.logo.is_none() || Picture::MAKES_PNG
    }

    pub(crate) fn icon_path(&self, side: i32) -> String {
        if self.has_icons() { format!("icon-{side}.png") } else { self.logo_path().to_owned() }
    }

    /// The logo, and the icons that are drawn from it. Without one, our die takes the accent.
    fn icons(&self) -> Vec<File> {
        let die = source(ICON).expect("it is embedded").replace(&USUAL.to_string(), &self.colour());
        let (file, raster) = match &self.logo {
            Some(logo) => (logo.file.clone(), Some(logo.raster.clone())),
            None => (
                File::new(ICON, &*die),
                self.accent.and_then(|_| Raster::of_svg(die.as_bytes()).ok()),
            ),
        };
        let icon = |side| {
            let path = self.icon_path(side);
            let drawn = raster.as_ref().and_then(|logo| Picture::of_icon(logo, side).png());
            drawn.map(|png| File::new(&path, png)).or_else(|| sources().find(|it| it.path == path))
        };
        [file].into_iter().chain([192, 512].into_iter().filter_map(icon)).collect()
    }

    fn pages(&self) -> Vec<File> {
        let templates = self.frame();
        let render = |template: &str, path: &str, own: Value| {
            let root = way_to_root(path);
            let link = |(text, to): &(String, Link)| {
                context! { text => text.clone(), to => to.from(&root) }
            };
            let page = context! {
                mark => page_mark(path),
                links => Value::from_iter(self.links.iter().map(link)),
                head => Value::from_safe_string(self.head.from(&root)),
                root => root.clone(),
                ..own
            };
            let text = templates.get_template(template).and_then(|template| template.render(page));
            File::new(path, text.expect("the tests load every page"))
        };
        let ours =
            sources().filter(|file| file.path.ends_with("index.html") || file.path == NOT_FOUND);
        let articles = self.articles.iter().map(|article| {
            let own = context! {
                title => article.title.clone(),
                description => article.description.clone(),
                text => Value::from_safe_string(article.html.clone()),
            };
            render("article.html", &article.path, own)
        });
        ours.map(|file| render(&file.path, &file.path, context! {})).chain(articles).collect()
    }

    /// The templates, with all that `frame.html` asks for.
    fn frame(&self) -> Environment<'static> {
        let guard = code(GUARD);
        let mut scripts = self.head.scripts.clone();
        scripts.add_element(&guard);
        let words = [
            ("retry", "common.try_again"),
            ("slow", "trouble.slow"),
            ("incomplete", "trouble.incomplete"),
        ];
        let words =
            words.map(|(name, key)| format!(" data-{name}=\"{}\"", self.words.markup(key, &[])));
        let accent = self.accent.map(|accent| format!("<style>{}</style>", accent.css()));

        let mut templates = self.templates();
        for (name, markup) in [
            ("guard", format!("<script{}>{guard}</script>", words.concat())),
            ("accent", accent.unwrap_or_default()),
        ] {
            templates.add_global(name, Value::from_safe_string(markup));
        }
        templates.add_global("policy", policy(&scripts, &self.head.styles, &self.allowed));
        templates.add_global("logo", self.logo_path().to_owned());
        templates.add_global("icon", self.icon_path(192));
        templates.add_global("has_style", self.style.is_some());
        templates.add_global("is_reporting", self.is_reporting);
        templates.add_global("may_track", self.head.has_script || !self.allowed.is_empty());
        templates
    }

    /// The addresses of the studio's files that its pages load, which join the offline copy: the
    /// styles, scripts, fonts and pictures whose names it has written somewhere.
    fn extras(&self) -> Vec<String> {
        let is_of = |kinds: &[&str], file: &File| {
            kinds.iter().any(|it| content_type(&file.path).contains(it))
        };
        let code =
            self.statics.iter().filter(|file| is_of(&["css", "javascript"], file)).map(text_of);
        let pages = self.articles.iter().map(|article| article.html.clone());
        let written =
            String::from_iter(code.chain(pages).chain(self.style.clone())) + &self.head.from("");
        let is_loaded = |file: &&File| {
            let name = file.path.rsplit('/').next().unwrap_or_default();
            is_of(&["css", "javascript", "font", "image"], file)
                && (written.contains(name) || written.contains(&url_path(name)))
        };
        self.statics.iter().filter(is_loaded).map(|file| url_path(&file.path)).collect()
    }
}
