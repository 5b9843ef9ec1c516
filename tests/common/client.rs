//! A client for each door. Replies and errors take the shape that they have over REST.

use std::{sync::LazyLock, time::Duration};

use bytes::{Buf, BufMut, Bytes};
use http::HeaderMap;
use http_body_util::{BodyExt, Full};
use hyper_util::{
    client::legacy::{Client, connect::HttpConnector},
    rt::TokioExecutor,
};
use serde_json::{Value, json};
use tokio::runtime::Runtime;
use tonic::{
    Code, Status,
    codec::{Codec, DecodeBuf, Decoder, EncodeBuf, Encoder},
    transport::Channel,
};
use tonic_types::StatusExt;

use super::{Server, from_protobuf, rpc_at, to_protobuf};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Door {
    Grpc,
    Rest,
}

impl Door {
    pub const BOTH: [Self; 2] = [Self::Grpc, Self::Rest];
}

pub fn block_on<T>(future: impl Future<Output = T>) -> T {
    static RUNTIME: LazyLock<Runtime> = LazyLock::new(|| Runtime::new().unwrap());
    RUNTIME.block_on(future)
}

pub(super) struct Clients {
    http: Client<HttpConnector, Full<Bytes>>,
    grpc: Channel,
}

impl Clients {
    pub fn new(address: &str) -> Self {
        let endpoint = Channel::from_shared(format!("http://{address}")).unwrap();
        let mut connector = HttpConnector::new();
        connector.set_nodelay(true);
        Self {
            http: Client::builder(TokioExecutor::new()).build(connector),
            grpc: block_on(async { endpoint.connect_lazy() }),
        }
    }
}

pub struct RawReply {
    pub status: u16,
    pub headers: HeaderMap,
    pub text: String,
    pub bytes: Bytes,
}

impl RawReply {
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.text).expect(&self.text)
    }
}

impl Server {
    /// Calls `/v1/<route>`, or its RPC.
    pub fn call(&self, door: Door, route: &str, request: &Value) -> Value {
        match door {
            Door::Rest if route == "rulesets" => self.get("/v1/rulesets").json(),
            Door::Rest => self.post(route, request.to_string()).json(),
            Door::Grpc => {
                let rpc = rpc_at(route);
                let request = to_protobuf(&format!("{rpc}Request"), request).unwrap();
                match self.grpc(&rpc, request, None) {
                    Ok(reply) => from_protobuf(&format!("{rpc}Response"), &reply),
                    Err(status) => as_rest_error(&status),
                }
            }
        }
    }

    /// The reply, which has to be the same over both doors.
    #[track_caller]
    pub fn both(&self, route: &str, request: Value) -> Value {
        let [grpc, rest] = Door::BOTH.map(|door| self.call(door, route, &request));
        assert_eq!(grpc, rest, "the doors differ on {route} {request}");
        rest
    }

    pub fn get(&self, path: &str) -> RawReply {
        self.http("GET", path, &[], "")
    }

    pub fn post(&self, route: &str, body: impl Into<Bytes>) -> RawReply {
        self.http("POST", &format!("/v1/{route}"), &[], body)
    }

    pub fn http(
        &self,
        method: &str,
        path: &str,
        headers: &[(&str, &str)],
        body: impl Into<Bytes>,
    ) -> RawReply {
        let request =
            http::Request::builder().method(method).uri(format!("http://{}{path}", self.address));
        let request =
            headers.iter().fold(request, |request, &(name, value)| request.header(name, value));
        block_on(async {
            let response = self.clients.http.request(request.body(Full::new(body.into())).unwrap());
            let (head, body) = response.await.unwrap().into_parts();
            let bytes = body.collect().await.unwrap().to_bytes();
            let is_packed = head.headers.contains_key("content-encoding");
            let text = if is_packed { "" } else { str::from_utf8(&bytes).unwrap() }.into();
            RawReply { status: head.status.as_u16(), headers: head.headers, text, bytes }
        })
    }

    pub fn channel(&self) -> Channel {
        self.clients.grpc.clone()
    }

    pub fn grpc(
        &self,
        rpc: &str,
        request: Vec<u8>,
        deadline: Option<Duration>,
    ) -> Result<Bytes, Status> {
        let path = format!("/chessarbiter.v1.ArbiterService/{rpc}").parse().unwrap();
        let mut request = tonic::Request::new(request);
        if let Some(deadline) = deadline {
            request.set_timeout(deadline);
        }
        let mut client = tonic::client::Grpc::new(self.channel());
        block_on(async {
            client.ready().await.unwrap();
            Ok(client.unary(request, path, AsIs).await?.into_inner())
        })
    }

    /// The value of one series of `/metrics`, such as `arbiter_pool_queued{pool="ruling"}`.
    pub fn metric(&self, series: &str) -> f64 {
        let page = self.get("/metrics").text;
        let value = page.lines().find_map(|line| line.strip_prefix(series)?.strip_prefix(' '));
        value.map_or(0.0, |value| value.parse().unwrap())
    }
}

fn as_rest_error(status: &Status) -> Value {
    let (code, name) = match status.code() {
        Code::InvalidArgument => (400, "INVALID_ARGUMENT"),
        Code::FailedPrecondition => (400, "FAILED_PRECONDITION"),
        Code::OutOfRange => (400, "OUT_OF_RANGE"),
        Code::ResourceExhausted => (413, "RESOURCE_EXHAUSTED"),
        Code::Unavailable => (503, "UNAVAILABLE"),
        Code::DeadlineExceeded => (504, "DEADLINE_EXCEEDED"),
        _ => panic!("{status:?}"),
    };
    let bad_request = status.get_details_bad_request().map(|details| {
        let violations = details.field_violations.iter();
        let violations: Vec<_> =
            violations.map(|v| json!({ "field": v.field, "description": v.description })).collect();
        json!({ "@type": "type.googleapis.com/google.rpc.BadRequest", "fieldViolations": violations })
    });
    let info = status.get_details_error_info().map(|info| {
        json!({ "@type": "type.googleapis.com/google.rpc.ErrorInfo", "reason": info.reason, "domain": info.domain })
    });
    let localized = status.get_details_localized_message().map(|it| {
        json!({ "@type": "type.googleapis.com/google.rpc.LocalizedMessage", "locale": it.locale, "message": it.message })
    });
    let details: Vec<Value> = bad_request.into_iter().chain(info).chain(localized).collect();
    json!({ "error": { "code": code, "status": name, "message": status.message(), "details": details } })
}

pub struct AsIs;

impl Codec for AsIs {
    type Encode = Vec<u8>;
    type Decode = Bytes;
    type Encoder = Self;
    type Decoder = Self;

    fn encoder(&mut self) -> Self {
        Self
    }

    fn decoder(&mut self) -> Self {
        Self
    }
}

impl Encoder for AsIs {
    type Item = Vec<u8>;
    type Error = Status;

    fn encode(&mut self, item: Vec<u8>, out: &mut EncodeBuf<'_>) -> Result<(), Status> {
        out.put_slice(&item);
        Ok(())
    }
}

impl Decoder for AsIs {
    type Item = Bytes;
    type Error = Status;

    fn decode(&mut self, input: &mut DecodeBuf<'_>) -> Result<Option<Bytes>, Status> {
        Ok(Some(input.copy_to_bytes(input.remaining())))
    }
}
