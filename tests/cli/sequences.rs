//! Seeded sequences of every command that writes, against a model of what players have.
//!
//! `PIPMILL_SEQUENCES=N cargo test --test cli sequences -- --include-ignored --nocapture` plays
//! N of them, and
//! `PIPMILL_FIRST_SEQUENCE` says which comes first.

mod operator;
mod players;
mod studio;

use operator::Operator;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use studio::Studio;

/// The choices of one sequence.
struct Luck {
    sequence: u64,
    random: ChaCha8Rng,
}

impl Luck {
    fn new(sequence: u64) -> Self {
        Self { sequence, random: ChaCha8Rng::seed_from_u64(sequence) }
    }

    fn below(&mut self, limit: u64) -> u64 {
        self.random.next_u64() % limit
    }

    fn one_of<T: Clone>(&mut self, all: &[T]) -> T {
        all[self.below(all.len() as u64) as usize].clone()
    }
}

/// Plays the sequences that the environment asks for. Each gives its log, and how many files players got.
fn play(sequence: impl Fn(u64) -> (Vec<String>, usize)) {
    let setting = |name, usual| std::env::var(name).map_or(usual, |number| number.parse().unwrap());
    let (first, count) = (setting("PIPMILL_FIRST_SEQUENCE", 0), setting("PIPMILL_SEQUENCES", 1));
    let (mut commands, mut done, mut days) = (0, 0, 0);
    for (log, files_given) in (first..first + count).map(sequence) {
        commands += log.len();
        done += log.iter().filter(|line| line.ends_with("done")).count();
        days += files_given;
    }
    #[expect(clippy::print_stdout, reason = "a long run's count is its report")]
    {
        println!("{count} sequences, {commands} commands, {done} not refused, {days} files given");
    }
    assert!(done * 3 > commands && days > 20 * count as usize, "the commands must do something");
}

#[test]
fn no_sequence_of_commands_changes_a_day_leaks_a_secret_or_stops_the_nights_for_good() {
    play(|sequence| {
        let mut operator = Operator::new(sequence);
        (0..60).for_each(|_| operator.step());
        operator.finish();
        (operator.log, operator.players.files_given())
    });
}

#[test]
#[ignore = "it is long: `.ci/full long` runs it"]
fn nor_do_forgotten_flags_new_machines_cut_uploads_or_two_uploaders() {
    play(|sequence| {
        let mut studio = Studio::new(sequence);
        (0..30).for_each(|_| studio.step());
        studio.recover();
        (studio.log, studio.players.files_given())
    });
}
