//! Weighing the options at one table.

use pipmill_rules::pipfold::{
    BoxSet, Card, Choice, Game, IllegalMove, ScoreBox, TOP_TARGET, Table, Tray,
};

use super::card_state::CardState;
use super::entries::ENTRIES;
use super::lattice::{LATTICE, Value, Values};
use super::{Strategy, Style};

/// Options whose worths are this close are tied.
const TIE: f64 = 1e-9;

/// Thirteen boxes, and the holds of five different dice.
const MOST_OPTIONS: usize = 13 + 31;

/// One legal option, and where it leads.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Advice {
    /// The option.
    pub choice: Choice,
    /// The points that go in the box, if it is one.
    pub points: Option<u8>,
    /// The expected final score, with the points already on the card.
    pub expected: f64,
    /// How much less that is than the best option's.
    pub loss: f64,
}

impl Advice {
    /// With its loss, where the best option is worth `most`.
    fn against(self, most: f64) -> Self {
        match most - self.expected {
            loss if loss > TIE => Self { loss, ..self },
            _ => self,
        }
    }
}

/// One choice in a game, beside the best one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Decision {
    /// What the player saw.
    pub table: Table,
    /// What they chose.
    pub chosen: Advice,
    /// What Otis would have chosen.
    pub best: Advice,
}

/// What every option in one turn is worth to one style of player.
pub(super) struct Outlook<'a> {
    strategy: &'a Strategy,
    style: Style,
    card: Card,
    state: CardState,
    /// The worth of each hold with one roll left, and with two.
    holds: [Values<f64>; 2],
}

impl<'a> Outlook<'a> {
    pub(super) fn new(strategy: &'a Strategy, style: Style, card: Card) -> Self {
        let state = CardState::of(&card);
        let mut outlook = Self { strategy, style, card, state, holds: [[0.0; 512]; 2] };
        let (mut values, open) = ([0.0; 512], BoxSet::ALL.except(state.filled));
        let mut worths = [0.0; 256];
        for (number, score_box, points) in ENTRIES.within(open) {
            worths[number] = outlook.worth(false, score_box, points);
        }
        ENTRIES.best_for_each_hand(open, &worths, &mut values);
        for &(place, hand) in &ENTRIES.pipfolds {
            let boxes = strategy.rule.boxes(state.filled, hand);
            let worths = boxes.map(|(score_box, points)| outlook.worth(true, score_box, points));
            values[place] = worths.fold(f64::MIN, f64::better);
        }
        LATTICE.roll(&mut values);
        outlook.holds[0] = values;
        LATTICE.hold(&mut values);
        LATTICE.roll(&mut values);
        outlook.holds[1] = values;
        outlook
    }

    fn worth(&self, five_of_a_kind: bool, score_box: ScoreBox, points: u8) -> f64 {
        let (next, top_bonus) = self.state.after(score_box, points);
        let for_pipfolds = match (five_of_a_kind, score_box) {
            (true, _) => f64::from(self.state.pipfold_bonus()) + self.style.pipfold_lure,
            (false, ScoreBox::Pipfold) => -self.style.pipfold_lure,
            (false, _) => 0.0,
        };
        // With the top section settled, the table gives the future apart from its bonus.
        let boxes_ahead = self.strategy.future(CardState { top: TOP_TARGET, ..next });
        let bonus_ahead = self.strategy.future(next) - boxes_ahead + f64::from(top_bonus);
        f64::from(points)
            + for_pipfolds
            + self.style.foresight * boxes_ahead
            + self.style.top_zeal * bonus_ahead
    }

    /// Every legal option in tie order, with no loss worked out yet. It moves on to the table's turn.
    pub(super) fn options_at(&mut self, &Table { card, hand, rolls_left }: &Table) -> Vec<Advice> {
        if self.card != card {
            *self = Self::new(self.strategy, self.style, card);
        }
        let total = f64::from(self.card.total());
        let option = |choice, points, worth: f64| Advice {
            choice,
            points,
            expected: total + worth,
            loss: 0.0,
        };
        let boxes = self.strategy.rule.boxes(self.state.filled, hand);
        let (mut options, is_pipfold) =
            (Vec::with_capacity(MOST_OPTIONS), hand.five_of_a_kind().is_some());
        options.extend(boxes.map(|(open, points)| {
            option(Choice::Score(open), Some(points), self.worth(is_pipfold, open, points))
        }));
        if rolls_left > 0 && !options.is_empty() {
            let worths = &self.holds[usize::from(rolls_left > 1)];
            let hold = |(hold, place): (_, usize)| {
                option(Choice::Hold(hold), None, worths[place] - self.style.timidity)
            };
            options.extend(LATTICE.holds(LATTICE.number(hand)).map(hold));
        }
        options
    }
}

/// Takes out the first of the options that tie for the best, with what the best is worth.
pub(super) fn take_best(options: &mut Vec<Advice>) -> Option<(Advice, f64)> {
    let most = options.iter().map(|option| option.expected).reduce(f64::better)?;
    let first = options.iter().position(|option| most - option.expected <= TIE)?;
    Some((options.remove(first), most))
}

impl Strategy {
    /// Every legal option at `table`, best first. A full card has none.
    pub fn advise(&self, table: &Table) -> Vec<Advice> {
        let mut options = Outlook::new(self, Style::OPTIMAL, table.card).options_at(table);
        let ranked: Vec<_> = std::iter::from_fn(|| take_best(&mut options)).collect();
        let most = ranked.first().map_or(0.0, |&(_, most)| most);
        ranked.into_iter().map(|(option, _)| option.against(most)).collect()
    }

    /// Replays `game` and weighs each of its choices, as far as they are legal.
    pub fn review(&self, tray: &Tray, game: &Game) -> (Vec<Decision>, Result<Card, IllegalMove>) {
        let mut decisions = Vec::new();
        let mut outlook = Outlook::new(self, Style::OPTIMAL, Card::default());
        let ending = tray.replay(game, |&table, choice| {
            let mut options = outlook.options_at(&table);
            let chosen = options.iter().find(|option| option.choice == choice).copied();
            if let Some((chosen, (best, most))) = chosen.zip(take_best(&mut options)) {
                decisions.push(Decision { table, chosen: chosen.against(most), best });
            }
        });
        (decisions, ending)
    }
}
