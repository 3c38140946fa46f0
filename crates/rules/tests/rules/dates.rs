use pipmill_rules::{Date, Month, Quoted, Score, Weekday};

use crate::{date, refusal};

#[test]
fn days_are_counted_across_leap_days_and_year_ends() {
    assert_eq!(date("2028-02-28") + 1, date("2028-02-29"));
    assert_eq!(date("2100-02-28") + 1, date("2100-03-01"));
    assert_eq!(date("2027-01-01") - 1, date("2026-12-31"));
    assert_eq!(date("2029-01-01") - date("2028-01-01"), 366);
    let days: Vec<String> =
        date("2027-12-31").through(date("2028-01-01")).map(|day| format!("{day:?}")).collect();
    assert_eq!(days, ["2027-12-31", "2028-01-01"]);
    assert_eq!(date("2028-01-01").through(date("2027-12-31")).count(), 0);
}

#[test]
fn arithmetic_stops_at_the_ends_of_time() {
    assert_eq!(date("2027-01-04") + i64::MAX, Date::MAX);
    assert_eq!(date("2027-01-04") - i64::MAX, Date::MIN);
    assert_eq!(date("2027-01-04") - i64::MIN, Date::MAX);
    assert!(Date::today() > date("2025-01-01"));
}

#[test]
fn a_date_knows_its_weekday_and_month() {
    assert_eq!(
        (date("2027-01-04").weekday(), date("2027-01-10").weekday()),
        (Weekday::Monday, Weekday::Sunday)
    );
    let month = date("2028-02-17").month();
    assert_eq!(
        (month.first(), month.last(), month.number()),
        (date("2028-02-01"), date("2028-02-29"), 2)
    );
    assert_eq!((month.to_string(), date("2028-02-17").day()), ("2028-02".to_owned(), 17));
    assert_eq!("2028-02".parse(), Ok(month));
    assert!(refusal::<Month>("2028-13").contains("not a month"));
}

#[test]
fn a_bad_date_is_refused_for_its_own_reason() {
    for text in
        ["", "27-01-04", "2027-1-4", "2027/01/04", "+027-01-04", "2027-01-04x", "٢٠٢٧-01-04"]
    {
        assert!(refusal::<Date>(text).contains("YYYY-MM-DD"), "{text}");
    }
    assert!(refusal::<Date>("2027-02-29").contains("no such day"));
    assert!(refusal::<Date>("1899-12-31").contains("out of range"));
}

#[test]
fn a_score_is_whole_tenths_from_0_to_100() {
    assert_eq!(Score::try_from(18.46).map(Score::tenths), Ok(185));
    assert_eq!(
        (f64::from(Score::from_tenths(185)), Score::from_tenths(185).to_string()),
        (18.5, "18.5".to_owned())
    );
    assert_eq!(Score::from_tenths(70_000), Score::MAX);
    assert!([-0.1, 100.1, f64::NAN].into_iter().all(|score| Score::try_from(score).is_err()));
}

#[test]
fn quoted_input_is_short_and_inert() {
    assert_eq!(Quoted::new("a\u{1b}[2J\n").to_string(), r#""a\u{1b}[2J\n""#);
    assert_eq!(Quoted::new(&"é".repeat(500)).to_string(), format!("\"{}…\"", "é".repeat(72)));
}
