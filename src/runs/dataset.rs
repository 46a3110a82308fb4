//! A run's screenshots as a zip with a manifest.

use std::fs::File;
use std::io::{Seek, Write};

use serde_json::json;
use uuid::Uuid;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::files::Place;
use super::{Run, Runs, Step};
use crate::error::{Error, Result};
use crate::tenancy::Tenant;

impl Step {
    /// Sorts in step order, and says what was done.
    pub fn image_name(number: i64, action_type: Option<&str>) -> String {
        format!("{number:03}_{}.png", action_type.unwrap_or("end"))
    }

    fn image(&self) -> Option<String> {
        let action_type = self.record.action.as_ref().map(|action| action.action_type.to_string());
        self.screenshot_url.as_ref().map(|_| Self::image_name(self.number.into(), action_type.as_deref()))
    }
}

impl Runs {
    /// A file without a name, so that one screenshot at a time is in memory and nothing is left behind.
    pub async fn dataset(&self, tenant: Tenant, run_id: Uuid) -> Result<tokio::fs::File> {
        let run = self.find(tenant, run_id).await?;
        let steps = self.steps(tenant, run_id, 0, i32::MAX.into()).await?.items;
        let (files, runtime) = (self.files.clone(), tokio::runtime::Handle::current());
        let screenshot =
            move |number| runtime.block_on(files.get(&Place::of_screenshot(tenant.organization_id(), run_id, number)));
        let zip =
            tokio::task::spawn_blocking(move || write_zip(&run, &steps, screenshot)).await.map_err(Error::internal)?;
        Ok(zip.map_err(|error| error.downcast().unwrap_or_else(Error::internal))?.into())
    }
}

fn write_zip(run: &Run, steps: &[Step], screenshot: impl Fn(i32) -> Result<Vec<u8>>) -> anyhow::Result<File> {
    let mut zip = ZipWriter::new(tempfile::tempfile()?);
    let options = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    zip.start_file("manifest.json", options)?;
    zip.write_all(&serde_json::to_vec_pretty(&manifest(run, steps))?)?;
    for (number, name) in steps.iter().filter_map(|step| Some((step.number, step.image()?))) {
        zip.start_file(name, options)?;
        zip.write_all(&screenshot(number)?)?;
    }
    let mut file = zip.finish()?;
    file.rewind()?;
    Ok(file)
}

fn manifest(run: &Run, steps: &[Step]) -> serde_json::Value {
    let states = steps.iter().map(|step| {
        let Step { number, record, .. } = step;
        json!({
            "number": number, "image": step.image(), "url": record.url, "has_own_url": record.has_own_url,
            "changes": record.changes, "action": record.action, "bounds": record.bounds, "error": record.error,
        })
    });
    json!({"run_id": run.id, "task": run.task, "status": run.status, "driver": run.driver, "states": states.collect::<Vec<_>>()})
}
