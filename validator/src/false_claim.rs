use pipmill_rules::pipstep::{Breach, Route};

/// A claim that the proof contradicts.
#[derive(Clone, Debug, PartialEq, thiserror::Error, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
#[expect(missing_docs, reason = "each message says what its fault is")]
pub enum FalseClaim {
    #[error("par is claimed to be {claimed}, but no route finishes the board")]
    Unsolvable { claimed: u32 },
    #[error("par is claimed to be {claimed}, but {shorter} finishes in {proved}")]
    ParTooHigh { claimed: u32, proved: u32, shorter: Route },
    #[error("par is claimed to be {claimed}, but no route finishes in fewer than {proved}")]
    ParTooLow { claimed: u32, proved: u32 },
    #[error("{claimed} routes are claimed to finish at par, but {proved} do")]
    WrongRoutes { claimed: u64, proved: u64 },
    #[error("the walk is claimed to be {claimed}, but it is {proved}")]
    WrongWalk { claimed: u32, proved: u32 },
    #[error("the route {route} is claimed to finish at par, but {reason}")]
    BrokenRoute { route: Route, reason: String },
    #[error(transparent)]
    Gate(Breach),
    #[error("it is no fit lesson: {0}")]
    WrongLesson(String),
    #[error("{whose} game is illegal in turn {turn}: {reason}")]
    IllegalGame { whose: String, turn: usize, reason: String },
    #[error("{whose} game is claimed to score {claimed}, but it replays to {proved}")]
    WrongScore { whose: String, claimed: u32, proved: u32 },
    #[error("the ceiling is claimed to be {claimed}, but the best game scores {proved}")]
    WrongCeiling { claimed: u32, proved: u32 },
    #[error(
        "in turn {turn}, with the dice {dice}, Otis is claimed to {claimed}, \
        but the best choice is to {proved}, by {loss:.6} points"
    )]
    WeakOtis { turn: usize, dice: String, claimed: String, proved: String, loss: f64 },
    #[error("par is claimed to be {claimed}, but Otis scores {proved}")]
    WrongTrayPar { claimed: u32, proved: u32 },
    #[error(
        "the dice look unfair {test}: chi-square is {statistic:.1}, and fair dice stay under {limit:.1}"
    )]
    UnfairDice { test: &'static str, statistic: f64, limit: f64 },
}

impl FalseClaim {
    /// A fixed name for machines, such as `par_too_high` or `idle_wall`.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Gate(breach) => breach.kind(),
            other => other.into(),
        }
    }

    /// The figure claimed and the one proved, where the fault is a wrong figure.
    pub fn figures(&self) -> Option<(u64, u64)> {
        match *self {
            Self::WrongRoutes { claimed, proved } => Some((claimed, proved)),
            Self::ParTooHigh { claimed, proved, .. }
            | Self::ParTooLow { claimed, proved }
            | Self::WrongWalk { claimed, proved }
            | Self::WrongScore { claimed, proved, .. }
            | Self::WrongCeiling { claimed, proved }
            | Self::WrongTrayPar { claimed, proved } => Some((claimed.into(), proved.into())),
            _ => None,
        }
    }
}
