//! W3C trace context: a span for each call, exported over OTLP, and the trace's id for the log.

use std::{collections::HashMap, time::Duration};

use http::HeaderMap;
use opentelemetry::{
    Context, KeyValue, TraceId,
    propagation::TextMapPropagator,
    trace::{Span as _, SpanKind, Status, TraceContextExt, Tracer, TracerProvider},
};
use opentelemetry_otlp::{SpanExporter, WithExportConfig};
use opentelemetry_sdk::{
    Resource,
    propagation::TraceContextPropagator,
    trace::{Sampler, SdkTracer, SdkTracerProvider, Span},
};

use super::{Settings, StartError, metrics::Protocol};
use crate::api::{Code, Rpc};

const NAME: &str = env!("CARGO_PKG_NAME");

pub struct Tracing {
    provider: SdkTracerProvider,
    tracer: SdkTracer,
}

impl Tracing {
    /// `None` unless a collector is configured.
    pub fn new(settings: &Settings) -> Result<Option<Self>, StartError> {
        let Some(endpoint) = &settings.otlp_endpoint else { return Ok(None) };
        let exporter = SpanExporter::builder().with_tonic().with_endpoint(endpoint).build()?;
        let name = std::env::var("OTEL_SERVICE_NAME").unwrap_or_else(|_| NAME.into());
        let version = KeyValue::new("service.version", env!("CARGO_PKG_VERSION"));
        let sampler = Sampler::TraceIdRatioBased(settings.trace_sample_ratio);
        let provider = SdkTracerProvider::builder()
            .with_batch_exporter(exporter)
            .with_sampler(Sampler::ParentBased(Box::new(sampler)))
            .with_resource(
                Resource::builder().with_service_name(name).with_attribute(version).build(),
            )
            .build();
        Ok(Some(Self { tracer: provider.tracer(NAME), provider }))
    }

    pub async fn flush(&self, patience: Duration) {
        let provider = self.provider.clone();
        let flushed = tokio::task::spawn_blocking(move || provider.shutdown_with_timeout(patience));
        if !matches!(tokio::time::timeout(patience, flushed).await, Ok(Ok(Ok(())))) {
            tracing::warn!("the last spans were not exported");
        }
    }
}

pub struct CallTrace {
    pub id: TraceId,
    span: Option<Span>,
}

/// `None` if the call is part of no trace.
pub fn begin(
    tracing: Option<&Tracing>,
    rpc: Rpc,
    protocol: Protocol,
    headers: &HeaderMap,
) -> Option<Box<CallTrace>> {
    if tracing.is_none() && !headers.contains_key("traceparent") {
        return None;
    }
    let text = |name: &str| Some((name.into(), headers.get(name)?.to_str().ok()?.into()));
    let context: HashMap<String, String> =
        ["traceparent", "tracestate"].into_iter().filter_map(text).collect();
    let parent = TraceContextPropagator::new().extract_with_context(&Context::new(), &context);
    let span = tracing.map(|Tracing { tracer, .. }| {
        let attributes = [
            KeyValue::new("rpc.system", protocol.name()),
            KeyValue::new("rpc.service", Rpc::SERVICE),
            KeyValue::new("rpc.method", rpc.name()),
        ];
        tracer
            .span_builder(format!("{}/{}", Rpc::SERVICE, rpc.name()))
            .with_kind(SpanKind::Server)
            .with_attributes(attributes)
            .start_with_context(tracer, &parent)
    });
    let id = match &span {
        Some(span) => span.span_context().trace_id(),
        None => parent.span().span_context().trace_id(),
    };
    (id != TraceId::INVALID).then(|| Box::new(CallTrace { id, span }))
}

impl CallTrace {
    pub fn end(self, code: Code) {
        let Some(mut span) = self.span else { return };
        span.set_attribute(KeyValue::new("rpc.grpc.status_code", code as i64));
        // A caller's mistake is no fault of the server.
        if matches!(code, Code::Internal | Code::Unavailable | Code::DeadlineExceeded) {
            span.set_status(Status::error(code.name()));
        }
        span.end();
    }
}
