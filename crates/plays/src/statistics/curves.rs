//! The logistic and the normal curve.

pub(crate) fn logistic(logit: f64) -> f64 {
    1.0 / (1.0 + (-logit).exp())
}

/// `count` evenly spaced points from five standard deviations below the mean to five above, each with
/// the log of a normal curve's height there.
pub(crate) fn normal_grid(count: usize) -> impl Iterator<Item = (f64, f64)> {
    let points = (0..count).map(move |at| 10.0 * at as f64 / (count - 1) as f64 - 5.0);
    points.map(|point| (point, -point * point / 2.0))
}

/// The share of players who make par at this rating, if their abilities have this spread.
fn par_share(rating: f64, spread: f64) -> f64 {
    let crowd = normal_grid(81).map(|(point, height)| (point * spread, height.exp()));
    let (making, all) = crowd.fold((0.0, 0.0), |(making, all), (ability, players)| {
        (making + players * logistic(ability - rating), all + players)
    });
    making / all
}

/// The rating at which this share of such players makes par.
pub(crate) fn rating_for(share: f64, spread: f64) -> f64 {
    let (mut easy, mut hard) = (-60.0, 60.0);
    while hard - easy > 1e-6 {
        let middle = f64::midpoint(easy, hard);
        *if par_share(middle, spread) > share { &mut easy } else { &mut hard } = middle;
    }
    easy
}

pub(crate) fn dot(one: &[f64], other: &[f64]) -> f64 {
    one.iter().zip(other).map(|(one, other)| one * other).sum()
}
