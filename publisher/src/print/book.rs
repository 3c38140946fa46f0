//! A collection as a book. Its pages are laid out here, since not every browser can number them.

use minijinja::{Value, context};
use pipmill_rules::CollectionName;
use pipmill_rules::pipstep::{Board, Route};

use super::{describe, render};
use crate::Site;
use crate::documents::{Chapter, Collection, CollectionBoard, CollectionHeading};

const BOARDS_IN_A_ROW: usize = 3;
const BOARDS_ON_A_PAGE: usize = 3 * BOARDS_IN_A_ROW;
const SOLUTIONS_ON_A_PAGE: usize = 12;
const CHAPTERS_IN_ONE_COLUMN: usize = 24;

/// The cover comes first, and then the rules with the contents.
const FIRST_CHAPTER_PAGE: usize = 3;

fn drawn(site: &Site, code: &str, route: &Route) -> Option<Value> {
    Some(describe(site, &code.parse::<Board>().ok()?, route))
}

/// A page's boards, each with its number.
fn numbered(site: &Site, boards: &[&CollectionBoard]) -> Value {
    let board = |it: &&CollectionBoard| {
        Some(context! { number => it.number, ..drawn(site, &it.board.code, &it.solution.route)? })
    };
    boards.iter().filter_map(board).collect()
}

/// A chapter's title, and its pages. Any opening takes the first row.
fn pages_of(site: &Site, chapter: &Chapter) -> (String, Vec<Value>) {
    let own = (chapter.title.clone(), chapter.text.clone());
    let (title, text) = chapter
        .trick
        .map(|it| site.lesson_words(it))
        .map_or(own, |(title, text)| (title, Some(text)));
    let boards = Vec::from_iter(&chapter.boards);
    let room = BOARDS_ON_A_PAGE - if text.is_some() { BOARDS_IN_A_ROW } else { 0 };
    let (first, rest) = boards.split_at(room.min(boards.len()));
    let example = chapter.example.as_ref().and_then(|it| drawn(site, &it.code, &it.route));
    let opening =
        context! { title => title.clone(), text, example, boards => numbered(site, first) };
    let later = rest.chunks(BOARDS_ON_A_PAGE).map(|boards| {
        context! { title => title.clone(), text => (), boards => numbered(site, boards) }
    });
    (title.clone(), [opening].into_iter().chain(later).collect())
}

/// A page that prints `collection` as a book, with the name, the logo and the words of `site`. It needs
/// no other file. If players do not have the boards yet, it `is_private`.
pub fn book(site: &Site, collection: &Collection, is_private: bool) -> String {
    let (mut pages, mut contents) = (Vec::new(), Vec::new());
    for chapter in &collection.chapters {
        let (title, own) = pages_of(site, chapter);
        contents.push(context! { title, page => FIRST_CHAPTER_PAGE + pages.len() });
        pages.extend(own);
    }
    let boards = Vec::from_iter(collection.boards().map(|(_, board)| board));
    let CollectionHeading { name, title, .. } = &collection.heading;
    let title = if *name == CollectionName::LESSONS { site.lessons_title() } else { title.clone() };
    let solutions = boards.chunks(SOLUTIONS_ON_A_PAGE).map(|it| numbered(site, it));
    let book = context! {
        title,
        count => boards.len(),
        cover => boards.last().and_then(|it| drawn(site, &it.board.code, &it.solution.route)),
        first_page => FIRST_CHAPTER_PAGE,
        first_solutions => FIRST_CHAPTER_PAGE + pages.len(),
        has_long_contents => contents.len() > CHAPTERS_IN_ONE_COLUMN,
        solutions => Value::from_iter(solutions),
        contents,
        pages,
    };
    render(site, include_str!("book.html"), include_str!("book.css"), is_private, book)
}
