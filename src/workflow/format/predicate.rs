//! The condition of an `if` or an `until`. It is data, and a value that cannot be read as asked makes it neither true
//! nor false.

use std::cmp::Ordering;

use chrono::{Datelike, NaiveDate};
use itertools::Itertools;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::template::format;
use crate::json::is_default;
use crate::page::{Node, NodeKind, NodeState, Snapshot};
use crate::text::{fold, tidy};

const LONGEST_MONTH: usize = "September, 2031".len();

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Predicate {
    /// Left out, it is what the step's element shows.
    #[serde(default, skip_serializing_if = "is_default")]
    pub left: Option<String>,
    pub operator: Operator,
    #[serde(default, skip_serializing_if = "is_default")]
    pub right: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub compare_as: Reading,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema, strum::Display)]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "ConditionOperator")]
pub enum Operator {
    #[default]
    #[strum(to_string = "is")]
    Equals,
    #[strum(to_string = "is not")]
    NotEquals,
    #[strum(to_string = "is less than")]
    LessThan,
    #[strum(to_string = "is at most")]
    AtMost,
    #[strum(to_string = "is more than")]
    GreaterThan,
    #[strum(to_string = "is at least")]
    AtLeast,
    /// The step's element is on the page, and shows the step's `value` if it has one.
    #[strum(to_string = "is shown")]
    Shown,
    #[strum(to_string = "is not shown")]
    NotShown,
}

/// How both sides are read.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "CompareAs")]
pub enum Reading {
    /// Whole, whatever its case and spacing.
    #[default]
    Text,
    Number,
    /// A month with its year stands for its first day.
    Date,
    /// As dates, without their days. With neither `left` nor an element, it is the one month that the page shows.
    Month,
    /// Whole and in the same case, whatever its spacing.
    ExactText,
}

impl Operator {
    pub fn is_about_presence(self) -> bool {
        self == Self::Shown || self == Self::NotShown
    }

    pub fn orders(self) -> bool {
        !self.is_about_presence() && self != Self::Equals && self != Self::NotEquals
    }

    fn holds(self, order: Ordering) -> bool {
        match self {
            Self::Equals => order.is_eq(),
            Self::NotEquals => order.is_ne(),
            Self::LessThan => order.is_lt(),
            Self::AtMost => order.is_le(),
            Self::GreaterThan => order.is_gt(),
            Self::AtLeast => order.is_ge(),
            Self::Shown | Self::NotShown => false,
        }
    }
}

impl Predicate {
    pub fn texts(&self) -> impl Iterator<Item = &String> {
        self.left.iter().chain(&self.right)
    }

    pub fn needs_the_page(&self) -> bool {
        self.left.is_none()
    }

    /// For the two sides with their slots filled. Test: `a_value_that_cannot_be_read_decides_nothing`.
    pub fn compare(&self, left: &str, right: &str) -> Result<bool, String> {
        let order = match self.compare_as {
            Reading::Text => fold(left).cmp(&fold(right)),
            Reading::ExactText => tidy(left).cmp(&tidy(right)),
            Reading::Number => number(left)?.total_cmp(&number(right)?),
            Reading::Date | Reading::Month => {
                let (mut lefts, mut rights) = (dates(left)?, dates(right)?);
                if self.compare_as == Reading::Month {
                    for date in lefts.iter_mut().chain(&mut rights) {
                        *date = date.with_day(1).unwrap_or(*date);
                    }
                }
                let mut verdicts = lefts.iter().flat_map(|left| rights.iter().map(|right| left.cmp(right)));
                let first = verdicts.next().unwrap_or(Ordering::Equal);
                if verdicts.any(|other| self.operator.holds(other) != self.operator.holds(first)) {
                    return Err(format!(
                        "comparing \"{left}\" with \"{right}\" depends on whether day or month comes first; say so with \
                         a format, such as `|%Y-%m-%d` or `|day_first|%Y-%m-%d`"
                    ));
                }
                first
            }
        };
        Ok(self.operator.holds(order))
    }
}

