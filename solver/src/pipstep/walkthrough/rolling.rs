//! Where the chip's number is, and how the rolls bring it up.
//!
//! A straight line either turns the number over, or carries it along on one of the two sides that
//! do not move. Players think in those carries, so they divide the telling. With the 5 at the back,
//! `RRUULD` is a carry, `RR`; two rolls that bring it to the front, `UU`; a carry, `L`; and `D`.

use pipmill_rules::pipstep::{Roll, Side};

use super::Stage;
use super::words::{directions, lines, place};

/// Rolls that all move the number, or all leave it where it is.
struct Stretch<'a> {
    rolls: &'a [Roll],
    carried: bool,
    /// Where the number is after them.
    side: Side,
}

impl Stage<'_> {
    fn side_after(&self, rolls: usize) -> Side {
        self.path[rolls].die.side(self.end().die.top())
    }

    fn stretches(&self) -> Vec<Stretch<'_>> {
        let carried = |roll: usize| self.side_after(roll) == self.side_after(roll + 1);
        let places = Vec::from_iter(0..self.rolls.len());
        let alike = places.chunk_by(|&one, &next| carried(one) == carried(next));
        alike
            .map(|run| Stretch {
                rolls: &self.rolls[run[0]..][..run.len()],
                carried: carried(run[0]),
                side: self.side_after(run[0] + run.len()),
            })
            .collect()
    }

    pub(super) fn rolling(&self) -> Vec<String> {
        let (face, side) = (self.end().die.top(), self.side_after(0));
        let now = match side {
            Side::Top => format!("Your {face} is on top already"),
            side => format!("Your {face} is {}", place(side)),
        };
        let stretches = self.stretches();
        let (mut rest, mut sentences) = (&stretches[..], Vec::new());
        match rest {
            [only] if lines(only.rolls).count() == 1 => {
                let way = directions(only.rolls);
                return vec![match only.rolls.len() {
                    1 => format!("{now}, so just roll {way}."),
                    _ => format!("{now}, and a straight line does it: roll {way}."),
                }];
            }
            [first, others @ ..] if first.carried => {
                sentences.push(format!(
                    "{now}, and stays there while you roll {}.",
                    directions(first.rolls)
                ));
                rest = others;
            }
            _ => sentences.push(format!("{now}.")),
        }
        // The last roll brings the number up, so the stretches left are pairs and then one more.
        for (number, pair) in rest.chunks(2).enumerate() {
            let (way, there) = (directions(pair[0].rolls), place(pair[0].side));
            let turns = number > 0 || rest.len() < stretches.len();
            let carry = pair.get(1).map(|carry| directions(carry.rolls));
            sentences.push(match carry {
                Some(carry) if number % 2 == 0 => {
                    format!("Roll {way} to put it {there}, and carry it {carry}.")
                }
                Some(carry) => format!("Going {way} moves it to ride {there} as you roll {carry}."),
                None if !turns => format!("Roll {way}, and it comes up just as you land."),
                None if lines(pair[0].rolls).count() > 1 => {
                    format!("Then go {way} to bring it up on the chip.")
                }
                None if pair[0].rolls.len() > 1 => {
                    format!("Then turn and roll {way}, and it comes up on the chip.")
                }
                None if self.number % 2 == 0 => format!("Turn {way}, and there it is."),
                None => format!("One turn {way} tips it on top."),
            });
        }
        sentences
    }
}
