//! Dates that are said relative to the day of a run.

use std::sync::LazyLock;

use chrono::{Datelike, Duration, Months, NaiveDate};
use regex::Regex;

use crate::lexicon::List;

static DAYS: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"^today ?([-+]) ?([0-9]{1,5})(?: days?)?$").expect("a valid expression"));
static EDGE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^(?:the )?(first|last)(?: day)? of (last|this|next) (month|year)$").expect("a valid expression")
});

/// `None` for any other text.
pub fn relative_date(text: &str, today: NaiveDate) -> Option<NaiveDate> {
    let text = crate::text::fold(text);
    let days = match text.as_str() {
        word if List::Yesterday.has(word) => Some(-1),
        word if List::Today.has(word) => Some(0),
        word if List::Tomorrow.has(word) => Some(1),
        _ => DAYS.captures(&text).and_then(|found| format!("{}{}", &found[1], &found[2]).parse().ok()),
    };
    if let Some(days) = days {
        return today.checked_add_signed(Duration::days(days));
    }
    let (_, [edge, which, unit]) = EDGE.captures(&text)?.extract();
    let (start, length) =
        if unit == "month" { (today.with_day(1)?, Months::new(1)) } else { (today.with_ordinal(1)?, Months::new(12)) };
    let start = match which {
        "last" => start.checked_sub_months(length)?,
        "next" => start.checked_add_months(length)?,
        _ => start,
    };
    if edge == "first" { Some(start) } else { start.checked_add_months(length)?.pred_opt() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_date_is_counted_from_today() {
        let read = |text| relative_date(text, "2032-03-31".parse().unwrap()).map(|date| date.to_string());
        for (text, date) in [
            ("Today", "2032-03-31"),
            ("tomorrow", "2032-04-01"),
            ("today - 31 days", "2032-02-29"),
            ("today+7", "2032-04-07"),
            ("the first of last month", "2032-02-01"),
            ("last day of last month", "2032-02-29"),
            ("last of last year", "2031-12-31"),
        ] {
            assert_eq!(read(text).as_deref(), Some(date), "{text}");
        }
        assert_eq!([read("last month"), read("today or tomorrow"), read("2032-03-31")], [None, None, None]);
    }
}
