"""Fixtures for tests that drive the built server ($ARBITER_BIN) through real peers."""

import sys
import tempfile

import grpc
import pytest

from harness import PROTOS, ROOT, Server, run


def pytest_configure(config):
    """Generates the Python client before collection, so tests import `chessarbiter.v1` as usual."""
    stubs = tempfile.TemporaryDirectory(prefix="chess-arbiter-stubs-")
    config.add_cleanup(stubs.cleanup)
    outputs = [f"--{kind}_out={stubs.name}" for kind in ("python", "grpc_python")]
    run(sys.executable, "-m", "grpc_tools.protoc", f"-I{ROOT / 'proto'}", *outputs, *PROTOS)
    sys.path.insert(0, stubs.name)


@pytest.fixture
def start_server(tmp_path):
    """Starts servers with the given flags, and ends them with the test."""
    started = []

    def start(*flags, **options):
        started.append(Server(tmp_path / f"server-{len(started)}.log", *flags, **options))
        return started[-1]

    yield start
    for server in started:
        server.kill()


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """A server with the default settings, shared by the tests that do it no harm."""
    server = Server(tmp_path_factory.mktemp("server") / "server.log")
    yield server
    server.kill()


@pytest.fixture(scope="session")
def arbiter(server):
    """A generated gRPC client of the shared server."""
    from chessarbiter.v1.service_pb2_grpc import ArbiterServiceStub

    with grpc.insecure_channel(server.address) as channel:
        yield ArbiterServiceStub(channel)
