//! The house players: one engine, and four numbers each.

use pipmill_rules::pipfold::{Card, Choice, Game, HousePlayer, Table, Tray};
use serde::Serialize;

use super::Strategy;
use super::advice::{Outlook, take_best};

/// How a player values filling a box. Each plays the turn that is best by their own values:
///
/// ```text
/// points, with any 100 bonus
///   + pipfold_lure for five of a kind, or minus it for a 0 in the Pipfold box
///   + foresight × the points that the open boxes should still bring
///   + top_zeal  × the points that the top bonus should bring
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Style {
    /// The weight of later turns: 0 lives for this one.
    pub foresight: f64,
    /// The weight of the top bonus.
    pub top_zeal: f64,
    /// What five of a kind is worth for its own sake.
    pub pipfold_lure: f64,
    /// How many points a reroll must promise before the player will give up the dice in hand.
    pub timidity: f64,
}

impl Style {
    /// Values everything at what it is really worth.
    pub const OPTIMAL: Self =
        Self { foresight: 1.0, top_zeal: 1.0, pipfold_lure: 0.0, timidity: 0.0 };

    /// The style of a house player.
    pub const fn of(player: HousePlayer) -> Self {
        match player {
            HousePlayer::Pim => {
                Self { foresight: 0.0, top_zeal: 0.0, pipfold_lure: 0.0, timidity: 3.0 }
            }
            HousePlayer::Hazel => Self { top_zeal: 3.0, ..Self::OPTIMAL },
            HousePlayer::Bram => Self { pipfold_lure: 150.0, ..Self::OPTIMAL },
            HousePlayer::Juno => Self { foresight: 0.7, top_zeal: 0.6, ..Self::OPTIMAL },
            HousePlayer::Otis => Self::OPTIMAL,
        }
    }
}

impl Strategy {
    /// What a player of this style does at `table`, unless the card is full.
    pub fn choose(&self, table: &Table, style: Style) -> Option<Choice> {
        choice(&mut Outlook::new(self, style, table.card), table)
    }

    /// The game that a player of this style plays on `tray`, seeing only the dice rolled so far.
    ///
    /// # Panics
    /// If this is the free-choice strategy and it uses that freedom, which trays do not allow.
    pub fn play(&self, tray: &Tray, style: Style) -> (Game, Card) {
        let mut outlook = Outlook::new(self, style, Card::default());
        let played = tray.play(|table| choice(&mut outlook, table));
        played.expect("the standard strategy chooses only legal options")
    }
}

fn choice(outlook: &mut Outlook<'_>, table: &Table) -> Option<Choice> {
    take_best(&mut outlook.options_at(table)).map(|(best, _)| best.choice)
}
