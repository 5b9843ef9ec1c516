"""Traces reach a stand-in collector, and the alerts fit the metrics that the server has."""

import re
from concurrent.futures import ThreadPoolExecutor

import grpc
import pytest
import yaml
from chessarbiter.v1.play_pb2 import ApplyMoveRequest
from chessarbiter.v1.service_pb2_grpc import ArbiterServiceStub
from opentelemetry.proto.collector.trace.v1 import trace_service_pb2, trace_service_pb2_grpc
from opentelemetry.proto.trace.v1.trace_pb2 import Span

from harness import CHART, ROOT, http, run

ALERTS = CHART / "alerts.yaml"


class Collector(trace_service_pb2_grpc.TraceServiceServicer):
    def __init__(self):
        self.spans = []
        self.services = set()

    def Export(self, request, context):
        for batch in request.resource_spans:
            resource = {pair.key: pair.value.string_value for pair in batch.resource.attributes}
            self.services.add(resource["service.name"])
            self.spans += [span for scope in batch.scope_spans for span in scope.spans]
        return trace_service_pb2.ExportTraceServiceResponse()


@pytest.fixture
def collector():
    collector = Collector()
    with ThreadPoolExecutor(1) as threads:
        server = grpc.server(threads)
        trace_service_pb2_grpc.add_TraceServiceServicer_to_server(collector, server)
        collector.endpoint = f"http://127.0.0.1:{server.add_insecure_port('127.0.0.1:0')}"
        server.start()
        yield collector
        server.stop(None).wait()


def test_a_span_continues_the_callers_trace_over_both_doors(collector, start_server):
    flags = [f"--otlp-endpoint={collector.endpoint}", "--trace-sample-ratio=0", "--drain-delay=0s"]
    server = start_server(*flags)
    over_grpc, over_rest, unsampled = ((digit * 32, digit * 16) for digit in "abc")

    def traceparent(trace_and_span, sampled="01"):
        return {"traceparent": "-".join(["00", *trace_and_span, sampled])}

    with grpc.insecure_channel(server.address) as channel:
        metadata = list(traceparent(over_grpc).items())
        request = ApplyMoveRequest(game={}, move="e4")
        ArbiterServiceStub(channel).ApplyMove(request, metadata=metadata, timeout=10)
    for headers in (traceparent(over_rest), traceparent(unsampled, "00"), {"traceparent": "x"}, {}):
        assert http(f"{server.url}/v1/apply-move", {"game": {}, "move": "e4"}, headers)[0] == 200
    server.stop()  # Which sends the spans that are still waiting.

    parents = [(span.trace_id.hex(), span.parent_span_id.hex()) for span in collector.spans]
    assert sorted(parents) == [over_grpc, over_rest]
    assert collector.services == {"chess-arbiter"}
    for span in collector.spans:
        assert span.name.endswith("ApplyMove")
        assert span.kind == Span.SPAN_KIND_SERVER


@pytest.fixture
def metrics(server):
    """The metrics after a verdict, a rejection and an error."""
    game = {"moves": ["f3", "e5", "g4"]}
    for move, status in [("Qh4", 200), ("Ke3", 200), ("e" * 100, 400)]:
        assert http(f"{server.url}/v1/apply-move", {"game": game, "move": move})[0] == status
    return server.metrics()


def test_promtool_accepts_the_metrics(metrics):
    run("promtool", "check", "metrics", input=metrics)


def test_the_alerts_pass_their_unit_tests():
    run("promtool", "check", "rules", "--lint-fatal", ALERTS)
    run("promtool", "test", "rules", ROOT / "deploy/alerts.test.yaml")


def test_every_series_that_an_alert_reads_exists(metrics):
    (group,) = yaml.safe_load(ALERTS.read_text())["groups"]
    expressions = " ".join(rule["expr"] for rule in group["rules"])
    selectors = re.findall(r'(arbiter_\w+)\{job="chess-arbiter"(?:, (\w+="\w+"))?\}', expressions)
    assert len(selectors) == expressions.count("arbiter_") > 0
    for name, label in selectors:
        # A status code has no series until a call ends with it.
        label = re.sub(r'code="\w+"', 'code="INVALID_ARGUMENT"', label)
        assert re.search(rf"^{name}\b.*{label}", metrics, re.MULTILINE), (name, label)


def test_the_manual_lists_every_metric(metrics):
    manual = (ROOT / "docs/operating.md").read_text()
    served = re.findall(r"^(arbiter_\w+?)(?:_bucket|_sum|_count)?[{ ]", metrics, re.MULTILINE)
    assert set(re.findall(r"^\| `(arbiter_\w+)`", manual, re.MULTILINE)) == set(served)
