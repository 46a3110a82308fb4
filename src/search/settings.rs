use secrecy::{ExposeSecret, SecretString};
use url::Url;

use super::embedder::Embedder;
use super::index::ServerIndex;

#[derive(Debug, Clone, clap::Args)]
pub struct SearchSettings {
    /// A Qdrant server's gRPC address, such as http://localhost:6334. Without it, `up` uses the embedded index, and
    /// `serve` searches by keywords alone.
    #[arg(long, env = "LEGWORK_QDRANT_URL", hide_env_values = true)]
    pub qdrant_url: Option<Url>,
    /// The Qdrant server's API key.
    #[arg(long, env = "LEGWORK_QDRANT_KEY", hide_env_values = true)]
    pub qdrant_key: Option<SecretString>,
    /// The sentence model: a Hugging Face repository, a folder, the name of a provider's model, or `none`.
    #[arg(long, env = "LEGWORK_EMBEDDING_MODEL", default_value = "Xenova/all-MiniLM-L6-v2")]
    pub embedding_model: String,
    /// The base URL of a provider that serves OpenAI's /embeddings, such as https://api.openai.com/v1.
    #[arg(long, env = "LEGWORK_EMBEDDING_URL", hide_env_values = true)]
    pub embedding_url: Option<Url>,
    /// That provider's key.
    #[arg(long, env = "LEGWORK_EMBEDDING_KEY", hide_env_values = true)]
    pub embedding_key: Option<SecretString>,
    /// Where models are downloaded from.
    #[arg(long, env = "HF_ENDPOINT", default_value = "https://huggingface.co")]
    pub hf_endpoint: String,
    /// A Hugging Face token, for a private or gated model.
    #[arg(long, env = "HF_TOKEN", hide_env_values = true)]
    pub hf_token: Option<SecretString>,
    /// The multilingual model that suggests what a reworded label has become: a Hugging Face repository or a folder
    /// with a BERT model in safetensors, or `none`.
    #[arg(
        long,
        env = "LEGWORK_WORDING_MODEL",
        default_value = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
    )]
    pub wording_model: String,
    /// The cosine similarity below which a workflow does not fit a query. It depends on the model.
    #[arg(long, env = "LEGWORK_MIN_SIMILARITY", default_value_t = 0.25)]
    pub min_similarity: f32,
}

impl SearchSettings {
    pub fn check(&self) -> anyhow::Result<()> {
        let urls = [("LEGWORK_QDRANT_URL", &self.qdrant_url), ("LEGWORK_EMBEDDING_URL", &self.embedding_url)];
        for (name, url) in urls {
            let is_web = url.as_ref().is_none_or(|url| matches!(url.scheme(), "http" | "https"));
            anyhow::ensure!(is_web, "{name} must begin with http:// or https://");
        }
        anyhow::ensure!(Url::parse(&self.hf_endpoint).is_ok(), "HF_ENDPOINT must be a URL");
        anyhow::ensure!(
            (-1.0..=1.0).contains(&self.min_similarity),
            "LEGWORK_MIN_SIMILARITY is a cosine, from -1 to 1"
        );
        Ok(())
    }

    /// The Qdrant server's version; `None` if there is no server.
    pub async fn check_server(&self) -> anyhow::Result<Option<String>> {
        let Some(url) = &self.qdrant_url else { return Ok(None) };
        let key = self.qdrant_key.as_ref().map(ExposeSecret::expose_secret);
        ServerIndex::new(url.as_str(), key, "legwork".to_owned(), 0)?.check().await.map(Some)
    }

    /// Loads the sentence model, which may mean downloading it. `false` if there is none.
    pub async fn check_model(&self) -> anyhow::Result<bool> {
        Ok(self.embedding_model != "none" && Embedder::load(self).await.map(|_| true)?)
    }
}
