//! One caller, over gRPC or REST. It checks each reply's status and discards the rest.

use std::net::Ipv4Addr;
use std::str::FromStr;

use anyhow::{Result, bail, ensure};
use bytes::Bytes;
use http::header::{CONTENT_TYPE, HOST, TE};
use http::{HeaderValue, Request, StatusCode, Uri};
use http_body_util::{BodyExt, Full};
use hyper::client::conn::http1;
use hyper_util::rt::TokioIo;
use tokio::net::TcpStream;

/// With every call on one connection, server and client would take turns instead of overlapping.
const STREAMS_PER_CONNECTION: usize = 16;
const WINDOW_BYTES: u32 = 16 << 20;
const PIPE_BYTES: usize = 64 << 10;

#[derive(Clone, Copy, PartialEq)]
pub enum Protocol {
    Grpc,
    H2c,
    Http1,
}

impl FromStr for Protocol {
    type Err = anyhow::Error;

    fn from_str(name: &str) -> Result<Self> {
        match name {
            "grpc" => Ok(Self::Grpc),
            "h2c" => Ok(Self::H2c),
            "http1" => Ok(Self::Http1),
            _ => bail!("the protocols are grpc, h2c and http1"),
        }
    }
}

pub struct Client {
    head: Request<()>,
    sender: Sender,
}

enum Sender {
    Grpc(h2::client::SendRequest<Bytes>),
    H2c(h2::client::SendRequest<Bytes>),
    Http1(http1::SendRequest<Full<Bytes>>),
}

impl Client {
    /// Over HTTP/2 the clients share connections; over HTTP/1.1 each keeps its own alive.
    pub async fn connect_many(
        port: u16,
        protocol: Protocol,
        path: &str,
        count: usize,
    ) -> Result<Vec<Self>> {
        let mut senders = Vec::new();
        while senders.len() < count {
            let socket = TcpStream::connect((Ipv4Addr::LOCALHOST, port)).await?;
            socket.set_nodelay(true)?;
            match protocol {
                Protocol::Grpc => senders.extend(http2_streams(socket).await?.map(Sender::Grpc)),
                Protocol::H2c => senders.extend(http2_streams(socket).await?.map(Sender::H2c)),
                Protocol::Http1 => {
                    let (sender, connection) = http1::handshake(TokioIo::new(socket)).await?;
                    tokio::spawn(connection);
                    senders.push(Sender::Http1(sender));
                }
            }
        }
        let head = request_head(port, protocol, path)?;
        let client = |sender| Self { head: head.clone(), sender };
        Ok(senders.into_iter().take(count).map(client).collect())
    }

    pub async fn call(&mut self, body: Bytes) -> Result<()> {
        let head = self.head.clone();
        match &mut self.sender {
            Sender::Grpc(sender) => {
                let mut reply = call_http2(sender, head, body).await?;
                let trailers = reply.body_mut().trailers().await?;
                // An error comes in the headers, with no trailers.
                let fields = trailers.as_ref().unwrap_or(reply.headers());
                let ok = fields.get("grpc-status").is_some_and(|code| code == "0");
                ensure!(ok, "the gRPC status is not OK: {fields:?}");
            }
            Sender::H2c(sender) => {
                call_http2(sender, head, body).await?;
            }
            Sender::Http1(sender) => {
                sender.ready().await?;
                let mut reply = sender.send_request(head.map(|()| body.into())).await?;
                check(reply.status())?;
                while reply.frame().await.transpose()?.is_some() {}
            }
        }
        Ok(())
    }
}

fn request_head(port: u16, protocol: Protocol, path: &str) -> Result<Request<()>> {
    let host = format!("127.0.0.1:{port}");
    let url: Uri = format!("http://{host}{path}").parse()?;
    let json = HeaderValue::from_static("application/json");
    let head = match protocol {
        Protocol::Grpc => Request::post(url)
            .header(CONTENT_TYPE, HeaderValue::from_static("application/grpc"))
            .header(TE, HeaderValue::from_static("trailers")),
        Protocol::H2c => Request::post(url).header(CONTENT_TYPE, json),
        Protocol::Http1 => Request::post(path).header(HOST, host).header(CONTENT_TYPE, json),
    };
    Ok(head.body(())?)
}

async fn http2_streams(
    mut socket: TcpStream,
) -> Result<impl Iterator<Item = h2::client::SendRequest<Bytes>>> {
    // h2 spends a system call on each large frame. Through a pipe in memory, frames that are ready
    // together leave together, which keeps this side cheaper than the server it has to saturate.
    let (near, mut far) = tokio::io::duplex(PIPE_BYTES);
    tokio::spawn(async move {
        tokio::io::copy_bidirectional_with_sizes(&mut far, &mut socket, PIPE_BYTES, PIPE_BYTES)
            .await
    });
    let (sender, connection) = h2::client::Builder::new()
        .initial_window_size(WINDOW_BYTES)
        .initial_connection_window_size(WINDOW_BYTES)
        .handshake(near)
        .await?;
    tokio::spawn(connection);
    Ok(std::iter::repeat_n(sender, STREAMS_PER_CONNECTION))
}

/// Returns the reply with its body read and its trailers still to come.
async fn call_http2(
    sender: &mut h2::client::SendRequest<Bytes>,
    head: Request<()>,
    body: Bytes,
) -> Result<http::Response<h2::RecvStream>> {
    std::future::poll_fn(|context| sender.poll_ready(context)).await?;
    let (reply, mut upload) = sender.send_request(head, false)?;
    upload.send_data(body, true)?;

    let mut reply = reply.await?;
    check(reply.status())?;
    let download = reply.body_mut();
    while let Some(chunk) = download.data().await {
        download.flow_control().release_capacity(chunk?.len())?;
    }
    Ok(reply)
}

fn check(status: StatusCode) -> Result<()> {
    ensure!(status == StatusCode::OK, "the HTTP status is {status}");
    Ok(())
}
