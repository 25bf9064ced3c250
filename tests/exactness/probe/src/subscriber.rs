//! Puts `tracing`'s spans and events into the trace.

use tracing_subscriber::fmt::format::FmtSpan;

/// Prints each event, and each time that a span is made, entered or left.
pub fn print_tracing() {
    let format = tracing_subscriber::fmt().without_time().with_target(false);
    format.with_max_level(tracing::Level::TRACE).with_span_events(FmtSpan::ACTIVE | FmtSpan::NEW).init();
}
