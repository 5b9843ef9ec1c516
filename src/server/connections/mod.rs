//! Sockets, TLS and HTTP: each connection, from its first byte until its overseer ends it.

mod cork;
mod frames;
pub mod listener;
pub mod ops;
mod overseer;
pub mod tls;

use std::{convert::Infallible, io, net::SocketAddr, pin::pin, sync::Arc};

use axum::{Router, serve::Listener};
use http::{HeaderValue, Request, header::CONNECTION};
use hyper::{body::Incoming, service::service_fn};
use hyper_util::{
    rt::{TokioExecutor, TokioIo},
    server::conn::auto,
};
use tokio::{
    io::{AsyncRead, AsyncWrite},
    net::{TcpListener, TcpStream},
    time::{Instant, timeout},
};
use tokio_rustls::TlsAcceptor;
use tokio_util::io::{InspectReader, InspectWriter};
use tower::Service;

use self::overseer::{Activity, oversee};
use self::{cork::Corked, frames::Frames, tls::Tls};
use crate::server::admission::{Arrival, Slot};
use crate::server::state::{Phase, Server};

trait Socket: AsyncRead + AsyncWrite + Unpin + Send + 'static {}
impl<S: AsyncRead + AsyncWrite + Unpin + Send + 'static> Socket for S {}

struct Connection {
    server: &'static Server,
    routes: Router,
    peer: SocketAddr,
    /// How many connections were open when it came, itself included.
    rank: u32,
}

pub async fn accept_all(
    server: &'static Server,
    mut on: TcpListener,
    tls: Option<Tls>,
    routes: Router,
) {
    let (metrics, limit) = (&server.metrics, listener::room_for(server.settings.max_connections));
    loop {
        let (stream, peer) = Listener::accept(&mut on).await;
        let Some(slot) = Slot::below(&metrics.connections, limit) else {
            metrics.connections_refused.inc();
            continue;
        };
        let rank = metrics.connections.get().try_into().unwrap_or(1);
        let connection = Connection { server, routes: routes.clone(), peer, rank };
        let (delays_stop, tls) =
            (server.phase.subscribe(), tls.as_ref().map(|it| it.borrow().clone()));
        tokio::spawn(async move {
            if let Err(error) = connection.greet(stream, tls).await {
                tracing::debug!(?error, "connection ended");
            }
            drop((slot, delays_stop));
        });
    }
}

impl Connection {
    async fn greet(self, stream: TcpStream, tls: Option<TlsAcceptor>) -> io::Result<()> {
        stream.set_nodelay(true)?;
        let Some(tls) = tls else { return self.serve(stream).await };
        let stream = tokio::select! {
            stream = timeout(self.server.settings.read_timeout, tls.accept(stream)) => stream??,
            () = self.server.reaches(Phase::Closing) => return Ok(()),
        };
        self.serve(stream).await
    }

    async fn serve(self, stream: impl Socket) -> io::Result<()> {
        let (server, activity) = (self.server, Arc::<Activity>::default());
        let stream = TokioIo::new(self.watched(stream, activity.clone()));
        let service = service_fn(|mut request: Request<Incoming>| {
            activity.request_came();
            let waiting = activity.is_http2().then(|| server.backlog.add());
            let ahead = waiting.as_ref().map_or(0, |waiting| waiting.ahead);
            let unread = activity.unread.clone();
            request.extensions_mut().insert(Arrival { time: Instant::now(), ahead, unread });
            let http1 = waiting.is_none().then(|| activity.clone());
            let response = self.routes.clone().call(request);
            async move {
                drop(waiting);
                let Ok(mut response) = response.await;
                if http1.is_some_and(|activity| activity.http1_call_ended()) {
                    response.headers_mut().insert(CONNECTION, HeaderValue::from_static("close"));
                }
                Ok::<_, Infallible>(response)
            }
        });
        let http = self.http();
        let mut connection = pin!(http.serve_connection(stream, service));

        // The overseer is a task of its own, so that a busy connection does not poll its timers.
        let mut overseer = tokio::spawn(oversee(server, activity.clone()));
        let grace = tokio::select! {
            biased;
            ended = server.backlog.pace(connection.as_mut(), || activity.is_http2()) => {
                overseer.abort();
                return ended.map_err(io::Error::other);
            }
            grace = &mut overseer => grace?,
        };
        connection.as_mut().graceful_shutdown();
        let rest = server.backlog.pace(connection, || activity.is_http2());
        timeout(grace, rest).await?.map_err(io::Error::other)
    }

    /// hyper tells neither what a client leaves half sent nor which streams it resets.
    fn watched<S: Socket>(&self, stream: S, activity: Arc<Activity>) -> impl Socket + use<S> {
        let Self { server, peer, .. } = *self;
        let (seen, mut sent) = (activity.clone(), Frames::default());
        let stream = InspectReader::new(stream, activity.clone().follow_client());
        let stream = InspectWriter::new(stream, move |bytes| {
            if seen.is_http2() {
                sent.follow(bytes, |code| server.metrics.stream_reset(code, peer));
            }
        });
        Corked::new(stream, self.share(32 << 10, 16, 2 << 10) as usize, move || activity.is_http2())
    }

    fn http(&self) -> auto::Builder<TokioExecutor> {
        let streams = self.share(self.server.settings.max_streams.get(), 16, 8);
        let mut http = auto::Builder::new(TokioExecutor::new());
        http.http1().max_buf_size(listener::MAX_HEAD_BYTES);
        http.http2()
            .max_concurrent_streams(streams)
            // What a client may send before a call has taken it. HTTP/2 allows no less than 65,535.
            .initial_connection_window_size(self.share(1 << 20, 4, 65_535))
            // Under overload, many calls pass their deadline and are cancelled before they are read.
            .max_pending_accept_reset_streams(streams as usize * 4)
            // Each call that is shed before its body is in would count towards a limit for life.
            .max_local_error_reset_streams(None)
            .auto_date_header(false);
        http
    }

    /// All of `whole` for the first `few` connections, and less for each after them.
    ///
    /// h2 keeps memory for as many streams as a connection ever had, and hyper cannot lower a limit
    /// once it is announced. But the k-th oldest connection has a rank of at least k, so the sum of
    /// all shares grows only with the logarithm of their number, until they come down to `least`.
    fn share(&self, whole: u32, few: u32, least: u32) -> u32 {
        (whole.saturating_mul(few) / self.rank.max(few)).max(least).min(whole)
    }
}
