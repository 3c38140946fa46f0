//! Making an [`Edit`].

use pipmill_calendar::{
    Change, EditOptions, Error, Fix, Label, Mill, Order, Replacement, Result, Transaction, Words,
    named_candidate, tidy,
};
use pipmill_data::{Banked, Marks};
use pipmill_plays::fit;
use pipmill_rules::Date;
use pipmill_tables::{LARGEST_TABLE, TableFile, file_name, read_bytes};

use super::bank_file::read_bank_file;
use super::editor::{Editor, Locked};
use super::request::Edit;
use super::{bank, boards};
use crate::Typed;
use crate::input::small_files::small_text;
use crate::sheet::read::read_sheet;

/// Makes `edit`, all of it or none, as one entry in the history.
pub fn apply(mill: &Mill, edit: Edit, options: &EditOptions) -> Result<Change> {
    let editor = Editor { mill, options };
    let ordered = |order: Option<Typed<Order>>| order.map_or(Ok(Order::default()), Typed::read);
    let contents = |file: &TableFile, bytes: Option<_>| {
        bytes.map_or_else(|| read_bytes(file.path(), LARGEST_TABLE), Ok)
    };
    match edit {
        Edit::Pick { date, id, keep } => editor
            .edit(format!("pick {date} {}", id.escape_debug()), |edit| {
                boards::replace(edit, date, keep, |edit| named_candidate(edit, date, &id))
            }),
        Edit::Reroll { date, through, order, keep } => {
            let (order, is_range) = (ordered(order)?, through.is_some_and(|last| last != date));
            editor.each_draft("reroll", date, through, Locked::PassOver, |edit, date| {
                boards::reroll(edit, date, &order, keep, is_range)
            })
        }
        Edit::Set { date, code, keep, sketched } => editor.edit(format!("set {date}"), |edit| {
            boards::replace(edit, date, keep, |edit| {
                Ok(edit.record_for(&code)?.decorated(sketched))
            })
        }),
        Edit::Swap { date, other } => {
            editor.edit(format!("swap {date} {other}"), |edit| boards::swap(edit, date, other))
        }
        Edit::Lock { date, through, locked } => {
            let verb = if locked { "lock" } else { "unlock" };
            editor.each_draft(verb, date, through, Locked::Include, |edit, date| {
                edit.mark(date, Marks { locked, ..edit.marks(date)? })
            })
        }
        Edit::Approve { from, through, approved } => {
            let verb = if approved { "approve" } else { "unapprove" };
            editor.each_draft(verb, from, Some(through), Locked::Include, |edit, date| {
                approve(edit, date, approved)
            })
        }
        Edit::Title { date, through, text } => {
            let title = tidy(Words::Title, &text)?;
            editor.each_draft("title", date, through, Locked::PassOver, |edit, date| {
                edit.mark(date, Marks { title: title.clone(), ..edit.marks(date)? })
            })
        }
        Edit::Note { date, text } => {
            let note = tidy(Words::Note, &text)?;
            editor.edit(format!("note {date}"), |edit| {
                edit.mark(date, Marks { note, ..edit.open_to_notes(date)? })
            })
        }
        Edit::TesterNote { date, text } => {
            let lenient = EditOptions { seen: None, ..options.clone() };
            Editor { mill, options: &lenient }.edit(format!("tester's note {date}"), |edit| {
                edit.leave_tester_note(date, &text, options.seen)
            })
        }
        Edit::ReadNotes { date } => {
            editor.edit(format!("read notes {date}"), |edit| edit.read_tester_notes(date))
        }
        Edit::Correct { date, code, waiver } => editor.correct(date, &Fix::Board(code, waiver)),
        Edit::Recompute { date, game } => editor.correct(date, &Fix::Figures(game)),
        Edit::CorrectTitle { date, text } => editor.correct(date, &Fix::Title(text)),
        Edit::Launch { date } => {
            editor.edit(format!("launch {date}"), |edit| edit.move_launch(date))
        }
        Edit::Schedule { toml } => editor.set_schedule(&toml.read()?),
        Edit::Remake { from, through } => editor.remake(from, through),
        Edit::AdoptModel => fit(mill, Some(options))?.change.ok_or_else(|| {
            Error::Input(
                "the fit does not win by more than chance, so it was not adopted".to_owned(),
            )
        }),
        Edit::BankAdd { code, note, author, sketched } => {
            let (board, label) = (code.read()?, Label::new(author, note)?);
            editor.edit("bank add", |edit| {
                edit.deposit(edit.handmade(&board)?.decorated(sketched), None, &label)
            })
        }
        Edit::BankFile { file, bytes, note, author } => {
            let (label, boards) =
                (Label::new(author, note)?, read_bank_file(&file, contents(&file, bytes)?)?);
            editor.edit("bank add", |edit| bank::add_all(edit, boards, &label))
        }
        Edit::BankMake { tiers, count, order, note, author } => {
            let (order, label) = (ordered(order)?, Label::new(author, note)?);
            editor.edit("bank make", |edit| bank::make(edit, &tiers, count, &order, &label))
        }
        Edit::BankKeep { date, id, note, author } => {
            let label = Label::new(author, note)?;
            editor.edit(format!("bank keep {date} {}", id.escape_debug()), |edit| {
                bank::keep(edit, date, &id, &label)
            })
        }
        Edit::BankUse { id, date, keep } => editor.edit(format!("bank use {id} {date}"), |edit| {
            boards::replace(edit, date, keep, |edit| edit.withdraw(id, date))
        }),
        Edit::BankNote { id, text } => {
            let note = tidy(Words::Note, &text)?;
            editor.edit(format!("bank note {id}"), |edit| {
                edit.put_banked(id, Some(&Banked { note, ..edit.banked(id)? }))
            })
        }
        Edit::BankRemove { id } => {
            editor.edit(format!("bank remove {id}"), |edit| edit.discard(id))
        }
        Edit::CollectionMake { toml } => editor.make_collection("that", &toml),
        Edit::CollectionFile { file } => {
            editor.make_collection(&file_name(&file), &small_text(&file)?)
        }
        Edit::CollectionLessons => editor.edit("collection lessons", |edit| edit.make_lessons()),
        Edit::CollectionReplace { name, number, code, bank, keep } => {
            let replacement = match (code, bank) {
                (Some(_), Some(_)) => {
                    return Err(Error::Input(
                        "give a code or an id in the bank, not both".to_owned(),
                    ));
                }
                (Some(board), None) => Replacement::Code(board),
                (None, id) => id.map_or(Replacement::Generated, Replacement::Banked),
            };
            editor.edit(format!("collection replace {name} {number}"), |edit| {
                edit.replace_collected(name, number, replacement, keep == Some(true))
            })
        }
        Edit::CollectionRelease { name } => {
            editor.edit(format!("collection release {name}"), |edit| edit.release_collection(name))
        }
        Edit::CollectionRemove { name } => {
            editor.edit(format!("collection remove {name}"), |edit| edit.remove_collection(name))
        }
        Edit::Sheet { file, bytes } => read_sheet(mill, &file, contents(&file, bytes)?, options),
        Edit::Undo { entry } => editor.edit("undo", |edit| edit.undo(entry)),
        Edit::Redo => editor.edit("redo", |edit| edit.redo()),
    }
}

fn approve(edit: &mut Transaction<'_>, date: Date, approved: bool) -> Result<()> {
    let marks = edit.marks(date)?;
    if let Some(who) = marks.approved_by.as_ref().filter(|&who| approved && *who != edit.mill.who) {
        edit.notices.push(format!("{date} is approved already, by {who}"));
    }
    edit.mark(date, Marks { approved, ..marks })
}