fn number(text: &str) -> Result<f64, String> {
    let number = format::number(text).and_then(|plain| plain.parse::<f64>().ok());
    // Adding zero makes -0 and 0 one number.
    number.map(|number| number + 0.0).ok_or_else(|| format!("\"{text}\" is not a number"))
}

/// Every date that the text may mean.
fn dates(text: &str) -> Result<Vec<NaiveDate>, String> {
    let mut dates: Vec<_> = format::date_readings(text).into_iter().map(|(_, date)| date).collect();
    if dates.is_empty() {
        dates.push(month(text).ok_or_else(|| format!("\"{text}\" is not a date"))?);
    }
    Ok(dates)
}

fn month(text: &str) -> Option<NaiveDate> {
    // The day goes last after a year that comes first, as in "2031-03" and "2031 March".
    format::parse_date(&format!("{text}-01"), false).or_else(|| format::parse_date(&format!("01 {text}"), true))
}

/// The one month that a page names with its year, as a calendar's heading does, and the nodes that say it.
pub fn month_shown(page: &Snapshot) -> Option<(NaiveDate, Vec<&Node>)> {
    let is_read = |node: &&Node| node.kind != NodeKind::Region && !node.is(NodeState::Covered);
    let nodes = page.shown().filter(is_read).collect_vec();
    // The month and the year may each be a button.
    let has_a_year = |node: &&Node| {
        let name = node.element.text_shown();
        name.len() <= LONGEST_MONTH
            && name.split(|letter: char| !letter.is_ascii_digit()).any(|digits| digits.len() == 4)
    };
    let runs = nodes.windows(1).chain(nodes.windows(2)).filter(|own| own.iter().any(has_a_year));
    let texts = runs.map(|own| (own.iter().map(|node| node.element.text_shown()).join(" "), own));
    let named = texts
        .filter(|(text, _)| text.contains(char::is_alphabetic))
        .filter_map(|(text, own)| Some((month(&text)?, own.to_vec())));
    named.unique_by(|(month, _)| *month).exactly_one().ok()
}

#[cfg(test)]
mod tests {
    use super::Operator::*;
    use super::*;

    fn compare(compare_as: Reading, left: &str, operator: Operator, right: &str) -> Option<bool> {
        Predicate { operator, compare_as, ..Predicate::default() }.compare(left, right).ok()
    }

    #[test]
    fn sides_are_compared_as_asked() {
        assert_eq!(compare(Reading::Text, " PAID ", Equals, "Paid"), Some(true));
        assert_eq!(compare(Reading::Text, "Unpaid", Equals, "Paid"), Some(false));
        assert_eq!(compare(Reading::ExactText, " Paid ", Equals, "Paid"), Some(true));
        assert_eq!(compare(Reading::ExactText, "PAID", Equals, "Paid"), Some(false));
        assert_eq!(compare(Reading::Number, "$1,200.00", GreaterThan, "999"), Some(true));
        assert_eq!(compare(Reading::Number, "-0", AtLeast, "0.00"), Some(true));
        assert_eq!(compare(Reading::Date, "March 2031", LessThan, "2031-04"), Some(true));
        assert_eq!(compare(Reading::Date, "03/04/2031", LessThan, "2031-12-01"), Some(true));
    }

    #[test]
    fn a_value_that_cannot_be_read_decides_nothing() {
        assert_eq!(compare(Reading::Number, "n/a", NotEquals, "5"), None);
        assert_eq!(compare(Reading::Number, "1.250,00", LessThan, "5"), None);
        assert_eq!(compare(Reading::Date, "", AtMost, "2031-01-01"), None);
        assert_eq!(compare(Reading::Date, "03/04/2031", LessThan, "2031-04-01"), None);
    }
}
