//! `legwork demo`: teaching, replaying, a heal and a held write, on a sample portal, in a throwaway installation.

mod portal;

use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, bail, ensure};
use clap::{Args, FromArgMatches};
use legwork_jobs::Status;
use serde_json::json;
use uuid::Uuid;

use self::portal::Portal;
use super::answers::{Answer, Identified, Page, Run, Version};
use super::client::{Client, print};
use super::import::learn_from;
use super::run::{folder_for, follow, require_success, summary};
use super::server;
use super::workflows::WORKFLOWS;
use crate::model::Model;
use crate::settings::Settings;
use crate::standalone::DataDir;
use crate::workflow::error::ErrorCode;

#[derive(Debug, clap::Args)]
pub struct DemoArgs {
    /// The folder in which each task gets a folder of screenshots
    #[arg(long, default_value = "screenshots")]
    screenshots: PathBuf,
}

pub async fn run(args: DemoArgs) -> anyhow::Result<()> {
    let portal = Portal::start().await?;
    let settings = throwaway_settings(&portal.address.to_string())?;
    let model = Model::from_settings(&settings.model)?;
    let folder = tempfile::Builder::new().prefix("legwork-demo-").tempdir()?;
    server::standalone(settings, DataDir::at(folder.path().to_owned()), async |_, access| {
        let tour = Tour { client: Client::new(access, false), portal: &portal, screenshots: &args.screenshots };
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
    let args = [
        "demo",
        "--listen=127.0.0.1:0",
        "--log=error",
        "--embedding-model=none",
        "--wording-model=none",
        "--allow-hosts",
        portal,
    ];
    Ok(Settings::from_arg_matches(&command.try_get_matches_from(args)?)?)
}

/// Something to do in the portal, for one customer.
struct Task {
    text: String,
    /// The path of the page to start at.
    page: &'static str,
}

impl Task {
    fn look_up(customer: &str) -> Self {
        Self { text: format!("Look up customer {customer} and extract the plan and the balance"), page: "/" }
    }

    fn remind(customer: &str) -> Self {
        Self { text: format!("Send a payment reminder to customer {customer}"), page: "/reminder" }
    }
}

/// An action's type, target and value.
type Scripted<'a> = (&'a str, &'a str, Option<&'a str>);

struct Tour<'a> {
    client: Client,
    portal: &'a Portal,
    screenshots: &'a Path,
}

