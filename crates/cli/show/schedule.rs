//! How a schedule's tiers fared.

use pipmill_calendar::ScheduleCheck;
use pipmill_generator::trial::TierCheck;

use super::{count, inline, lines};

/// To two digits, since the rest would be noise.
fn roughly(number: u64) -> u64 {
    number - number % 10_u64.pow(number.checked_ilog10().unwrap_or(0).saturating_sub(1))
}

fn row(check: &TierCheck) -> [String; 6] {
    let about = if check.at_least { "over" } else { "about" };
    let lasts = match check.years {
        _ if check.found == 0 => "-".to_owned(),
        None | Some(0) => format!("{about} {}", count(roughly(check.boards) as usize, "board")),
        Some(years) => format!("{about} {}", count(roughly(years) as usize, "year")),
    };
    [
        inline(&check.tier),
        if check.met { "yes" } else { "no" }.to_owned(),
        format!("{} of {}", check.found, check.attempts),
        check.ms_per_board.map_or("-".to_owned(), |ms| format!("{ms:.1} ms")),
        check.par_rates.map(|rates| format!("{rates}%")).unwrap_or_default(),
        lasts,
    ]
}

pub(crate) fn schedule_check(check: &ScheduleCheck) -> String {
    let is_rated = check.tiers.iter().any(|tier| tier.par_rates.is_some());
    let head = ["tier", "met", "found", "a board", "par rates", "holds"].map(String::from);
    let rows = Vec::from_iter([head].into_iter().chain(check.tiers.iter().map(row)));
    let width = rows.iter().map(|[name, ..]| name.chars().count()).fold(0, usize::max);
    let table = rows.iter().map(|[name, met, found, cost, rates, holds]| {
        let rates = if is_rated { format!("{rates:>10}  ") } else { String::new() };
        format!("{name:width$}  {met:3}  {found:>10}  {cost:>10}  {rates}{holds}")
    });
    let unmet = check.tiers.iter().filter(|tier| !tier.met);
    let mut verdicts =
        Vec::from_iter(unmet.map(|tier| tier.to_string().replacen('t', "T", 1) + "."));
    verdicts.extend(check.met.then(|| "Every tier can be met.".to_owned()));
    format!("{}\n{}", lines(table), lines(verdicts))
}
