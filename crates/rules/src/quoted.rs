use std::fmt;

/// Someone's input as an error message shows it: in quotes, escaped, and cut short if long.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Quoted(String);

impl Quoted {
    const LONGEST: usize = 72;

    /// Keeps the start of `text`.
    pub fn new(text: &str) -> Self {
        match text.char_indices().nth(Self::LONGEST) {
            Some((cut, _)) => Self(format!("{}…", &text[..cut])),
            None => Self(text.to_owned()),
        }
    }
}

impl fmt::Display for Quoted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}", self.0)
    }
}
