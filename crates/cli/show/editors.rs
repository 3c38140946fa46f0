//! The desk's editors and testers as text.

use pipmill_desk::{Invited, Listed};

use super::{count, inline, lines};

pub(crate) fn invited(Invited { link, editor }: &Invited) -> String {
    let whom = format!("{} ({})", inline(&editor.name), editor.role);
    match link {
        Some(link) => {
            format!(
                "Send this link to {whom} alone. It signs one browser in, within a week.\n{link}"
            )
        }
        None => format!("Dry run: nothing was changed. This would make a link for {whom}."),
    }
}

pub(crate) fn editors(editors: &[Listed]) -> String {
    if editors.is_empty() {
        return "Nobody has been invited: run `pipmill editors invite NAME`.".to_owned();
    }
    lines(editors.iter().map(|Listed { name, role, sessions, last_seen, link_expires }| {
        let signed_in = last_seen.map_or("not signed in".to_owned(), |date| {
            format!("signed in to {}, last seen on {date}", count(*sessions, "browser"))
        });
        let link = link_expires.map(|date| format!("; has a link that expires on {date}"));
        format!("{} ({role}): {signed_in}{}", inline(name), link.unwrap_or_default())
    }))
}

pub(crate) fn removed_editor(Listed { name, sessions, .. }: &Listed) -> String {
    format!("Removed {}, and ended {}.", inline(name), count(*sessions, "session"))
}
