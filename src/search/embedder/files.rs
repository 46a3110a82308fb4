//! Finds a model's files in a folder, or fetches them once from Hugging Face.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use reqwest::{Client, StatusCode};
use tempfile::NamedTempFile;

const TOKENIZER: &[&str] = &["tokenizer.json"];
/// Best first: the 8-bit model is a quarter of the size, and ranks as well.
const WEIGHTS: &[&str] = &["onnx/model_quantized.onnx", "onnx/model.onnx", "model.onnx"];
const STALL: Duration = Duration::from_secs(60);

pub struct ModelFiles {
    pub tokenizer: PathBuf,
    pub weights: PathBuf,
}

pub async fn find(model: &str, endpoint: &str) -> Result<ModelFiles> {
    let folder = Path::new(model);
    if folder.is_absolute() || model.starts_with('.') || folder.is_dir() {
        let file = |names: &[&str]| first_in(folder, names).with_context(|| lacks(model, names));
        return Ok(ModelFiles { tokenizer: file(TOKENIZER)?, weights: file(WEIGHTS)? });
    }
    let cache = dirs::cache_dir().context("there is no cache folder; set XDG_CACHE_HOME")?.join("legwork/models");
    let repository = format!("{}/{model}", endpoint.trim_end_matches('/'));
    let folder = cache.join(model);
    Ok(ModelFiles {
        tokenizer: fetch(&repository, &folder, TOKENIZER).await?,
        weights: fetch(&repository, &folder, WEIGHTS).await?,
    })
}

fn first_in(folder: &Path, names: &[&str]) -> Option<PathBuf> {
    names.iter().map(|name| folder.join(name)).find(|path| path.is_file())
}

fn lacks(place: &str, names: &[&str]) -> String {
    format!("{place} has no {}", names.join(" or "))
}

async fn fetch(repository: &str, folder: &Path, names: &[&str]) -> Result<PathBuf> {
    if let Some(path) = first_in(folder, names) {
        return Ok(path);
    }
    let client = Client::builder().connect_timeout(STALL).read_timeout(STALL).build()?;
    for name in names {
        let response = client.get(format!("{repository}/resolve/main/{name}")).send().await?;
        if response.status() == StatusCode::NOT_FOUND {
            continue;
        }
        tracing::info!("downloading {name} from {repository}");
        let bytes = response.error_for_status()?.bytes().await?;
        ensure!(!bytes.trim_ascii_start().starts_with(b"<"), "{repository} answered with a web page, not {name}");
        let path = folder.join(name);
        let saving = tokio::task::spawn_blocking(move || save(&path, &bytes).map(|()| path));
        return saving.await?.with_context(|| format!("cannot write to {}", folder.display()));
    }
    bail!(lacks(repository, names))
}

/// The file appears whole or not at all, as other processes may be reading the cache.
fn save(path: &Path, bytes: &[u8]) -> Result<()> {
    let folder = path.parent().context("no folder")?;
    std::fs::create_dir_all(folder)?;
    let part = NamedTempFile::new_in(folder)?;
    std::fs::write(&part, bytes)?;
    part.as_file().sync_all()?;
    part.persist(path)?;
    Ok(())
}
