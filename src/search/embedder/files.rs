//! Finds a model's files in a folder, or fetches them once from Hugging Face.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use reqwest::{Response, StatusCode};
use secrecy::ExposeSecret;
use sha2::{Digest, Sha256};
use tempfile::NamedTempFile;
use tokio::io::AsyncWriteExt;

use crate::search::SearchSettings;

const STALL: Duration = Duration::from_secs(60);

/// A default model, held to the revision that Legwork was measured with.
struct Pin {
    repository: &'static str,
    revision: &'static str,
    sha256: &'static [(&'static str, &'static str)],
}

const PINS: [Pin; 2] = [
    Pin {
        repository: "Xenova/all-MiniLM-L6-v2",
        revision: "751bff37182d3f1213fa05d7196b954e230abad9",
        sha256: &[
            ("tokenizer.json", "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0"),
            ("onnx/model_quantized.onnx", "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1"),
        ],
    },
    Pin {
        repository: "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
        revision: "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
        sha256: &[
            ("tokenizer.json", "2c3387be76557bd40970cec13153b3bbf80407865484b209e655e5e4729076b8"),
            ("model.safetensors", "eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b"),
        ],
    },
];

/// The path of the first of `names` that the model has. `model` is a folder, `repository` or `repository@revision`.
pub async fn find(model: &str, names: &[&str], settings: &SearchSettings) -> Result<PathBuf> {
    let is_a_folder = model.starts_with(['/', '.']) || Path::new(model).is_dir();
    let cache = dirs::cache_dir().context("there is no cache folder; set XDG_CACHE_HOME")?.join("legwork/models");
    let folder = if is_a_folder { PathBuf::from(model) } else { cache.join(model) };
    if let Some(path) = names.iter().map(|name| folder.join(name)).find(|path| path.is_file()) {
        return Ok(path);
    }
    ensure!(!is_a_folder, "{model} has no {}", names.join(" or "));

    let pin = PINS.iter().find(|pin| pin.repository == model);
    let (repository, revision) = model.split_once('@').unwrap_or((model, pin.map_or("main", |pin| pin.revision)));
    let repository = format!("{}/{repository}", settings.hf_endpoint.trim_end_matches('/'));
    let client = crate::network::client().connect_timeout(STALL).read_timeout(STALL).build()?;
    for name in names {
        let mut request = client.get(format!("{repository}/resolve/{revision}/{name}"));
        if let Some(token) = &settings.hf_token {
            request = request.bearer_auth(token.expose_secret());
        }
        let response = request.send().await?;
        if response.status() == StatusCode::NOT_FOUND {
            continue;
        }
        tracing::info!("downloading {name} from {repository}");
        let sha256 = pin.into_iter().flat_map(|pin| pin.sha256).find(|(file, _)| file == name).map(|(_, sum)| *sum);
        let path = folder.join(name);
        let saved = save(response.error_for_status()?, &path, sha256).await;
        return saved
            .map(|()| path)
            .with_context(|| format!("cannot keep {name} of {repository} in {}", folder.display()));
    }
    bail!("{repository} has no {}", names.join(" or "))
}

/// The file appears whole or not at all, as other processes may be reading the cache.
async fn save(mut response: Response, path: &Path, sha256: Option<&str>) -> Result<()> {
    let is_a_page =
        response.headers().get("content-type").is_some_and(|kind| kind.as_bytes().starts_with(b"text/html"));
    ensure!(!is_a_page, "the answer is a web page");
    let folder = path.parent().context("no folder")?;
    tokio::fs::create_dir_all(folder).await?;
    let (file, part) = NamedTempFile::new_in(folder)?.into_parts();
    let (mut file, mut hash) = (tokio::fs::File::from_std(file), Sha256::new());
    while let Some(chunk) = response.chunk().await? {
        hash.update(&chunk);
        file.write_all(&chunk).await?;
    }
    ensure!(sha256.is_none_or(|sum| sum == hex::encode(hash.finalize())), "its checksum is not the expected one");
    file.flush().await?;
    file.sync_all().await?;
    Ok(part.persist(path)?)
}
