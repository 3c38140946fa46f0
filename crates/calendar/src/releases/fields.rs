//! Proving a board from the fields of a file, whether a day's or a collection's.

use pipmill_publisher::documents::{BoardFields, SolutionFields};
use pipmill_rules::pipstep::Board;
use pipmill_validator::pipstep::{Claims, grade};
use serde_json::json;

use crate::{Finding, differences, wrong_legs};

/// Proves all that a file claims of a board and of any `solution`. Gives the board too, if it is one.
pub fn prove_board_fields(
    fields: &BoardFields,
    solution: Option<&SolutionFields>,
) -> (Option<Board>, Vec<Finding>) {
    let board: Board = match fields.code.parse() {
        Ok(board) => board,
        Err(flaws) => {
            let finding =
                Finding::error("malformed", format!("the code is no legal board: {flaws}"));
            return (None, vec![finding]);
        }
    };
    let (due, mut findings) =
        (BoardFields::new(&board, fields.par, fields.difficulty.score), Vec::new());
    if due != *fields {
        let wrong = differences(&json!(fields).to_string(), &json!(due).to_string()).join(", ");
        findings
            .push(Finding::error("wrong_fields", format!("these disagree with the code: {wrong}")));
    }
    let claims = Claims {
        board: &board,
        par: fields.par,
        routes: solution.map(|solution| solution.routes),
        route: solution.map(|solution| &solution.route),
        walk: solution.map(|solution| solution.walk),
        tier: None,
    };
    let faults = claims.check();
    if let Some(solution) = solution.filter(|_| faults.is_empty()) {
        findings.extend(leg_findings(&board, solution));
    }
    findings.extend(faults.into_iter().map(Finding::from));
    (Some(board), findings)
}

/// Proves whatever a solution says of its legs, once its route is proved.
fn leg_findings(board: &Board, solution: &SolutionFields) -> Vec<Finding> {
    let SolutionFields { route, idea, slack, legs, walkthrough, .. } = solution;
    let Some(proved) = grade(board, route) else { return Vec::new() };
    let (due_idea, due_slack, paragraphs) = (proved.idea, proved.slack, proved.legs.len() + 1);
    let is_graded = idea.is_none_or(|is| is == due_idea) && slack.is_none_or(|is| is == due_slack);
    let is_told = walkthrough.as_ref().is_none_or(|told| told.len() == paragraphs);
    let wrong = [
        (!is_graded)
            .then(|| format!("the solution's idea and slack should be {due_idea} and {due_slack}")),
        (!is_told).then(|| format!("the walk-through should have {paragraphs} paragraphs")),
    ];
    let wrong = wrong.into_iter().flatten().map(|why| Finding::error("wrong_legs", why));
    legs.as_ref().and_then(|legs| wrong_legs(legs, &proved.legs)).into_iter().chain(wrong).collect()
}
