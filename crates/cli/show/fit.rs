//! A fitted model as text.

use pipmill_plays::Fitted;

use super::{count, lines, table};

pub(crate) fn fitted(fitted: &Fitted) -> String {
    let (held_out, logits) = (fitted.held_out, |thousandths: i32| f64::from(thousandths) / 1000.0);
    let losses =
        [("par alone", held_out.par), ("built-in", held_out.built_in), ("fitted", held_out.fitted)];
    let losses = losses.map(|(name, loss)| [name.to_owned(), format!("{loss:.4}")]);
    let weights =
        fitted.weights.iter().zip(&fitted.errors).map(|(&(name, weight), &(_, error))| {
            let note = if weight.abs() > 2 * error { "clear" } else { "" };
            [
                name.to_owned(),
                format!("{:+.3} ± {:.3}", logits(weight), logits(error)),
                note.to_owned(),
            ]
        });
    format!(
        "Fitted to {} and {}.\n\n{}\n{}\nThe fit {}: its lead is {:.1} standard errors, and it needs {:.1}.\n{}",
        count(fitted.boards, "board"),
        count(fitted.plays as usize, "play"),
        table(["Trait", "logits for each", ""], weights),
        table(["Held-out days", "log loss"], losses.into_iter()),
        if fitted.wins { "wins" } else { "does not beat both by more than chance" },
        fitted.lead,
        fitted.lead_needed,
        outcome(fitted)
    )
}

fn outcome(fitted: &Fitted) -> String {
    let version = fitted.model.unwrap_or_default();
    match &fitted.change {
        None if fitted.wins => "`pipmill plays fit --apply` adopts it.".to_owned(),
        None if fitted.model.is_some() => {
            format!("It cannot be adopted, and model {version} stays in force.")
        }
        None if fitted.lead <= 0.0 => {
            "It cannot be adopted: on these days, it predicts no better than what you have."
                .to_owned()
        }
        None => "It cannot be adopted. More days of plays may settle it.".to_owned(),
        Some(change) => match change.entry {
            None => format!("It is the same as model {version}, which is in force already."),
            Some(entry) => format!(
                "Adopted as model {version} (history entry {entry}), so boards now have par rates.\n{}",
                lines(&change.notices)
            ),
        },
    }
}
