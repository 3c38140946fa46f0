use pipmill_rules::Score;

/// The pars that 0.1%, 0.2%, … 99.9% of fair trays do not exceed, as sampled by
/// `cargo run --release --example tray_pars`.
const PARS: &str = include_str!("tray_pars.txt");

/// The share of fair trays, in percent, whose par is higher. Those with the same par count half.
pub fn difficulty(par: u32) -> Score {
    let pars = PARS.split_whitespace().filter_map(|number| number.parse::<u32>().ok());
    let halves: u32 = pars.map(|other| u32::from(other > par) + u32::from(other >= par)).sum();
    Score::from_tenths(halves.div_ceil(2))
}
