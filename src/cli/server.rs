//! `up`, `serve`, `work` and `migrate`.

use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use legwork_jobs::Kind;
use poem::listener::TcpAcceptor;
use secrecy::{ExposeSecret, SecretString};
use sqlx::postgres::PgConnectOptions;
use tokio::net::{TcpListener, TcpSocket};
use tokio::signal::unix::{SignalKind, signal};
use tokio_util::sync::CancellationToken;
use tokio_util::task::AbortOnDropHandle;

use super::client::print;
use super::logging;
use crate::app::{App, Mode};
use crate::error::ErrorKind;
use crate::secrets::MasterKey;
use crate::settings::Settings;
use crate::standalone::{Access, DataDir, PrivatePostgres};
use crate::tenancy::{Db, Role, organizations, schema, tickets};
use crate::{api, console, workers};

/// How long open requests get to finish once the server stops.
const API_GRACE: Duration = Duration::from_secs(2);
const BACKLOG: u32 = 4096;

pub async fn up(settings: Settings, data_dir: DataDir) -> anyhow::Result<()> {
    let stop = stop_signal()?;
    standalone(settings, data_dir, async |app, Access { url, token }| {
        let ticket = tickets::issue(&app.db, app.credentials.authenticate(&token).await?).await?.ticket;
        print(format!(
            "Legwork listens on {url}\nAPI reference: {url}/docs\n\
             Console: {} (works once, within {} minutes; `legwork console` prints another)",
            console::link(&url, &ticket),
            tickets::LIFETIME_MINUTES,
        ))?;
        stop.cancelled().await;
        Ok(())
    })
    .await
}

/// Runs the whole service for as long as `meanwhile` takes.
pub async fn standalone(
    settings: Settings,
    data_dir: DataDir,
    meanwhile: impl AsyncFnOnce(&App, Access) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    prepare(&settings)?;
    let _lock = data_dir.lock()?;
    let listener = bind(&settings.listen, "LEGWORK_LISTEN").await?;
    with_database(&settings, &data_dir, async |database| {
        schema::migrate(&database).await?;
        let app = start_app(&settings, Mode::Up, &data_dir, &database).await?;
        let pools = workers::pools(&app, &[]).await?;
        let access = local_access(&app, url_of(&listener)?).await?;
        let (stop_workers, stop_api) = (CancellationToken::new(), CancellationToken::new());
        let (result, (), served) = tokio::join!(
            async {
                let _stop = stop_workers.drop_guard_ref();
                meanwhile(&app, access).await
            },
            async {
                // The API stays up while the workers drain: a run may be waiting for its caller.
                let _stop = stop_api.drop_guard_ref();
                pools.run(stop_workers.clone()).await
            },
            serve_api(app.clone(), listener, stop_api.clone()),
        );
        result.and(served)
    })
    .await
}

pub async fn serve(settings: Settings, data_dir: DataDir) -> anyhow::Result<()> {
    let stop = stop_signal()?;
    let listener = bind(&settings.listen, "LEGWORK_LISTEN").await?;
    let app = join_cluster(&settings, Mode::Serve, &data_dir).await?;
    print(format!("Legwork listens on {}", url_of(&listener)?))?;
    serve_api(app, listener, stop).await
}

pub async fn work(
    settings: Settings,
    data_dir: DataDir,
    queues: &[Kind],
    metrics_listen: Option<String>,
) -> anyhow::Result<()> {
    let stop = stop_signal()?;
    let app = join_cluster(&settings, Mode::Work, &data_dir).await?;
    let pools = workers::pools(&app, queues).await?;
    let mut _metrics = None;
    if let Some(address) = metrics_listen {
        let listener = bind(&address, "LEGWORK_METRICS_LISTEN").await?;
        print(format!("Metrics are on {}", url_of(&listener)?))?;
        let server = poem::Server::new_with_acceptor(TcpAcceptor::from_tokio(listener)?);
        _metrics = Some(AbortOnDropHandle::new(tokio::spawn(server.run(api::worker_endpoint(app)))));
    }
    print("Legwork is working")?;
    pools.run(stop).await;
    Ok(())
}

pub async fn migrate(settings: Settings, data_dir: DataDir) -> anyhow::Result<()> {
    let _lock = settings.database_url.is_none().then(|| data_dir.lock()).transpose()?;
    with_database(&settings, &data_dir, async |database| schema::migrate(&database).await).await?;
    print("The database is up to date")
}

pub(super) fn named_database(url: Option<&SecretString>) -> anyhow::Result<Option<PgConnectOptions>> {
    let url = url.map(ExposeSecret::expose_secret).filter(|url| !url.is_empty());
    // PgBouncer refuses a connection that asks for extra digits, which Postgres 15 gives anyway.
    let options = url.map(|url| url.parse().map(|options: PgConnectOptions| options.extra_float_digits(None)));
    options.transpose().context("LEGWORK_DATABASE_URL is not a Postgres URL")
}

