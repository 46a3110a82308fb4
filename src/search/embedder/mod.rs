//! Turns text into vectors, with a model in this process or a provider's.

mod bert;
mod files;
mod local;
mod provider;
mod tokenizer;
mod wording;

use std::collections::HashMap;
use std::sync::Arc;

use anyhow::{Result, ensure};
use itertools::Itertools;
use moka::sync::Cache;
use uuid::Uuid;

use self::local::LocalModel;
use self::provider::Provider;
pub use self::wording::WordingModel;
use super::SearchSettings;

/// Forks, listings and heals repeat a text that was just embedded.
const REMEMBERED_TEXTS: u64 = 4096;
/// Best first: the 8-bit model is a quarter of the size, and ranks as well.
const WEIGHTS: &[&str] = &["onnx/model_quantized.onnx", "onnx/model.onnx", "model.onnx"];

pub type Vector = Vec<f32>;

pub struct Embedder {
    model: Model,
    remembered: Cache<String, Vector>,
    /// Differs between models whose vectors cannot be compared.
    pub identity: Uuid,
    pub dimensions: usize,
}

enum Model {
    Local(Arc<LocalModel>),
    Provider(Provider),
}

impl Embedder {
    pub async fn load(settings: &SearchSettings) -> Result<Self> {
        let (model, identity) = if let Some(url) = &settings.embedding_url {
            let identity = Uuid::new_v5(&Uuid::NAMESPACE_URL, settings.embedding_model.as_bytes());
            (Model::Provider(Provider::new(url, settings)?), identity)
        } else {
            let tokenizer = files::find(&settings.embedding_model, &["tokenizer.json"], settings).await?;
            let weights = files::find(&settings.embedding_model, WEIGHTS, settings).await?;
            let model = tokio::task::spawn_blocking(move || LocalModel::load(&tokenizer, &weights)).await??;
            let identity = model.identity;
            (Model::Local(Arc::new(model)), identity)
        };
        let dimensions = model.embed(&["legwork"]).await?.concat().len();
        ensure!(dimensions > 0, "the model gave an empty vector");
        Ok(Self { model, remembered: Cache::new(REMEMBERED_TEXTS), identity, dimensions })
    }

    /// A vector for each text.
    pub async fn embed<'a>(&self, texts: &[&'a str]) -> Result<HashMap<&'a str, Vector>> {
        let mut vectors: HashMap<_, _> =
            texts.iter().filter_map(|text| Some((*text, self.remembered.get(*text)?))).collect();
        let fresh: Vec<&str> = texts.iter().copied().filter(|text| !vectors.contains_key(text)).unique().collect();
        let embedded = self.model.embed(&fresh).await?;
        for (text, vector) in fresh.into_iter().zip(embedded) {
            ensure!(vector.len() == self.dimensions, "the model's vectors changed in length");
            self.remembered.insert(text.to_owned(), vector.clone());
            vectors.insert(text, vector);
        }
        Ok(vectors)
    }

    /// Queries are not remembered: they hold personal values.
    pub async fn embed_query(&self, query: &str) -> Result<Vector> {
        Ok(self.model.embed(&[query]).await?.concat())
    }
}

impl Model {
    async fn embed(&self, texts: &[&str]) -> Result<Vec<Vector>> {
        match self {
            Self::Local(model) => model.embed(texts).await,
            Self::Provider(provider) => provider.embed(texts).await,
        }
    }
}
