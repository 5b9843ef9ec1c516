//! TLS and mutual TLS, with files that may be replaced while the server runs.

use std::{
    fmt::Display,
    fs, io, mem,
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

use crate::server::settings::Settings;

const CHECK_EVERY: Duration = Duration::from_secs(2);

/// What accepts connections with the newest files.
pub type Tls = watch::Receiver<TlsAcceptor>;

/// `None` unless a certificate is configured.
pub fn start(settings: &'static Settings) -> io::Result<Option<Tls>> {
    let (Some(cert), Some(key)) = (&settings.tls_cert, &settings.tls_key) else { return Ok(None) };
    let client_ca = settings.tls_client_ca.as_ref();
    let read = move || [Some(cert), Some(key), client_ca].map(|path| fs::read(path?).ok());
    let mut last = read();
    let (current, receiver) = watch::channel(load(cert, key, client_ca)?);
    thread::Builder::new().name("tls".into()).spawn(move || {
        loop {
            thread::sleep(CHECK_EVERY);
            if mem::replace(&mut last, read()) != last {
                match load(cert, key, client_ca).map(|new| current.send_replace(new)) {
                    Ok(_) => tracing::info!("loaded new TLS files"),
                    Err(error) => tracing::warn!(%error, "keeping the old TLS files"),
                }
            }
        }
    })?;
    Ok(Some(receiver))
}

fn load(cert: &Path, key: &Path, client_ca: Option<&PathBuf>) -> io::Result<TlsAcceptor> {
    // ring has no post-quantum key exchange, but builds in seconds with any C compiler.
    #[allow(deprecated)]
    let crypto = Arc::new(ring::default_provider());
    let mut clients = WebPkiClientVerifier::no_client_auth();
    if let Some(ca) = client_ca {
        let mut roots = RootCertStore::empty();
        certificates(ca)?.into_iter().try_for_each(|it| roots.add(it)).map_err(fault(ca))?;
        let verifier = WebPkiClientVerifier::builder_with_provider(roots.into(), crypto.clone());
        clients = verifier.build().map_err(fault(ca))?;
    }
    let private = PrivateKeyDer::from_pem_file(key);
    let private = private.map_err(|error| format!("it gives no private key: {error}"));
    let mut config = ServerConfig::builder_with_provider(crypto)
        .with_safe_default_protocol_versions()
        .map_err(fault(cert))?
        .with_client_cert_verifier(clients)
        .with_single_cert(certificates(cert)?, private.map_err(fault(key))?)
        .map_err(fault(key))?;
    config.alpn_protocols = vec![b"h2".into(), b"http/1.1".into()];
    Ok(Arc::new(config).into())
}

fn certificates(path: &Path) -> io::Result<Vec<CertificateDer<'static>>> {
    let all: Vec<_> =
        CertificateDer::pem_file_iter(path).and_then(Iterator::collect).map_err(fault(path))?;
    if all.is_empty() { Err(fault(path)("it holds no certificate")) } else { Ok(all) }
}

fn fault<E: Display>(path: &Path) -> impl Fn(E) -> io::Error {
    move |cause| io::Error::other(format!("cannot use {} for TLS: {cause}", path.display()))
}
