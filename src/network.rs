//! How this process reaches other hosts: the company's proxy and its certificate authorities.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::{Context, ensure};
use hyper_util::client::proxy::matcher::{Intercept, Matcher};
use reqwest::{Certificate, ClientBuilder, NoProxy};
use rustls::pki_types::CertificateDer;
use rustls::pki_types::pem::PemObject;
use secrecy::{ExposeSecret, SecretString};
use url::{Host, Url};

static NETWORK: OnceLock<Network> = OnceLock::new();

#[derive(Debug, Clone, clap::Args)]
#[command(next_help_heading = "Network")]
pub struct NetworkSettings {
    /// An HTTP proxy for browsers, webhooks, models and downloads, as http://user:password@host:port
    #[arg(long, env = "LEGWORK_PROXY_URL", hide_env_values = true)]
    proxy_url: Option<SecretString>,
    /// Domains, with their subdomains, addresses and CIDR ranges that are reached without the proxy
    #[arg(long, env = "LEGWORK_PROXY_BYPASS", value_delimiter = ',')]
    proxy_bypass: Vec<String>,
    /// Pass on names that only the proxy can resolve. The proxy must then refuse private addresses itself
    #[arg(long, env = "LEGWORK_PROXY_RESOLVES", requires = "proxy_url")]
    proxy_resolves: bool,
    /// A PEM file of certificate authorities to trust, beside the system's
    #[arg(long, env = "LEGWORK_CA_FILE")]
    ca_file: Option<PathBuf>,
}

#[derive(Default)]
pub struct Network {
    pub proxy: Option<OutboundProxy>,
    pub authorities: Vec<CertificateDer<'static>>,
}

pub struct OutboundProxy {
    pub url: Url,
    pub bypass: String,
    pub resolves_names: bool,
    matcher: Matcher,
}

/// Call it once, before anything connects.
pub fn configure(settings: &NetworkSettings) -> anyhow::Result<()> {
    // Our libraries bring two providers between them, and rustls then panics in those that name neither.
    rustls::crypto::aws_lc_rs::default_provider().install_default().ok();
    let proxy = settings.proxy_url.as_ref().map(|url| OutboundProxy::new(url.expose_secret(), settings)).transpose()?;
    let authorities = settings
        .ca_file
        .as_ref()
        .map(|path| read_authorities(path).with_context(|| format!("LEGWORK_CA_FILE: cannot use {}", path.display())));
    NETWORK.set(Network { proxy, authorities: authorities.transpose()?.unwrap_or_default() }).ok();
    Ok(())
}

fn read_authorities(path: &Path) -> anyhow::Result<Vec<CertificateDer<'static>>> {
    let authorities: Vec<_> = CertificateDer::pem_file_iter(path)?.collect::<Result<_, _>>()?;
    ensure!(!authorities.is_empty(), "it holds no certificate in PEM");
    let mut roots = rustls::RootCertStore::empty();
    authorities.iter().try_for_each(|authority| roots.add(authority.clone()))?;
    Ok(authorities)
}

pub fn current() -> &'static Network {
    NETWORK.get_or_init(Network::default)
}

/// A client that goes through the proxy. Without one of Legwork's own, it follows `HTTPS_PROXY` and `NO_PROXY`.
pub fn client() -> ClientBuilder {
    with_proxy(reqwest::Client::builder())
}

/// A client for addresses that users give, which no other proxy may carry past the fence.
pub fn fenced_client() -> ClientBuilder {
    with_proxy(reqwest::Client::builder().no_proxy())
}

fn with_proxy(client: ClientBuilder) -> ClientBuilder {
    let Network { proxy, authorities } = current();
    let client =
        client.tls_certs_merge(authorities.iter().filter_map(|authority| Certificate::from_der(authority).ok()));
    let Some(OutboundProxy { url, bypass, .. }) = proxy else { return client };
    let proxy = reqwest::Proxy::all(url.clone()).expect("the URL was checked");
    client.proxy(proxy.no_proxy(NoProxy::from_string(bypass)))
}

impl Network {
    /// The proxy's address and credentials, unless the host is reached directly.
    pub fn proxy_for(&self, host: &Host) -> Option<Intercept> {
        self.proxy.as_ref()?.matcher.intercept(&format!("http://{host}/").parse().ok()?)
    }
}

impl OutboundProxy {
    fn new(url: &str, settings: &NetworkSettings) -> anyhow::Result<Self> {
        let url = Url::parse(url).ok().filter(|url| url.scheme() == "http" && url.path() == "/");
        let url = url.context("LEGWORK_PROXY_URL reads like http://user:password@proxy.example:3128")?;
        // `*.example.com` is how browsers spell it.
        let entries =
            settings.proxy_bypass.iter().map(|entry| entry.trim()).map(|it| it.strip_prefix("*.").unwrap_or(it));
        let entries: Vec<_> = entries.filter(|entry| !entry.is_empty()).collect();
        for entry in &entries {
            ensure!(
                entry.parse::<ipnet::IpNet>().is_ok()
                    || entry.parse::<std::net::IpAddr>().is_ok()
                    || Host::parse(entry).is_ok(),
                "LEGWORK_PROXY_BYPASS: `{entry}` is not a domain, an address or a CIDR range"
            );
        }
        let bypass = entries.join(",");
        let matcher =
            Matcher::builder().all(url.as_str()).no(bypass.as_str()).build_strict().context("LEGWORK_PROXY_URL")?;
        Ok(Self { url, bypass, resolves_names: settings.proxy_resolves, matcher })
    }
}
