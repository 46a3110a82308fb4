//! Prometheus metrics: the queues as Postgres has them, and the attempts of this process.

use std::sync::LazyLock;
use std::sync::atomic::AtomicU64;
use std::time::Duration;

use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::Registry;

use crate::Kind;
use crate::admin::QueueInfo;

type Labels<const N: usize> = [(&'static str, &'static str); N];
type Reading = fn(&QueueInfo) -> f64;

static ATTEMPTS: LazyLock<Family<Labels<2>, Counter>> = LazyLock::new(Family::default);
static DURATIONS: LazyLock<Family<Labels<1>, Histogram>> =
    LazyLock::new(|| Family::new_with_constructor(|| Histogram::new(exponential_buckets(0.001, 4.0, 12))));

const GAUGES: [(&str, &str, Reading); 8] = [
    ("queue_depth", "Jobs that wait for a free slot", |queue| queue.depth as f64),
    ("queue_delayed", "Jobs that wait out a back-off or a snooze", |queue| queue.delayed as f64),
    ("queue_running", "Jobs that are running", |queue| queue.running as f64),
    ("queue_failed", "Failed jobs that nobody has dealt with", |queue| queue.failed as f64),
    ("queue_oldest_wait_seconds", "The longest wait for a free slot", |queue| queue.oldest_wait_seconds),
    ("queue_workers", "Live processes that work this queue", |queue| queue.workers as f64),
    ("queue_slots", "Jobs that the live workers can run at once", |queue| queue.slots as f64),
    ("queue_paused", "1 while the queue is paused", |queue| f64::from(u8::from(queue.paused))),
];

/// In the OpenMetrics text format.
pub fn render(queues: &[QueueInfo]) -> String {
    let mut registry = Registry::with_prefix("legwork");
    for (name, help, read) in GAUGES {
        let gauges = Family::<Labels<1>, Gauge<f64, AtomicU64>>::default();
        for queue in queues {
            gauges.get_or_create(&[("kind", queue.kind.name())]).set(read(queue));
        }
        registry.register(name, help, gauges);
    }
    registry.register("job_attempts", "Attempts that ended in this process", ATTEMPTS.clone());
    registry.register("job_attempt_seconds", "How long this process's attempts took", DURATIONS.clone());
    let mut text = String::new();
    prometheus_client::encoding::text::encode(&mut text, &registry).expect("a string takes any write");
    text
}

pub(crate) struct PoolMetrics {
    kind: Kind,
    durations: Histogram,
}

impl PoolMetrics {
    pub fn of(kind: Kind) -> Self {
        Self { kind, durations: DURATIONS.get_or_create_owned(&[("kind", kind.name())]) }
    }

    pub fn observe(&self, outcome: &'static str, took: Duration) {
        ATTEMPTS.get_or_create(&[("kind", self.kind.name()), ("outcome", outcome)]).inc();
        self.durations.observe(took.as_secs_f64());
    }
}
