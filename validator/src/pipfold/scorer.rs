//! The validator's own card. Boxes are numbered 0 to 12 in card order, and dice are sorted lists.

use pipmill_rules::Face;

pub(super) type Dice = [u8; 5];

/// Dice that are kept, after a 0 for each that is not: `[0, 0, 0, 3, 5]`. So holds sort by fewest
/// dice, and then by lowest.
pub(super) type Held = [u8; 5];

pub(super) const NOTHING: Held = [0; 5];

const PIPFOLD: usize = 11;

/// All that matters of a card to the rest of the game.
#[derive(Clone, Copy, Default)]
pub(super) struct Sheet {
    /// One bit for each box.
    pub(super) filled: usize,
    /// The top section's points, counted only as far as 63.
    pub(super) top: u32,
    /// Whether the Pipfold box holds 50.
    pub(super) fifty: bool,
}

/// The dice on the table after keeping `held` and taking the rest from the front of `row`.
pub(super) fn roll(held: Held, row: &[Face; 5]) -> Dice {
    let mut dice = std::array::from_fn(|at| if held[at] == 0 { row[at].pips() } else { held[at] });
    dice.sort_unstable();
    dice
}

/// Every way to keep fewer than five of `dice`. Where dice are alike, some come more than once.
pub(super) fn holds(dice: Dice) -> impl Iterator<Item = Held> {
    (0..31).map(move |places| {
        let kept = (0..5).filter(|at| places >> at & 1 == 1);
        kept.fold(NOTHING, |held, at| with_die(held, dice[at]))
    })
}

/// A hold of fewer than five with one more `die`, which is no lower than the others.
pub(super) const fn with_die([_, a, b, c, d]: Held, die: u8) -> Held {
    [a, b, c, d, die]
}

pub(super) fn all_alike(dice: Dice) -> bool {
    dice[0] == dice[4]
}

fn points(dice: Dice, number: usize, joker: bool) -> u32 {
    let [a, b, c, d, e] = dice;
    let sum = dice.iter().map(|&die| u32::from(die)).sum();
    let run =
        |length: u8| dice.iter().any(|&low| (low..low + length).all(|die| dice.contains(&die)));
    match number {
        0..6 => dice
            .iter()
            .filter(|&&die| usize::from(die) == number + 1)
            .map(|&die| u32::from(die))
            .sum(),
        6 if a == c || b == d || c == e => sum,
        7 if a == d || b == e => sum,
        8 if joker || (a == b && d == e && (b == c) != (c == d)) => 25,
        9 if joker || run(4) => 30,
        10 if joker || run(5) => 40,
        PIPFOLD if all_alike(dice) => 50,
        12 => sum,
        _ => 0,
    }
}

/// The points that `dice` put in box `number`, unless the `filled` boxes forbid it.
pub(super) fn entry(filled: usize, dice: Dice, number: usize) -> Option<u32> {
    let open = |number: usize| filled >> number & 1 == 0;
    let joker = all_alike(dice) && !open(PIPFOLD);
    let own = usize::from(dice[0]) - 1;
    let allowed = if !joker {
        true
    } else if open(own) {
        number == own
    } else {
        number >= 6 || !(6..13).any(open)
    };
    (open(number) && allowed).then(|| points(dice, number, joker))
}

impl Sheet {
    /// How many different sheets there are.
    pub(super) const COUNT: usize = (1 << 13) * 2 * 64;

    pub(super) fn number(self) -> usize {
        (self.filled * 2 + usize::from(self.fifty)) * 64 + self.top as usize
    }

    /// Every sheet with these boxes filled, whether or not a game can lead to it.
    pub(super) fn all_with(filled: usize) -> impl Iterator<Item = Self> {
        [false, true]
            .into_iter()
            .flat_map(move |fifty| (0..64).map(move |top| Self { filled, top, fifty }))
    }

    /// Writes `points` in box `number`. Gives the new sheet, and the gain with any bonuses.
    pub(super) fn write(mut self, number: usize, points: u32, all_alike: bool) -> (Self, u32) {
        let mut gain = points;
        if all_alike && self.fifty {
            gain += 100;
        }
        if number < 6 && self.top < 63 {
            self.top = (self.top + points).min(63);
            if self.top == 63 {
                gain += 35;
            }
        }
        if number == PIPFOLD {
            self.fifty = points == 50;
        }
        self.filled += 1 << number;
        (self, gain)
    }

    /// Scores `dice` in box `number`, if the rules allow it.
    pub(super) fn score(self, dice: Dice, number: usize) -> Option<(Self, u32)> {
        entry(self.filled, dice, number).map(|points| self.write(number, points, all_alike(dice)))
    }
}
