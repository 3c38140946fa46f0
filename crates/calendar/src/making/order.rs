//! What an editor asks of a board, beyond its tier.

use std::cmp::Ordering;

use pipmill_rules::pipstep::{Idea, Sketch, Theme, Tier};
use pipmill_rules::{Band, Face, Quoted};

use crate::Refusal;

/// What the search is to steer towards, within a tier. The default asks for nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Order {
    /// The themes that the route must all have.
    pub themes: Vec<Theme>,
    /// The idea, among those that the tier allows.
    pub idea: Option<Idea>,
    /// The numbers that must be among the chips.
    pub numbers: Vec<Face>,
    /// Whether the walls must be symmetric.
    pub symmetric: bool,
    /// The pieces to keep.
    pub sketch: Option<Sketch>,
    /// How a candidate's difficulty must compare with that of the day's board: `Less` is easier.
    pub difficulty: Option<Ordering>,
}

impl Order {
    /// Whether it leaves the search as it is, and so only chooses among the generator's own attempts.
    pub fn is_blank(&self) -> bool {
        *self == Self { difficulty: self.difficulty, ..Self::default() }
    }

    /// Whether it asks for one theme at most. Finding nothing is then an empty list, and no refusal.
    pub fn is_modest(&self) -> bool {
        self.themes.len() <= 1 && Self { themes: Vec::new(), ..self.clone() }.is_blank()
    }

    /// Whether it sketches any walls.
    pub fn has_walls(&self) -> bool {
        self.sketch.is_some_and(|sketch| !sketch.walls.is_empty())
    }

    /// `base`, narrowed to what is asked.
    pub fn tier(&self, base: &Tier) -> Result<Tier, Refusal> {
        let impossible = |why| Refusal::Impossible { tier: Quoted::new(&base.name), why };
        let mut tier = base.clone();
        tier.themes.extend(&self.themes);
        tier.numbers.extend(&self.numbers);
        if let Some(idea) = self.idea {
            if let Some(band) = base.idea.filter(|band| !band.contains(idea)) {
                return Err(impossible(format!("its idea is {band}, and never {idea}")));
            }
            tier.idea = Some(Band::between(idea, idea));
        }
        if let Some(sketch) = self.sketch {
            if base.sketch.is_some() && !self.has_walls() {
                return Err(impossible(
                    "it has a sketch, which only one with walls can replace".to_owned(),
                ));
            }
            (tier.sketch, tier.max_routes, tier.tight) = (Some(sketch), 1, true);
        }
        tier.symmetric = self.symmetric || (base.symmetric && !self.has_walls());
        tier.check().map(|()| tier).map_err(impossible)
    }
}
