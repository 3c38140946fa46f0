//! What the default backup adds to an ordinary night.

use std::path::Path;

use tempfile::TempDir;

use crate::plays::{a_days_log, a_years_log};
use crate::{Cost, best_of, day, output, pipmill, report};

/// Nights with the backup and without take turns, on a calendar of so many `years`. With plays, each
/// night also imports a day's.
fn nights(folder: &Path, name: &str, years: i64, has_plays: bool) {
    let (fresh, launch) = (TempDir::new_in(folder).unwrap(), 365 * years);
    let folder = fresh.path();
    for line in [&format!("init --launch -{launch}"), "nightly --keep-backups 0"] {
        pipmill(folder, 0, line);
    }
    std::fs::create_dir(folder.join("logs")).unwrap();
    if has_plays {
        a_years_log(folder);
        pipmill(folder, 0, "plays import log");
        assert!(output(folder).contains("Imported 1000000 plays"));
    }
    let mut tonight = 0;
    let mut night = |keep: usize| {
        tonight += 1;
        let settings = format!("[backups]\nkeep = {keep}\n[plays]\nlogs = 'logs'");
        std::fs::write(folder.join("pipmill.toml"), settings).unwrap();
        if has_plays {
            a_days_log(folder, day(tonight - 1));
        }
        let cost = pipmill(folder, tonight, "nightly");
        let said = output(folder);
        assert!(said.contains("Released 1 day") && said.contains("Backed up") == (keep > 0));
        cost
    };
    // The folder is filled first, so that each night also deletes a backup.
    for _ in 0..14 {
        night(14);
    }
    let [without, with] = best_of(5, |job| {
        let week = Vec::from_iter((0..7).map(|_| night(14 * job)));
        let mean = |figure: fn(&Cost) -> f64| week.iter().map(figure).sum::<f64>() / 7.0;
        Cost { wall: mean(|it| it.wall), cpu: mean(|it| it.cpu), memory: mean(|it| it.memory) }
    });
    let files = std::fs::read_dir(folder.join("backups")).unwrap();
    let bytes: u64 = files.map(|file| file.unwrap().metadata().unwrap().len()).sum();
    let (time, cpu) = (with.wall / without.wall, with.cpu / without.cpu);
    report(&format!("night, {name}"), without, String::new());
    let against =
        format!("{time:.2}× its time; {cpu:.2}× its CPU time; {} MB kept", bytes / 1_000_000);
    report("the same with its backup", with, against);
}

pub(crate) fn backups(folder: &Path) {
    nights(folder, "1 year", 1, false);
    nights(folder, "10 years, a million plays", 10, true);
}
