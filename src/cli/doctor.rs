//! `legwork doctor`: tries everything that the settings name, and says what to do about what fails.

use std::time::Duration;

use anyhow::{Context, bail, ensure};
use clap::CommandFactory;
use itertools::Itertools;
use serde::Serialize;
use tokio::time::{Instant, timeout};
use url::Url;

use super::client::print;
use super::server::named_database;
use crate::browser::{Gesture, Pool, Session};
use crate::graph::Graph;
use crate::model::{Model, NO_MODEL};
use crate::runs::FileStore;
use crate::secrets::MasterKey;
use crate::settings::Settings;
use crate::standalone::{DataDir, PrivatePostgres};
use crate::tenancy::{Db, schema};
use crate::workflow::ActionType;

const PATIENCE: Duration = Duration::from_secs(60);
/// How far a variable's name may be from a setting's to be taken for a slip.
const MOST_SLIPS: usize = 2;

#[derive(clap::Args)]
pub struct DoctorArgs {
    /// A page to open in the browser, as a run would; repeat for more
    #[arg(long = "portal", value_name = "URL")]
    portals: Vec<Url>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    settings: Settings,
}

#[derive(Clone, Copy, PartialEq, Serialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
enum Status {
    Ok,
    /// It is not set up, and need not be.
    Unused,
    Warning,
    Failed,
}

#[derive(Serialize)]
struct Check {
    name: String,
    status: Status,
    detail: String,
    /// What to do about a failure, where the detail may not say.
    advice: Option<&'static str>,
}

type Finding = anyhow::Result<(Status, String)>;

struct Doctor {
    checks: Vec<Check>,
    is_quiet: bool,
}

impl Doctor {
    async fn check(
        &mut self,
        name: &str,
        advice: &'static str,
        probe: impl Future<Output = Finding>,
    ) -> anyhow::Result<bool> {
        let found =
            timeout(PATIENCE, probe).await.unwrap_or_else(|_| bail!("no answer within {} s", PATIENCE.as_secs()));
        let (status, detail) = found.unwrap_or_else(|error| (Status::Failed, format!("{error:#}")));
        let advice = (status == Status::Failed).then_some(advice);
        if !self.is_quiet {
            let lines = detail.lines().chain(advice).join(&format!("\n{:9}", ""));
            print(format!("{:9}{name}: {lines}", status.to_string()))?;
        }
        self.checks.push(Check { name: name.to_owned(), status, detail, advice });
        Ok(status != Status::Failed)
    }
}

pub async fn run(DoctorArgs { portals, json, settings }: DoctorArgs, data_dir: &DataDir) -> anyhow::Result<()> {
    let mut doctor = Doctor { checks: Vec::new(), is_quiet: json };
    let advice = "Correct these in the environment or in .env; `legwork up --help` explains each.";
    doctor.check("Settings", advice, async { check_settings(&settings) }).await?;
    let advice = "Check the address, user and password in LEGWORK_DATABASE_URL, and that the user may create roles.";
    doctor.check("Postgres", advice, check_postgres(&settings, data_dir)).await?;

    let mut pool = None;
    let advice = "Name a Chromium or Chrome that is no snap in LEGWORK_CHROMIUM. For its sandbox, Debian needs the \
                  package `chromium-sandbox`, and Ubuntu an AppArmor profile, which Google Chrome's .deb includes.";
    if doctor.check("Chromium", advice, check_chromium(&settings, &mut pool)).await? {
        doctor.check("Chromium's sandbox", "", async { Ok(sandbox()) }).await?;
    }
    let advice = "Check LEGWORK_FILES_URL and the AWS_ variables, or that LEGWORK_DATA_DIR can be written.";
    doctor.check("Files", advice, check_files(&settings, data_dir)).await?;
    let advice = "LEGWORK_QDRANT_URL names the gRPC port, usually 6334, and LEGWORK_QDRANT_KEY the server's API key.";
    doctor.check("Qdrant", advice, check_qdrant(&settings)).await?;
    let advice = "Check the address and password in LEGWORK_NEO4J_URL; for TLS it begins with neo4j+s://.";
    let graph =
        async { Ok(either(Graph::new(&settings.graph)?.check().await?, "answers", "there are no graph queries")) };
    doctor.check("Neo4j", advice, graph).await?;
    let advice = "Let this machine reach HF_ENDPOINT, or set LEGWORK_EMBEDDING_MODEL to a folder or to `none`.";
    let sentences = async { Ok(either(settings.search.check_model().await?, "loads", "search goes by keywords")) };
    doctor.check("Sentence model", advice, sentences).await?;
    let advice =
        "Check the provider's key, LEGWORK_MODEL and LEGWORK_MODEL_URL, and LEGWORK_PROXY_URL if there is a proxy.";
    doctor.check("Language model", advice, check_model(&settings)).await?;
    let advice = "Check LEGWORK_JWT_ISSUER and LEGWORK_JWKS_URL, and that this machine reaches them.";
    let provider = async { Ok(either(settings.tokens.check_provider().await?, "gives its keys", "none is set")) };
    doctor.check("Identity provider", advice, provider).await?;

    let advice = "A private address needs LEGWORK_ALLOW_HOSTS, a private authority LEGWORK_CA_FILE, and a network \
                  with a proxy LEGWORK_PROXY_URL.";
    for portal in &portals {
        let name = format!("Portal {}", portal.origin().ascii_serialization());
        doctor.check(&name, advice, check_portal(pool.as_ref(), portal, &settings)).await?;
    }
    if let Some(pool) = pool {
        pool.shutdown().await;
    }
    if json {
        print(format!("{:#}", serde_json::json!({"checks": doctor.checks})))?;
    }
    let failed =
        doctor.checks.iter().filter(|check| check.status == Status::Failed).map(|check| &check.name).join(", ");
    ensure!(failed.is_empty(), "failed: {failed}");
    Ok(())
}

