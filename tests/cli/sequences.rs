//! Seeded sequences of every command that writes, against a model of what players have.
//!
//! `PIPMILL_SEQUENCES=N cargo test --test cli sequences -- --nocapture` plays N of them, and
//! `PIPMILL_FIRST_SEQUENCE` says which comes first.

mod operator;
mod players;

use operator::Operator;

/// The commands in one sequence, without those that it takes to recover.
const STEPS: usize = 60;

#[test]
fn no_sequence_of_commands_changes_a_day_leaks_a_secret_or_stops_the_nights_for_good() {
    let setting = |name, usual| std::env::var(name).map_or(usual, |number| number.parse().unwrap());
    let (first, count) = (setting("PIPMILL_FIRST_SEQUENCE", 0), setting("PIPMILL_SEQUENCES", 1));
    let (mut commands, mut done, mut days) = (0, 0, 0);
    for sequence in first..first + count {
        let mut operator = Operator::new(sequence);
        (0..STEPS).for_each(|_| operator.step());
        operator.finish();
        commands += operator.log.len();
        done += operator.log.iter().filter(|line| line.ends_with("done")).count();
        days += operator.players.files_given();
    }
    #[expect(clippy::print_stdout, reason = "a long run's count is its report")]
    {
        println!("{count} sequences, {commands} commands, {done} not refused, {days} files given");
    }
    assert!(done * 3 > commands && days > 20 * count as usize, "the commands must do something");
}
