//! When a cron expression is next due.

use chrono::{DateTime, NaiveDate, SubsecRound, Utc};
use chrono_tz::Tz;
use croner::parser::{CronParser, FixedTimeRule};

use crate::error::{Error, ErrorCode, Result};

const MAX_CRON_BYTES: usize = 200;

pub fn next(cron: &str, timezone: &str, after: DateTime<Utc>) -> Result<DateTime<Utc>> {
    let unknown_zone = |_| {
        Error::invalid(ErrorCode::InvalidSchedule, "a time zone is an IANA name, such as America/New_York")
            .at("timezone")
    };
    let zone: Tz = timezone.parse().map_err(unknown_zone)?;
    let refuse = |why: String| Error::invalid(ErrorCode::InvalidSchedule, why).at("cron");
    if cron.len() > MAX_CRON_BYTES {
        return Err(refuse(format!("a cron expression has up to {MAX_CRON_BYTES} characters")));
    }
    // A time that is spelled out comes once in the hour that the clocks repeat, also in a list such as `1,13`.
    let parser = CronParser::builder().fixed_time_rule(FixedTimeRule::NoWildcard).build();
    let cron =
        parser.parse(cron).map_err(|error| refuse(format!("not a cron expression such as `30 2 * * *`: {error}")))?;
    let due = cron.find_next_occurrence(&after.trunc_subsecs(0).with_timezone(&zone), false);
    due.map(|due| due.to_utc()).map_err(|_| refuse("this time never comes".to_owned()))
}

pub fn today(timezone: &str) -> NaiveDate {
    Utc::now().with_timezone(&timezone.parse().unwrap_or(Tz::UTC)).date_naive()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn firings(cron: &str, from: &str) -> Vec<String> {
        let after = |time: &DateTime<Utc>| next(cron, "America/New_York", *time).ok();
        let times = std::iter::successors(from.parse().ok(), after).skip(1).take(3);
        times.map(|time| time.with_timezone(&Tz::America__New_York).format("%d %H:%M %Z").to_string()).collect()
    }

    #[test]
    fn a_nightly_time_comes_once_on_the_nights_when_the_clocks_change() {
        assert_eq!(firings("30 2 * * *", "2027-03-13T00:00:00Z"), ["13 02:30 EST", "14 03:00 EDT", "15 02:30 EDT"]);
        assert_eq!(firings("30 1 * * *", "2027-11-06T00:00:00Z"), ["06 01:30 EDT", "07 01:30 EDT", "08 01:30 EST"]);
        assert_eq!(firings("30 1,13 * * *", "2027-11-07T00:00:00Z"), ["07 01:30 EDT", "07 13:30 EST", "08 01:30 EST"]);
        // A timer that is late into the repeated hour does not fire in it again.
        assert_eq!(firings("30 1 * * *", "2027-11-07T06:10:00Z")[0], "08 01:30 EST");
    }

    #[test]
    fn what_cannot_fire_is_refused() {
        let field = |cron, zone| next(cron, zone, Utc::now()).unwrap_err().field.unwrap();
        assert_eq!(
            [field("nightly", "UTC"), field("0 0 30 2 *", "UTC"), field("0 0 * * *", "Eastern")],
            ["cron", "cron", "timezone"]
        );
    }
}
