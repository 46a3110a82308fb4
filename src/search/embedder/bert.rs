//! A BERT encoder from safetensors, the form in which most sentence models are published.

use std::collections::HashMap;
use std::fs::File;
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use memmap2::Mmap;
use rten::{BufferPool, FloatOperators, ops};
use rten_simd::SimdUnaryOp;
use rten_tensor::prelude::*;
use rten_tensor::{Tensor, TensorView};
use safetensors::SafeTensors;
use safetensors::tensor::{Dtype, TensorInfo};
use serde::Deserialize;

#[derive(Deserialize)]
struct Config {
    model_type: String,
    hidden_act: String,
    hidden_size: usize,
    num_attention_heads: usize,
    num_hidden_layers: usize,
    layer_norm_eps: f32,
}

pub struct Bert {
    config: Config,
    /// Mapped, since most of a multilingual model is a table of words that no page will use.
    file: Mmap,
    data_start: usize,
    tensors: HashMap<String, TensorInfo>,
}

impl Bert {
    pub fn load(config: &Path, weights: &Path) -> Result<Self> {
        let config: Config = serde_json::from_slice(&std::fs::read(config)?)?;
        ensure!(config.model_type == "bert" && config.hidden_act == "gelu", "it is no BERT model with GELU");
        // SAFETY: a model's file is replaced by renaming, and never written in place.
        let file = unsafe { Mmap::map(&File::open(weights)?)? };
        let (header_length, metadata) = SafeTensors::read_metadata(&file)?;
        let tensors = metadata.tensors().into_iter().map(|(name, info)| (name, info.clone())).collect();
        Ok(Self { config, file, data_start: size_of::<u64>() + header_length, tensors })
    }

    /// The mean of each text's last states. The texts have one length, so none needs a mask.
    pub fn embed(&self, texts: &[&[u32]]) -> Result<Vec<Vec<f32>>> {
        let (pool, length) = (BufferPool::new(), texts.first().map_or(0, |text| text.len()));
        let Config { hidden_size: width, num_attention_heads: heads, .. } = self.config;
        let rows = |table: &str, ids: Vec<i32>| -> Result<Tensor> {
            let table = self.tensor(&format!("embeddings.{table}_embeddings.weight"))?;
            Ok(ops::gather(&pool, table, 0, Tensor::from(ids).view())?)
        };
        let tokens = texts.len() * length;
        let mut states = rows("word", texts.concat().into_iter().map(u32::cast_signed).collect())?;
        states = ops::add(&pool, states.view(), rows("token_type", vec![0])?.view())?;
        let positions = rows("position", (0..length as i32).cycle().take(tokens).collect())?;
        states = self.add_and_normalize(&pool, &states, &positions, "embeddings")?;

        for layer in (0..self.config.num_hidden_layers).map(|number| format!("encoder.layer.{number}")) {
            let by_head = |part: &str| -> Result<Tensor> {
                let mut part = self.linear(&pool, &states, &format!("{layer}.attention.self.{part}"))?;
                part.reshape(&[texts.len(), length, heads, width / heads]);
                part.permute(&[0, 2, 1, 3]);
                Ok(part)
            };
            let mut scores = by_head("query")?.matmul(by_head("key")?.permuted(&[0, 1, 3, 2]))?;
            scores.apply(|score| score / ((width / heads) as f32).sqrt());
            let mut attended = scores.softmax(-1)?.matmul(by_head("value")?.view())?;
            attended.permute(&[0, 2, 1, 3]);
            attended.reshape(&[tokens, width]);
            let attended = self.linear(&pool, &attended, &format!("{layer}.attention.output.dense"))?;
            states = self.add_and_normalize(&pool, &states, &attended, &format!("{layer}.attention.output"))?;

            let mut wide = self.linear(&pool, &states, &format!("{layer}.intermediate.dense"))?;
            rten_vecmath::Gelu {}.map_mut(wide.data_mut().context("a product is not contiguous")?);
            let narrowed = self.linear(&pool, &wide, &format!("{layer}.output.dense"))?;
            states = self.add_and_normalize(&pool, &states, &narrowed, &format!("{layer}.output"))?;
        }
        states.reshape(&[texts.len(), length, width]);
        Ok(states.reduce_mean(Some(&[1]), false)?.into_data().chunks(width).map(<[f32]>::to_vec).collect())
    }

    fn linear(&self, pool: &BufferPool, input: &Tensor, name: &str) -> Result<Tensor> {
        let (weight, bias) = (self.tensor(&format!("{name}.weight"))?, self.tensor(&format!("{name}.bias"))?);
        Ok(ops::gemm(pool, input.view(), weight, Some(bias), 1.0, 1.0, false, true)?)
    }

    fn add_and_normalize(&self, pool: &BufferPool, one: &Tensor, other: &Tensor, name: &str) -> Result<Tensor> {
        let part = |part: &str| self.tensor(&format!("{name}.LayerNorm.{part}"));
        let (sum, epsilon) = (ops::add(pool, one.view(), other.view())?, Some(self.config.layer_norm_eps));
        Ok(ops::layer_normalization(pool, sum.view(), part("weight")?, Some(part("bias")?), -1, epsilon)?)
    }

    fn tensor(&self, name: &str) -> Result<TensorView<'_>> {
        let info = self.tensors.get(name).with_context(|| format!("the model has no {name}"))?;
        ensure!(info.dtype == Dtype::F32, "{name} is not of 32-bit floats");
        let bytes = &self.file[self.data_start..][info.data_offsets.0..info.data_offsets.1];
        let floats = bytemuck::try_cast_slice(bytes).map_err(|error| anyhow!("{name}: {error}"))?;
        Ok(TensorView::from_data(&info.shape, floats))
    }
}
