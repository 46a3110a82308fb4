//! A sentence model's tokenizer.

use std::path::Path;

use anyhow::{Context, Result, anyhow};
use tokenizers::{EncodeOptions, Override, TruncationParams};

/// The length that sentence models are trained at.
const MAX_TOKENS: usize = 128;

pub type Tokens = Vec<u32>;

pub struct Tokenizer(tokenizers::Tokenizer);

impl Tokenizer {
    pub fn load(path: &Path) -> Result<Self> {
        let loaded = tokenizers::from_file(path).map_err(|error| anyhow!(error));
        loaded.map(Self).with_context(|| format!("cannot load {}", path.display()))
    }

    pub fn encode(&self, text: &str) -> Result<Tokens> {
        let mut options = EncodeOptions::default();
        options.padding = Override::Off;
        options.truncation = Override::With(TruncationParams::new(MAX_TOKENS));
        let encodings = self.0.encode(text, &options).wait().map_err(|error| anyhow!(error))?;
        Ok(encodings.iter().flat_map(|encoding| encoding.ids()).copied().collect())
    }
}
