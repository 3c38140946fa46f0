//! The pieces that all reports are made of.

/// "1 day", "2 days".
pub(crate) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// Says where a file that was written over has gone, on a line of its own.
pub(crate) fn kept_as(aside: &Option<String>) -> String {
    aside.iter().map(|aside| format!("\nWhat was there is kept as {aside}.")).collect()
}

/// Someone's words on one line, so that they cannot pass for ours.
pub(super) fn inline(text: &str) -> String {
    text.replace('\n', "\\n")
}

/// The items with `between` between them.
pub(super) fn joined(items: impl IntoIterator<Item: ToString>, between: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(between)
}

/// Each item on a line of its own.
pub(super) fn lines(items: impl IntoIterator<Item: ToString>) -> String {
    items.into_iter().map(|item| item.to_string().trim_end().to_owned() + "\n").collect()
}

/// Rows under their headings. The first column is set left, as is one with no heading.
pub(super) fn table<const N: usize>(
    head: [&str; N],
    rows: impl Iterator<Item = [String; N]>,
) -> String {
    let rows = Vec::from_iter([head.map(String::from)].into_iter().chain(rows));
    let widths: [usize; N] = std::array::from_fn(|at| {
        rows.iter().map(|row| row[at].chars().count()).fold(0, usize::max)
    });
    let cell = |(at, text): (usize, &String)| match widths[at] {
        width if at == 0 || head[at].is_empty() => format!("{text:<width$}"),
        width => format!("{text:>width$}"),
    };
    lines(rows.iter().map(|row| joined(row.iter().enumerate().map(cell), "  ")))
}

/// A name, marked if nobody was signed in under it.
pub(super) fn claimant(name: &str, is_claimed: bool) -> String {
    inline(name) + if is_claimed { " (claimed)" } else { "" }
}
