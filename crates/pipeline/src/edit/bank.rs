//! Putting boards in the bank: from a file, from the generator, or from among the candidates.

use std::collections::BTreeMap;

use pipmill_calendar::{
    Error, Label, Order, Refusal, Result, Transaction, at_most, named_candidate,
};
use pipmill_rules::{Date, Quoted};

use super::bank_file::{BankFile, Drawn};

/// The most boards that one edit has made.
const MOST_MADE: usize = 700;
/// How many problems a refusal lists before it only counts them.
const PROBLEMS_SHOWN: usize = 40;

/// All of a file's boards, or none.
pub(crate) fn add_all(
    edit: &mut Transaction<'_>,
    BankFile { drawn, unread }: BankFile,
    label: &Label,
) -> Result<()> {
    if !unread.is_empty() {
        edit.notices.push(format!(
            "these columns were not read: {}. Only `note` and `author` go with a board",
            Quoted::new(&unread.join(", "))
        ));
    }

    let (mut problems, mut places) = (Vec::new(), BTreeMap::new());
    edit.mill.observer.begin("Proving boards", drawn.len());
    for Drawn { place, parts } in drawn {
        let added = parts.map_err(Error::Input).and_then(|(board, author, note)| {
            let first = *places.entry(board.twin_key()).or_insert(place);
            if first != place {
                return Err(Error::Input(format!("{board} is a twin of the board on {first}")));
            }
            let label = Label {
                author: author.or(label.author.clone()),
                note: note.or(label.note.clone()),
            };
            edit.deposit(edit.handmade(&board)?, None, &label)
        });
        match added {
            Err(Error::Refused(Refusal::Bank(why))) => {
                problems.push(format!("{place}: {}", why.concat()))
            }
            Err(why @ (Error::Refused(_) | Error::Input(_))) => {
                problems.push(format!("{place}: {why}"))
            }
            other => other?,
        }
        edit.mill.observer.step();
    }
    let problems = at_most(PROBLEMS_SHOWN, problems);
    if problems.is_empty() { Ok(()) } else { Err(Refusal::Bank(problems).into()) }
}

pub(crate) fn make(
    edit: &mut Transaction<'_>,
    names: &[String],
    count: usize,
    order: &Order,
    label: &Label,
) -> Result<()> {
    let (_, schedule) = edit.schedule()?;
    let tiers: Vec<_> = match names {
        [] => schedule.tiers().take(7).collect(),
        _ => names
            .iter()
            .map(|name| schedule.named(name))
            .collect::<Result<_, _>>()
            .map_err(Error::Input)?,
    };
    let all = count.saturating_mul(tiers.len());
    if all > MOST_MADE {
        return Err(Error::Input(format!(
            "at most {MOST_MADE} boards are made at a time, and that is {all}"
        )));
    }
    edit.mill.observer.begin("Making boards", all);
    tiers.into_iter().try_for_each(|tier| edit.deposit_made(&order.tier(tier)?, count, label))
}

pub(crate) fn keep(edit: &mut Transaction<'_>, date: Date, id: &str, label: &Label) -> Result<()> {
    edit.check_day(date)?;
    let (record, (_, schedule)) = (named_candidate(edit, date, id)?, edit.schedule()?);
    edit.deposit(record, Some(schedule.tier(date)), label)
}
