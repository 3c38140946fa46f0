//! Making collections, beside `bank make`; and what the lessons add to a first night.

use std::fs;
use std::path::Path;

use tempfile::TempDir;

use crate::{best_of, output, pipmill, report};

/// The most boards that `bank make` takes at a time.
const BANKED: usize = 700;

pub(crate) fn collections(folder: &Path) {
    let year = TempDir::new_in(folder).unwrap();
    let year = year.path();
    pipmill(year, 0, "generate");
    for tier in ["monday", "thursday", "sunday"] {
        let [bank, few, many] = best_of(3, |job| {
            let count = [BANKED, 100, 1000][job];
            let file = format!("name = 'many'\n[[chapters]]\ntier = '{tier}'\ncount = {count}");
            fs::write(year.join("many.toml"), file).unwrap();
            let line = match job {
                0 => format!("bank make --tier {tier} --count {count}"),
                _ => "collection make many.toml".to_owned(),
            };
            fs::copy(year.join("pipmill.db"), year.join("copy.db")).unwrap();
            let cost = pipmill(year, 0, &format!("{line} --db copy.db"));
            assert!(output(year).contains("(history entry 1)"));
            cost
        });
        report(&format!("{BANKED} {tier}s for the bank"), bank, String::new());
        report(&format!("a collection of 100 {tier}s"), few, String::new());
        let (each, scale) = ((many.cpu / 1000.0) / (bank.cpu / BANKED as f64), many.cpu / few.cpu);
        let against = format!("{each:.2}× the bank's CPU time for each; {scale:.1}× that of 100");
        report(&format!("a collection of 1000 {tier}s"), many, against);
    }
    lessons(folder);
}

/// First nights vary by more than the lessons cost. So these are measured on a night that has nothing
/// else to do.
fn lessons(folder: &Path) {
    let [first, idle, with_lessons] = best_of(9, |job| {
        let fresh = TempDir::new_in(folder).unwrap();
        let fresh = fresh.path();
        pipmill(fresh, 0, "init");
        fs::write(fresh.join("pipmill.toml"), "[site]\nlessons = false").unwrap();
        let first = pipmill(fresh, 0, "nightly");
        if job == 2 {
            fs::write(fresh.join("pipmill.toml"), "").unwrap();
        }
        let cost = if job == 0 { first } else { pipmill(fresh, 0, "nightly") };
        assert_eq!(output(fresh).contains("Exported the collection lessons"), job == 2);
        cost
    });
    report("first night, without lessons", first, String::new());
    report("a night with nothing to do", idle, String::new());
    let added = 100.0 * (with_lessons.cpu - idle.cpu) / first.cpu;
    report(
        "one that makes the lessons",
        with_lessons,
        format!("adds {added:.1}% of the first night's CPU time"),
    );
}
