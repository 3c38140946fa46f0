//! The mark in a picture of what players do not have yet, by which a copy of it is known.

const MARK: &str = "pipmill: not for players yet";
/// A PNG's comment that holds the mark: its length, its kind, its text and its checksum.
const PNG_COMMENT: &[u8] = b"\0\0\0\x24tEXtComment\0pipmill: not for players yet\xf6\xdb\xb9\xbb";
/// The bytes of a PNG's signature and header, which come first.
const PNG_HEADER: usize = 33;

/// One of our own SVG or PNG files, with the mark near its start.
pub fn marked_private(picture: &[u8]) -> Vec<u8> {
    match picture.strip_prefix(b"<svg") {
        Some(rest) => [format!("<svg data-note=\"{MARK}\"").as_bytes(), rest].concat(),
        None => [&picture[..PNG_HEADER], PNG_COMMENT, &picture[PNG_HEADER..]].concat(),
    }
}

/// Whether a file has that mark.
pub fn is_marked_private(file: &[u8]) -> bool {
    file.windows(MARK.len()).take(100).any(|bytes| bytes == MARK.as_bytes())
}
