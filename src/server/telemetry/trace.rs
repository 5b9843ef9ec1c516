//! W3C trace context: a span for each call, exported over OTLP, and the trace's id for the log.

use std::{collections::HashMap, time::Duration};

use http::{HeaderMap, HeaderName};
use opentelemetry::trace::{SpanKind, Status, TraceContextExt, Tracer, TracerProvider};
use opentelemetry::{Context, KeyValue, propagation::TextMapPropagator};
use opentelemetry_otlp::{ExporterBuildError, SpanExporter, WithExportConfig};
use opentelemetry_sdk::trace::{Sampler, SdkTracer, SdkTracerProvider};
use opentelemetry_sdk::{Resource, propagation::TraceContextPropagator};

use super::metrics::protocol;
use crate::api::{Code, Format, Rpc};
use crate::server::settings::Settings;

const NAME: &str = env!("CARGO_PKG_NAME");
const TRACEPARENT: HeaderName = HeaderName::from_static("traceparent");

/// Empty unless a collector is configured.
pub struct Tracing(Option<(SdkTracerProvider, SdkTracer)>);

impl Tracing {
    pub fn new(settings: &Settings) -> Result<Self, ExporterBuildError> {
        let Some(endpoint) = &settings.otlp_endpoint else { return Ok(Self(None)) };
        let exporter = SpanExporter::builder().with_tonic().with_endpoint(endpoint).build()?;
        let name = std::env::var("OTEL_SERVICE_NAME").unwrap_or_else(|_| NAME.into());
        let version = KeyValue::new("service.version", env!("CARGO_PKG_VERSION"));
        let resource = Resource::builder().with_service_name(name).with_attribute(version);
        let sampler = Sampler::TraceIdRatioBased(settings.trace_sample_ratio);
        let provider = SdkTracerProvider::builder()
            .with_batch_exporter(exporter)
            .with_sampler(Sampler::ParentBased(Box::new(sampler)))
            .with_resource(resource.build())
            .build();
        Ok(Self(Some((provider.clone(), provider.tracer(NAME)))))
    }

    /// `None` if the call is part of no trace.
    pub fn begin(&self, rpc: Rpc, format: Format, headers: &HeaderMap) -> Option<Box<Context>> {
        if self.0.is_none() && !headers.contains_key(TRACEPARENT) {
            return None;
        }
        let text = |name: &str| Some((name.into(), headers.get(name)?.to_str().ok()?.into()));
        let context: HashMap<String, String> =
            ["traceparent", "tracestate"].into_iter().filter_map(text).collect();
        let parent = TraceContextPropagator::new().extract_with_context(&Context::new(), &context);
        let Some((_, tracer)) = &self.0 else {
            return parent.has_active_span().then(|| parent.into());
        };
        let span = tracer.span_builder(format!("{}/{}", Rpc::SERVICE, rpc.name()));
        let span = span.with_kind(SpanKind::Server).with_attributes([
            KeyValue::new("rpc.system", protocol(format)),
            KeyValue::new("rpc.service", Rpc::SERVICE),
            KeyValue::new("rpc.method", rpc.name()),
        ]);
        Some(parent.with_span(span.start_with_context(tracer, &parent)).into())
    }

    pub async fn flush(&'static self, patience: Duration) {
        let Some((provider, _)) = &self.0 else { return };
        let flushed = tokio::task::spawn_blocking(move || provider.shutdown_with_timeout(patience));
        if !matches!(tokio::time::timeout(patience, flushed).await, Ok(Ok(Ok(())))) {
            tracing::warn!("the last spans were not exported");
        }
    }
}

pub fn end(trace: &Context, code: Code) {
    let span = trace.span();
    span.set_attribute(KeyValue::new("rpc.grpc.status_code", code as i64));
    // A caller's mistake is no fault of the server.
    if matches!(code, Code::Internal | Code::Unavailable | Code::DeadlineExceeded) {
        span.set_status(Status::error(code.name()));
    }
    span.end();
}
