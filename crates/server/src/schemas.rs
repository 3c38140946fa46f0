//! Stand-ins, in the OpenAPI document, for types that cannot describe themselves.

use pipmill_rules::pipfold::ScoreBox;
use utoipa::openapi::{ObjectBuilder, RefOr, Schema, Type};
use utoipa::{PartialSchema, ToSchema};

/// One turn of Pipfold.
#[derive(ToSchema)]
#[expect(dead_code, reason = "it only describes the rules' type")]
pub(crate) struct Turn {
    /// The dice kept before each reroll.
    #[schema(max_items = 2, example = json!([[6, 6], [6, 6, 6]]))]
    holds: Vec<Vec<u8>>,
    r#box: BoxName,
}

pub(crate) struct BoxName;

impl ToSchema for BoxName {}

impl PartialSchema for BoxName {
    fn schema() -> RefOr<Schema> {
        let names = ScoreBox::ALL.map(|score_box| score_box.to_string());
        ObjectBuilder::new().schema_type(Type::String).enum_values(Some(names)).into()
    }
}

/// Why something failed: a word for programs, and a sentence for people.
#[derive(ToSchema)]
#[expect(dead_code, reason = "it only describes what is sent of an `ApiError`")]
pub(crate) struct Reason {
    kind: String,
    /// Which rule was broken, where a kind has several.
    #[schema(nullable = false)]
    case: Option<String>,
    message: String,
}
