//! A studio's page in Markdown.

use pulldown_cmark::{CowStr, Event, HeadingLevel, LinkType, Options, Parser, Tag, TagEnd, html};

use super::links::{Link, Mentions};
use super::review::{Lines, Review};
use crate::layout::way_to_root;

/// As much as a link preview shows.
const LONGEST_DESCRIPTION: usize = 160;

#[derive(Clone)]
pub(super) struct Article {
    /// Its place in the bundle, as in `privacy/index.html`.
    pub(super) path: String,
    pub(super) title: String,
    pub(super) description: String,
    pub(super) html: String,
}

/// Where the page of `pages/NAME.md` goes.
pub(super) fn path_of(name: &str) -> String {
    let is_index = name == "index" || name.ends_with("/index");
    format!("{name}{}.html", if is_index { "" } else { "/index" })
}

/// The words of `events`, without their markup.
fn words<'a>(events: impl Iterator<Item = &'a Event<'a>>) -> String {
    let piece = |event: &'a Event<'a>| match event {
        Event::Text(text) | Event::Code(text) => &**text,
        Event::SoftBreak | Event::HardBreak => " ",
        _ => "",
    };
    events.map(piece).collect()
}

impl Article {
    pub(super) fn read(
        name: &str,
        text: &str,
        lines: &Lines,
        mentions: &mut Mentions,
        review: &mut Review,
    ) -> Self {
        let path = path_of(name);
        let (root, mut events) = (way_to_root(&path), Vec::new());
        let options = Options::ENABLE_TABLES
            | Options::ENABLE_STRIKETHROUGH
            | Options::ENABLE_YAML_STYLE_METADATA_BLOCKS
            | Options::ENABLE_PLUSES_DELIMITED_METADATA_BLOCKS;
        let mut parsed = Parser::new_ext(text, options).into_offset_iter();
        while let Some((mut event, span)) = parsed.next() {
            let (source, remark) =
                (text[span.clone()].trim(), |why: &str| lines.remark(span.start, why));
            let is_comment = source.starts_with("<!--") && source.ends_with("-->");
            let is_picture = matches!(event, Event::Start(Tag::Image { .. }));
            match &mut event {
                Event::InlineHtml(_) if is_comment => continue,
                Event::InlineHtml(_) if ["<br>", "<br/>", "<br />"].contains(&source) => {
                    event = Event::HardBreak
                }
                Event::Start(block @ (Tag::MetadataBlock(_) | Tag::HtmlBlock))
                    if is_comment || *block != Tag::HtmlBlock =>
                {
                    parsed.find(|(event, _)| matches!(event, Event::End(_)));
                    continue;
                }
                Event::Start(Tag::HtmlBlock) | Event::InlineHtml(_) => {
                    review.warnings.push(remark("HTML in a page is shown as text"));
                }
                Event::Start(Tag::Link { link_type: LinkType::Email, .. }) => {}
                Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                    if is_picture {
                        mentions.loads(dest_url, remark(""));
                    }
                    match dest_url.parse().map(to_page) {
                        Ok(link) => {
                            if !is_picture {
                                mentions.links_to(&link, remark(""));
                            }
                            *dest_url = CowStr::from(link.from(&root));
                        }
                        Err(why) => review.mistakes.push(remark(&why)),
                    }
                }
                // Alignment would be written as a style, which the pages' policy blocks.
                Event::Start(Tag::Table(alignments)) => alignments.clear(),
                _ => {}
            }
            events.push(as_text(event));
        }

        let title = take_title(&mut events).unwrap_or_else(|| {
            let why = "it does not open with a heading, as in `# Privacy`, so its file's name is its title";
            review.warnings.push(lines.remark(0, why));
            name.to_owned()
        });
        let opening = events.iter().skip_while(|event| **event != Event::Start(Tag::Paragraph));
        let description =
            words(opening.take_while(|event| **event != Event::End(TagEnd::Paragraph)));
        let description = description.chars().take(LONGEST_DESCRIPTION).collect();
        let mut html = String::new();
        html::push_html(&mut html, with_anchors(&events));
        Self { path, title, description, html }
    }
}

/// Editors of Markdown link to another page by its file, as in `terms.md`.
fn to_page(link: Link) -> Link {
    match &link {
        Link::Inside(path) if path.ends_with(".md") => {
            let page = path_of(path.trim_end_matches(".md"));
            Link::Inside(page.trim_end_matches("index.html").to_owned())
        }
        _ => link,
    }
}

/// Lets a link such as `#your-rights` lead to its heading. An id could be one that the frame uses.
fn with_anchors<'a>(events: &'a [Event<'a>]) -> impl Iterator<Item = Event<'a>> {
    events.iter().enumerate().flat_map(|(at, event)| {
        let anchor = matches!(event, Event::Start(Tag::Heading { .. })).then(|| {
            let heading =
                events[at..].iter().take_while(|it| !matches!(it, Event::End(TagEnd::Heading(_))));
            let mut name = words(heading).to_lowercase().replace(' ', "-");
            name.retain(|symbol| symbol.is_alphanumeric() || matches!(symbol, '-' | '_'));
            Event::InlineHtml(format!("<a name=\"{name}\"></a>").into())
        });
        [event.clone()].into_iter().chain(anchor)
    })
}

fn as_text(event: Event<'_>) -> Event<'_> {
    match event {
        Event::Html(text) | Event::InlineHtml(text) => Event::Text(text),
        Event::Start(Tag::HtmlBlock) => Event::Start(Tag::Paragraph),
        Event::End(TagEnd::HtmlBlock) => Event::End(TagEnd::Paragraph),
        other => other,
    }
}

/// Takes out the heading that the page begins with, since the frame shows it.
fn take_title(events: &mut Vec<Event<'_>>) -> Option<String> {
    let Event::Start(Tag::Heading { level: HeadingLevel::H1 | HeadingLevel::H2, .. }) =
        events.first()?
    else {
        return None;
    };
    let end = events.iter().position(|event| matches!(event, Event::End(TagEnd::Heading(_))))?;
    let heading = Vec::from_iter(events.drain(..=end));
    Some(words(heading.iter())).filter(|title| !title.trim().is_empty())
}
