//! TLS and mutual TLS, with files that may be replaced while the server runs.

use std::{
    fmt::Display,
    fs,
    path::{Path, PathBuf},
    sync::Arc,
    thread,
    time::Duration,
};

use tokio::sync::watch;
use tokio_rustls::{
    TlsAcceptor,
    rustls::{
        RootCertStore, ServerConfig,
        crypto::ring,
        pki_types::{CertificateDer, PrivateKeyDer, pem::PemObject},
        server::WebPkiClientVerifier,
    },
};

use super::{Settings, StartError};

const CHECK_EVERY: Duration = Duration::from_secs(2);

pub struct Tls(watch::Receiver<Arc<ServerConfig>>);

impl Tls {
    /// `None` unless a certificate is configured.
    pub fn start(settings: &'static Settings) -> Result<Option<Self>, StartError> {
        let (Some(cert), Some(key)) = (&settings.tls_cert, &settings.tls_key) else {
            return Ok(None);
        };
        let read = || Files::read(cert, key, settings.tls_client_ca.as_deref());
        let mut last = read()?;
        let (current, receiver) = watch::channel(last.config()?);
        thread::Builder::new().name("tls".into()).spawn(move || {
            loop {
                thread::sleep(CHECK_EVERY);
                // A file is missing for a moment while it is being replaced.
                let Some(files) = read().ok().filter(|files| *files != last) else { continue };
                match files.config() {
                    Ok(config) => {
                        current.send_replace(config);
                        tracing::info!("loaded new TLS files");
                    }
                    Err(error) => tracing::warn!(%error, "keeping the old TLS files"),
                }
                last = files;
            }
        })?;
        Ok(Some(Self(receiver)))
    }

    pub fn acceptor(&self) -> TlsAcceptor {
        self.0.borrow().clone().into()
    }
}

#[derive(PartialEq)]
struct Files {
    cert: Pem,
    key: Pem,
    client_ca: Option<Pem>,
}

impl Files {
    fn read(cert: &Path, key: &Path, client_ca: Option<&Path>) -> Result<Self, StartError> {
        let client_ca = client_ca.map(Pem::read).transpose()?;
        Ok(Self { cert: Pem::read(cert)?, key: Pem::read(key)?, client_ca })
    }

    fn config(&self) -> Result<Arc<ServerConfig>, StartError> {
        // ring has no post-quantum key exchange, but builds in seconds with any C compiler.
        #[allow(deprecated)]
        let crypto = Arc::new(ring::default_provider());
        let clients = match &self.client_ca {
            None => WebPkiClientVerifier::no_client_auth(),
            Some(ca) => {
                let mut roots = RootCertStore::empty();
                for certificate in ca.certificates()? {
                    roots.add(certificate).map_err(|error| ca.fault(error))?;
                }
                WebPkiClientVerifier::builder_with_provider(roots.into(), crypto.clone())
                    .build()
                    .map_err(|error| ca.fault(error))?
            }
        };
        let key = PrivateKeyDer::from_pem_slice(&self.key.bytes)
            .map_err(|error| self.key.fault(format_args!("it holds no private key: {error}")))?;
        let mut config = ServerConfig::builder_with_provider(crypto)
            .with_safe_default_protocol_versions()
            .map_err(|error| self.cert.fault(error))?
            .with_client_cert_verifier(clients)
            .with_single_cert(self.cert.certificates()?, key)
            .map_err(|error| self.key.fault(error))?;
        config.alpn_protocols = vec![b"h2".into(), b"http/1.1".into()];
        Ok(Arc::new(config))
    }
}

#[derive(PartialEq)]
struct Pem {
    path: PathBuf,
    bytes: Vec<u8>,
}

impl Pem {
    fn read(path: &Path) -> Result<Self, StartError> {
        let bytes =
            fs::read(path).map_err(|error| StartError::Tls(path.into(), error.to_string()))?;
        Ok(Self { path: path.into(), bytes })
    }

    fn certificates(&self) -> Result<Vec<CertificateDer<'static>>, StartError> {
        let all: Result<Vec<_>, _> = CertificateDer::pem_slice_iter(&self.bytes).collect();
        Some(all.map_err(|error| self.fault(error))?)
            .filter(|all| !all.is_empty())
            .ok_or_else(|| self.fault("it holds no certificate"))
    }

    fn fault(&self, cause: impl Display) -> StartError {
        StartError::Tls(self.path.clone(), cause.to_string())
    }
}
