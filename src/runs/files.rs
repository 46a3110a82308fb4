//! Screenshots, uploads and downloads: encrypted, in a folder or in S3.

use std::sync::Arc;

use anyhow::Context;
use futures::{StreamExt, TryStreamExt};
use object_store::aws::AmazonS3Builder;
use object_store::local::LocalFileSystem;
use object_store::path::Path;
use object_store::prefix::PrefixStore;
use object_store::{Certificate, ClientOptions, ObjectStoreScheme};
use object_store::{ObjectStore, ObjectStoreExt};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use url::Url;
use uuid::Uuid;

use super::Runs;
use crate::error::{Error, ErrorCode, Result};
use crate::memory::Reservation;
use crate::network::{self, Network};
use crate::secrets::Cipher;
use crate::standalone::DataDir;
use crate::tenancy::Tenant;

pub const MAX_FILE_MIB: usize = 100;
const MAX_NAME_BYTES: usize = 255;

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
pub struct StoredFile {
    pub id: Uuid,
    pub name: String,
    pub size: i64,
    /// Where to fetch it, with the same credential.
    pub url: String,
}

/// Without its folders, since it becomes a file's name on the worker.
pub(super) fn checked_name(name: &str) -> Result<String> {
    let name = name.rsplit(['/', '\\']).next().unwrap_or_default().replace(char::is_control, "");
    if ["", ".", ".."].contains(&name.as_str()) || name.len() > MAX_NAME_BYTES {
        let message = format!("a file's name has 1 to {MAX_NAME_BYTES} bytes");
        return Err(Error::invalid(ErrorCode::InvalidRequest, message).at("name"));
    }
    Ok(name)
}

#[derive(Clone)]
pub struct FileStore {
    store: Arc<dyn ObjectStore>,
    cipher: Cipher,
}

/// A file's place. All of a run's evidence lies in one folder, so that it can be erased together.
#[derive(Clone)]
pub(super) struct Place {
    organization_id: Uuid,
    path: Path,
}

impl Place {
    pub fn of_run(organization_id: Uuid, run_id: Uuid) -> Self {
        Self { organization_id, path: format!("{organization_id}/runs/{run_id}").into() }
    }

    pub fn of_screenshot(organization_id: Uuid, run_id: Uuid, step: i32) -> Self {
        Self { organization_id, path: format!("{}/{step}", Self::of_run(organization_id, run_id).path).into() }
    }

    fn of_file(organization_id: Uuid, run_id: Option<Uuid>, id: Uuid) -> Self {
        let path = match run_id {
            Some(run_id) => format!("{}/{id}", Self::of_run(organization_id, run_id).path),
            None => format!("{organization_id}/uploads/{id}"),
        };
        Self { organization_id, path: path.into() }
    }
}

impl FileStore {
    pub fn new(store: Arc<dyn ObjectStore>, cipher: Cipher) -> Self {
        Self { store, cipher }
    }

    /// The files as they are stored, encrypted: at `url`, or else in the data folder.
    pub fn objects(url: Option<&Url>, data_dir: &DataDir) -> anyhow::Result<Arc<dyn ObjectStore>> {
        let Some(url) = url else {
            return Ok(Arc::new(
                LocalFileSystem::new_with_prefix(data_dir.folder("files")?)?.with_automatic_cleanup(true),
            ));
        };
        if !matches!(ObjectStoreScheme::parse(url), Ok((ObjectStoreScheme::AmazonS3, _))) {
            let (store, prefix) =
                object_store::parse_url(url).context("LEGWORK_FILES_URL reads like s3://bucket/prefix")?;
            return Ok(Arc::new(PrefixStore::new(store, prefix)));
        }
        let Network { proxy, authorities } = network::current();
        let mut options = ClientOptions::new();
        for authority in authorities {
            options = options.with_root_certificate(Certificate::from_der(authority)?);
        }
        if let Some(proxy) = proxy {
            options = options.with_proxy_url(proxy.url.as_str()).with_proxy_excludes(&proxy.bypass);
        }
        let variables = std::env::vars().filter(|(name, _)| name.starts_with("AWS_"));
        let settings = variables.filter_map(|(name, value)| Some((name.to_lowercase().parse().ok()?, value)));
        let builder = AmazonS3Builder::new().with_url(url.as_str()).with_client_options(options);
        let store = settings.fold(builder, |builder, (key, value)| builder.with_config(key, value)).build();
        let (store, prefix) = (store.context("LEGWORK_FILES_URL")?, ObjectStoreScheme::parse(url)?.1);
        Ok(Arc::new(PrefixStore::new(store, prefix)))
    }

