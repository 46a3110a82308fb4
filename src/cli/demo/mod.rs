//! `legwork demo`: the whole loop, on a sample portal, in a throwaway installation.

mod portal;

use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, ensure};
use clap::{Args, FromArgMatches};
use serde_json::{Value, json};

use super::client::{Client, plain, print};
use super::run::{folder_for, follow, require_success, summary};
use super::server;
use super::workflows::WORKFLOWS;
use crate::model::Model;
use crate::settings::Settings;
use crate::standalone::DataDir;

const FIRST_CUSTOMER: &str = "C-1001";
/// The last one does not exist.
const OTHER_CUSTOMERS: [&str; 3] = ["C-1002", "C-1003", "C-9999"];

#[derive(Debug, clap::Args)]
pub struct DemoArgs {
    /// The folder in which each task gets a folder of screenshots
    #[arg(long, default_value = "screenshots")]
    screenshots: PathBuf,
}

pub async fn run(args: DemoArgs) -> anyhow::Result<()> {
    let portal = portal::start().await?;
    let settings = throwaway_settings(&portal.address.to_string())?;
    let model = Model::from_settings(&settings.model)?;
    let folder = tempfile::Builder::new().prefix("legwork-demo-").tempdir()?;
    let url = format!("http://{}/", portal.address);
    server::standalone(settings, DataDir::at(folder.path().to_owned()), async |_, access| {
        let tour = Tour { client: Client::new(access, false), url: &url, screenshots: &args.screenshots };
        tour.give(model.as_ref().map(Model::name)).await
    })
    .await
}

/// Of the user's settings, only the browser and the model: the demo must not touch their stores.
fn throwaway_settings(portal: &str) -> anyhow::Result<Settings> {
    let command = Settings::augment_args(clap::Command::new("demo")).mut_args(|setting| {
        let variable = setting.get_env().unwrap_or_default().to_string_lossy();
        let kept = variable == "LEGWORK_CHROMIUM"
            || variable.starts_with("LEGWORK_MODEL")
            || !variable.starts_with("LEGWORK_");
        if kept { setting } else { setting.env(None) }
    });
    let args = ["demo", "--listen=127.0.0.1:0", "--log=error", "--embedding-model=none", "--allow-hosts", portal];
    Ok(Settings::from_arg_matches(&command.try_get_matches_from(args)?)?)
}

struct Tour<'a> {
    client: Client,
    url: &'a str,
    screenshots: &'a Path,
}

impl Tour<'_> {
    async fn give(&self, model: Option<&str>) -> anyhow::Result<()> {
        let first = match model {
            Some(model) => {
                print(format!("1. The model {model} does one lookup in Chromium.\n   Task: {}", task(FIRST_CUSTOMER)))?;
                self.submit(FIRST_CUSTOMER, "model").await?
            }
            None => {
                print("1. No model key is set, so a fixed script shows one lookup in Chromium, as a person would.")?;
                print(format!("   Task: {}", task(FIRST_CUSTOMER)))?;
                self.demonstrate().await?
            }
        };
        print(summary(&self.show(&first, FIRST_CUSTOMER).await?))?;

        let path = format!("{WORKFLOWS}/synthesize-from-run/{}?wait=60", plain(&first["id"]));
        let job = self.client.post(&path, &json!({"save": true})).await?;
        ensure!(job["status"] == "succeeded", "synthesis did not succeed: {}", job["errors"]);
        let workflow = &job["result"];
        print(format!("\n2. Legwork turns the run into the workflow {}.", plain(&workflow["name"])))?;
        print(format!("   Instruction: {}", plain(&workflow["instruction"])))?;

        print("\n3. The same task for other customers replays it, with no model.")?;
        for customer in OTHER_CUSTOMERS {
            print(format!("\n   Task: {}", task(customer)))?;
            let began = Instant::now();
            let run = self.show(&self.submit(customer, "auto").await?, customer).await?;
            print(format!("{}\n  ({} ms)", summary(&run), began.elapsed().as_millis()))?;
        }
        let folder = std::path::absolute(self.screenshots)?;
        print(format!(
            "\nA screenshot of every state is in {}\nNext: `legwork up` starts the service.",
            folder.display()
        ))
    }

    async fn submit(&self, customer: &str, driver: &str) -> anyhow::Result<Value> {
        self.client.post("/v1/runs", &json!({"task": task(customer), "url": self.url, "driver": driver})).await
    }

    async fn show(&self, run: &Value, customer: &str) -> anyhow::Result<Value> {
        let run = follow(&self.client, run, Some(&folder_for(self.screenshots, &task(customer)))).await?;
        require_success(&run).map(|()| run)
    }

    async fn demonstrate(&self) -> anyhow::Result<Value> {
        let path = format!("/v1/runs/{}", plain(&self.submit(FIRST_CUSTOMER, "caller").await?["id"]));
        let mut run = self.client.get(&format!("{path}?wait=60")).await?;
        for action in [
            json!({"action_type": "click", "target": "text/Find a customer"}),
            json!({"action_type": "type", "target": "#customer-id", "value": FIRST_CUSTOMER}),
            json!({"action_type": "click", "target": "dialog button[type=submit]"}),
            json!({"action_type": "extract", "target": "#plan", "value": "plan"}),
            json!({"action_type": "extract", "target": "#balance", "value": "balance"}),
            json!({"action_type": "finish"}),
        ] {
            let fault = run["error"]["message"].as_str().or(run["last_error"]["message"].as_str());
            fault.map_or(Ok(()), |message| Err(anyhow::anyhow!("{message}"))).context("the demonstration failed")?;
            run = self.client.post(&format!("{path}/actions"), &action).await?;
        }
        Ok(run)
    }
}

fn task(customer: &str) -> String {
    format!("Look up customer {customer} and extract the plan and the balance")
}
