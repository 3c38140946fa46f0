//! A studio's own site.

use std::path::Path;

use pipmill_publisher::Review;

use super::count;

pub(crate) fn site_begun(written: &[String], settings: &Path, has_calendar: bool) -> String {
    let done = match written {
        [] => "site/ has all of the starting files.".to_owned(),
        _ => format!("Wrote {}.", written.join(", ")),
    };
    // Settings that are written before the calendar would pass for those of a lost one.
    let first =
        if has_calendar { "" } else { "Make a calendar first: pipmill init && pipmill generate\n" };
    format!(
        "{done}\n{first}\
         Put your logo in site/ as logo.svg or logo.png, and your name under [site] in {}.\n\
         To see it: pipmill export --preview --out preview && pipmill serve preview\n",
        settings.display()
    )
}

pub(crate) fn site_review(review: &Review) -> String {
    let Review { mistakes, warnings, missing_strings, missing_forms, untranslated } = review;
    let mut text = String::new();
    for (heading, keys) in [
        ("These strings are missing, and are shown in English:", missing_strings),
        ("These plural forms are missing, and `other` stands in:", missing_forms),
    ] {
        text.extend((!keys.is_empty()).then(|| format!("{heading}\n  {}\n", keys.join("\n  "))));
    }
    text.extend(
        (*untranslated > 0)
            .then(|| format!("Still as in English: {}.\n", count(*untranslated, "string"))),
    );
    text.extend(warnings.iter().map(|warning| format!("warning: {warning}\n")));
    text.extend(mistakes.iter().map(|mistake| format!("error: {mistake}\n")));
    text + &match mistakes.len() {
        0 => "The site can be published.\n".to_owned(),
        found => format!(
            "The site has {}, and is not published until it has none.\n",
            count(found, "mistake")
        ),
    }
}
