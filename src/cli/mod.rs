//! The `legwork` command: the servers, and clients of the REST API.

mod answers;
mod backup;
mod batches;
mod client;
mod console;
mod demo;
mod doctor;
mod dot_env;
mod import;
mod invoke;
mod jobs;
mod keys;
mod logging;
mod mcp;
mod members;
mod organizations;
mod portals;
mod record;
mod rotating;
mod run;
mod schedules;
mod secrets;
mod server;
mod webhooks;
mod workflows;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use legwork_jobs::Kind;

use self::client::{Client, ClientArgs};
use crate::settings::Settings;
use crate::standalone::DataDir;

/// Teach a browser task once, then run it thousands of times with no model.
#[derive(Parser)]
#[command(name = "legwork", version, after_help = "Example:\n  legwork up")]
struct Cli {
    #[command(flatten)]
    data_dir: DataDir,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Run the API and all workers in one process, with a private Postgres unless one is named
    #[command(after_help = "Example:\n  legwork up --allow-hosts portal.internal")]
    Up(Settings),
    /// Run the API only
    #[command(after_help = "Example:\n  legwork serve --listen 0.0.0.0:8470")]
    Serve(Settings),
    /// Run workers only
    #[command(after_help = "Example:\n  legwork work --queues agent_run,synthesis")]
    Work {
        /// The job kinds to work on [default: all]
        #[arg(long, env = "LEGWORK_QUEUES", value_delimiter = ',')]
        queues: Vec<Kind>,
        /// Serve /metrics, /healthz and /readyz on this address
        #[arg(long, env = "LEGWORK_METRICS_LISTEN", value_name = "ADDRESS")]
        metrics_listen: Option<String>,
        #[command(flatten)]
        settings: Settings,
    },
    /// Apply the database migrations
    #[command(after_help = "Example:\n  legwork migrate --database-url postgres://legwork@db/legwork")]
    Migrate(Settings),
    /// Try Postgres, Chromium, the stores, the model and portals, and say what to do about each that fails
    #[command(after_help = "Example:\n  legwork doctor --portal https://portal.example")]
    Doctor(doctor::DoctorArgs),
    /// Save the database and the stored files in one file; safe while Legwork runs
    #[command(after_help = "Example:\n  legwork backup /backups/legwork.zip")]
    Backup(backup::BackupArgs),
    /// Load a backup into an empty data folder, or a new database
    #[command(after_help = "Example:\n  legwork restore /backups/legwork.zip")]
    Restore(backup::BackupArgs),
    /// Replace the encryption key
    #[command(after_help = "Example:\n  legwork rotate-key")]
    RotateKey(rotating::RotateArgs),
    /// Teach, replay, heal a redesign and hold back a wrong click, on a sample portal; needs no key
    #[command(after_help = "Example:\n  legwork demo")]
    Demo(demo::DemoArgs),
    /// Print a link that signs you in to the web console; it works once, within ten minutes
    #[command(after_help = "Example:\n  legwork console")]
    Console(ClientArgs),
    /// Submit a task, show its steps as they happen, and save their screenshots
    #[command(after_help = "Example:\n  legwork run 'Look up customer C-1001' --url https://portal.example --learn")]
    Run(run::RunArgs),
    /// Open a browser window, record what you do in it, and upload that as a run
    #[command(after_help = "Example:\n  legwork record https://portal.example --learn")]
    Record(record::RecordArgs),
    /// Import a Chrome Recorder file, a Selenium IDE file or the event form, as runs
    #[command(after_help = "Example:\n  legwork import checkout.side --learn")]
    Import(import::ImportArgs),
    /// Replay a workflow once, or for each row of a file
    #[command(after_help = "Examples:\n  legwork invoke look_up_customer customer=C-1002\n  \
                            legwork invoke look_up_customer --rows customers.xlsx --out results.xlsx")]
    Invoke(invoke::InvokeArgs),
    /// Follow, resume, retry and cancel batches
    #[command(after_help = "Example:\n  legwork batches list")]
    Batches {
        #[command(subcommand)]
        command: batches::BatchesCommand,
        #[command(flatten)]
        client: ClientArgs,
    },
    /// Manage passwords, one-time codes, client certificates and saved logins
    #[command(after_help = "Example:\n  legwork secrets list")]
    Secrets {
        #[command(subcommand)]
        command: secrets::SecretsCommand,
        #[command(flatten)]
        client: ClientArgs,
    },
    /// See which portals are failing, and cap the rate of replays at one
    #[command(after_help = "Example:\n  legwork portals list")]
    Portals {
        #[command(subcommand)]
        command: portals::PortalsCommand,
        #[command(flatten)]
        client: ClientArgs,
    },
    /// Manage workflows, by name or id, and use the marketplace
    #[command(after_help = "Example:\n  legwork workflows diff look_up_customer")]
    Workflows {
        #[command(subcommand)]
        command: workflows::WorkflowsCommand,
        #[command(flatten)]
        client: ClientArgs,
    },
    /// See, retry and cancel jobs, and operate their queues
    #[command(after_help = "Example:\n  legwork jobs list --status failed")]
    Jobs {
        #[command(subcommand)]
        command: jobs::JobsCommand,
        #[command(flatten)]
        client: ClientArgs,
    },
    /// Replay workflows by cron
    #[command(after_help = "Example:\n  legwork schedules list")]
    Schedules {
        #[command(subcommand)]
        command: schedules::SchedulesCommand,
        #[command(flatten)]
        client: ClientArgs,
    },
    /// Have events posted to your own URLs, as an admin
    #[command(after_help = "Example:\n  legwork webhooks list")]
    Webhooks {
        #[command(subcommand)]
        command: webhooks::WebhooksCommand,
        #[command(flatten)]
        client: ClientArgs,
    },
    /// Invite, change and remove the organization's members
    #[command(after_help = "Example:\n  legwork members list")]
    Members {
        #[command(subcommand)]
        command: members::MembersCommand,
        #[command(flatten)]
        client: ClientArgs,
    },
    /// Show who changed, approved, published, ran or revoked what, as an admin
    #[command(after_help = "Example:\n  legwork audit --action workflow.published")]
    Audit(members::AuditArgs),
    /// Manage API keys
    #[command(after_help = "Example:\n  legwork keys list")]
    Keys {
        #[command(subcommand)]
        command: keys::KeysCommand,
        #[command(flatten)]
        client: ClientArgs,
    },
    /// Create and list organizations and issue their keys, straight in the database
    #[command(after_help = "Example:\n  legwork organizations create 'Claims team'")]
    Organizations(organizations::OrganizationsArgs),
    /// Offer the workflows as MCP tools on standard input and output
    #[command(after_help = "Example:\n  legwork mcp --server https://legwork.example")]
    Mcp(ClientArgs),
    /// Print a shell's completion script
    #[command(after_help = "Example:\n  legwork completions fish > ~/.config/fish/completions/legwork.fish")]
    Completions { shell: clap_complete::Shell },
    /// Print the OpenAPI document
    #[command(after_help = "Example:\n  legwork openapi > openapi.json")]
    Openapi,
}

