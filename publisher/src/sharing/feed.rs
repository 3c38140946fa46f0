//! The Atom feed: an entry for each of the latest days.

use pipmill_rules::Date;

use super::{SiteUrl, picture_path};
use crate::documents::ArchivedDay;
use crate::markup::{between, escape};
use crate::{File, Folder, Picture, Site, sha256};

/// The path of the feed.
pub const FEED: &str = "feed.xml";
const DAYS_IN_FEED: usize = 30;
const OPENING: &str =
    "<?xml version=\"1.0\" encoding=\"utf-8\"?>\n<feed xmlns=\"http://www.w3.org/2005/Atom\"";

/// The id of one of our feeds, which no night changes.
pub(super) fn id_of(text: &str) -> Option<&str> {
    between(text.strip_prefix(OPENING)?, "<id>", "</id>").filter(|id| id.starts_with("urn:uuid:"))
}

impl SiteUrl {
    /// The address in the feed that an export left in `folder`, if there is one.
    pub fn of_bundle(folder: &Folder) -> Option<Self> {
        let feed = String::from_utf8(folder.read(FEED).ok()??).ok()?;
        let link = id_of(&feed).and(between(&feed, "<link href=\"", "\""))?;
        link.replace("&amp;", "&").parse().ok()
    }
}

/// A version 8 UUID. It comes from the calendar and not the address, so a site can move without
/// readers showing every day again.
fn uuid(name: &str) -> String {
    let hash = sha256(format!("feed/{name}"));
    format!(
        "{}-{}-8{}-8{}-{}",
        &hash[..8],
        &hash[8..12],
        &hash[13..16],
        &hash[17..20],
        &hash[20..32]
    )
}

/// Files carry no clock, so each correction moves a day's time on by a second.
fn updated(day: &ArchivedDay) -> String {
    let corrections = day.pipstep.revision.saturating_add(day.pipfold.revision).saturating_sub(2);
    format!("{}T00:00:{:02}Z", day.date, corrections.min(59))
}

fn entry(url: &str, site: &Site, calendar: &str, day: &ArchivedDay) -> String {
    let (ArchivedDay { date, number, title, pipstep, .. }, words) = (day, &site.words);
    let address = |game| format!("{url}{game}/?date={date}");
    let [board, tray] = ["pipstep", "pipfold"].map(|game| {
        format!("<a href=\"{}\">{}</a>", address(game), words.markup(&format!("game.{game}"), &[]))
    });
    let picture = Picture::MAKES_PNG.then(|| {
        format!(
            "<p><a href=\"{}\"><img src=\"{url}{}\" alt=\"{}\" width=\"600\" height=\"315\"></a></p>",
            address("pipstep"),
            picture_path(*date),
            words.markup("feed.picture", &[])
        )
    });
    let (size, par) = (pipstep.size.to_string(), pipstep.par.to_string());
    let difficulty = words.markup(&format!("difficulty.{}", pipstep.difficulty.label), &[]);
    let facts = [("link", &*board), ("size", &size), ("par", &par), ("difficulty", &difficulty)];
    let content = format!(
        "{}<p>{}</p><p>{}</p>",
        picture.unwrap_or_default(),
        words.markup("feed.pipstep", &facts),
        words.markup("feed.pipfold", &[("link", &tray)])
    );
    let (number, iso_date) = (number.to_string(), date.to_string());
    let names = [
        ("number", &*number),
        ("date", &iso_date),
        ("title", title.as_deref().unwrap_or_default()),
    ];
    let title = words.say(if title.is_some() { "feed.titled_entry" } else { "feed.entry" }, &names);
    format!(
        "<entry>\n<id>urn:uuid:{}</id>\n<title type=\"text\">{}</title>\n<link href=\"{}\"/>\n\
         <published>{date}T00:00:00Z</published>\n<updated>{}</updated>\n<content type=\"html\">{}</content>\n</entry>\n",
        uuid(&format!("{calendar}/{date}")),
        escape(&title),
        address("pipstep"),
        updated(day),
        escape(&content)
    )
}

/// The feed of `days`, which are in order and have all begun by `today`.
pub(crate) fn feed(
    url: &SiteUrl,
    site: &Site,
    calendar: &str,
    days: &[ArchivedDay],
    today: Date,
) -> File {
    let (url, name, language) = (escape(&url.0), escape(&site.title()), &site.language);
    let entries = days.iter().rev().take(DAYS_IN_FEED).map(|day| entry(&url, site, calendar, day));
    let text = format!(
        "{OPENING} xml:lang=\"{language}\">\n<id>urn:uuid:{}</id>\n<title>{name}</title>\n<subtitle>{}</subtitle>\n\
         <author><name>{name}</name></author>\n<link href=\"{url}\"/>\n<link rel=\"self\" href=\"{url}{FEED}\"/>\n\
         <icon>{url}{}</icon>\n<logo>{url}{}</logo>\n<updated>{}</updated>\n{}</feed>\n",
        uuid(calendar),
        site.words.markup("site.description", &[]),
        site.icon_path(192),
        site.logo_path(),
        days.last().map_or(format!("{today}T00:00:00Z"), updated),
        String::from_iter(entries)
    );
    File::new(FEED, text)
}
