//! How alike two labels are, in any of some fifty languages.

use std::sync::Arc;

use anyhow::{Context, Result};
use futures::FutureExt;
use itertools::Itertools;
use tokio::sync::OnceCell;

use super::bert::Bert;
use super::tokenizer::Tokenizer;
use super::{Vector, files};
use crate::search::SearchSettings;

/// The model is fetched and loaded when a step first needs it, which most installations' steps never do.
#[derive(Clone)]
pub struct WordingModel {
    settings: Arc<SearchSettings>,
    loaded: Arc<OnceCell<Arc<Loaded>>>,
}

struct Loaded {
    tokenizer: Tokenizer,
    encoder: Bert,
}

impl WordingModel {
    pub fn new(settings: &SearchSettings) -> Option<Self> {
        (settings.wording_model != "none")
            .then(|| Self { settings: Arc::new(settings.clone()), loaded: Arc::default() })
    }

    /// The cosine between the label and each of the others. Loading goes on when its caller stops waiting.
    pub async fn similarities(&self, label: &str, others: &[String]) -> Result<Vec<f32>> {
        let this = self.clone();
        let loading = async move { this.loaded.get_or_try_init(|| load(&this.settings)).await.cloned() };
        let model = tokio::spawn(loading.boxed()).await?.context("LEGWORK_WORDING_MODEL")?;
        let texts = [label].into_iter().chain(others.iter().map(String::as_str)).map(str::to_lowercase).collect_vec();
        let vectors = tokio::task::spawn_blocking(move || model.embed(&texts)).await??;
        let dot = |one: &Vector, other: &Vector| one.iter().zip(other).map(|(one, other)| one * other).sum::<f32>();
        let own = &vectors[0];
        Ok(vectors[1..].iter().map(|other| dot(own, other) / (dot(own, own) * dot(other, other)).sqrt()).collect())
    }
}

impl Loaded {
    fn embed(&self, texts: &[String]) -> Result<Vec<Vector>> {
        let tokens: Vec<_> = texts.iter().map(|text| self.tokenizer.encode(text)).try_collect()?;
        let mut vectors = vec![Vector::new(); texts.len()];
        for places in (0..texts.len()).into_group_map_by(|place| tokens[*place].len()).into_values() {
            let of_one_length = places.iter().map(|place| tokens[*place].as_slice()).collect_vec();
            for (place, vector) in places.into_iter().zip(self.encoder.embed(&of_one_length)?) {
                vectors[place] = vector;
            }
        }
        Ok(vectors)
    }
}

async fn load(settings: &SearchSettings) -> Result<Arc<Loaded>> {
    let model = &settings.wording_model;
    let tokenizer = files::find(model, &["tokenizer.json"], settings).await?;
    let config = files::find(model, &["config.json"], settings).await?;
    let weights = files::find(model, &["model.safetensors"], settings).await?;
    let load = move || {
        let encoder = Bert::load(&config, &weights).with_context(|| format!("cannot load {}", weights.display()))?;
        Ok(Arc::new(Loaded { tokenizer: Tokenizer::load(&tokenizer)?, encoder }))
    };
    tokio::task::spawn_blocking(load).await?
}
