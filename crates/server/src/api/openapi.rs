//! What the OpenAPI document says of every route alike.

use serde_json::{Value, json};
use utoipa::PartialSchema;
use utoipa::openapi::OpenApi;

use super::cookie;
use crate::schemas::Reason;

pub(super) fn document(routes: OpenApi) -> Value {
    let mut document = json!(routes);
    document["info"] = json!({
        "title": "pipmill's game server",
        "version": env!("CARGO_PKG_VERSION"),
        "description": "Accounts, leaderboards, progress and rooms for Pipstep and Pipfold.",
    });
    document["security"] = json!([{"bearer": []}, {"cookie": []}]);
    document["components"]["securitySchemes"] = json!({
        "bearer": {"type": "http", "scheme": "bearer"},
        "cookie": {"type": "apiKey", "in": "cookie", "name": cookie::COOKIE.name},
    });
    document["components"]["schemas"]["Failure"] = json!({
        "type": "object",
        "required": ["error"],
        "properties": {"error": Reason::schema()},
    });
    let failure = json!({"application/json": {"schema": {"$ref": "#/components/schemas/Failure"}}});
    for route in members(&mut document["paths"]).flat_map(|(_, methods)| members(methods)) {
        let responses = &mut route.1["responses"];
        responses["default"] = json!({
            "description": "`malformed`, `signed_out`, `cross_site`, `timeout`, `too_large`, \
                            `too_many` or `unavailable`",
        });
        let failures = members(responses).filter(|(status, _)| !status.starts_with(['1', '2']));
        for (_, response) in failures {
            response["content"] = failure.clone();
        }
    }
    document
}

fn members(object: &mut Value) -> impl Iterator<Item = (&String, &mut Value)> {
    object.as_object_mut().into_iter().flatten()
}
