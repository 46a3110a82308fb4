//! Reaching a server: directly, or through the company's HTTP proxy.

use std::net::SocketAddr;
use std::time::Duration;

use anyhow::{Context, bail, ensure};
use futures::StreamExt;
use futures::stream::FuturesUnordered;
use hyper::body::{Body, Incoming};
use hyper::client::conn::http1::{self, Connection, SendRequest};
use hyper::header::{HOST, PROXY_AUTHORIZATION};
use hyper::service::service_fn;
use hyper::{Request, Response, StatusCode};
use hyper_util::client::proxy::matcher::Intercept;
use hyper_util::rt::TokioIo;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::TcpStream;
use tokio::sync::Mutex;
use tokio::time::timeout;
use url::Host;

use crate::network;

const CONNECT_TIMEOUT: Duration = Duration::from_secs(30);
/// The head start of each address over the next, as in RFC 8305.
const ATTEMPT_DELAY: Duration = Duration::from_millis(250);

pub trait Stream: AsyncRead + AsyncWrite + Send + Unpin {}
impl<S: AsyncRead + AsyncWrite + Send + Unpin> Stream for S {}

/// A server that the fence has let through.
pub struct Destination {
    pub host: Host,
    pub port: u16,
    pub proxy: Option<Intercept>,
    addresses: Vec<SocketAddr>,
}

impl Destination {
    pub fn new(host: Host, port: u16, addresses: Vec<SocketAddr>) -> Self {
        Self { proxy: network::current().proxy_for(&host), host, port, addresses }
    }

    pub fn authority(&self) -> String {
        format!("{}:{}", self.host, self.port)
    }

    pub async fn connect(&self) -> anyhow::Result<Box<dyn Stream>> {
        let connect = async {
            anyhow::Ok(match &self.proxy {
                Some(proxy) => self.tunnel(proxy).await?,
                None => Box::new(race(&self.addresses).await.context("it accepts no connection")?),
            })
        };
        timeout(CONNECT_TIMEOUT, connect).await.context("it accepts no connection")?
    }

    async fn tunnel(&self, proxy: &Intercept) -> anyhow::Result<Box<dyn Stream>> {
        let (mut sender, connection) = open(proxy).await?;
        tokio::spawn(connection.with_upgrades());
        let request = Request::connect(self.authority()).header(HOST, self.authority()).body(String::new())?;
        let response = send(&mut sender, proxy, request).await?;
        ensure!(response.status().is_success(), "the proxy answered {}", response.status());
        Ok(Box::new(TokioIo::new(hyper::upgrade::on(response).await?)))
    }

    /// Plain HTTP goes request by request, since proxies usually tunnel only to port 443.
    pub async fn forward(&self, proxy: &Intercept, browser: impl Stream) -> anyhow::Result<()> {
        let (sender, upstream) = open(proxy).await?;
        let sender = Mutex::new(sender);
        let pass_on = async |mut request: Request<Incoming>| {
            let path = request.uri().path_and_query().map_or("/", |path| path.as_str());
            *request.uri_mut() = format!("http://{}{path}", self.authority()).parse()?;
            send(&mut *sender.lock().await, proxy, request).await
        };
        let mut server = hyper::server::conn::http1::Builder::new();
        server.preserve_header_case(true).auto_date_header(false);
        let serving = server.serve_connection(TokioIo::new(browser), service_fn(pass_on));
        let mut serving = std::pin::pin!(serving);
        tokio::select! {
            served = &mut serving => return Ok(served?),
            // The browser must learn of it as it would from the server, and not with its next request.
            _ = upstream => serving.as_mut().graceful_shutdown(),
        }
        Ok(serving.await?)
    }
}

async fn open<B>(proxy: &Intercept) -> anyhow::Result<(SendRequest<B>, Connection<TokioIo<TcpStream>, B>)>
where
    B: Body<Data: Send, Error: std::error::Error + Send + Sync> + 'static,
{
    let address = format!("{}:{}", proxy.uri().host().unwrap_or_default(), proxy.uri().port_u16().unwrap_or(80));
    let stream =
        TcpStream::connect(&address).await.with_context(|| format!("the proxy {address} cannot be reached"))?;
    stream.set_nodelay(true)?;
    Ok(http1::Builder::new().preserve_header_case(true).handshake(TokioIo::new(stream)).await?)
}

async fn send<B: Body + 'static>(
    sender: &mut SendRequest<B>,
    proxy: &Intercept,
    mut request: Request<B>,
) -> anyhow::Result<Response<Incoming>> {
    request.headers_mut().extend(proxy.basic_auth().map(|credentials| (PROXY_AUTHORIZATION, credentials.clone())));
    sender.ready().await?;
    let response = sender.send_request(request).await?;
    if response.status() == StatusCode::PROXY_AUTHENTICATION_REQUIRED {
        bail!("the proxy wants another user name and password in LEGWORK_PROXY_URL");
    }
    Ok(response)
}

async fn race(addresses: &[SocketAddr]) -> Option<TcpStream> {
    let mut attempts = FuturesUnordered::new();
    let mut untried = addresses.iter();
    loop {
        attempts.extend(untried.next().map(TcpStream::connect));
        if let Ok(attempt) = timeout(ATTEMPT_DELAY, attempts.next()).await
            && let Ok(server) = attempt?
        {
            return server.set_nodelay(true).ok().map(|()| server);
        }
    }
}
