//! Pipfold: the optimal strategy, advice, the house players and a tray's ceiling.

mod advice;
mod card_state;
mod ceiling;
mod compact;
mod entries;
mod house;
mod lattice;
mod row;
mod strategy;
mod toughness;

use pipmill_rules::pipfold::{Games, House, SolvedTray, Tray};

pub use advice::{Advice, Decision};
pub use ceiling::ceiling;
pub use house::Style;
pub use lattice::pipfold_chance;
pub use strategy::Strategy;
pub use toughness::difficulty;

impl Strategy {
    /// Everything that we claim of `tray`. Trays are played under the standard joker rule, so this
    /// should be that rule's strategy.
    pub fn solve(&self, tray: &Tray) -> SolvedTray {
        let played = House::from_fn(|player| self.play(tray, Style::of(player)));
        let house = House::from_fn(|player| played.of(player).1.total());
        let (best_game, best_card) = ceiling(self.cpu, tray);
        SolvedTray {
            tray: tray.clone(),
            ceiling: best_card.total(),
            house,
            difficulty: difficulty(house.otis),
            games: Games {
                house: House::from_fn(|player| played.of(player).0.clone()),
                ceiling: best_game,
            },
        }
    }
}
