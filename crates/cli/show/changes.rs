//! Changes, and the history of them, as text.

use pipmill_calendar::{Change, Content, DayChange, HistoryEntry};

use super::{claimant, inline, lines};

/// How many changes a list shows before it only counts them.
const CHANGES_SHOWN: usize = 60;

/// The new revision of a board or a tray in which nothing else has changed.
fn only_revision(was: &Content, is: &Content) -> Option<u32> {
    let (Content::Board { revision: new, .. } | Content::Tray { revision: new, .. }) = *is else {
        return None;
    };
    let mut revised = was.clone();
    if let Content::Board { revision, .. } | Content::Tray { revision, .. } = &mut revised {
        *revision = new;
    }
    (revised == *is).then_some(new)
}

fn changes(changes: &[DayChange]) -> String {
    let shown = changes.iter().take(CHANGES_SHOWN).map(
        |DayChange { date, field, before: was, after: is, .. }| {
            let [before, after] = [was, is].map(|side| {
                side.as_ref().map_or("(none)".to_owned(), |side| inline(&side.to_string()))
            });
            let what = date
                .map_or(format!("  {}:", field.trim_start_matches("collection_")), |date| {
                    format!("  {date} {field}:")
                });
            if let Some(new) =
                was.as_ref().zip(is.as_ref()).and_then(|(was, is)| only_revision(was, is))
            {
                return format!("{what} the same, as revision {new}");
            }
            match *field {
                "bank" if was.is_none() => format!("  into the bank: {after}"),
                "bank" if is.is_none() => format!("  out of the bank: {before}"),
                "collection" if was.is_none() => format!("  made: {after}"),
                "collection" if is.is_none() => format!("  removed: {before}"),
                "board" | "bank" | "collection" | "collection_board" => {
                    format!("{what} {before}\n{:>width$} {after}", "->", width = what.len())
                }
                _ => format!("{what} {before} -> {after}"),
            }
        },
    );
    let more = changes.len().checked_sub(CHANGES_SHOWN).filter(|&more| more > 0);
    lines(shown.chain(more.map(|more| format!("  and {more} more, which --json lists"))))
}

pub(crate) fn change(change: &Change) -> String {
    let head = match change.entry {
        Some(entry) => format!("{} (history entry {entry})", change.action),
        None => "Nothing changed.".to_owned(),
    };
    format!(
        "{head}\n{}{}",
        changes(&change.changes),
        lines(change.notices.iter().map(|notice| inline(notice)))
    )
}

pub(crate) fn history(entries: &[HistoryEntry]) -> String {
    if entries.is_empty() {
        return "No change has been made.".to_owned();
    }
    lines(entries.iter().map(|entry| format!("{}\n{}", headline(entry), changes(&entry.changes))))
}

/// Who did what, when and why, on one line.
pub(super) fn headline(entry: &HistoryEntry) -> String {
    let reason = entry.reason.as_deref().map(|reason| format!(", because: {}", inline(reason)));
    let undone = if entry.undone { " (undone)" } else { "" };
    let (id, at, who, action) =
        (entry.id, &entry.at, claimant(&entry.who, entry.claimed), &entry.action);
    format!("{id}. {at} {who}: {action}{undone}{}", reason.unwrap_or_default())
}
