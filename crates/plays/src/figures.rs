//! The figures of a report, as they are shown.

/// To three decimals, which is finer than any rating is known.
pub(crate) fn logits(figure: f64) -> f64 {
    (figure * 1e3).round() / 1e3 + 0.0
}

/// The middle one of `sorted`, or the lower of the two.
pub(crate) fn median(sorted: &[u32]) -> Option<u32> {
    sorted.get(sorted.len().saturating_sub(1) / 2).copied()
}
