//! What the operator's jobs did.

use std::path::Path;

use pipmill_calendar::{Created, Filled, LastBackup, Restored, Rotated};
use pipmill_pipeline::{
    Adopted, ExportOptions, Exported, Night, Published, Setting, SettingSource, Status, Uploaded,
};
use pipmill_publisher::Tally;
use pipmill_rules::{CollectionName, Date};

use super::calendar::due_day;
use super::changes::headline;
use super::{count, joined, lines, table};

/// How many days a dry run draws.
const DUE_DAYS_SHOWN: usize = 14;

fn or_none(date: Option<Date>) -> String {
    date.map_or("no day yet".to_owned(), |date| date.to_string())
}

fn through(date: Option<Date>) -> String {
    date.map(|date| format!(", through {date}")).unwrap_or_default()
}

pub(crate) fn created(created: &Created, database: &Path) -> String {
    let Created { launch, first_number, .. } = created;
    format!(
        "Created {}. The launch is on {launch}, which is number {first_number}.\n",
        database.display()
    )
}

pub(crate) fn filled(filled: &Filled, database: &Path) -> String {
    let created = filled.created.as_ref().map(|new| created(new, database)).unwrap_or_default();
    let made = match filled.boards + filled.trays {
        0 => "No day was missing".to_owned(),
        _ => format!(
            "Made and proved {} and {}",
            count(filled.boards, "board"),
            count(filled.trays, "tray")
        ),
    };
    format!("{created}{made}; the calendar runs through {}.\n", or_none(filled.through))
}

fn files(tally: Tally) -> String {
    let removed =
        if tally.removed > 0 { format!(", {} removed", tally.removed) } else { String::new() };
    format!("{} written, {} unchanged{removed}", count(tally.written, "file"), tally.unchanged)
}

pub(crate) fn exported(exported: &Exported, out: &Path) -> String {
    let corrections = (exported.corrected > 0)
        .then(|| format!(" and {}", count(exported.corrected, "corrected game")));
    let released = match exported.last {
        None if !exported.held_back.is_empty() => "Nothing is released yet".to_owned(),
        None => format!("Nothing is released yet; the launch is on {}", exported.launch),
        Some(last) if exported.released + exported.corrected == 0 => {
            format!("Days were already released through {last}")
        }
        Some(last) => format!(
            "Released {}{}, through {last}",
            count(exported.released, "day"),
            corrections.unwrap_or_default()
        ),
    };
    let due = exported.would_release.as_deref().unwrap_or_default();
    let (earlier, shown) = due.split_at(due.len().saturating_sub(DUE_DAYS_SHOWN));
    let carried =
        exported.collections.iter().map(|name| format!("Exported the collection {name}.\n"));
    let carried = String::from_iter(carried);
    let mut text = format!("{released}.\n{carried}{}: {}.\n", out.display(), files(exported.files));
    if !earlier.is_empty() {
        text += &format!(
            "\nThe last {DUE_DAYS_SHOWN} of those days follow, and --json has them all.\n"
        );
    }
    text + &String::from_iter(shown.iter().map(due_day))
}

pub(crate) fn previewed(exported: &Exported, out: &Path) -> String {
    let (out, last) = (out.display(), or_none(exported.last));
    format!(
        "{out}: a preview through {last}, {}.\nIt holds drafts and solutions: never publish it.",
        files(exported.files)
    )
}

pub(crate) fn uploaded(uploaded: &Uploaded) -> String {
    format!("{}: {}.\n", uploaded.bucket, files(uploaded.files))
}

pub(crate) fn published(published: &Published) -> String {
    let Published { out, exported, .. } = published;
    let (corrections, files) = (count(exported.corrected, "corrected game"), files(exported.files));
    let mut text = format!("Published {corrections}, and no new day.\n{out}: {files}.\n");
    text.extend(published.uploaded.iter().map(uploaded));
    text
}

pub(crate) fn settings(settings: &[Setting], file: Option<&str>) -> String {
    let rows = settings.iter().map(|Setting { name, value, source }| {
        let source = match source {
            SettingSource::File => file.unwrap_or_default(),
            SettingSource::Calendar => "remembered",
            SettingSource::Default => "default",
        };
        let value = if value.is_null() { "none".to_owned() } else { value.to_string() };
        [(*name).to_owned(), value, source.to_owned()]
    });
    let none = "There is no settings file. It would lie beside the database, as pipmill.toml.\n";
    let rows = table(["", "", ""], rows);
    format!("{}{}", if file.is_none() { none } else { "" }, rows.trim_start())
}

pub(crate) fn night(night: &Night, database: &Path, options: &ExportOptions) -> String {
    let mut text = filled(&night.filled, database) + &exported(&night.exported, &options.out);
    if night.made_lessons && !night.exported.collections.contains(&CollectionName::LESSONS) {
        text += "The lessons are made, and wait for `pipmill collection release lessons`.\n";
    }
    text.extend(night.uploaded.iter().map(uploaded));
    text.extend(night.backup.iter().map(|backup| format!("Backed up to {backup}.\n")));
    text.extend(night.plays.iter().map(super::plays_imported));
    if night.filled.created.is_some() && night.exported.would_release.is_some() {
        text += "\nThere is no calendar yet, so the real run makes other days unless it has the same seed.";
    } else if night.filled.created.is_some() {
        let serve = format!("pipmill serve {}", options.out.display());
        let steps = [
            (serve.as_str(), "play today's games in a browser"),
            ("pipmill calendar list", "look through the drafts"),
            ("pipmill settings", "see how it is published; docs/going-live.md has the rest"),
        ];
        let steps = steps.into_iter().skip(options.json_only.into());
        text += &format!(
            "\nNext:\n{}",
            lines(steps.map(|(command, why)| format!("  {command:<26} {why}")))
        );
    }
    text
}

