//! The bundle's JSON Schemas. The types here stand in for some of the rules' own, so that a change
//! to a comment or a new idea there changes no published schema.
#![expect(dead_code, reason = "these types are described, never made")]

use pipmill_rules::Face;
use pipmill_rules::pipfold::ScoreBox;
use schemars::transform::{RecursiveTransform, Transform};
use schemars::{JsonSchema, Schema, schema_for};

use crate::File;
use crate::documents::{
    Archive, Collection, CollectionIndex, Corrections, Index, Manifest, Pack, PipfoldDay,
    PipfoldSolution, PipstepDay, PipstepSolution,
};

/// The files of `v1/schema/`.
pub fn schemas() -> Vec<File> {
    let schemas = [
        ("archive", schema_for!(Archive)),
        ("collection", schema_for!(Collection)),
        ("collection-index", schema_for!(CollectionIndex)),
        ("corrections", schema_for!(Corrections)),
        ("index", schema_for!(Index)),
        ("manifest", schema_for!(Manifest)),
        ("pack", schema_for!(Pack)),
        ("pipfold", schema_for!(PipfoldDay)),
        ("pipfold-solution", schema_for!(PipfoldSolution)),
        ("pipstep", schema_for!(PipstepDay)),
        ("pipstep-solution", schema_for!(PipstepSolution)),
    ];
    // Formats such as `uint32` are Rust's own, and a strict validator refuses what it does not know.
    let mut without_formats =
        RecursiveTransform(|schema: &mut Schema| drop(schema.remove("format")));
    let file = |(name, mut schema): (&str, Schema)| {
        without_formats.transform(&mut schema);
        File::new(format!("v1/schema/{name}.json"), format!("{:#}\n", schema.to_value()))
    };
    schemas.map(file).into()
}

/// What a player must see to find a leg: `plain`, `choice`, `order` or `sacrifice`.
#[derive(JsonSchema)]
pub(crate) struct Idea(String);

/// The part of a route from the start, or from one chip, to collecting the next.
#[derive(JsonSchema)]
pub(crate) struct Leg {
    /// The chip that it collects.
    face: Face,
    /// Its rolls.
    #[schemars(regex(pattern = "^[UDLR]+$"))]
    route: String,
    /// How many more they are than the fewest steps between its two squares.
    slack: u32,
    idea: Idea,
}

/// The five house players.
#[derive(JsonSchema)]
pub(crate) struct House<T> {
    pim: T,
    hazel: T,
    bram: T,
    juno: T,
    otis: T,
}

/// Six games of thirteen turns.
#[derive(JsonSchema)]
pub(crate) struct Games {
    #[serde(flatten)]
    house: House<[Turn; 13]>,
    ceiling: [Turn; 13],
}

/// One turn of a game.
#[derive(JsonSchema)]
struct Turn {
    /// The dice kept before each reroll, by value. An empty list rolls all five again.
    #[schemars(length(max = 2), inner(length(max = 4)))]
    holds: Vec<Vec<Face>>,
    /// The box filled.
    #[schemars(rename = "box", extend("enum" = ScoreBox::ALL))]
    score_box: String,
}
