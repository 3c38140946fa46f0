//! The JSON Schemas of the types that are written as one plain value.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};

use crate::pipfold::{Hand, Hold, ScoreBox, Tray};
use crate::pipstep::{Board, Route, Sketch};
use crate::{Band, CollectionName, Date, Face, Score};

macro_rules! describe {
    ($($name:ident => $schema:tt)*) => {$(
        impl JsonSchema for $name {
            fn schema_name() -> Cow<'static, str> {
                stringify!($name).into()
            }

            fn json_schema(_: &mut SchemaGenerator) -> Schema {
                json_schema!($schema)
            }
        }
    )*};
}

// The first four are in each bundle's schemas, byte for byte.
describe! {
    Date => {"type": "string", "pattern": r"^\d{4}-\d{2}-\d{2}$", "description": "A calendar date."}
    Face => {"type": "integer", "description": "The number on a die.", "minimum": 1, "maximum": 6}
    Score => {
        "type": "number", "description": "A difficulty, with one decimal.", "minimum": 0, "maximum": 100
    }
    CollectionName => {"type": "string", "pattern": "^[a-z0-9][a-z0-9-]*$"}
    Board => {"type": "string"}
    Route => {"type": "string"}
    Sketch => {"type": "string"}
    Tray => {"type": "string"}
    ScoreBox => {"type": "string"}
    Hand => {"type": "array", "items": {"type": "integer"}}
    Hold => {"type": "array", "items": {"type": "integer"}}
}

impl<T: JsonSchema> JsonSchema for Band<T> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        <[T; 2]>::schema_name()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        <[T; 2]>::json_schema(generator)
    }
}
