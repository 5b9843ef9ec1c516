//! The port for probes and scrapes. It has a thread and connections of its own, so that a full
//! server is not taken for a dead one.

use std::{collections::VecDeque, io, net::SocketAddr, time::Duration};

use axum::{Router, serve::Listener};
use hyper::{server::conn::http1, service::service_fn};
use hyper_util::rt::TokioIo;
use tokio::{net::TcpListener, runtime, task::JoinHandle, time::timeout};
use tower::Service;

use super::listener::{self, MAX_HEAD_BYTES, OPS_CONNECTIONS};

/// Serves for as long as the process lives, at the address that it returns.
pub fn start(address: SocketAddr, routes: Router, patience: Duration) -> io::Result<SocketAddr> {
    let mut thread = runtime::Builder::new_multi_thread();
    let thread = thread.worker_threads(1).thread_name("ops").enable_all().build()?;
    let _on_that_thread = Box::leak(Box::new(thread)).enter();
    let listener = listener::bind(address)?;
    let address = listener.local_addr();
    tokio::spawn(accept_all(listener, routes, patience));
    address
}

async fn accept_all(mut listener: TcpListener, routes: Router, patience: Duration) {
    let service = service_fn(move |request| routes.clone().call(request));
    let mut http = http1::Builder::new();
    http.keep_alive(false).max_buf_size(MAX_HEAD_BYTES);
    let mut open = VecDeque::<JoinHandle<_>>::new();
    loop {
        let (stream, _) = Listener::accept(&mut listener).await;
        open.retain(|connection| !connection.is_finished());
        // A probe takes a moment, so the oldest connection is the least likely to be one.
        if open.len() == OPS_CONNECTIONS
            && let Some(oldest) = open.pop_front()
        {
            oldest.abort();
            oldest.await.ok();
        }
        let connection = http.serve_connection(TokioIo::new(stream), service.clone());
        open.push_back(tokio::spawn(timeout(patience, connection)));
    }
}
