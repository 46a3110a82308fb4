//! The run's ledger of writes. Each is noted durably before it leaves the browser.

use std::sync::Mutex;

use tokio::sync::mpsc;

use super::attempt::Attempt;
use crate::browser::Hold;
use crate::error::{ErrorCode, Result};
use crate::runs::RunError;
use crate::workflow::proof::{Ledger, Settled};

pub struct Writes<'a> {
    attempt: Attempt<'a>,
    pub held: mpsc::UnboundedSender<Hold>,
    ledger: Mutex<Ledger>,
    /// The step under way, from 1. `None` while doing it twice does no harm, whatever it sends.
    step: Mutex<Option<i32>>,
}

impl<'a> Writes<'a> {
    pub fn new(attempt: Attempt<'a>) -> (Self, mpsc::UnboundedReceiver<Hold>) {
        let (held, holds) = mpsc::unbounded_channel();
        (Self { attempt, held, ledger: Mutex::default(), step: Mutex::new(None) }, holds)
    }

    pub fn ledger(&self) -> Ledger {
        *self.ledger.lock().expect("no holder panics")
    }

    pub fn settle(&self, settled: Settled) {
        self.ledger.lock().expect("no holder panics").settle(settled);
    }

    pub fn note_refused(&self, refused: usize) {
        self.ledger.lock().expect("no holder panics").note_refused(refused);
    }

    /// With `is_blind`, the step may write in a way that its traffic would not show, and is noted at once.
    pub async fn begin_step(&self, step: Option<i32>, is_blind: bool) -> Result<(), RunError> {
        *self.step.lock().expect("no holder panics") = step;
        if is_blind { self.note(Ledger::presume).await } else { Ok(()) }
    }

    /// Runs beside the driver, and returns only if a write cannot be noted. What is held after that never leaves.
    pub async fn release_each(&self, mut holds: mpsc::UnboundedReceiver<Hold>) -> RunError {
        while let Some(hold) = holds.recv().await {
            match self.note(Ledger::send).await {
                Ok(()) => hold.release_once(),
                Err(error) => return error,
            }
        }
        std::future::pending().await
    }

    async fn note(&self, enter: fn(&mut Ledger, i32) -> bool) -> Result<(), RunError> {
        let Some(step) = *self.step.lock().expect("no holder panics") else { return Ok(()) };
        let must_be_stored = enter(&mut self.ledger.lock().expect("no holder panics"), step);
        if !must_be_stored {
            return Ok(());
        }
        self.attempt.job.note_write(step).await.map_err(|lost| RunError::new(ErrorCode::LeaseLost, lost.to_string()))
    }
}