fn either(is_used: bool, used: &str, unused: &str) -> (Status, String) {
    if is_used { (Status::Ok, used.to_owned()) } else { (Status::Unused, unused.to_owned()) }
}

/// A variable that is nearly a setting's name would be passed over in silence.
pub fn misspelled_settings() -> Vec<String> {
    let command = super::Cli::command();
    let arguments = command.get_subcommands().chain([&command]).flat_map(clap::Command::get_arguments);
    let known = arguments.filter_map(|argument| argument.get_env()?.to_str()).collect_vec();
    let names = std::env::vars_os().filter_map(|(name, _)| name.into_string().ok());
    let unknown = names.filter(|name| name.starts_with("LEGWORK_") && !known.contains(&name.as_str()));
    let advise = |name: String| {
        let is_near = |setting: &&&str| strsim::damerau_levenshtein(&name, setting) <= MOST_SLIPS;
        Some(format!("{name} is no setting; did you mean {}?", known.iter().find(is_near)?))
    };
    unknown.filter_map(advise).collect()
}

fn check_settings(settings: &Settings) -> Finding {
    settings.apply()?;
    Ok(match misspelled_settings().join("\n") {
        slips if slips.is_empty() => (Status::Ok, "none is wrong on its face".to_owned()),
        slips => (Status::Warning, slips),
    })
}

async fn check_postgres(settings: &Settings, data_dir: &DataDir) -> Finding {
    let (named, private) = (named_database(settings.database_url.as_ref())?, PrivatePostgres::running(data_dir));
    let database = match (named, &private) {
        (Some(database), _) => database,
        (None, Ok(Some(private))) => private.options(),
        (None, _) => {
            let programs = PrivatePostgres::programs()?;
            return Ok((Status::Ok, format!("`legwork up` will run a private one from {}", programs.display())));
        }
    };
    let (_, applied) = schema::inspect(&database).await?;
    if applied < schema::newest_migration() {
        return Ok((Status::Warning, "it answers, but lacks migrations; run `legwork migrate`".to_owned()));
    }
    let db = Db::connect(&database, 1).await?;
    if MasterKey::is_set(&db).await? {
        let key =
            settings.secret_key().or(data_dir.secret_key()?).context("it is encrypted; set LEGWORK_SECRET_KEY")?;
        MasterKey::new(&key)?.unlock(&db).await?;
    }
    Ok((Status::Ok, "it is up to date, and keeps organizations apart".to_owned()))
}

async fn check_chromium(settings: &Settings, started: &mut Option<Pool>) -> Finding {
    let pool = Pool::new(&settings.browser)?;
    Session::open(&pool, None).await?;
    Ok((Status::Ok, format!("{} opens a page", started.insert(pool).executable().display())))
}

/// Chromium does not start without its sandbox, unless it is root's.
fn sandbox() -> (Status, String) {
    match nix::unistd::geteuid().is_root() {
        true => (Status::Warning, "it is off, since Chromium has none as root; run Legwork as another user".to_owned()),
        false => (Status::Ok, "it is on".to_owned()),
    }
}

async fn check_files(settings: &Settings, data_dir: &DataDir) -> Finding {
    let store = FileStore::objects(settings.runs.files_url.as_ref(), data_dir)?;
    FileStore::check(&*store).await?;
    Ok((Status::Ok, "one can be written, read and removed".to_owned()))
}

async fn check_qdrant(settings: &Settings) -> Finding {
    Ok(match settings.search.check_server().await? {
        Some(version) => (Status::Ok, format!("version {version} answers")),
        None => (Status::Unused, "`up` uses the embedded index, and `serve` searches by keywords".to_owned()),
    })
}

async fn check_model(settings: &Settings) -> Finding {
    let Some(model) = Model::from_settings(&settings.model)? else { return Ok((Status::Unused, NO_MODEL.to_owned())) };
    model.check().await?;
    Ok((Status::Ok, format!("{} answers", model.name())))
}

async fn check_portal(pool: Option<&Pool>, portal: &Url, settings: &Settings) -> Finding {
    let session = Session::open(pool.context("it cannot be tried without Chromium")?, None).await?;
    let (action_type, values) = (ActionType::Navigate, vec![portal.to_string()]);
    let deadline = Instant::now() + settings.browser.load_timeout;
    session
        .act(Gesture { action_type, values, node: None, drop_node: None, files: Vec::new(), secret: false, deadline })
        .await?;
    let page = session.perceive(&[]).await?;
    let status = page.activity.requests.iter().find(|request| request.is_page).and_then(|request| request.status);
    Ok(match status {
        Some(401) => (Status::Warning, "it asks for HTTP authentication; store a secret with a `username`".to_owned()),
        Some(status @ 400..) => bail!("it, or the proxy, answers with status {status}"),
        _ => (Status::Ok, format!("it shows \"{}\"", page.title)),
    })
}
