//! The egress guard: which addresses browsers and webhooks may reach.

mod flights;
mod outbound;
mod proxy;
mod route;
mod rules;
#[cfg(test)]
mod tests;
mod tls;

use std::net::SocketAddr;
use std::sync::Arc;

use url::{Host, Url};

pub(super) use self::flights::{CatchUp, Departure, Flights, Landing};
pub(super) use self::proxy::Proxy;
pub(super) use self::route::Route;
use self::rules::Rules;
pub use self::tls::ClientCertificate;
pub(super) use self::tls::own_key_hash;
use super::error::{BrowserError, Result};
use crate::error::ErrorCode;
use crate::network;

#[derive(Debug, Clone)]
pub struct Egress {
    rules: Arc<Rules>,
}

impl Egress {
    pub fn new(allow_hosts: &[String]) -> anyhow::Result<Self> {
        Ok(Self { rules: Arc::new(Rules::parse(allow_hosts)?) })
    }

    pub async fn check(&self, url: &Url) -> Result<()> {
        self.resolve(url).await.map(drop)
    }

    /// The permitted addresses of a URL's host. Connect to these: a second lookup may give others. There are none
    /// for a name that is left to the proxy.
    pub async fn resolve(&self, url: &Url) -> Result<Vec<SocketAddr>> {
        require_web(url)?;
        let (host, port) = url.host().zip(url.port_or_known_default()).expect("web URLs have a host and a port");
        self.addresses(&host.to_owned(), port).await
    }

    async fn addresses(&self, host: &Host, port: u16) -> Result<Vec<SocketAddr>> {
        let mut addresses: Vec<SocketAddr> = match host {
            Host::Ipv4(address) => vec![(*address, port).into()],
            Host::Ipv6(address) => vec![(*address, port).into()],
            // Browsers take every name under `localhost` for this machine; system resolvers differ.
            Host::Domain(name) if name.trim_end_matches('.').rsplit('.').next() == Some("localhost") => {
                vec![(std::net::Ipv4Addr::LOCALHOST, port).into(), (std::net::Ipv6Addr::LOCALHOST, port).into()]
            }
            Host::Domain(name) => match tokio::net::lookup_host((name.as_str(), port)).await {
                Ok(addresses) => addresses.collect(),
                Err(_) => return self.leave_to_proxy(host, port).map(|()| Vec::new()),
            },
        };
        let all = addresses.len();
        addresses.retain(|address| self.rules.permit(host, *address));
        // A proxy is given the name, and may pick any of its addresses.
        if addresses.is_empty() || (addresses.len() < all && network::current().proxy_for(host).is_some()) {
            let message = format!(
                "{host}:{port} is a loopback, private or link-local address; to allow it, add it to LEGWORK_ALLOW_HOSTS"
            );
            return Err(BrowserError::new(ErrorCode::HostNotAllowed, message));
        }
        Ok(addresses)
    }

    /// The fence cannot tell where an unresolved name leads, so the operator must vouch for it, or for the proxy.
    fn leave_to_proxy(&self, host: &Host, port: u16) -> Result<()> {
        let network = network::current();
        let advice = match &network.proxy {
            _ if network.proxy_for(host).is_none() => "",
            Some(proxy) if proxy.resolves_names || self.rules.name(host, port) => return Ok(()),
            Some(_) => "; if only the proxy resolves it, add it to LEGWORK_ALLOW_HOSTS or set LEGWORK_PROXY_RESOLVES",
            None => "",
        };
        Err(BrowserError::new(ErrorCode::NavigationFailed, format!("the name {host} could not be resolved{advice}")))
    }
}

pub(super) fn require_web(url: &Url) -> Result<()> {
    match url.scheme() {
        "http" | "https" => Ok(()),
        scheme => {
            Err(BrowserError::new(ErrorCode::UrlNotAllowed, format!("{scheme}: URLs are refused; use http or https")))
        }
    }
}
