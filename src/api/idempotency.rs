//! The `Idempotency-Key` header, which every POST that answers 202 takes.

use std::sync::{Arc, Mutex, PoisonError};

use futures::TryStreamExt;
use poem::{Request, RequestBody};
use poem_openapi::registry::{MetaParamIn, MetaSchema, MetaSchemaRef};
use poem_openapi::{ApiExtractor, ApiExtractorType, ExtractParamOptions};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::json;
use sha2::{Digest, Sha256};

use crate::app::App;
use crate::error::{Error, ErrorCode, Result};
use crate::jobs::idempotency::{KeyUse, Work};

pub(super) const HEADER: &str = "Idempotency-Key";
const MAX_KEY_BYTES: usize = 255;
pub(super) const DESCRIPTION: &str = "Makes the request safe to send again. For 24 hours, the same request with the same key \
    starts nothing new, and answers with what the first one started, as that is now. Another request with the key \
    answers 422. Keys are scoped to the organization.";

/// Goes before the body among a route's arguments, since it watches the body being read.
pub struct Idempotency(Option<Keyed>);

struct Keyed {
    app: Arc<App>,
    key: Vec<u8>,
    request: Arc<Mutex<Sha256>>,
}

impl Idempotency {
    /// Does `work` in `tx`, unless this request already has. Gives what it made: an id, from which to build the answer.
    pub async fn once<W: Work, T: Serialize + DeserializeOwned + Sync>(
        self,
        tx: &mut W,
        work: impl AsyncFnOnce(&mut W) -> Result<T>,
    ) -> Result<T> {
        let Some(Keyed { app, key, request }) = self.0 else { return work(tx).await };
        let request = request.lock().unwrap_or_else(PoisonError::into_inner).clone().finalize();
        let key = KeyUse::new(&app.cipher, tx.tenant(), &key, &request);
        if let Some(made) = key.earlier(tx.connection()).await? {
            return Ok(made);
        }
        let made = work(tx).await?;
        key.remember(tx.connection(), &made).await?;
        Ok(made)
    }
}

impl<'a> ApiExtractor<'a> for Idempotency {
    const TYPES: &'static [ApiExtractorType] = &[ApiExtractorType::Parameter];
    type ParamType = ();
    type ParamRawType = ();

    fn param_in() -> Option<MetaParamIn> {
        Some(MetaParamIn::Header)
    }

    fn param_schema_ref() -> Option<MetaSchemaRef> {
        let schema = MetaSchema { min_length: Some(1), max_length: Some(MAX_KEY_BYTES), ..MetaSchema::new("string") };
        Some(MetaSchemaRef::Inline(Box::new(MetaSchema { title: Some(HEADER.into()), ..schema })))
    }

    async fn from_request(
        request: &'a Request,
        body: &mut RequestBody,
        _: ExtractParamOptions<()>,
    ) -> poem::Result<Self> {
        let Some(key) = request.headers().get(HEADER) else { return Ok(Self(None)) };
        if !(1..=MAX_KEY_BYTES).contains(&key.len()) {
            let message = format!("{HEADER} must have 1 to {MAX_KEY_BYTES} characters");
            return Err(Error::invalid(ErrorCode::InvalidParameter, message).at(HEADER).into());
        }
        // How long the client waits for the answer does not change what it asks for.
        let query = request.uri().query().unwrap_or_default().split('&');
        let mut query: Vec<&str> = query.filter(|pair| !pair.is_empty() && !pair.starts_with("wait=")).collect();
        query.sort_unstable();
        let hash = Arc::new(Mutex::new(Sha256::new_with_prefix(json!([request.uri().path(), query]).to_string())));
        let watcher = hash.clone();
        let chunks = body.take()?.into_bytes_stream();
        let chunks =
            chunks.inspect_ok(move |chunk| watcher.lock().unwrap_or_else(PoisonError::into_inner).update(chunk));
        *body = RequestBody::new(poem::Body::from_bytes_stream(chunks));
        let app = request.data::<Arc<App>>().expect("the endpoint carries the app").clone();
        Ok(Self(Some(Keyed { app, key: key.as_bytes().into(), request: hash })))
    }
}
