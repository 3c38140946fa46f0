//! A calendar left alone, night after night.

use crate::generation::schedule_with;
use crate::workshop::{Files, Workshop, day};

#[test]
fn nights_and_a_new_schedule_never_change_a_released_byte() {
    age(&Workshop::stocked(), 11);
}

#[test]
#[ignore = "it is long: `.ci/full long` runs it"]
fn four_hundred_nights_change_none_either() {
    age(&Workshop::launched(), 400);
}

fn age(shop: &Workshop, nights: i64) {
    shop.write(
        "mine.toml",
        schedule_with("par = [9, 12]\ndifficulty = [0, 17.9]", "par = [13, 14]"),
    );
    let mut released = Files::new();
    for night in 1..=nights {
        let today = format!("--today {}", day(night));
        if night == 9 {
            // From here days are made in one go, which spares solving the strategy every night.
            shop.ok("schedule set mine.toml");
            shop.ok("calendar remake");
            shop.ok(&format!("generate --through {}", day(nights + 365)));
        }
        assert_eq!(shop.ok(&format!("{today} nightly --no-init --quiet --json-only")), "");
        let mut files = shop.files("public/v1");
        files.retain(|path, _| path.starts_with("pip"));
        assert!(
            released.iter().all(|(path, bytes)| files.get(path) == Some(bytes)),
            "night {night}"
        );
        assert_eq!(files.len() as i64, 2 * (night + 5) + 2 * night);
        released = files;
    }
    let pars = [7, 14]
        .map(|monday| shop.document(&format!("pipstep/{}", day(monday)))["par"].as_u64().unwrap());
    assert!(pars[0] <= 12 && pars[1] >= 13);
    shop.ok("audit --bundle public --db pipmill.db --game pipstep");
}
