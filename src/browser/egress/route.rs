//! The way that one browser context's connections take, once the fence has let them through.

use std::sync::{Arc, LazyLock, Mutex};
use std::time::Duration;

use moka::sync::Cache;
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader, DuplexStream};
use url::Url;

use super::outbound::{Destination, Stream};
use super::tls::{self, ClientCertificate};
use crate::browser::lock::lock;
use crate::network;

const BUFFER_BYTES: usize = 64 * 1024;
const TLS_HANDSHAKE: u8 = 22;

/// Servers that no private authority has signed, so that each is asked only now and then.
static PUBLIC: LazyLock<Cache<String, ()>> =
    LazyLock::new(|| Cache::builder().max_capacity(10_000).time_to_live(Duration::from_mins(10)).build());

#[derive(Clone, Default)]
pub struct Route(Arc<Shared>);

#[derive(Default)]
struct Shared {
    certificates: Mutex<Vec<ClientCertificate>>,
    /// The server, and why. Chromium learns only that the connection closed.
    last_failure: Mutex<Option<(String, String)>>,
}

impl Route {
    pub fn set_certificates(&self, certificates: Vec<ClientCertificate>) {
        *lock(&self.0.certificates) = certificates;
    }

    pub fn take_failure(&self, url: &Url) -> Option<String> {
        let authority = format!("{}:{}", url.host()?, url.port_or_known_default()?);
        lock(&self.0.last_failure).take_if(|(server, _)| *server == authority).map(|(_, why)| why)
    }

    /// What stands for the server to the browser.
    pub(super) async fn open(&self, destination: Destination) -> anyhow::Result<Box<dyn Stream>> {
        let certificate = self.certificate_for(&destination);
        if destination.proxy.is_none() && certificate.is_none() && network::current().authorities.is_empty() {
            return destination.connect().await;
        }
        // The way depends on the browser's first bytes, which it sends only once it is connected.
        let (near, far) = tokio::io::duplex(BUFFER_BYTES);
        let route = self.clone();
        tokio::spawn(async move {
            let mut browser = BufReader::with_capacity(BUFFER_BYTES, far);
            if let Err(error) = carry(&mut browser, &destination, certificate).await {
                *lock(&route.0.last_failure) = Some((destination.authority(), format!("{error:#}")));
            }
        });
        Ok(Box::new(near))
    }

    fn certificate_for(&self, destination: &Destination) -> Option<ClientCertificate> {
        let certificates = lock(&self.0.certificates);
        let origin =
            || Some(Url::parse(&format!("https://{}", destination.authority())).ok()?.origin().ascii_serialization());
        certificates.iter().find(|certificate| origin().is_some_and(|it| certificate.origins.contains(&it))).cloned()
    }
}

async fn carry(
    browser: &mut BufReader<DuplexStream>,
    destination: &Destination,
    certificate: Option<ClientCertificate>,
) -> anyhow::Result<()> {
    let first = browser.fill_buf().await?;
    let Some(is_tls) = first.first().map(|byte| *byte == TLS_HANDSHAKE) else { return Ok(()) };
    let is_a_socket = String::from_utf8_lossy(first).contains("\r\nUpgrade: websocket\r\n");
    if !is_tls
        && !is_a_socket
        && let Some(proxy) = &destination.proxy
    {
        return destination.forward(proxy, browser).await;
    }
    let connector = match &certificate {
        _ if !is_tls => None,
        Some(certificate) => Some(certificate.connector()?),
        None if PUBLIC.contains_key(&destination.authority()) => None,
        None => tls::private_connector(),
    };
    if let Some(connector) = connector {
        match tls::connect(&connector, &destination.host, destination.connect().await?).await {
            Ok(server) => return Ok(join(tls::accept(browser).await?, server).await?),
            Err(error) if is_of_another_authority(&error) => PUBLIC.insert(destination.authority(), ()),
            // Chromium now meets the same fault, and names it.
            Err(_) => {}
        }
    }
    Ok(join(browser, destination.connect().await?).await?)
}

fn is_of_another_authority(error: &std::io::Error) -> bool {
    let error = error.get_ref().and_then(|inner| inner.downcast_ref::<rustls::Error>());
    matches!(error, Some(rustls::Error::InvalidCertificate(rustls::CertificateError::UnknownIssuer)))
}

/// Until either side ends.
async fn join(browser: impl Stream, server: Box<dyn Stream>) -> std::io::Result<()> {
    let ((mut from_browser, mut to_browser), (mut from_server, mut to_server)) =
        (tokio::io::split(browser), tokio::io::split(server));
    let ended = tokio::select! {
        _ = tokio::io::copy(&mut from_browser, &mut to_server) => Ok(()),
        ended = tokio::io::copy(&mut from_server, &mut to_browser) => ended.map(drop),
    };
    to_browser.shutdown().await.ok();
    ended
}
