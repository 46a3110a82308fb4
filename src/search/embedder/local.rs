//! A BERT-style sentence model in ONNX form, run on rten.

use std::fs::File;
use std::os::unix::fs::FileExt;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result};
use futures::{StreamExt, TryStreamExt, stream};
use itertools::Itertools;
use rten::{Model, ModelOptions, Value};
use uuid::Uuid;

use super::Vector;
use super::tokenizer::{Tokenizer, Tokens};

/// Few enough that a run's intermediate values stay in the processor's cache.
const TEXTS_PER_RUN: usize = 8;

/// What one of the model's inputs holds for a token, or for padding.
type Cell = fn(Option<&u32>) -> i32;

pub struct LocalModel {
    tokenizer: Tokenizer,
    model: Model,
    pub identity: Uuid,
}

impl LocalModel {
    pub fn load(tokenizer: &Path, weights: &Path) -> Result<Self> {
        let model = ModelOptions::with_all_ops()
            .prepack_weights(true)
            .load_file(weights)
            .with_context(|| format!("cannot load {}", weights.display()))?;
        Ok(Self { tokenizer: Tokenizer::load(tokenizer)?, model, identity: fingerprint(weights)? })
    }

    pub async fn embed(self: &Arc<Self>, texts: &[&str]) -> Result<Vec<Vector>> {
        let tokens: Vec<Tokens> = texts.iter().map(|text| self.tokenizer.encode(text)).try_collect()?;
        // Texts of like length go together, so that little of a run is padding.
        let (places, tokens): (Vec<usize>, Vec<Tokens>) =
            tokens.into_iter().enumerate().sorted_by_key(|(_, tokens)| tokens.len()).unzip();
        let runs: Vec<Vec<Tokens>> = tokens.chunks(TEXTS_PER_RUN).map(<[_]>::to_vec).collect();
        let vectors: Vec<Vector> = stream::iter(runs)
            .map(|run| {
                let model = self.clone();
                async move { tokio::task::spawn_blocking(move || model.run(&run)).await? }
            })
            .buffered(std::thread::available_parallelism()?.get())
            .try_concat()
            .await?;
        Ok(places.into_iter().zip(vectors).sorted_by_key(|(place, _)| *place).map(|(_, vector)| vector).collect())
    }

    fn run(&self, texts: &[Tokens]) -> Result<Vec<Vector>> {
        let length = texts.iter().map(Vec::len).max().unwrap_or_default();
        let columns: [(&str, Cell); 3] = [
            ("input_ids", |token| token.map_or(0, |id| id.cast_signed())),
            ("attention_mask", |token| token.is_some().into()),
            ("token_type_ids", |_| 0),
        ];
        let mut inputs = Vec::new();
        for (name, cell) in columns {
            let Some(node) = self.model.find_node(name) else { continue };
            let cells: Vec<i32> = texts.iter().flat_map(|text| (0..length).map(move |at| cell(text.get(at)))).collect();
            inputs.push((node, Value::from_shape([texts.len(), length], cells)?.into()));
        }
        let output = *self.model.output_ids().first().context("the model has no output")?;
        let [states] = self.model.run_n(inputs, [output], None)?;
        let ([_, _, width], states) = states.into_shape_vec::<f32, 3>()?;
        let texts = states.chunks(length * width).zip(texts);
        Ok(texts.map(|(states, text)| sum_rows(&states[..text.len() * width], width)).collect())
    }
}

/// Mean pooling, less the division, which a cosine ignores.
fn sum_rows(states: &[f32], width: usize) -> Vector {
    let mut sums = vec![0.0; width];
    for row in states.chunks(width) {
        sums.iter_mut().zip(row).for_each(|(sum, value)| *sum += value);
    }
    sums
}

/// From samples of the weights, so that a model is known again wherever its file lies.
fn fingerprint(weights: &Path) -> Result<Uuid> {
    const SAMPLES: u64 = 256;
    let file = File::open(weights)?;
    let size = file.metadata()?.len();
    let mut sampled = size.to_le_bytes().to_vec();
    for sample in 0..SAMPLES {
        let mut bytes = [0; 64];
        let read = file.read_at(&mut bytes, size / SAMPLES * sample)?;
        sampled.extend(&bytes[..read]);
    }
    Ok(Uuid::new_v5(&Uuid::NAMESPACE_OID, &sampled))
}
