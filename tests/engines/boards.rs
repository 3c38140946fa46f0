use std::collections::BTreeSet;

use pipmill_generator::Seed;
use pipmill_generator::pipstep::opening_die;
use pipmill_rules::Date;
use pipmill_rules::pipstep::Die;

#[test]
fn the_die_starts_a_different_way_up_every_day_and_every_way_in_a_year() {
    let dice: Vec<Die> =
        (0..3000).map(|day| opening_die(&Seed::new("opening"), Date::MIN + 46_000 + day)).collect();
    assert!(dice.windows(2).all(|days| days[0].top() != days[1].top()));
    assert!(dice.windows(365).all(|year| BTreeSet::from_iter(year).len() == 24));
    assert_ne!(dice[..24], dice[24..48]);
}