    /// Writes, reads and removes one small file.
    pub async fn check(store: &dyn ObjectStore) -> Result<()> {
        let path = Path::from(format!("check-{}", Uuid::now_v7()));
        let round = async {
            store.put(&path, "legwork".into()).await?;
            store.get(&path).await?.bytes().await?;
            store.delete(&path).await
        };
        round.await.map_err(store_error)
    }

    pub(super) async fn put(&self, place: &Place, bytes: &[u8]) -> Result<()> {
        let sealed = self.cipher.seal(place.organization_id, bytes);
        self.store.put(&place.path, sealed.into()).await.map(drop).map_err(store_error)
    }

    pub(super) async fn get(&self, place: &Place) -> Result<Vec<u8>> {
        let sealed = self.store.get(&place.path).await.map_err(store_error)?.bytes().await.map_err(store_error)?;
        self.cipher.open(place.organization_id, &sealed)
    }

    pub(super) async fn delete_folder(&self, folder: &Place) -> Result<()> {
        let paths = self.store.list(Some(&folder.path)).map_ok(|object| object.location).boxed();
        let mut deletions = self.store.delete_stream(paths);
        while let Some(deleted) = deletions.next().await {
            ignore_missing(deleted)?;
        }
        Ok(())
    }
}

fn ignore_missing<T>(deleted: object_store::Result<T>) -> Result<()> {
    match deleted {
        Ok(_) | Err(object_store::Error::NotFound { .. }) => Ok(()),
        Err(error) => Err(store_error(error)),
    }
}

fn store_error(error: object_store::Error) -> Error {
    match error {
        object_store::Error::NotFound { .. } => {
            Error::not_found("file in the file store; processes on several machines must share LEGWORK_FILES_URL")
        }
        object_store::Error::PermissionDenied { .. } | object_store::Error::Unauthenticated { .. } => {
            let message =
                "the file store refuses access; check the AWS_ keys, and that they may read, write, list and delete";
            Error::unavailable(ErrorCode::FilesRefused, message).because(error)
        }
        object_store::Error::Generic { store: "S3", .. } => {
            Error::unavailable(ErrorCode::FilesUnavailable, "the file store cannot be reached, or failed")
                .because(error)
        }
        error => Error::unavailable(ErrorCode::FilesUnavailable, "the file store cannot be used; is its disk full?")
            .because(error),
    }
}

impl Runs {
    /// Stores an upload, or with `run_id` a download of that run.
    pub async fn store_file(
        &self,
        tenant: Tenant,
        run_id: Option<Uuid>,
        name: &str,
        bytes: &[u8],
    ) -> Result<StoredFile> {
        let name = checked_name(name)?;
        let (id, organization_id, size) = (Uuid::now_v7(), tenant.organization_id(), bytes.len() as i64);
        self.files.put(&Place::of_file(organization_id, run_id, id), bytes).await?;
        let mut tx = self.db.begin(tenant).await?;
        sqlx::query!(
            "INSERT INTO files (id, organization_id, user_id, run_id, name, size)
             VALUES ($1, current_organization(), current_member(), $2, $3, $4)",
            id,
            run_id,
            self.cipher.seal_json(organization_id, &name),
            size,
        )
        .execute(&mut *tx)
        .await?;
        tx.commit().await?;
        Ok(StoredFile { id, name, size, url: format!("/v1/files/{id}") })
    }

    /// A file's name and bytes. `needed` gives the memory that the caller takes for a file of that size.
    pub async fn read_file(
        &self,
        tenant: Tenant,
        id: Uuid,
        needed: fn(usize) -> usize,
    ) -> Result<(String, Vec<u8>, Reservation)> {
        let file = sqlx::query!("SELECT name, run_id, size FROM files WHERE id = $1", id);
        let file =
            file.fetch_optional(&mut *self.db.begin(tenant).await?).await?.ok_or_else(|| Error::not_found("file"))?;
        let reservation = self.memory.reserve(tenant.organization_id(), needed(file.size as usize)).await?;
        let bytes = self.files.get(&Place::of_file(tenant.organization_id(), file.run_id, id)).await?;
        Ok((self.cipher.open_json(tenant.organization_id(), &file.name)?, bytes, reservation))
    }

    pub async fn delete_file(&self, tenant: Tenant, id: Uuid) -> Result<()> {
        let mut tx = self.db.begin(tenant).await?;
        let file = sqlx::query!("DELETE FROM files WHERE id = $1 RETURNING user_id, run_id", id);
        let file = file.fetch_optional(&mut *tx).await?.ok_or_else(|| Error::not_found("file"))?;
        if file.user_id != tenant.user_id() {
            tenant.require_admin()?;
        }
        ignore_missing(self.files.store.delete(&Place::of_file(tenant.organization_id(), file.run_id, id).path).await)?;
        tx.commit().await
    }
}
