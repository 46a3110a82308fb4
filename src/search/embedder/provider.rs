//! A provider that serves OpenAI's `/embeddings`, as Gemini, Ollama and most others also do.

use std::time::Duration;

use anyhow::{Result, ensure};
use itertools::Itertools;
use reqwest::Client;
use secrecy::{ExposeSecret, SecretString};
use serde::Deserialize;
use serde_json::json;
use url::Url;

use super::Vector;
use crate::search::SearchSettings;

const TEXTS_PER_REQUEST: usize = 64;
const TIMEOUT: Duration = Duration::from_secs(30);

pub struct Provider {
    client: Client,
    url: String,
    model: String,
    key: Option<SecretString>,
}

#[derive(Deserialize)]
struct Reply {
    data: Vec<Embedded>,
}

#[derive(Deserialize)]
struct Embedded {
    #[serde(default)]
    index: usize,
    embedding: Vector,
}

impl Provider {
    pub fn new(base: &Url, settings: &SearchSettings) -> Result<Self> {
        Ok(Self {
            client: crate::network::client().timeout(TIMEOUT).build()?,
            url: format!("{}/embeddings", base.as_str().trim_end_matches('/')),
            model: settings.embedding_model.clone(),
            key: settings.embedding_key.clone(),
        })
    }

    pub async fn embed(&self, texts: &[&str]) -> Result<Vec<Vector>> {
        let mut vectors = Vec::new();
        for texts in texts.chunks(TEXTS_PER_REQUEST) {
            let mut request = self.client.post(&self.url).json(&json!({"model": self.model, "input": texts}));
            if let Some(key) = &self.key {
                request = request.bearer_auth(key.expose_secret());
            }
            let Reply { data } = request.send().await?.error_for_status()?.json().await?;
            ensure!(data.len() == texts.len(), "the provider gave {} vectors for {} texts", data.len(), texts.len());
            vectors.extend(data.into_iter().sorted_by_key(|item| item.index).map(|item| item.embedding));
        }
        Ok(vectors)
    }
}
