//! `head.html`, which joins the head of every page.

use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};

use super::links::{Link, Mentions};
use super::policy::Inline;
use super::review::{Lines, Review};
use crate::markup::escape;

/// Anything else would end the head, or change what the pages' own addresses mean.
const EMPTY_ELEMENTS: [&str; 2] = ["meta", "link"];
const TEXT_ELEMENTS: [&str; 3] = ["script", "style", "noscript"];

/// Stands for the way from a page to the site's own folder. HTML has no use for the character.
const ROOT: &str = "\0";

#[derive(Clone, Default)]
pub(super) struct Head {
    markup: String,
    pub(super) scripts: Inline,
    pub(super) styles: Inline,
    pub(super) has_script: bool,
}

fn text_of(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}

/// The whole addresses that a script has in quotes, and where each stands. One that is only data
/// loads nothing.
fn addresses_in(script: &str) -> impl Iterator<Item = (usize, &str)> {
    let (quotes, is_data) = (['"', '\'', '`'], script.trim_start().starts_with(['{', '[']));
    script.match_indices(quotes).filter(move |_| !is_data).filter_map(move |(offset, _)| {
        let quoted = script[offset + 1..].split(quotes).next()?;
        ["//", "http://", "https://"]
            .iter()
            .any(|it| quoted.starts_with(it))
            .then_some((offset, quoted))
    })
}

impl Head {
    /// The markup for a page from which `root` leads to the site's own folder.
    pub(super) fn from(&self, root: &str) -> String {
        self.markup.replace(ROOT, root)
    }

    /// Takes `text` as it is, but for addresses within the site.
    pub(super) fn read(
        text: &str,
        lines: &Lines,
        mentions: &mut Mentions,
        review: &mut Review,
    ) -> Self {
        let mut emitter = DefaultEmitter::<usize>::new_with_span();
        emitter.naively_switch_states(true);
        // How much of the text has been taken, and the element whose content is being read.
        let (mut head, mut taken, mut open) = (Self::default(), 0, None);
        let mut mistake = |offset, why: &str| review.mistakes.push(lines.remark(offset, why));
        let misplaced = "head.html takes only <meta>, <link>, <script>, <style> and <noscript>";
        if let Some(offset) = text.find(ROOT) {
            mistake(offset, "this is not text");
        }
        for Ok(token) in Tokenizer::new_with_emitter(text, emitter) {
            match token {
                Token::StartTag(tag) => {
                    let (name, span) = (text_of(&tag.name), tag.span);
                    head.has_script |= name == "script";
                    if let Some(anew) = head.admit(&tag, lines, mentions) {
                        head.markup.extend([&text[taken..span.start], &anew]);
                        taken = span.end;
                    }
                    if TEXT_ELEMENTS.contains(&&*name) {
                        open = Some((name, span));
                    } else if !EMPTY_ELEMENTS.contains(&&*name) {
                        mistake(span.start, misplaced);
                        return head;
                    }
                }
                Token::EndTag(tag) => match open.take() {
                    Some((name, start)) => match (&*name, &text[start.end..tag.span.start]) {
                        (_, "") | ("noscript", _) => {}
                        ("script", content) => {
                            head.scripts.add_element(content);
                            for (offset, address) in addresses_in(content) {
                                mentions.loads(address, lines.remark(start.end + offset, ""));
                            }
                        }
                        (_, content) => head.styles.add_element(content),
                    },
                    None => mistake(tag.span.start, "this closes nothing"),
                },
                Token::String(words) if open.is_none() && !words.trim_ascii().is_empty() => {
                    let spaces = words.len() - words.trim_ascii_start().len();
                    mistake(words.span.start + spaces, misplaced);
                }
                Token::Doctype(doctype) => mistake(doctype.span.start, misplaced),
                Token::Error(error) if open.is_none() && error.as_str().starts_with("eof") => {
                    mistake(text.trim_end().len(), "the file ends within a tag or a comment");
                }
                _ => {}
            }
        }
        if let Some((name, span)) = open {
            mistake(span.start, &format!("this <{name}> has no </{name}>"));
        }
        head.markup += &text[taken..];
        head
    }

    /// Admits a tag's attributes to the policy. Writes the tag anew if it has an address within the site.
    fn admit(
        &mut self,
        tag: &StartTag<usize>,
        lines: &Lines,
        mentions: &mut Mentions,
    ) -> Option<String> {
        let relation = tag.attributes.get(&b"rel"[..]).map(|rel| text_of(rel)).unwrap_or_default();
        let is_loaded = ["stylesheet", "icon", "preload"].iter().any(|it| relation.contains(it));
        let (mut anew, mut is_changed) = (format!("<{}", text_of(&tag.name)), false);
        for (name, value) in &tag.attributes {
            let (name, value, mut root) = (text_of(name), text_of(value), "");
            let mut written = value.clone();
            if name.starts_with("on") {
                self.scripts.add_attribute(&value);
            } else if name == "src" || name == "href" {
                if name == "src" || is_loaded {
                    mentions.loads(&value, lines.remark(tag.span.start, ""));
                }
                if let Ok(Link::Inside(path)) = value.parse() {
                    (root, written, is_changed) = (ROOT, path, true);
                }
            }
            anew += &format!(" {name}=\"{root}{}\"", escape(&written));
        }
        is_changed.then(|| anew + ">")
    }
}