fn last_backup(backup: Option<&LastBackup>) -> String {
    match backup {
        Some(LastBackup { today: Some(date), copied, .. }) => {
            format!(
                "{date}, {}",
                if *copied { "copied off this machine" } else { "on this machine only" }
            )
        }
        _ => "none".to_owned(),
    }
}

pub(crate) fn status(status: &Status) -> String {
    let last_run = status.last_run.as_ref().map_or("none".to_owned(), |run| {
        format!("{}, {}", run.today, if run.failure.is_some() { "failed" } else { "succeeded" })
    });
    let mut facts = vec![
        ("Calendar", format!("{}, launch {}", status.calendar, status.launch)),
        ("Released through", or_none(status.released_through)),
        ("Drafts left", format!("{}{}", status.drafts_left, through(status.drafts_through))),
        ("Last nightly run", last_run),
        ("Last backup", last_backup(status.last_backup.as_ref())),
    ];
    if status.corrections_waiting > 0 {
        facts.push((
            "Corrections",
            format!("{} waiting for the next export", status.corrections_waiting),
        ));
    }
    let days = status.deployed.as_ref().map(|live| {
        let matches = if live.matches { "they match ours" } else { "they do not match ours" };
        let left = count(live.days_left as usize, "day");
        format!(": {left} left{}; {matches}", through(live.last))
    });
    facts.extend(
        status.site.map(|site| ("Live site", format!("{site}{}", days.unwrap_or_default()))),
    );
    if !status.unapproved.is_empty() {
        facts.push(("Not approved", joined(&status.unapproved, ", ")));
    }
    if let Some(first) = status.misfits.first() {
        let misfits = count(status.misfits.len(), "draft");
        let remedy = "`pipmill calendar remake` remakes those that are not curated";
        facts.push(("Not in their tier", format!("{misfits}, from {first}: {remedy}")));
    }
    let facts = lines(facts.into_iter().map(|(name, fact)| format!("{name:<18}{fact}")));
    match &status.problems[..] {
        [] => format!("{facts}\nAll is well."),
        problems => format!(
            "{facts}\nSomeone must act:\n{}",
            lines(problems.iter().map(|problem| format!("  {}", problem.replace('\n', "\n  "))))
        ),
    }
}

pub(crate) fn restored(restored: &Restored) -> String {
    let mut said = vec![format!(
        "Restored {}, which has released {}.",
        restored.backup,
        restored.released_through.map_or("nothing".to_owned(), |last| format!("through {last}"))
    )];
    said.extend(
        restored
            .replaced
            .iter()
            .map(|replaced| format!("The database that it replaces is kept as {replaced}.")),
    );
    if !restored.also_restored.is_empty() {
        said.push(format!("It also brought back {}.", joined(&restored.also_restored, ", ")));
    }
    if !restored.lost.is_empty() {
        said.push(
            "These changes are not in the backup, and are lost unless players have them:"
                .to_owned(),
        );
        said.extend(restored.lost.iter().map(|entry| format!("  {}", headline(entry))));
    }
    said.extend(restored.notices.iter().cloned());
    if restored.to_do.is_empty() {
        said.push("Next, `pipmill nightly` goes on from there.".to_owned());
    }
    lines(said)
}

pub(crate) fn adopted(adopted: &Adopted) -> String {
    let (days, last) = (count(adopted.days, "day"), or_none(adopted.released_through));
    let took = match &adopted.from {
        Some(place) => format!("Proved the bundle in {place} and took over {days}"),
        None => "Took over nothing".to_owned(),
    };
    let next =
        if adopted.to_do.is_empty() { "Next, `pipmill nightly` goes on from there." } else { "" };
    format!(
        "{took}; calendar {} is released through {last}.\n{}{next}",
        adopted.calendar,
        lines(&adopted.notices)
    )
}

pub(crate) fn rotated(rotated: &Rotated) -> String {
    let (boards, trays) = (count(rotated.boards, "board"), count(rotated.trays, "tray"));
    let mut said = vec![format!("Took a new seed, and remade {boards} and {trays}.")];
    let old = [
        (
            "These released days still come from the old seed, and cannot change",
            &rotated.released_from_old_seed,
        ),
        (
            "So do these picked or locked boards (--picked remakes those that are not locked)",
            &rotated.drafts_from_old_seed,
        ),
        ("These locked days got new dice, since a lock never keeps a tray", &rotated.locked_trays),
        ("These days must be approved again", &rotated.unapproved),
    ];
    said.extend(
        old.into_iter()
            .filter(|(_, days)| !days.is_empty())
            .map(|(what, days)| format!("{what}: {}.", joined(days, ", "))),
    );
    let bank = [
        ("still come from the old seed (--picked remakes them)", &rotated.bank_from_old_seed),
        ("were remade", &rotated.bank_remade),
        ("were taken out, since their tier gave no others", &rotated.bank_removed),
    ];
    said.extend(
        bank.into_iter()
            .filter(|(_, ids)| !ids.is_empty())
            .map(|(what, ids)| format!("These boards in the bank {what}: {}.", joined(ids, ", "))),
    );
    said.extend(rotated.backup.iter().map(|backup| format!("Backed up to {backup}.")));
    lines(said)
}
