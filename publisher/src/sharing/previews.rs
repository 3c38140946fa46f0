//! The tags by which a link to a page gets a title and a picture in a chat or a post.

use pipmill_rules::Date;

use super::{FEED, SiteUrl, picture_path};
use crate::markup::{between, escape};
use crate::picture::CARD;
use crate::site::NOT_FOUND;
use crate::{File, Picture, Site, page_mark};

const BEGIN: &str = "    <!-- Link previews -->\n";
const END: &str = "    <!-- End of link previews -->\n";
/// It has all of a site's look, so the days' pictures are out of date when it changes.
pub(crate) const PIPFOLD_PICTURE: &str = "pipfold/preview.png";
const LOGO_PICTURE: &str = "pictures/logo.png";

pub(super) fn without_preview(page: &str) -> String {
    let ends =
        page.split_once(BEGIN).and_then(|(head, rest)| Some([head, rest.split_once(END)?.1]));
    ends.map_or_else(|| page.to_owned(), |ends| ends.concat())
}

impl SiteUrl {
    /// Gives each of the `site`'s pages among `files` its link preview. `latest` is the last day that
    /// has begun.
    pub fn add_previews(&self, site: &Site, files: &mut Vec<File>, latest: Option<Date>) {
        let look = site.look();
        for file in files.iter_mut() {
            if file.path == NOT_FOUND {
                // Hosts show it at any depth, so only the site's address can lead home.
                let home = format!("<a href=\"{}\">", escape(&self.0));
                *file = File::new(
                    NOT_FOUND,
                    String::from_utf8_lossy(&file.bytes).replace("<a href=\"/\">", &home),
                );
            }
            let Some(folder) = file.path.strip_suffix("index.html") else { continue };
            let page = String::from_utf8_lossy(&file.bytes);
            let picture = match (folder.split('/').next(), latest) {
                _ if !page.contains(&page_mark(&file.path)) => continue,
                (Some("pipfold"), _) => PIPFOLD_PICTURE.to_owned(),
                (Some("pipstep"), Some(date)) => picture_path(date),
                _ if look.logo.is_some() => LOGO_PICTURE.to_owned(),
                _ => latest.map_or(PIPFOLD_PICTURE.to_owned(), picture_path),
            };
            let tags = format!("</title>\n{BEGIN}{}{END}", self.tags(site, &page, &picture));
            *file = File::new(&file.path, page.replacen("</title>\n", &tags, 1));
        }
        let logo = look.logo.as_ref().map(|logo| (LOGO_PICTURE, Picture::of_logo(logo)));
        let pictures = [(PIPFOLD_PICTURE, Picture::of_pipfold(&look))].into_iter().chain(logo);
        files.extend(pictures.filter_map(|(path, picture)| Some(File::new(path, picture.png()?))));
    }

    /// There is no `og:url`, since apps would follow it and so drop the date from a link to a day.
    fn tags(&self, site: &Site, page: &str, picture: &str) -> String {
        let own = |before, after| between(page, before, after).unwrap_or_default().to_owned();
        let url = escape(&self.0);
        let mut properties = vec![
            ("type", "website".to_owned()),
            ("site_name", escape(&site.title())),
            ("title", own("<title>", "</title>")),
            ("description", own("name=\"description\" content=\"", "\"")),
        ];
        if Picture::MAKES_PNG {
            let [width, height] = CARD.map(|side| side.to_string());
            properties.extend([
                ("image", format!("{url}{picture}")),
                ("image:width", width),
                ("image:height", height),
            ]);
        }
        // What the studio's own head says stands alone.
        let is_unsaid = |(name, _): &(&str, String)| {
            !page.contains(&format!("og:{}\"", name.split(':').next().unwrap_or(name)))
        };
        let tag = |(name, content)| {
            format!("    <meta property=\"og:{name}\" content=\"{content}\" />\n")
        };
        let feed = site.words.markup("feed.link", &[]);
        String::from_iter(properties.into_iter().filter(is_unsaid).map(tag))
            + "    <meta name=\"twitter:card\" content=\"summary_large_image\" />\n"
            + &format!(
                "    <link rel=\"alternate\" type=\"application/atom+xml\" title=\"{feed}\" href=\"{url}{FEED}\" />\n"
            )
    }
}
