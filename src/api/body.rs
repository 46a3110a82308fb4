//! Reads a request's body within its limit and the process's budget of memory.

use std::io::SeekFrom;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use bytes::Bytes;
use poem::{Endpoint, IntoResponse, Request, Response};
use tokio::io::{AsyncReadExt, AsyncSeekExt, AsyncWriteExt};
use uuid::Uuid;

use crate::app::App;
use crate::error::{Error, ErrorCode, ErrorKind, Result};
use crate::memory::{self, Reservation};
use crate::spreadsheet;

/// How long the rest of a refused body is taken and thrown away.
const LINGER: Duration = Duration::from_secs(10);
/// A longer body arrives in a file, so that a slow sender holds no memory.
const CHUNK_BYTES: u64 = 256 << 10;
/// How far into a form its file begins.
const FORM_HEAD_BYTES: usize = 2048;

/// What is known of a request for as long as it is being answered.
#[derive(Default)]
pub struct Account {
    pub organization_id: OnceLock<Uuid>,
    pub reservation: OnceLock<Reservation>,
}

impl Account {
    pub fn of(request: &Request) -> &Self {
        request.data::<Arc<Self>>().expect("`around` has opened it")
    }
}

pub async fn around(endpoint: Arc<impl Endpoint>, mut request: Request) -> poem::Result<Response> {
    let account = Arc::<Account>::default();
    request.set_data(account.clone());
    endpoint.call(request).await.map(IntoResponse::into_response)
}

/// Its memory stays reserved until the request is answered.
pub async fn read_json(request: &Request, body: poem::Body, max_mib: usize) -> Result<Bytes> {
    let (bytes, reservation) = read(request, body, max_mib).await?;
    drop(Account::of(request).reservation.set(reservation));
    Ok(bytes)
}

pub async fn read(request: &Request, body: poem::Body, max_mib: usize) -> Result<(Bytes, Reservation)> {
    let malformed =
        |error: std::io::Error| Error::new(ErrorKind::Malformed, ErrorCode::MalformedBody, error.to_string());
    let no_room = |error| {
        Error::unavailable(ErrorCode::FilesUnavailable, "the body cannot be kept; is the disk full?").because(error)
    };
    let mut reader = body.into_async_read().take((max_mib << 20) as u64 + 1);
    let mut bytes = Vec::new();
    let mut length = (&mut reader).take(CHUNK_BYTES).read_to_end(&mut bytes).await.map_err(malformed)?;
    // A workbook is packed, and does not show what it takes.
    let is_workbook = (0..length.min(FORM_HEAD_BYTES)).any(|at| spreadsheet::is_workbook(&bytes[at..]));
    let (mut needed, mut spool) = (memory::to_parse(&bytes), None);
    if length == CHUNK_BYTES as usize {
        let file = spool.insert(tokio::fs::File::from_std(tempfile::tempfile().map_err(no_room)?));
        while !bytes.is_empty() {
            file.write_all(&bytes).await.map_err(no_room)?;
            bytes.clear();
            length += (&mut reader).take(CHUNK_BYTES).read_to_end(&mut bytes).await.map_err(malformed)?;
            needed += memory::to_parse(&bytes);
        }
        file.flush().await.map_err(no_room)?;
    }
    if reader.limit() == 0 {
        // A client that is still sending would see a broken connection instead of the refusal.
        let discard = async move { tokio::io::copy(&mut reader.into_inner(), &mut tokio::io::sink()).await };
        tokio::spawn(tokio::time::timeout(LINGER, discard));
        return Err(Error::new(
            ErrorKind::TooLarge,
            ErrorCode::BodyTooLarge,
            format!("the body is over the limit of {max_mib} MiB"),
        ));
    }
    let app = request.data::<Arc<App>>().expect("the endpoint carries the app");
    let organization_id = Account::of(request).organization_id.get().copied().unwrap_or_default();
    let reservation = app.runs.memory.reserve(organization_id, if is_workbook { usize::MAX } else { needed }).await?;
    if let Some(mut file) = spool {
        bytes.reserve_exact(length);
        file.seek(SeekFrom::Start(0)).await.map_err(no_room)?;
        file.read_to_end(&mut bytes).await.map_err(no_room)?;
    }
    Ok((bytes.into(), reservation))
}
