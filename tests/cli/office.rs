//! Sheets through a real spreadsheet and back.

use pipmill_calendar::EditOptions;
use pipmill_pipeline::{self as pipeline, Edit};
use pipmill_tables::TableFile;
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use serde_json::{Value, json};

use crate::past::SECOND;
use crate::workshop::{EXAMPLE, Ran, Workshop, day};

/// How CSV is opened: commas, UTF-8, a language by its Windows number, and every guess at a date.
const ENGLISH: &str = "44,34,76,1,,1033,false,true";
const GERMAN: &str = "44,34,76,1,,1031,false,true";
/// How it is saved: in UTF-8, and with semicolons in Windows-1252.
const UTF_8: &str = "csv:Text - txt - csv (StarCalc):44,34,76";
const ANSI: &str = "csv:Text - txt - csv (StarCalc):59,34,1";

const KNOWN: [&str; 24] = [
    "1E5",
    ".5",
    "May 4",
    "Dec 25",
    "3 PM",
    "(1)",
    "March 8",
    "007",
    "1/2",
    "50%",
    "$5",
    "12:30",
    "true",
    "=1+1",
    "- and",
    "#NAME?",
    "'Tis",
    "''",
    "Łódź 🎲",
    "a\tb",
    "a\n\nb",
    "a  \"b\", c; d",
    "_x000D_",
    "Wait... (c) 1st",
];

/// Opens `from` in LibreOffice, and saves it `to` a format. Gives the new file's name.
fn resaved(shop: &Workshop, from: &str, opened: &str, to: &str) -> String {
    let mut office = shop.program("soffice");
    office.arg(format!("-env:UserInstallation=file://{}", shop.path(".profile").display()));
    office.args(from.ends_with(".csv").then(|| format!("--infilter=CSV:{opened}")));
    let name =
        format!("back/{}.{}", from.split('.').next().unwrap(), to.split(':').next().unwrap());
    std::fs::remove_file(shop.path(&name)).ok();
    let ran = Ran::of(office.args(["--headless", "--convert-to", to, "--outdir", "back", from]));
    assert!(shop.path(&name).exists(), "{}{}", ran.out, ran.err);
    name
}

/// Short texts made of what spreadsheets like to change.
fn awkward() -> impl Strategy<Value = String> {
    let piece = prop_oneof![
        4 => "[0-9]{1,4}",
        4 => "[-+=@'\"#.,;:/%$€()?!_*<>& ]",
        2 => "May|dec|Sept|Monday|AM|pm|E|e|T|st|TRUE|false|N/A|x0041",
        1 => "[a-zA-Z]{1,5}",
        1 => "[\t\n\r\u{1}\u{1b}\u{7f}\u{85}\u{a0}\u{ad}\u{200b}\u{2028}\u{202e}\u{feff}\u{ffff}]",
        1 => "[éŁß½３٣月🎲…’\u{301}]",
    ];
    prop::collection::vec(piece, 1..6).prop_map(|pieces| pieces.concat())
}

/// A year whose every draft has an awkward title and note, as `sheet.csv` and `sheet.xlsx`.
fn awkward_year() -> Workshop {
    let (shop, mut runner) = (Workshop::launched(), TestRunner::deterministic());
    let random = std::iter::repeat_with(|| awkward().new_tree(&mut runner).unwrap().current());
    let mut texts = KNOWN.into_iter().map(str::to_owned).chain(random);
    for date in (4..=365).map(|days| day(days).parse().unwrap()) {
        pipeline::apply(
            &shop.mill(),
            Edit::Title { date, through: None, text: texts.next().unwrap() },
            &EditOptions::default(),
        )
        .unwrap();
        pipeline::apply(
            &shop.mill(),
            Edit::Note { date, text: texts.next().unwrap() },
            &EditOptions::default(),
        )
        .unwrap();
    }
    shop.ok("sheet write sheet.csv");
    shop.ok("sheet write sheet.xlsx");
    shop
}

fn changes(shop: &Workshop, name: &str) -> Value {
    shop.json(&format!("sheet read {name} --dry-run"))["changes"].clone()
}

#[test]
#[ignore = "needs LibreOffice: `.ci/full office` runs it"]
fn untouched_means_unchanged() {
    let shop = awkward_year();
    for from in ["sheet.xlsx", "sheet.csv"] {
        for to in ["xlsx", "ods", UTF_8] {
            assert_eq!(
                changes(&shop, &resaved(&shop, from, ENGLISH, to)),
                json!([]),
                "{from} to {to}"
            );
        }
    }
    assert_eq!(changes(&shop, &resaved(&shop, "sheet.csv", GERMAN, UTF_8)), json!([]));
    shop.refused(
        &format!("sheet read {}", resaved(&shop, "sheet.csv", ENGLISH, ANSI)),
        "not Unicode",
    );
}

/// A workbook saved as CSV has no apostrophes, and nor has a sheet from the first release.
#[test]
#[ignore = "needs LibreOffice: `.ci/full office` runs it"]
fn no_cell_that_is_damaged_for_want_of_a_guard_gets_through() {
    let shop = awkward_year();
    shop.write("bare.csv", shop.read(&resaved(&shop, "sheet.xlsx", ENGLISH, UTF_8)));
    let saved = shop.read(&resaved(&shop, "bare.csv", ENGLISH, UTF_8));
    // Row by row, since one refusal would hide the rest. Each has its stamp in its last cell but one.
    let (header, body) = saved.split_once('\n').unwrap();
    let (mut row, mut refused, mut mill) = (String::new(), 0, shop.mill());
    mill.dry_run = true;
    for line in body.split_inclusive('\n') {
        row += line;
        if line.rsplit(',').nth(1).is_some_and(|cell| cell.len() == 37 && cell.starts_with('s')) {
            let (file, bytes) = (TableFile::new("a row"), Some(format!("{header}\n{row}").into()));
            match pipeline::apply(&mill, Edit::Sheet { file, bytes }, &EditOptions::default()) {
                Ok(change) => assert_eq!(change.changes, [], "{row}"),
                Err(_) => refused += 1,
            }
            row.clear();
        }
    }
    assert!(refused > 20, "{refused}");
}

#[test]
#[ignore = "needs LibreOffice: `.ci/full office` runs it"]
fn edits_and_past_boards_come_through_in_every_format() {
    let shop = Workshop::exported();
    shop.ok("sheet write sheet.csv --from +4");
    shop.write(
        "sheet.csv",
        shop.read("sheet.csv").replacen(",,,no,no,", ",Łódź 🎲,'May 4,TRUE,no,", 1),
    );
    shop.write(
        "past.csv",
        format!("date,number,code,par\n2026-01-02,1,{EXAMPLE},13\n2026-01-03,2,{SECOND},14\n"),
    );
    let audit = |name: &str| shop.run(&format!("audit --json --file {name}")).json();
    let (edits, findings) = (changes(&shop, "sheet.csv"), audit("past.csv"));
    assert_eq!((edits.as_array().unwrap().len(), &findings["summary"]["too_high"]), (3, &json!(1)));
    for to in ["xlsx", "ods"] {
        assert_eq!(changes(&shop, &resaved(&shop, "sheet.csv", ENGLISH, to)), edits);
        assert_eq!(audit(&resaved(&shop, "past.csv", ENGLISH, to)), findings);
    }
}
