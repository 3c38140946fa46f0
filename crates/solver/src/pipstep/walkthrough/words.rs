//! Rolls, sides and numbers as a player says them.

use pipmill_rules::pipstep::{Roll, Side};

/// `1 roll`, `2 rolls`.
pub(super) fn so_many_rolls(number: u32) -> String {
    format!("{number} roll{}", if number == 1 { "" } else { "s" })
}

/// The straight lines that `rolls` are made of.
pub(super) fn lines(rolls: &[Roll]) -> impl Iterator<Item = &[Roll]> {
    rolls.chunk_by(|one, next| one == next)
}

/// `UURD` is "up twice, right and down".
pub(super) fn directions(rolls: &[Roll]) -> String {
    const TIMES: [&str; 6] =
        ["", " twice", " three times", " four times", " five times", " six times"];
    let say = |line: &[Roll]| {
        ["up", "down", "left", "right"][line[0] as usize].to_owned() + TIMES[line.len() - 1]
    };
    let mut said = Vec::from_iter(lines(rolls).map(say));
    let last = said.pop().unwrap_or_default();
    if said.is_empty() { last } else { format!("{} and {last}", said.join(", ")) }
}

pub(super) const fn place(side: Side) -> &'static str {
    match side {
        Side::Top => "on top",
        Side::Front => "at the front",
        Side::Right => "on the right",
        Side::Left => "on the left",
        Side::Back => "at the back",
        Side::Bottom => "underneath",
    }
}