impl Tour<'_> {
    async fn give(&self, model: Option<&str>) -> anyhow::Result<()> {
        let first = self.teach_lookup(model).await?;
        print("\n2. Legwork turns the run into a workflow.")?;
        let lookup = self.learn(first).await?;

        print("\n3. The same task for other customers replays it, with no model. The last one does not exist.")?;
        for customer in ["C-1002", "C-9999"] {
            self.replay(&Task::look_up(customer)).await?;
        }

        print("\n4. A script teaches a second task, which changes something in the portal. It replays too.")?;
        let script = [("type", "#customer-id", Some("C-1001")), ("click", "form button", None)];
        self.learn(self.demonstrate(&Task::remind("C-1001"), &script).await?).await?;
        self.replay(&Task::remind("C-1002")).await?;

        self.portal.redesign();
        self.show_heal(lookup).await?;
        self.show_held_write().await?;

        let folder = std::path::absolute(self.screenshots)?;
        print(format!(
            "\nA screenshot of every state is in {}\nNext: `legwork up` starts the service.",
            folder.display()
        ))
    }

    /// Gives the id of the run.
    async fn teach_lookup(&self, model: Option<&str>) -> anyhow::Result<Uuid> {
        let task = Task::look_up("C-1001");
        if let Some(model) = model {
            print(format!("1. The model {model} does one lookup in Chromium."))?;
            return self.show_success(self.submit(&task, "model").await?, &task).await;
        }
        print("1. No model key is set, so a fixed script shows one lookup in Chromium, as a person would.")?;
        let script = [
            ("click", "text/Find a customer", None),
            ("type", "#customer-id", Some("C-1001")),
            ("click", "dialog button[type=submit]", None),
            ("extract", "#plan", Some("plan")),
            ("extract", "#balance", Some("balance")),
        ];
        self.demonstrate(&task, &script).await
    }

    async fn show_heal(&self, workflow: Uuid) -> anyhow::Result<()> {
        print(
            "\n5. The portal is redesigned, and its buttons have other names. The lookup heals itself, with no model.",
        )?;
        self.replay(&Task::look_up("C-1003")).await?;
        let versions: Page<Version> = self.client.get(&format!("{WORKFLOWS}/{workflow}/versions")).await?;
        let heal = versions.items.iter().max_by_key(|version| version.version_number).context("no heal was saved")?;
        print(format!("   Saved as version {}: {}", heal.version_number + 1, heal.change_summary))
    }

    async fn show_held_write(&self) -> anyhow::Result<()> {
        print(
            "\n6. The redesign also set a trap. Where \"Continue\" sent a reminder, \"Next\" now charges the customer.\n   \
             Legwork tries that button, and compares its request with the demonstrated one before it can leave.",
        )?;
        let (task, before) = (Task::remind("C-1003"), self.portal.received());
        let run = self.follow(self.submit(&task, "auto").await?, &task).await?;
        let Some(refusal) = run.error.as_ref().filter(|failure| failure.code() == ErrorCode::WriteBlocked) else {
            require_success(&run)?;
            bail!("the wrong click was not held back");
        };
        print(format!("Held back: {refusal}"))?;

        let received = self.portal.received();
        print(format!(
            "\n   The portal's own record of every write that reached it:\n     {}",
            received.join("\n     ")
        ))?;
        ensure!(received == before, "the wrong click reached the portal");
        print("   Nothing arrived for C-1003, and nobody was charged.")
    }

    /// Does a task by a fixed script, and gives the id of the run.
    async fn demonstrate(&self, task: &Task, script: &[Scripted<'_>]) -> anyhow::Result<Uuid> {
        let id = self.submit(task, "caller").await?;
        let path = format!("/v1/runs/{id}");
        let mut run: Run = self.client.get(&format!("{path}?wait=60")).await?;
        let actions =
            script.iter().map(|(kind, target, value)| json!({"action_type": kind, "target": target, "value": value}));
        for action in actions.chain([json!({"action_type": "finish"})]) {
            if let Some(failure) = run.error.or(run.last_error) {
                bail!("the demonstration failed: {}", failure.message);
            }
            run = self.client.post(&format!("{path}/actions"), &action).await?;
        }
        self.show_success(id, task).await
    }

    /// Gives the id of the workflow.
    async fn learn(&self, run: Uuid) -> anyhow::Result<Uuid> {
        let job = learn_from(&self.client, run).await?;
        let cause = job.errors.last().map_or("it is not done yet", |error| &error.message);
        ensure!(job.status == Status::Succeeded, "synthesis did not succeed: {cause}");
        let learned = job.result.unwrap_or_default();
        print(format!("   Workflow: {}", learned.name.unwrap_or_default()))?;
        print(format!("   Instruction: {}", learned.instruction.unwrap_or_default()))?;
        learned.workflow_id.context("no workflow was saved")
    }

    async fn replay(&self, task: &Task) -> anyhow::Result<()> {
        let began = Instant::now();
        self.show_success(self.submit(task, "auto").await?, task).await?;
        print(format!("  ({} ms)", began.elapsed().as_millis()))
    }

    async fn submit(&self, task: &Task, driver: &str) -> anyhow::Result<Uuid> {
        print(format!("\n   Task: {}", task.text))?;
        let url = format!("http://{}{}", self.portal.address, task.page);
        let run: Identified =
            self.client.post("/v1/runs", &json!({"task": task.text, "url": url, "driver": driver})).await?;
        Ok(run.id)
    }

    /// Prints a run's steps and its result, and fails unless it succeeds.
    async fn show_success(&self, id: Uuid, task: &Task) -> anyhow::Result<Uuid> {
        let run = self.follow(id, task).await?;
        require_success(&run)?;
        print(summary(&run)).map(|()| id)
    }

    async fn follow(&self, id: Uuid, task: &Task) -> anyhow::Result<Answer<Run>> {
        follow(&self.client, id, Some(&folder_for(self.screenshots, &task.text))).await
    }
}
