"""Starts the cluster. Only `run` can start these tests, since it makes their namespaces."""

import os
import sys
import tempfile
from pathlib import Path

import pytest

import images
import node
from release import BASELINE_TREE, ROOT


def pytest_configure(config):
    """Generates the client of the last release, which a backend still has during an upgrade."""
    if "tests/cluster/isolate" not in Path("/proc/1/cmdline").read_text():
        raise pytest.UsageError("Start these tests with tests/cluster/run.")
    stubs, protos = tempfile.mkdtemp(), BASELINE_TREE / "proto"
    options = [f"-I{protos}", f"--python_out={stubs}", f"--grpc_python_out={stubs}"]
    node.run(sys.executable, "-m", "grpc_tools.protoc", *options, *protos.rglob("*.proto"))
    sys.path.insert(0, stubs)


@pytest.fixture(scope="session", autouse=True)
def cluster():
    old = images.arbiter("old", BASELINE_TREE, os.environ["ARBITER_BASELINE_BIN"])
    new = images.arbiter("new", ROOT, os.environ["ARBITER_BIN"])
    node.start([images.pause(), old, new])
    node.kubectl("create", "namespace", "games")
    node.kubectl("label", "namespace", "games", "pod-security.kubernetes.io/enforce=restricted")
    # DNS lags behind the cluster, as this does.
    with node.repeating(node.publish_service_names, pause=2):
        yield
    Path("/var/log/events.log").write_text(node.kubectl("events"))
