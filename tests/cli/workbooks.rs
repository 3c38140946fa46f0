//! Workbooks, out and in, and those that are far larger than they look.

use std::io::{Cursor, Read, Write};

use calamine::{Data, Reader, Xlsx};
use rust_xlsxwriter::{ExcelDateTime, Format, Workbook, Worksheet};
use serde_json::json;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::hostile::capped;
use crate::workshop::{EXAMPLE, Workshop, day};

pub(crate) fn part(archive: &[u8], name: &str) -> String {
    let mut text = String::new();
    ZipArchive::new(Cursor::new(archive))
        .unwrap()
        .by_name(name)
        .unwrap()
        .read_to_string(&mut text)
        .unwrap();
    text
}

/// An archive of parts, each made of pieces that are repeated so many times.
pub(crate) fn archive(parts: &[(&str, &[(&str, usize)])]) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, pieces) in parts {
        archive.start_file(*name, SimpleFileOptions::default().compression_level(Some(1))).unwrap();
        pieces
            .iter()
            .for_each(|(piece, times)| archive.write_all(piece.repeat(*times).as_bytes()).unwrap());
    }
    archive.finish().unwrap().into_inner()
}

pub(crate) fn ods(rows: &str) -> Vec<u8> {
    let content =
        format!(r#"<office:body><table:table table:name="One">{rows}</table:table></office:body>"#);
    archive(&[
        ("mimetype", &[("application/vnd.oasis.opendocument.spreadsheet", 1)]),
        ("META-INF/manifest.xml", &[("<manifest/>", 1)]),
        ("content.xml", &[(&content, 1)]),
    ])
}

pub(crate) fn ods_text(text: &str, repeats: usize) -> String {
    format!(
        r#"<table:table-cell office:value-type="string" table:number-columns-repeated="{repeats}"><text:p>{text}</text:p></table:table-cell>"#
    )
}

pub(crate) fn ods_row(cells: &str, repeats: usize) -> String {
    format!(r#"<table:table-row table:number-rows-repeated="{repeats}">{cells}</table:table-row>"#)
}

/// A worksheet with a header on its third row, and a date below that.
fn worksheet(headings: [&str; 2], fill: impl FnOnce(&mut Worksheet)) -> Worksheet {
    let (mut sheet, date) = (Worksheet::new(), ExcelDateTime::parse_from_str(&day(5)).unwrap());
    sheet.write_row(2, 1, headings).unwrap();
    sheet.write_with_format(3, 1, &date, &Format::new().set_num_format("mm/dd/yy")).unwrap();
    fill(&mut sheet);
    sheet
}

fn workbook(sheets: impl IntoIterator<Item = Worksheet>) -> Vec<u8> {
    let mut book = Workbook::new();
    sheets.into_iter().for_each(|sheet| book.push_worksheet(sheet));
    book.save_to_buffer().unwrap()
}

#[test]
fn a_workbook_has_text_as_text_dates_as_dates_a_frozen_header_and_choices() {
    let shop = Workshop::exported();
    shop.ok("calendar title +4 =1+1");
    shop.ok("calendar note +4 'March 8'");
    shop.ok("sheet write Drafts.XLSX --from +4 --through +6");
    let bytes = shop.files("")["Drafts.XLSX"].clone();
    let cells = Xlsx::new(Cursor::new(&bytes)).unwrap().worksheet_range_at(0).unwrap().unwrap();
    assert!(
        matches!(&cells[(1, 0)], Data::DateTime(date) if date.to_ymd_hms_milli() == (2027, 1, 8, 0, 0, 0, 0))
    );
    assert_eq!(cells[(1, 2)], Data::Float(12.0));
    assert_eq!([&cells[(1, 7)], &cells[(1, 8)]], ["=1+1", "March 8"]);
    let xml = part(&bytes, "xl/worksheets/sheet1.xml");
    assert!(
        xml.contains(r#"ySplit="1""#) && xml.contains(r#"state="frozen""#) && !xml.contains("<f>")
    );
    assert_eq!(xml.matches("<formula1>\"yes,no\"</formula1>").count(), 2);

    assert!(shop.json("sheet read Drafts.XLSX")["entry"].is_null());
    assert!(shop.json("sheet write Drafts.XLSX")["replaced"].is_null());
    shop.refused("sheet write drafts.ods", "name it .xlsx");
}

#[test]
fn a_workbook_is_read_by_its_cells_types_and_on_whichever_sheet_has_the_table() {
    let shop = Workshop::exported();
    let titled = |fill: fn(&mut Worksheet)| worksheet(["Date", "Title"], fill);
    let frost = || titled(|sheet| _ = sheet.write(3, 2, "Frost").unwrap().write(3, 9, "A remark"));
    let mut notes = Worksheet::new();
    notes.write(0, 0, "Notes").unwrap();
    let hidden = titled(|sheet| _ = sheet.set_hidden(true));
    let date =
        format!(r#"<table:table-cell office:value-type="date" office:date-value="{}"/>"#, day(5));
    let rows = [
        ods_row(&(ods_text("date", 1) + &ods_text("title", 1)), 1),
        ods_row(&(date + &ods_text("Frost", 1)), 1),
    ];
    let padding =
        ods_row(r#"<table:table-cell table:number-columns-repeated="16384"/>"#, 1_000_000);
    for bytes in [workbook([notes, frost(), hidden]), ods(&(rows.concat() + &padding))] {
        shop.write("sheet", bytes);
        let changes = &shop.json("sheet read sheet --dry-run")["changes"];
        assert_eq!(
            *changes,
            json!([{"date": day(5), "field": "title", "before": null, "after": "Frost"}])
        );
    }

    // In CSV, either could be a spreadsheet's doing. A text cell vouches for them.
    shop.ok("calendar title +5 'March 8'");
    shop.ok("sheet write stamped.csv --from +5 --through +5");
    let stamp = shop.read("stamped.csv").trim_end().rsplit(',').nth(1).unwrap().to_owned();
    for title in ["8 March", "#WIN!"] {
        let mut retitled = titled(|_| ());
        retitled.write(3, 2, title).unwrap().write_column(2, 3, ["Stamp", &stamp]).unwrap();
        shop.write("sheet", workbook([retitled]));
        assert_eq!(shop.json("sheet read sheet --dry-run")["changes"][0]["after"], title);
    }

    let as_date = |sheet: &mut Worksheet| {
        _ = sheet.write_with_format(3, 2, 46_089, &Format::new().set_num_format("d-mmm"))
    };
    for (bytes, cause) in [
        (workbook([titled(as_date)]), "line 4: title: the cell holds a date"),
        (workbook([titled(|sheet| _ = sheet.write(3, 2, 0.5))]), "holds a number"),
        (
            workbook([titled(|sheet| {
                _ = sheet.write_formula(3, 2, "=-x").unwrap().set_formula_result(3, 2, "#NAME?")
            })]),
            "spreadsheet's error",
        ),
        (workbook([titled(|sheet| _ = sheet.write(3, 2, "#REF!"))]), "spreadsheet's error"),
        (workbook([frost(), frost()]), "\"Sheet1\" and \"Sheet2\" both hold"),
        (workbook([frost()])[..2000].to_vec(), "cannot be read as an .xlsx"),
        (archive(&[("notes.txt", &[("x", 1)])]), "a zip archive"),
        (b"\xd0\xcf\x11\xe0".to_vec(), "save it as .xlsx"),
    ] {
        shop.write("sheet", bytes);
        shop.refused("sheet read sheet", cause);
    }

    let year = |code| worksheet(["date", "code"], |sheet| _ = sheet.write(3, 2, code));
    shop.write("past", workbook([year("S.F"), year(EXAMPLE)]));
    shop.refused("audit --file past", "--worksheet");
    shop.found("audit --file past --worksheet sheet1", "line 4, 2027-01-09");
    shop.ok("audit --file past --worksheet Sheet2");
    shop.refused("audit --file past --worksheet 2026", "it has \"Sheet1\", \"Sheet2\"");
}

#[test]
#[ignore = "it is long: `.ci/full long` runs it"]
fn a_small_workbook_that_unpacks_to_a_huge_one_is_refused_in_little_memory() {
    let shop = Workshop::exported();
    let header = ["date", "code"];
    let far =
        |sheet: &mut Worksheet| (4..1000).for_each(|row| _ = sheet.write(row * 1000, 16_383, "x"));
    let long = "x".repeat(30_000);
    let shared = |sheet: &mut Worksheet| (4..2000).for_each(|row| _ = sheet.write(row, 2, &long));
    let spaced = format!("<a>{}</a>", " ".repeat(1000));
    let empty = r#"<table:table-cell table:number-columns-repeated="16000"/><table:table-cell/>"#;
    let cases = [
        (archive(&[("xl/worksheets/sheet1.xml", &[(&spaced, 110_000)])]), "100 MB once unpacked"),
        (archive(&[("xl/sharedStrings.xml", &[("<t>", 1), ("x", 20 << 20)])]), "1 MB in one cell"),
        (
            archive(&[("xl/sharedStrings.xml", &[("<si/>", 3_000_000)])]),
            "tags in sharedstrings.xml",
        ),
        (archive(&[("xl/styles.xml", &[("<xf/>", 400_000)])]), "tags in styles.xml"),
        (workbook([worksheet(header, far)]), "5000000 cells"),
        (workbook([worksheet(header, shared)]), "32 MB of text"),
        (ods(&ods_row(&ods_text("x", 9000), 9000)), "cells in an .ods"),
        (
            ods(&(ods_row(&ods_text("x", 100), 1)
                + &ods_row("", 900_000)
                + &ods_row(&ods_text("x", 1), 1))),
            "cells in an .ods",
        ),
        (ods(&ods_row(empty, 1).repeat(1000)), "cells in an .ods"),
        (ods(&ods_row(&ods_text(r#"<text:s text:c="30000"/>"#, 900), 900)), "32 MB of text"),
    ];
    for (bytes, cause) in cases {
        assert!(bytes.len() < 2 << 20);
        shop.write("bomb", bytes);
        for reader in ["sheet read", "audit --file"] {
            let ran = capped(&shop, &format!("{reader} bomb"));
            assert!(ran.code == 2 && ran.err.contains(cause), "{reader}, {cause}: {}", ran.err);
        }
    }
}

#[test]
fn an_approval_is_credited_to_its_row_or_else_to_whoever_saved_the_workbook() {
    let shop = Workshop::drafted();
    let mut book = rust_xlsxwriter::Workbook::new();
    book.set_properties(&rust_xlsxwriter::DocProperties::new().set_author("Saver & Co"));
    let (first, second) = (day(5), day(6));
    let rows =
        [["Date", "Approved", "Approved by"], [&first, "yes", "colleague"], [&second, "yes", ""]];
    book.add_worksheet().write_row_matrix(0, 0, rows).unwrap();
    shop.write("back.xlsx", book.save_to_buffer().unwrap());
    shop.write("back.csv", format!("date,approved\n{},yes\n", day(7)));
    assert!(
        shop.ok("sheet read back.xlsx --by reader").contains("credited to Saver & Co, who last")
    );
    shop.ok("sheet read back.csv --by reader");
    for (days, name) in [(5, "colleague"), (6, "Saver & Co"), (7, "reader")] {
        assert!(
            shop.ok(&format!("calendar show +{days}"))
                .contains(&format!("Approved by {name} (claimed)"))
        );
    }
    shop.ok("sheet write again.csv --from +5 --through +5");
    assert!(shop.read("again.csv").trim_end().ends_with(",colleague"));
}
