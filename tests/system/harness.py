"""Runs the real server and other programs for the system tests, all on loopback."""

import itertools
import json
import os
import random
import socket
import subprocess
import time
import urllib.error
import urllib.request
from contextlib import contextmanager
from pathlib import Path

import yaml

ROOT = Path(__file__).resolve().parents[2]
BINARY = Path(os.environ.get("ARBITER_BIN", ROOT / "target/release/chess-arbiter")).resolve()
TEST_DATA = Path(os.environ.get("ARBITER_TEST_DATA", ROOT.parent / "shared/data"))
CHART = ROOT / "deploy/helm/chess-arbiter"
SERVICE_CONFIG = ROOT / "examples/service-config.json"
PROTOS = sorted((ROOT / "proto").rglob("*.proto"))

# Below the kernel's ephemeral range, so no outgoing connection takes a port between two restarts.
_ports = itertools.count(random.randrange(20_000, 30_000))
_http = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def free_address():
    """An address for a program that cannot pick its own, or that must come back on the same."""
    for port in itertools.islice(_ports, 1000):
        with socket.socket() as probe:
            try:
                probe.bind(("127.0.0.1", port))
            except OSError:
                continue
        return f"127.0.0.1:{port}"
    raise AssertionError("no free port")


def wait_until(condition, what, timeout=30, interval=0.05):
    """Polls until `condition()` is true, and returns its value."""
    deadline = time.monotonic() + timeout
    while not (value := condition()):
        assert time.monotonic() < deadline, f"waited {timeout} s for {what}"
        time.sleep(interval)
    return value


def run(*command, timeout=120, **options):
    """Returns what a command prints. If it fails, so does the test, with all its output."""
    done = subprocess.run(command, capture_output=True, text=True, timeout=timeout, **options)
    assert done.returncode == 0, f"{command} exited {done.returncode}\n{done.stdout}{done.stderr}"
    return done.stdout


def http(url, body=None, headers=None):
    """GETs, or POSTs `body` as JSON. Returns the status and the text."""
    data = None if body is None else json.dumps(body).encode()
    try:
        reply = _http.open(urllib.request.Request(url, data, headers or {}), timeout=30)
    except urllib.error.HTTPError as error:
        reply = error
    with reply:
        return reply.status, reply.read().decode()


def accepts(address):
    """Whether something listens there."""
    host, port = address.split(":")
    with socket.socket() as probe:
        return probe.connect_ex((host, int(port))) == 0


@contextmanager
def background(log, *command):
    """Runs a program for the length of a `with` block. Its output shows if the test fails."""
    with log.open("w") as output:
        process = subprocess.Popen(command, stdout=output, stderr=output)
    try:
        yield
    finally:
        process.kill()
        process.wait()
        print(log.read_text()[-4000:])


def render_chart(*options):
    """The chart's objects, by kind. Of the two Services, the last is kept."""
    manifests = yaml.safe_load_all(run("helm", "template", "chess-arbiter", CHART, *options))
    return {manifest["kind"]: manifest for manifest in manifests}


def chart_container(*options):
    return render_chart(*options)["Deployment"]["spec"]["template"]["spec"]["containers"][0]


class Server:
    """One `chess-arbiter` process, listening by the time it is constructed."""

    def __init__(self, log, *flags, command=(BINARY,)):
        self.log = log
        # Flags win over variables, so a test can override these.
        env = {name: value for name, value in os.environ.items() if not name.startswith("ARBITER_")}
        env |= {"ARBITER_LISTEN": "127.0.0.1:0", "ARBITER_OPS_LISTEN": "127.0.0.1:0"}
        with log.open("w") as stderr:
            self.process = subprocess.Popen([*command, *flags], stderr=stderr, env=env)
        try:
            listening = wait_until(self._listening, "the server to listen")
        except BaseException:
            self.kill()
            raise
        self.address = listening["address"]
        self.ops_address = listening["ops_address"]
        self.url = f"http://{self.address}"

    def _listening(self):
        assert self.process.poll() is None, self.log.read_text()
        whole_lines = self.log.read_text().split("\n")[:-1]
        return next((json.loads(line) for line in whole_lines if '"listening"' in line), None)

    def metrics(self):
        status, text = http(f"http://{self.ops_address}/metrics")
        assert status == 200
        return text

    def metric(self, name, **labels):
        """The sum of a metric over the series that have these labels."""
        wanted = [f'{label}="{value}"' for label, value in labels.items()]
        return sum(
            float(line.rsplit(" ", 1)[1])
            for line in self.metrics().splitlines()
            if line.startswith((f"{name} ", f"{name}{{")) and all(pair in line for pair in wanted)
        )

    def stop(self):
        """Sends SIGTERM, and expects a clean exit."""
        self.process.terminate()
        assert self.process.wait(timeout=30) == 0, self.log.read_text()

    def kill(self):
        self.process.kill()
        self.process.wait()
