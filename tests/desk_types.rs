//! The types of the desk's answers, written as TypeScript from the Rust ones.

mod generated;

use generated::{REMAKE, assert_current};
use pipmill_calendar::{Change, CollectionSummary, HistoryEntry};
use pipmill_desk::You;
use pipmill_pipeline::json::ErrorJson;
use pipmill_pipeline::{
    Appraisal, Audit, BankedView, Candidate, CollectionView, DayView, Deliveries, FoundBoard,
    Inbox, Outline, Status,
};
use pipmill_plays::{Fitted, PlaysReport};
use pipmill_rules::pipstep::Tier;
use schemars::generate::SchemaSettings;
use serde_json::Value;

const FILE: &str = "crates/desk/pages/common/answers.d.ts";

/// Whatever the pages ask for. The types inside these come along.
type Answers = (
    (Outline, DayView, Tier, Candidate, Appraisal, FoundBoard, BankedView),
    (Change, HistoryEntry, PlaysReport, Fitted, Status, Audit, ErrorJson),
    (CollectionSummary, CollectionView, Inbox, Deliveries, You),
);

/// The TypeScript for `schema`. It fails on any form that it does not know.
fn typescript(schema: &Value) -> String {
    let each = |all: &Value, write: &dyn Fn(&Value) -> String, between| {
        Vec::from_iter(all.as_array().unwrap().iter().map(write)).join(between)
    };
    let Value::Object(keys) = schema else { panic!("{schema}") };
    let of_type = |name: &Value| match name.as_str().unwrap() {
        "integer" => "number".to_owned(),
        "array" if keys.contains_key("items") => format!("Array<{}>", typescript(&schema["items"])),
        "array" => format!("[{}]", each(&schema["prefixItems"], &typescript, ", ")),
        "object" if keys.contains_key("properties") => object(schema),
        "object" => format!("Record<string, {}>", typescript(&schema["additionalProperties"])),
        plain => plain.to_owned(),
    };
    let forms = ["$ref", "const", "enum", "oneOf", "anyOf", "type"];
    match forms.into_iter().find_map(|form| Some((form, keys.get(form)?))).unwrap() {
        ("$ref", path) => path.as_str().unwrap().replace("#/$defs/", ""),
        ("const", value) => value.to_string(),
        ("enum", values) => each(values, &Value::to_string, " | "),
        ("type", names) if names.is_array() => each(names, &of_type, " | "),
        ("type", name) => of_type(name),
        (_, any) if !keys.contains_key("properties") => each(any, &typescript, " | "),
        _ => panic!("{schema}"),
    }
}

fn object(schema: &Value) -> String {
    let is_required = |name| schema["required"].as_array().is_some_and(|all| all.contains(&name));
    let fields = schema["properties"].as_object().unwrap().iter().map(|(name, field)| {
        // A field that may be left out is left out rather than null.
        match is_required(name.as_str().into()) {
            true => format!("  {name}: {};\n", typescript(field)),
            false => format!("  {name}?: {};\n", typescript(field).trim_end_matches(" | null")),
        }
    });
    format!("{{\n{}}}", String::from_iter(fields))
}

#[test]
fn the_pages_have_the_types_of_the_answers() {
    let mut generator = SchemaSettings::default().for_serialize().into_generator();
    generator.subschema_for::<Answers>();
    let mut types = generator.take_definitions(true);
    types.sort_keys();
    let types =
        types.iter().map(|(name, it)| format!("export type {name} = {};\n", typescript(it)));
    let text = format!("// Written by `{REMAKE}`.\n\n{}", String::from_iter(types));
    assert_current(FILE, &text);
}