pub fn main() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("legwork: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run() -> anyhow::Result<()> {
    dot_env::load()?;
    for (name, _) in
        std::env::vars_os().filter(|(name, value)| value.is_empty() && name.as_encoded_bytes().starts_with(b"LEGWORK_"))
    {
        // SAFETY: no other thread has started yet.
        unsafe { std::env::remove_var(name) };
    }
    let Cli { data_dir, command } = Cli::parse();
    tokio::runtime::Runtime::new()?.block_on(dispatch(command, data_dir))
}

async fn dispatch(command: Command, data_dir: DataDir) -> anyhow::Result<()> {
    let connect = |args: &ClientArgs| Client::connect(args, &data_dir);
    match command {
        Command::Up(settings) => server::up(settings, data_dir).await,
        Command::Serve(settings) => server::serve(settings, data_dir).await,
        Command::Work { queues, metrics_listen, settings } => {
            server::work(settings, data_dir, &queues, metrics_listen).await
        }
        Command::Migrate(settings) => server::migrate(settings, data_dir).await,
        Command::Workflows { command, client } => workflows::run(&connect(&client)?, command).await,
        Command::Jobs { command, client } => jobs::run(&connect(&client)?, command).await,
        Command::Console(client) => console::run(&connect(&client)?).await,
        Command::Doctor(args) => doctor::run(args, &data_dir).await,
        Command::Backup(args) => backup::back_up(args, data_dir).await,
        Command::Restore(args) => backup::restore(args, data_dir).await,
        Command::RotateKey(args) => rotating::run(args, data_dir).await,
        Command::Demo(args) => demo::run(args).await,
        Command::Run(args) => run::run(&connect(&args.client)?, &args).await,
        Command::Record(args) => record::run(&connect(&args.client)?, args).await,
        Command::Import(args) => import::run(&connect(&args.client)?, &args).await,
        Command::Invoke(args) => invoke::run(&connect(&args.client)?, &args).await,
        Command::Batches { command, client } => batches::run(&connect(&client)?, command).await,
        Command::Secrets { command, client } => secrets::run(&connect(&client)?, command).await,
        Command::Portals { command, client } => portals::run(&connect(&client)?, command).await,
        Command::Schedules { command, client } => schedules::run(&connect(&client)?, command).await,
        Command::Webhooks { command, client } => webhooks::run(&connect(&client)?, command).await,
        Command::Members { command, client } => members::run(&connect(&client)?, command).await,
        Command::Audit(args) => members::audit(&connect(&args.client)?, &args).await,
        Command::Keys { command, client } => keys::run(&connect(&client)?, command).await,
        Command::Organizations(args) => organizations::run(args, &data_dir).await,
        Command::Mcp(client) => mcp::run(connect(&client)?).await,
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "legwork", &mut script);
            client::print(String::from_utf8(script)?)
        }
        Command::Openapi => client::print(crate::api::document().trim_end()),
    }
}
