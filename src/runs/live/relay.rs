//! Carries messages between a viewer's API process and a run's worker, as Postgres notifications. No table holds them.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, Weak};

use base64::prelude::*;
use itertools::Itertools;
use serde::Serialize;
use serde::de::DeserializeOwned;
use sqlx::postgres::{PgListener, PgPoolOptions};
use tokio::sync::broadcast;
use tokio_util::task::AbortOnDropHandle;
use uuid::Uuid;

use crate::error::Result;
use crate::secrets::Cipher;
use crate::tenancy::Db;

/// In base64, and with its heading, a piece stays under the 8,000 bytes of a notification.
const PIECE_BYTES: usize = 5_850;
/// A reader that is further behind loses the oldest.
const BACKLOG: usize = 64;

type Readers = Arc<Mutex<HashMap<Uuid, broadcast::Sender<Arc<[u8]>>>>>;

/// One direction. A process listens only while it has a reader, on a connection of its own.
#[derive(Clone)]
pub struct Relay {
    channel: &'static str,
    db: Db,
    cipher: Cipher,
    readers: Readers,
    listening: Arc<tokio::sync::Mutex<Weak<AbortOnDropHandle<()>>>>,
}

pub struct Reader {
    messages: broadcast::Receiver<Arc<[u8]>>,
    organization_id: Uuid,
    cipher: Cipher,
    _listening: Arc<AbortOnDropHandle<()>>,
}

impl Relay {
    pub fn new(channel: &'static str, db: Db, cipher: Cipher) -> Self {
        Self { channel, db, cipher, readers: Arc::default(), listening: Arc::default() }
    }

    pub async fn send(&self, organization_id: Uuid, run_id: Uuid, message: &impl Serialize) -> Result<()> {
        let sealed = self.cipher.seal_json(organization_id, message);
        let pieces = sealed.chunks(PIECE_BYTES);
        let count = pieces.len();
        let pieces =
            (1..).zip(pieces).map(|(n, piece)| format!("{run_id} {n} {count} {}", BASE64_STANDARD.encode(piece)));
        // One transaction's notifications arrive in order, with no other's between them.
        let pieces = pieces.collect_vec();
        sqlx::query!("SELECT FROM unnest($2::text[]) piece, pg_notify($1, piece)", self.channel, &pieces)
            .execute(self.db.system())
            .await?;
        Ok(())
    }

    /// Gives all that is sent for the run once this has returned.
    pub async fn read(&self, organization_id: Uuid, run_id: Uuid) -> Result<Reader> {
        let mut listening = self.listening.lock().await;
        let task = match listening.upgrade() {
            Some(task) => task,
            None => Arc::new(self.listen().await?),
        };
        *listening = Arc::downgrade(&task);
        let mut readers = self.readers.lock().expect("no holder panics");
        readers.retain(|_, run| run.receiver_count() > 0);
        let messages = readers.entry(run_id).or_insert_with(|| broadcast::Sender::new(BACKLOG)).subscribe();
        Ok(Reader { messages, organization_id, cipher: self.cipher.clone(), _listening: task })
    }

    async fn listen(&self) -> Result<AbortOnDropHandle<()>> {
        let options = Arc::unwrap_or_clone(self.db.system().connect_options());
        let pool = PgPoolOptions::new().max_connections(1).connect_lazy_with(options);
        let mut listener = PgListener::connect_with(&pool).await?;
        listener.listen(self.channel).await?;
        let readers = self.readers.clone();
        Ok(AbortOnDropHandle::new(tokio::spawn(async move {
            let mut message = Vec::new();
            loop {
                match listener.recv().await {
                    Ok(notification) => drop(gather(notification.payload(), &mut message, &readers)),
                    Err(_) => tokio::time::sleep(super::HEARTBEAT).await,
                }
            }
        })))
    }
}

fn gather(payload: &str, message: &mut Vec<u8>, readers: &Readers) -> Option<()> {
    let (run_id, number, count, piece) = payload.split(' ').collect_tuple()?;
    let run = readers.lock().expect("no holder panics").get(&run_id.parse().ok()?)?.clone();
    if number == "1" {
        message.clear();
    }
    BASE64_STANDARD.decode_vec(piece, message).ok()?;
    (number == count).then(|| drop(run.send(std::mem::take(message).into())))
}

impl Reader {
    /// Passes over a message of which a piece was missed. Cancel safe.
    pub async fn next<T: DeserializeOwned>(&mut self) -> T {
        loop {
            if let Ok(sealed) = self.messages.recv().await
                && let Ok(message) = self.cipher.open_json(self.organization_id, &sealed)
            {
                return message;
            }
        }
    }
}
