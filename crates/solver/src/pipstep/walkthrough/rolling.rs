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

    /// `just_named` says that nothing has come between the naming of the chip and this.
    pub(super) fn rolling(&self, just_named: bool) -> Vec<String> {
        let (face, mut side) = (self.end().die.top(), self.side_after(0));
        let now = match (just_named, self.number) {
            (true, 0) => format!("On the die, it's {}", place(side)),
            (false, 0) => format!("On the die, the {face} is {}", place(side)),
            (true, _) => format!("Its number is {}", place(side)),
            (false, _) => format!("Your {face} is {}", place(side)),
        };
        let (stretches, way) = (self.stretches(), directions(self.rolls));
        let (opening, rest) = match &stretches[..] {
            _ if self.rolls.len() == 1 => return vec![format!("{now}, so just roll {way}.")],
            _ if lines(self.rolls).count() == 1 => {
                return vec![format!("{now}, and a straight line does it: roll {way}.")];
            }
            [first, rest @ ..] if first.carried => (
                format!("{now}, and stays there while you roll {}.", directions(first.rolls)),
                rest,
            ),
            all => (format!("{now}."), all),
        };
        // The last roll brings the number up, so the stretches left are pairs and then one more.
        let told = rest.chunks(2).enumerate().map(|(number, pair)| {
            let [turn, carry] = pair else { return self.landing_it(pair[0].rolls) };
            let again =
                if std::mem::replace(&mut side, turn.side) == turn.side { " again" } else { "" };
            let (turn, there, carry) =
                (directions(turn.rolls), place(side), directions(carry.rolls));
            match number % 2 {
                0 => format!(
                    "Roll {turn} to put it {there}{again}, where it stays while you roll {carry}."
                ),
                _ => {
                    format!(
                        "Go {turn} to get it {there}{again}, and let it ride as you roll {carry}."
                    )
                }
            }
        });
        [opening].into_iter().chain(told).collect()
    }

    /// The last stretch. At any corner in it the number is on top or underneath, or the line after
    /// the corner would carry it.
    fn landing_it(&self, rolls: &[Roll]) -> String {
        let line = lines(rolls).last().unwrap_or(rolls);
        let (before, last) = (directions(&rolls[..rolls.len() - line.len()]), directions(line));
        match self.side_after(self.rolls.len() - line.len()) {
            Side::Top => format!(
                "Go {before} to bring it on top, then turn and roll {last}, and it comes full circle."
            ),
            Side::Bottom => format!(
                "Go {before} to tuck it underneath, then turn and roll {last} to bring it up on the chip."
            ),
            _ if line.len() > 1 => {
                format!("Then turn and roll {last}, and it comes up just as you land.")
            }
            _ => self.vary([
                format!("Now turn: one roll {last}, and there it is."),
                format!("A last roll {last} tips it onto the chip, face up."),
            ]),
        }
    }
}
