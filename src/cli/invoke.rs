//! `legwork invoke`: replays a workflow once, or for each row of a file.

use std::path::PathBuf;

use anyhow::{Context, bail};
use itertools::Itertools;
use reqwest::Method;
use serde_json::{Map, Value, json};

use super::answers::Identified;
use super::batches::{follow_batch, format_of};
use super::client::{Client, ClientArgs};
use super::run::{follow, require_success, summary};
use super::workflows::path_of;

#[derive(Debug, clap::Args)]
pub struct InvokeArgs {
    /// The workflow's name or id
    workflow: String,
    /// A parameter; repeat a name to give a list. With --rows, it is the same for every row
    #[arg(value_name = "NAME=VALUE", value_parser = name_and_value)]
    params: Vec<(String, String)>,
    /// Start here, and not at the workflow's own start page
    #[arg(long)]
    url: Option<String>,
    /// Stop at the first write, and show it in place of sending it
    #[arg(long, conflicts_with = "rows")]
    trial: bool,
    /// Run once for each row of this CSV, xlsx, xls, ods or JSON file
    #[arg(long, value_name = "FILE")]
    rows: Option<PathBuf>,
    /// Save the results in this .csv, .xlsx or .json file [default: CSV on standard output]
    #[arg(long, value_name = "FILE", requires = "rows")]
    out: Option<PathBuf>,
    /// Rows at a time [default: one for each of the login's sessions]
    #[arg(long, requires = "rows")]
    concurrency: Option<u16>,
    #[command(flatten)]
    reading: RowArgs,
    #[command(flatten)]
    pub client: ClientArgs,
}

/// How a file's rows are read.
#[derive(Debug, clap::Args, serde::Serialize)]
pub(super) struct RowArgs {
    /// Skip a row whose value in this column the workflow has done before
    #[arg(long, value_name = "COLUMN", requires = "rows")]
    pub key: Option<String>,
    /// What to do with rows that a workbook hides [default: refuse the file]
    #[arg(long, requires = "rows", value_parser = ["skip", "include"])]
    pub hidden_rows: Option<String>,
}

pub(super) fn name_and_value(argument: &str) -> Result<(String, String), &'static str> {
    argument.split_once('=').map(|(name, value)| (name.to_owned(), value.to_owned())).ok_or("write it as NAME=VALUE")
}

/// A name that is given more than once makes a list.
pub(super) fn params_of(pairs: &[(String, String)]) -> Map<String, Value> {
    let by_name = pairs.iter().cloned().into_group_map().into_iter();
    by_name.map(|(name, values)| (name, if values.len() == 1 { json!(values[0]) } else { json!(values) })).collect()
}

pub async fn run(client: &Client, args: &InvokeArgs) -> anyhow::Result<()> {
    let workflow = path_of(client, &args.workflow).await?;
    let params = params_of(&args.params);
    let Some(rows) = &args.rows else {
        let request = json!({"params": params, "url": args.url, "trial": args.trial});
        let run: Identified = client.post(&format!("{workflow}/invoke"), &request).await?;
        let run = follow(client, run.id, None).await?;
        client.show(&run, summary)?;
        return require_success(&run);
    };
    let file = std::fs::read(rows).with_context(|| format!("cannot read {}", rows.display()))?;
    let existing_out = args.out.as_deref().and_then(|out| out.canonicalize().ok());
    if existing_out.is_some() && existing_out == rows.canonicalize().ok() {
        bail!("--out would overwrite the rows; name another file");
    }
    format_of(args.out.as_deref())?;
    let request = client.request(Method::POST, &format!("{workflow}/batches")).body(file);
    let request = request.query(&[("params", Some(Value::from(params).to_string())), ("url", args.url.clone())]);
    let request = request.query(&[("name", rows.file_name().map(|name| name.to_string_lossy()))]);
    let batch = client.call(request.query(&[("concurrency", args.concurrency)]).query(&args.reading)).await?;
    follow_batch(client, batch, args.out.as_deref()).await
}
