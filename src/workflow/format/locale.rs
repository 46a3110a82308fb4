//! The language and the time zone that a browser tells pages.

use chrono_tz::Tz;
use icu_locale_core::LanguageIdentifier;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::error::{Error, ErrorCode, Result};

/// By it, pages choose their language, their clock, and how they spell dates and numbers.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Locale {
    /// Such as `de-DE`. Default: no language is asked for, and scripts see `en-US`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub language: Option<String>,
    /// Such as `Europe/Berlin`. Default: the worker's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub time_zone: Option<String>,
}

impl Locale {
    pub fn check(&self) -> Result<()> {
        let fault = |field: &str, wanted: &str| {
            Err(Error::invalid(ErrorCode::InvalidLocale, format!("locale.{field} must be {wanted}"))
                .at(format!("locale.{field}")))
        };
        match (&self.language, &self.time_zone) {
            (Some(_), _) if self.identifier().is_none() => fault("language", "a language tag, such as de or pt-BR"),
            (_, Some(zone)) if zone.parse::<Tz>().is_err() => {
                fault("time_zone", "a zone's name, such as Europe/Berlin")
            }
            _ => Ok(()),
        }
    }

    /// Whether 03/04/2031 is in April there.
    pub fn puts_the_day_first(&self) -> bool {
        self.identifier().is_some_and(|it| match it.language.as_str() {
            "en" => it.region.is_some_and(|region| !["US", "CA", "PH"].contains(&region.as_str())),
            language => !["ja", "ko", "zh"].contains(&language),
        })
    }

    fn identifier(&self) -> Option<LanguageIdentifier> {
        self.language.as_ref()?.parse().ok()
    }
}
