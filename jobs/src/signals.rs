//! Wakes tasks when something changes in Postgres, over one `LISTEN` connection for the whole process.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use sqlx::postgres::PgListener;
use sqlx::{PgExecutor, PgPool};
use tokio::sync::{mpsc, watch};
use tokio::time::{Instant, sleep, timeout, timeout_at};
use tokio_util::task::AbortOnDropHandle;
use uuid::Uuid;

use crate::Kind;
use crate::connection::within;

/// A payload is a comma-separated list of topics: ids, kinds of job, or [`CANCEL_TOPIC`].
const CHANNEL: &str = "legwork_changed";
pub(crate) const CANCEL_TOPIC: &str = "cancel";
const SAFETY_TICK: Duration = Duration::from_secs(5);
const RECONNECT_PAUSE: Duration = Duration::from_millis(250);
/// A connection that is silent for this long is tested, since a broken network gives no sign.
const SILENCE: Duration = Duration::from_secs(15);
/// The announcements of this long become one.
const ANNOUNCEMENT_GAP: Duration = Duration::from_millis(2);

#[derive(Clone)]
pub struct Signals {
    topics: Topics,
    announcements: mpsc::UnboundedSender<Kind>,
    _tasks: Arc<[AbortOnDropHandle<()>; 2]>,
}

impl Signals {
    /// Keeps one of the pool's connections.
    pub fn start(pool: PgPool) -> Self {
        let topics = Topics::default();
        let (announcements, announced) = mpsc::unbounded_channel();
        let announcer = tokio::spawn(keep_announcing(pool.clone(), topics.clone(), announced));
        let listener = tokio::spawn(keep_listening(pool, topics.clone()));
        Self { topics, announcements, _tasks: Arc::new([announcer, listener].map(AbortOnDropHandle::new)) }
    }

    /// Wakes the pools of this kind in every process, for jobs that are committed already.
    pub fn announce(&self, kind: Kind) {
        let _ = self.announcements.send(kind);
    }

    /// Reads again whenever `id` may have changed, until the reading is done or `patience` has passed.
    pub async fn wait_until<T, E, Reading: Future<Output = Result<T, E>>>(
        &self,
        id: Uuid,
        patience: Duration,
        read: impl Fn() -> Reading,
        is_done: impl Fn(&T) -> bool,
    ) -> Result<T, E> {
        let deadline = Instant::now() + patience;
        let mut changes = self.subscribe(id);
        loop {
            let state = read().await?;
            if is_done(&state) || Instant::now() >= deadline {
                return Ok(state);
            }
            let _ = timeout_at(deadline, changes.changed()).await;
        }
    }

    /// Subscribe first and read the state second, and no change is missed.
    pub fn subscribe(&self, id: Uuid) -> Subscription {
        self.subscribe_to(id.to_string())
    }

    pub(crate) fn subscribe_to(&self, topic: String) -> Subscription {
        let changes = self.topics.lock().entry(topic.clone()).or_default().subscribe();
        Subscription { topics: self.topics.clone(), topic, changes, next_tick: Instant::now() + SAFETY_TICK }
    }
}

/// Wakes the subscribers of `id` in every process, once the executor's transaction commits.
pub async fn notify(executor: impl PgExecutor<'_>, id: Uuid) -> sqlx::Result<()> {
    notify_topic(executor, &id.to_string()).await
}

pub(crate) async fn notify_topic(executor: impl PgExecutor<'_>, topic: &str) -> sqlx::Result<()> {
    sqlx::query!("SELECT FROM pg_notify($1, $2)", CHANNEL, topic).execute(executor).await?;
    Ok(())
}

pub struct Subscription {
    topics: Topics,
    topic: String,
    changes: watch::Receiver<()>,
    next_tick: Instant,
}

impl Subscription {
    /// Whether a notification or a reconnect has come since it was last asked.
    pub fn take_change(&mut self) -> bool {
        self.changes.borrow_and_update().has_changed()
    }

    /// Returns when the subject may have changed: on a notification, after a reconnect, or every few seconds.
    /// Cancel safe.
    pub async fn changed(&mut self) {
        let _ = timeout_at(self.next_tick, self.changes.changed()).await;
        self.next_tick = Instant::now() + SAFETY_TICK;
    }
}

impl Drop for Subscription {
    fn drop(&mut self) {
        let mut topics = self.topics.lock();
        // The receiver goes under the lock, so that of two last subscribers one sees that it is the last.
        self.changes = watch::channel(()).1;
        if topics.get(&self.topic).is_some_and(watch::Sender::is_closed) {
            topics.remove(&self.topic);
        }
    }
}

#[derive(Clone, Default)]
struct Topics(Arc<Mutex<HashMap<String, watch::Sender<()>>>>);

impl Topics {
    fn lock(&self) -> MutexGuard<'_, HashMap<String, watch::Sender<()>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn wake(&self, payload: &str) {
        let topics = self.lock();
        payload.split(',').filter_map(|topic| topics.get(topic)).for_each(|topic| topic.send_replace(()));
    }

    fn wake_all(&self) {
        self.lock().values().for_each(|topic| topic.send_replace(()));
    }
}

/// An announcement that is lost only delays its jobs, until their pools next poll.
async fn keep_announcing(pool: PgPool, topics: Topics, mut announced: mpsc::UnboundedReceiver<Kind>) {
    let mut kinds = Vec::new();
    while announced.recv_many(&mut kinds, usize::MAX).await > 0 {
        for topic in kinds.drain(..).map(Kind::name).collect::<HashSet<_>>() {
            topics.wake(topic);
            if let Err(error) = within(SAFETY_TICK, notify_topic(&pool, topic)).await {
                tracing::debug!(%error, "cannot announce new jobs");
            }
        }
        sleep(ANNOUNCEMENT_GAP).await;
    }
}

async fn keep_listening(pool: PgPool, topics: Topics) {
    while !pool.is_closed() {
        if let Err(error) = listen(&pool, &topics).await {
            tracing::debug!(%error, "not listening for notifications");
        }
        sleep(RECONNECT_PAUSE).await;
    }
}

/// Returns when the connection is lost.
async fn listen(pool: &PgPool, topics: &Topics) -> sqlx::Result<()> {
    let mut listener = PgListener::connect_with(pool).await?;
    listener.eager_reconnect(false);
    listener.listen(CHANNEL).await?;
    topics.wake_all();
    loop {
        match timeout(SILENCE, listener.try_recv()).await {
            Ok(received) => match received? {
                Some(notification) => topics.wake(notification.payload()),
                None => return Ok(()),
            },
            Err(_) => {
                within(SILENCE, sqlx::query("SELECT").execute(&mut listener)).await?;
            }
        }
    }
}