/// Gives `work` the named database, or else a private one that is stopped afterwards.
pub(super) async fn with_database(
    settings: &Settings,
    data_dir: &DataDir,
    work: impl AsyncFnOnce(PgConnectOptions) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    if let Some(database) = named_database(settings.database_url.as_ref())? {
        return work(database).await;
    }
    let mut postgres = PrivatePostgres::start(data_dir).await?;
    let result = tokio::select! {
        result = work(postgres.options()) => result,
        failure = postgres.failure() => Err(failure),
    };
    result.and(postgres.stop().await)
}

fn prepare(settings: &Settings) -> anyhow::Result<()> {
    logging::start(settings.log);
    super::doctor::misspelled_settings().iter().for_each(|advice| tracing::warn!("{advice}"));
    settings.apply()
}

async fn join_cluster(settings: &Settings, mode: Mode, data_dir: &DataDir) -> anyhow::Result<Arc<App>> {
    prepare(settings)?;
    let database = named_database(settings.database_url.as_ref())?
        .context("set LEGWORK_DATABASE_URL; only `legwork up` runs a private Postgres")?;
    schema::require_current(&database).await?;
    start_app(settings, mode, data_dir, &database).await
}

async fn start_app(
    settings: &Settings,
    mode: Mode,
    data_dir: &DataDir,
    database: &PgConnectOptions,
) -> anyhow::Result<Arc<App>> {
    let key = match settings.secret_key().or(data_dir.secret_key()?) {
        Some(key) => key,
        None if mode == Mode::Up => {
            // A new `secret.key` would open nothing, and would look like the lost one.
            anyhow::ensure!(
                !MasterKey::is_set(&Db::connect(database, 1).await?).await?,
                "this database is encrypted, and its key is missing; set LEGWORK_SECRET_KEY to it, \
                 or put `secret.key` back in {}",
                data_dir.path().display()
            );
            let key = MasterKey::generate();
            data_dir.save_secret_key(&key)?;
            key
        }
        None => anyhow::bail!("set LEGWORK_SECRET_KEY, the same in every process; `openssl rand -base64 32` makes one"),
    };
    App::start(settings.clone(), mode, data_dir.clone(), database, MasterKey::new(&key).context("LEGWORK_SECRET_KEY")?)
        .await
}

/// The key of the first start, or a new organization and key, saved where the client commands look.
async fn local_access(app: &App, url: String) -> anyhow::Result<Access> {
    let saved = app.data_dir.access()?.map(|access| access.token);
    let token = match saved {
        Some(token)
            if !app
                .credentials
                .authenticate(&token)
                .await
                .is_err_and(|error| error.kind == ErrorKind::Unauthenticated) =>
        {
            token
        }
        _ => organizations::found(&app.db, "My organization", Role::Owner).await?.key,
    };
    let access = Access { url, token };
    app.data_dir.save_access(&access)?;
    Ok(access)
}

async fn bind(address: &str, setting: &str) -> anyhow::Result<TcpListener> {
    let listen = async {
        let address = tokio::net::lookup_host(address).await?.next().context("no such address")?;
        let socket = if address.is_ipv4() { TcpSocket::new_v4()? } else { TcpSocket::new_v6()? };
        socket.set_reuseaddr(true)?;
        // Accepted sockets inherit it; without it a streamed answer waits for the client's delayed ack.
        socket.set_nodelay(true)?;
        socket.bind(address)?;
        anyhow::Ok(socket.listen(BACKLOG)?)
    };
    listen.await.with_context(|| format!("cannot listen on {address} ({setting})"))
}

fn url_of(listener: &TcpListener) -> anyhow::Result<String> {
    let address = listener.local_addr()?;
    let reachable =
        if address.ip().is_unspecified() { SocketAddr::from((Ipv4Addr::LOCALHOST, address.port())) } else { address };
    Ok(format!("http://{reachable}"))
}

async fn serve_api(app: Arc<App>, listener: TcpListener, stop: CancellationToken) -> anyhow::Result<()> {
    let server = poem::Server::new_with_acceptor(TcpAcceptor::from_tokio(listener)?);
    Ok(server.run_with_graceful_shutdown(api::endpoint(app), stop.cancelled_owned(), Some(API_GRACE)).await?)
}

/// Cancelled by the first SIGTERM or Ctrl-C. The second one ends the process at once.
fn stop_signal() -> anyhow::Result<CancellationToken> {
    let (mut terminate, mut interrupt) = (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
    let stop = CancellationToken::new();
    let first = stop.clone();
    tokio::spawn(async move {
        loop {
            tokio::select! { _ = terminate.recv() => {}, _ = interrupt.recv() => {} }
            if first.is_cancelled() {
                std::process::exit(130);
            }
            tracing::info!("stopping once the running jobs have ended; signal again to stop now");
            first.cancel();
        }
    });
    Ok(stop)
}
