//! TLS that Chromium cannot do itself: it takes no authority from a file, and the headless shell no client certificate.
//!
//! For such a server the egress proxy makes and checks the connection. To Chromium it speaks TLS with a key of this
//! process, the only one that Chromium is told to take unchecked.

use std::sync::{Arc, LazyLock};

use anyhow::{Context, ensure};
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use rcgen::PublicKeyData;
use rustls::client::WebPkiServerVerifier;
use rustls::client::danger::ServerCertVerifier;
use rustls::crypto::{CryptoProvider, aws_lc_rs};
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer, ServerName};
use rustls::sign::{CertifiedKey, SingleCertAndKey};
use rustls::{ClientConfig, ConfigBuilder, RootCertStore, ServerConfig, WantsVerifier};
use sha2::{Digest, Sha256};
use tokio_rustls::{TlsAcceptor, TlsConnector};
use url::Host;

use super::outbound::Stream;
use crate::network;

static PROVIDER: LazyLock<Arc<CryptoProvider>> = LazyLock::new(|| aws_lc_rs::default_provider().into());

static OWN_KEY: LazyLock<(TlsAcceptor, String)> = LazyLock::new(|| {
    let own = rcgen::generate_simple_self_signed(["legwork.invalid".to_owned()]).expect("the name is valid");
    let hash = BASE64_STANDARD.encode(Sha256::digest(own.signing_key.subject_public_key_info()));
    let key = PrivateKeyDer::Pkcs8(own.signing_key.serialize_der().into());
    let config = ServerConfig::builder_with_provider(PROVIDER.clone()).with_safe_default_protocol_versions();
    let config = config.and_then(|config| config.with_no_client_auth().with_single_cert(vec![own.cert.into()], key));
    (Arc::new(config.expect("the key is the certificate's")).into(), hash)
});

/// Trusts the private authorities alone, so that every other server is left to Chromium.
static PRIVATE: LazyLock<Option<TlsConnector>> = LazyLock::new(|| {
    let mut roots = RootCertStore::empty();
    roots.add_parsable_certificates(network::current().authorities.iter().cloned());
    let verifier = WebPkiServerVerifier::builder_with_provider(roots.into(), PROVIDER.clone()).build().ok()?;
    Some(Arc::new(client_config().ok()?.with_webpki_verifier(verifier).with_no_client_auth()).into())
});

static SYSTEM_AND_PRIVATE: LazyLock<Result<Arc<dyn ServerCertVerifier>, rustls::Error>> = LazyLock::new(|| {
    let authorities = network::current().authorities.clone();
    Ok(Arc::new(rustls_platform_verifier::Verifier::new_with_extra_roots(authorities, PROVIDER.clone())?))
});

/// A certificate that a browser shows to the servers at some origins.
#[derive(Clone)]
pub struct ClientCertificate {
    pub(super) origins: Vec<String>,
    key: Arc<CertifiedKey>,
}

impl ClientCertificate {
    /// `pem` holds the certificate, any intermediate ones, and the key.
    pub fn new(pem: &str, origins: Vec<String>) -> anyhow::Result<Self> {
        let chain: Vec<_> = CertificateDer::pem_slice_iter(pem.as_bytes()).collect::<Result<_, _>>()?;
        ensure!(!chain.is_empty(), "it holds no certificate");
        let key =
            PrivateKeyDer::from_pem_slice(pem.as_bytes()).context("it holds no private key without a passphrase")?;
        let key = CertifiedKey::from_der(chain, key, &PROVIDER);
        Ok(Self { origins, key: Arc::new(key.context("the key is not the first certificate's")?) })
    }

    pub(super) fn connector(&self) -> Result<TlsConnector, rustls::Error> {
        let config = client_config()?.dangerous().with_custom_certificate_verifier(SYSTEM_AND_PRIVATE.clone()?);
        Ok(Arc::new(config.with_client_cert_resolver(Arc::new(SingleCertAndKey::from(self.key.clone())))).into())
    }
}

fn client_config() -> Result<ConfigBuilder<ClientConfig, WantsVerifier>, rustls::Error> {
    ClientConfig::builder_with_provider(PROVIDER.clone()).with_safe_default_protocol_versions()
}

pub fn own_key_hash() -> &'static str {
    &OWN_KEY.1
}

pub fn private_connector() -> Option<TlsConnector> {
    PRIVATE.clone()
}

pub async fn connect(
    connector: &TlsConnector,
    host: &Host,
    server: Box<dyn Stream>,
) -> std::io::Result<Box<dyn Stream>> {
    let name = match host {
        Host::Domain(name) => ServerName::try_from(name.clone()).map_err(std::io::Error::other)?,
        Host::Ipv4(address) => ServerName::from(*address),
        Host::Ipv6(address) => ServerName::from(*address),
    };
    Ok(Box::new(connector.connect(name, server).await?))
}

pub async fn accept(browser: impl Stream) -> std::io::Result<impl Stream> {
    OWN_KEY.0.accept(browser).await
}
