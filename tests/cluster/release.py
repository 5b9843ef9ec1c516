"""Installs the chart, and looks at its pods."""

import os
import urllib.request
from pathlib import Path

from node import get, helm, run, wait_until

ROOT = Path(__file__).resolve().parents[2]
BASELINE_TREE = ROOT / "target/cluster/baseline"
NAME = "chess-arbiter"
CHARTS = {"old": BASELINE_TREE / "deploy/helm" / NAME, "new": ROOT / "deploy/helm" / NAME}
BINARY_VARIABLES = {"old": "ARBITER_BASELINE_BIN", "new": "ARBITER_BIN"}


def install(version, *options, name=NAME):
    values = ROOT / "tests/cluster/values.yaml"
    helm("install", name, CHARTS[version], "-f", values, f"--set=image.tag={version}", *options)


def upgrade(*options):
    helm("upgrade", NAME, CHARTS["new"], "--reuse-values", "--set=image.tag=new", *options)


class Pod:
    def __init__(self, manifest):
        self.name = manifest["metadata"]["name"]
        self.version = manifest["spec"]["containers"][0]["image"].split(":")[1]
        self.address = manifest["status"].get("podIP")
        self.container = manifest["status"].get("containerStatuses", [{}])[0]
        self.ready = self.container.get("ready") and "deletionTimestamp" not in manifest["metadata"]

    def cgroup(self, controller):
        container = self.container["containerID"].removeprefix("containerd://")
        (folder,) = Path("/sys/fs/cgroup", controller).rglob(container)
        return folder

    def process(self):
        """The server's folder under /proc."""
        return Path("/proc", (self.cgroup("pids") / "cgroup.procs").read_text().strip())

    def calls(self, rpc, protocol):
        labels = [f'rpc="{rpc}"', f'protocol="{protocol}"', 'code="OK"']
        with urllib.request.urlopen(f"http://{self.address}:9090/metrics", timeout=10) as reply:
            lines = reply.read().decode().splitlines()
        return sum(
            int(line.split()[-1])
            for line in lines
            if line.startswith("arbiter_calls_total{") and all(label in line for label in labels)
        )


def pods(name=NAME):
    return [Pod(item) for item in get("pods", f"-lapp.kubernetes.io/instance={name}")["items"]]


def settled(count, version, name=NAME):
    """Waits until there are just so many pods, all ready and of that version, and returns them."""

    def all_ready():
        found = pods(name)
        return [pod.ready and pod.version for pod in found] == [version] * count and found

    found = wait_until(all_ready, f"{count} ready pods of the {version} version", timeout=180)
    binary = Path(os.environ[BINARY_VARIABLES[version]]).read_bytes()
    for pod in found:
        assert pod.container["restartCount"] == 0
        runs_that_binary = (pod.process() / "exe").read_bytes() == binary
        assert runs_that_binary
    wait_until(lambda: all(map(is_routed, found)), "the Services to learn of the pods")
    return found


def is_routed(pod):
    named = f"\n{pod.address} " in Path("/etc/hosts").read_text()
    return named and f"--to-destination {pod.address}:" in run("iptables-save")
