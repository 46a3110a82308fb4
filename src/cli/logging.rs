use std::io::{IsTerminal, stderr};

use tracing::Level;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::fmt;
use tracing_subscriber::prelude::*;

/// Logs to standard error: text for a terminal, JSON lines for anything else.
pub fn start(level: Level) {
    // Libraries log prompts, page text and typed values at their lower levels, so those never pass.
    let ours = Targets::new().with_target("legwork", level).with_target("sqlx", Level::ERROR);
    let lines = match stderr().is_terminal() {
        true => fmt::layer().compact().with_writer(stderr).boxed(),
        false => fmt::layer().json().flatten_event(true).with_span_list(true).with_writer(stderr).boxed(),
    };
    tracing_subscriber::registry().with(lines).with(ours).init();
}
