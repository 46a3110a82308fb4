use std::io::{Seek, Write};

use poem_openapi::payload::Attachment;

use super::prelude::*;
use super::upload::Upload;
use crate::error::Error;
use crate::memory;
use crate::runs::{MAX_FILE_MIB, StoredFile};

pub struct FilesApi;

#[OpenApi(prefix_path = "/v1", tag = "Tag::Runs")]
impl FilesApi {
    /// Store a file for `upload` actions
    ///
    /// The body is the file itself, or a `multipart/form-data` form that holds it.
    #[oai(path = "/files", method = "post", operation_id = "upload_file")]
    async fn upload(
        &self,
        app: AppData<'_>,
        caller: Caller,
        /// The name that the page will see.
        name: Query<Option<String>>,
        file: Upload<MAX_FILE_MIB>,
    ) -> Result<Created<StoredFile>> {
        let name = name.0.or(file.name).unwrap_or_else(|| "upload".to_owned());
        app.runs.store_file(caller.0, None, &name, &file.bytes).await.map(Body)
    }

    /// Fetch an upload, or a run's download
    #[oai(path = "/files/:file_id", method = "get", operation_id = "get_file")]
    async fn get(&self, app: AppData<'_>, caller: Caller, file_id: Path<Uuid>) -> Result<Attachment<poem::Body>> {
        let (name, bytes, _reservation) = app.runs.read_file(caller.0, file_id.0, memory::to_copy).await?;
        // So that a slow reader holds no memory.
        let spool = move || {
            let mut file = tempfile::tempfile()?;
            file.write_all(&bytes).and_then(|()| file.rewind()).map(|()| file)
        };
        let file = tokio::task::spawn_blocking(spool).await.map_err(Error::internal)?.map_err(Error::internal)?;
        // The header takes ASCII alone; the run and the upload's answer have the real name.
        Ok(Attachment::new(file_body(file.into())).filename(name.replace(|c: char| !c.is_ascii() || c == '"', "_")))
    }

    /// Delete a file
    #[oai(path = "/files/:file_id", method = "delete", operation_id = "delete_file")]
    async fn delete(&self, app: AppData<'_>, caller: Caller, file_id: Path<Uuid>) -> Result<NoContent> {
        app.runs.delete_file(caller.0, file_id.0).await.map(|()| NoContent)
    }
}
