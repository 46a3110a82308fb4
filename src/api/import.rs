use schemars::JsonSchema;
use serde::Serialize;

use super::prelude::*;
use super::upload::Upload;
use crate::error::Error;
use crate::runs::Run;
use crate::workflow::import;

/// Our own recordings hold every page that they passed.
const MAX_RECORDING_MIB: usize = 64;

#[derive(Serialize, JsonSchema)]
struct ImportedRuns {
    /// A run for each recording in the file.
    items: Vec<Run>,
    /// The steps that have no bearing on a replay, each with the reason.
    left_out: Vec<String>,
}

pub struct ImportApi;

#[OpenApi(prefix_path = "/v1", tag = "Tag::Runs")]
impl ImportApi {
    /// Import a recording
    ///
    /// The body is a Chrome Recorder file, a Selenium IDE `.side` file or the event form. A step that cannot be
    /// carried over answers 422 `unsupported_step`, which names it, and nothing is imported.
    #[oai(path = "/runs/import", method = "post", operation_id = "import_runs")]
    async fn import(
        &self,
        app: AppData<'_>,
        caller: Caller,
        file: Upload<MAX_RECORDING_MIB>,
    ) -> Result<Created<ImportedRuns>> {
        // The reading goes on if the client hangs up, so the reservation goes with it.
        let Upload { bytes, reservation, .. } = file;
        let reading = tokio::task::spawn_blocking(move || import::read(&bytes).map(|read| (read, reservation)));
        let (read, _reservation) = reading.await.map_err(Error::internal)??;
        let items = app.runs.import(caller.0, read.demonstrations).await?;
        Ok(Body(ImportedRuns { items, left_out: read.left_out }))
    }
}
