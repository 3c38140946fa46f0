//! The Atom feed: an entry for each of the latest days.

use pipmill_rules::Date;

use super::{SiteUrl, picture_path};
use crate::documents::ArchivedDay;
use crate::markup::{between, escape};
use crate::{File, Folder, Picture, sha256};

/// The path of the feed.
pub const FEED: &str = "feed.xml";
const DAYS_IN_FEED: usize = 30;
const OPENING: &str = "<?xml version=\"1.0\" encoding=\"utf-8\"?>\n<feed xmlns=\"http://www.w3.org/2005/Atom\">\n<id>urn:uuid:";

/// The part of one of our feeds that no night changes.
pub(super) fn heading_of(text: &str) -> Option<&str> {
    Some(text.split_once("</id>")?.0).filter(|heading| heading.starts_with(OPENING))
}

impl SiteUrl {
    /// The address in the feed that an export left in `folder`, if there is one.
    pub fn of_bundle(folder: &Folder) -> Option<Self> {
        let feed = String::from_utf8(folder.read(FEED).ok()??).ok()?;
        let link = heading_of(&feed).and(between(&feed, "<link href=\"", "\""))?;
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

fn entry(site: &str, calendar: &str, day: &ArchivedDay) -> String {
    let ArchivedDay { date, number, title, pipstep, .. } = day;
    let [board, tray] = ["pipstep", "pipfold"].map(|game| format!("{site}{game}/?date={date}"));
    let (size, par, label) = (pipstep.size, pipstep.par, pipstep.difficulty.label);
    let picture = Picture::MAKES_PNG.then(|| {
        let source = format!("{site}{}", picture_path(*date));
        format!("<p><a href=\"{board}\"><img src=\"{source}\" alt=\"The board\" width=\"600\" height=\"315\"></a></p>")
    });
    let content = format!(
        "{}<p><a href=\"{board}\">Pipstep</a>: {size}×{size}, par {par}, {label}.</p>\
         <p><a href=\"{tray}\">Pipfold</a>: the Daily Tray.</p>",
        picture.unwrap_or_default()
    );
    let title = title.as_deref().map(|title| format!(": {}", escape(title))).unwrap_or_default();
    format!(
        "<entry>\n<id>urn:uuid:{}</id>\n<title type=\"text\">#{number}, {}{title}</title>\n<link href=\"{board}\"/>\n\
         <published>{date}T00:00:00Z</published>\n<updated>{}</updated>\n<content type=\"html\">{}</content>\n</entry>\n",
        uuid(&format!("{calendar}/{date}")),
        date.spelled(),
        updated(day),
        escape(&content)
    )
}

/// The feed of `days`, which are in order and have all begun by `today`.
pub(crate) fn feed(site: &SiteUrl, calendar: &str, days: &[ArchivedDay], today: Date) -> File {
    let site = escape(&site.0);
    let entries = days.iter().rev().take(DAYS_IN_FEED).map(|day| entry(&site, calendar, day));
    let text = format!(
        "{OPENING}{}</id>\n<title>Pipstep and Pipfold</title>\n<subtitle>Two dice games, new every day.</subtitle>\n\
         <author><name>Pipstep and Pipfold</name></author>\n<link href=\"{site}\"/>\n<link rel=\"self\" href=\"{site}{FEED}\"/>\n\
         <updated>{}</updated>\n{}</feed>\n",
        uuid(calendar),
        days.last().map_or(format!("{today}T00:00:00Z"), updated),
        String::from_iter(entries)
    );
    File::new(FEED, text)
}
