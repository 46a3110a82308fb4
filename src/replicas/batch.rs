//! Gathers the workflows of jobs that run at the same time into one write.

use std::sync::Arc;

use anyhow::anyhow;
use itertools::Itertools;
use tokio::sync::{Mutex, Semaphore, oneshot};
use uuid::Uuid;

use crate::error::{Error, ErrorCode, Result};

type Reply = oneshot::Sender<Result<(), Arc<Error>>>;

/// Never waits for a batch to fill: the caller that gets a free lane writes for all who are waiting.
pub struct Batcher {
    waiting: Mutex<Vec<(Uuid, Reply)>>,
    lanes: Semaphore,
}

impl Batcher {
    pub fn new(lanes: usize) -> Self {
        Self { waiting: Mutex::default(), lanes: Semaphore::new(lanes) }
    }

    /// Returns once `id` was in a batch, given to this caller's `write` or to another's.
    pub async fn join<F: Future<Output = Result<()>>>(
        &self,
        id: Uuid,
        write: impl FnOnce(Vec<Uuid>) -> F,
    ) -> Result<()> {
        let (reply, mut replied) = oneshot::channel();
        self.waiting.lock().await.push((id, reply));
        let outcome = tokio::select! {
            biased;
            outcome = &mut replied => outcome,
            lane = self.lanes.acquire() => {
                self.lead(write).await;
                drop(lane);
                replied.await
            }
        };
        let outcome =
            outcome.map_err(|_| Error::unavailable(ErrorCode::BatchInterrupted, "its batch was interrupted"))?;
        outcome.map_err(|error| Error {
            source: error.source.as_ref().map(|source| anyhow!("{source:#}")),
            ..Error::new(error.kind, error.code, &error.message)
        })
    }

    async fn lead<F: Future<Output = Result<()>>>(&self, write: impl FnOnce(Vec<Uuid>) -> F) {
        let batch = std::mem::take(&mut *self.waiting.lock().await);
        if batch.is_empty() {
            return;
        }
        let ids = batch.iter().map(|(id, _)| *id).unique().collect();
        let outcome = write(ids).await.map_err(Arc::new);
        for (_, reply) in batch {
            reply.send(outcome.clone()).ok();
        }
    }
}

#[cfg(test)]
mod tests {
    use futures::future::join_all;

    use super::*;

    #[tokio::test]
    async fn those_who_wait_share_the_next_batch_and_its_outcome() {
        let batcher = Batcher::new(1);
        let sizes = Mutex::new(Vec::new());
        let write = async |ids: Vec<Uuid>| {
            tokio::task::yield_now().await;
            sizes.lock().await.push(ids.len());
            if ids.len() == 1 {
                Ok(())
            } else {
                Err(Error::unavailable(ErrorCode::QdrantUnavailable, "the store is down"))
            }
        };

        let outcomes = join_all([1, 2, 3, 3, 4].map(|id| batcher.join(Uuid::from_u128(id), &write))).await;

        assert_eq!(*sizes.lock().await, [1, 3]);
        let codes: Vec<_> = outcomes.iter().map(|outcome| outcome.as_ref().err().map(|error| error.code)).collect();
        let down = Some(ErrorCode::QdrantUnavailable);
        assert_eq!(codes, [None, down, down, down, down]);
    }
}
