//! A pool's slots, and who holds them.

use std::collections::HashMap;
use std::sync::Arc;

use tokio::sync::{OwnedSemaphorePermit, Semaphore, watch};
use uuid::Uuid;

pub struct Slots {
    pub regular: Arc<Semaphore>,
    /// For an organization that holds none while all the regular ones are taken.
    pub spare: Arc<Semaphore>,
    concurrency: usize,
    /// How many each organization holds.
    holders: watch::Sender<HashMap<Uuid, usize>>,
}

/// Dropping it frees the slot.
pub struct Slot {
    slots: Arc<Slots>,
    organization_id: Uuid,
    _permit: OwnedSemaphorePermit,
}

impl Slots {
    pub fn new(concurrency: usize, spare: usize) -> Arc<Self> {
        let [regular, spare] = [concurrency, spare].map(|slots| Arc::new(Semaphore::new(slots)));
        Arc::new(Self { regular, spare, concurrency, holders: watch::Sender::default() })
    }

    pub fn occupy(self: &Arc<Self>, organization_id: Uuid, permit: OwnedSemaphorePermit) -> Slot {
        self.holders.send_modify(|holders| *holders.entry(organization_id).or_default() += 1);
        Slot { slots: self.clone(), organization_id, _permit: permit }
    }

    /// Waits until the pool is full, and gives the organizations that fill it.
    pub async fn holders_once_full(&self) -> Vec<Uuid> {
        let mut holders = self.holders.subscribe();
        let full = holders.wait_for(|holders| holders.values().sum::<usize>() >= self.concurrency).await;
        full.map(|holders| holders.keys().copied().collect()).unwrap_or_default()
    }
}

impl Drop for Slot {
    fn drop(&mut self) {
        self.slots.holders.send_modify(|holders| {
            holders.entry(self.organization_id).and_modify(|held| *held -= 1);
            if holders.get(&self.organization_id) == Some(&0) {
                holders.remove(&self.organization_id);
            }
        });
    }
}
