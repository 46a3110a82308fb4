//! The process's budget of memory for large work: bodies, files and synthesis wait for their share of it.

use std::sync::Arc;
use std::time::Duration;

use moka::sync::Cache;
use tokio::sync::{Mutex, OwnedSemaphorePermit, Semaphore};
use tokio::time::timeout;
use uuid::Uuid;

use crate::error::{Error, ErrorCode, Result};

/// Smaller work never waits behind larger.
const NEGLIGIBLE_BYTES: usize = 1 << 20;
/// Past this, freed memory is given back to the system at once.
const LARGE_KIB: usize = 32 << 10;
const PATIENCE: Duration = Duration::from_secs(60);
/// A file is held as it came, encrypted, and once more on its way.
const COPIES: usize = 4;

#[derive(Clone)]
pub struct Budget {
    free_kib: Arc<Semaphore>,
    /// Short of the whole, which a small request that waits long for its answer would keep from ever being free.
    largest_kib: usize,
    /// One of each organization's requests waits for the budget at a time, so that organizations take turns.
    turns: Cache<Uuid, Arc<Mutex<()>>>,
}

/// Drop it after what it was made for.
#[derive(Default)]
pub struct Reservation(Option<OwnedSemaphorePermit>);

impl Budget {
    pub fn new(mib: u32) -> Self {
        let size_kib = (mib as usize) << 10;
        Self {
            free_kib: Arc::new(Semaphore::new(size_kib)),
            largest_kib: size_kib - size_kib / 8,
            turns: Cache::builder().time_to_idle(PATIENCE * 2).build(),
        }
    }

    /// Work that needs more than the budget has runs beside no other large work.
    pub async fn reserve(&self, organization_id: Uuid, bytes: usize) -> Result<Reservation> {
        if bytes <= NEGLIGIBLE_BYTES {
            return Ok(Reservation::default());
        }
        let turn = self.turns.get_with(organization_id, Arc::default);
        let reserved = async {
            let _turn = turn.lock().await;
            self.free_kib.clone().acquire_many_owned((bytes >> 10).min(self.largest_kib) as u32).await
        };
        let busy = || {
            Error::unavailable(
                ErrorCode::ServerBusy,
                "the server is busy with other large work (LEGWORK_MEMORY_BUDGET); try again",
            )
        };
        Ok(Reservation(Some(timeout(PATIENCE, reserved).await.ok().and_then(Result::ok).ok_or_else(busy)?)))
    }
}

/// What it takes to store or fetch a file.
pub fn to_copy(bytes: usize) -> usize {
    bytes.saturating_mul(COPIES)
}

/// The most that JSON or CSV takes once it is read, which goes by its objects, values and rows more than by its length.
/// The figures of its pieces add up to its own.
pub fn to_parse(text: &[u8]) -> usize {
    let bytes_for = |byte: &u8| match byte {
        b'\n' => 3000,
        b'{' => 600,
        b',' | b';' | b'\t' | b'|' | b'[' => 120,
        _ => COPIES,
    };
    text.iter().map(bytes_for).sum()
}

impl Drop for Reservation {
    fn drop(&mut self) {
        if let Some(permit) = self.0.take().filter(|permit| permit.num_permits() > LARGE_KIB) {
            tokio::task::spawn_blocking(move || {
                trim_heap();
                drop(permit);
            });
        }
    }
}

/// glibc keeps what one thread has freed, while the next request grows another thread's heap.
fn trim_heap() {
    // SAFETY: it touches only free memory, under the allocator's own locks.
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    unsafe {
        nix::libc::malloc_trim(0);
    }
}
