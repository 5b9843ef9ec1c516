"""A one-node cluster. Its programs end with the PID namespace, so nothing here stops them."""

import json
import secrets
import shutil
import subprocess
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

STATE = Path("/run/cluster")
CONFIG = STATE / "config"
KUBECONFIG = f"--kubeconfig={CONFIG}/kubeconfig.yaml"
ADDRESS = "10.200.0.1"
ETCD, ETCD_PEERS = "http://127.0.0.1:2379", "http://127.0.0.1:2380"
CTR = ["ctr", f"--address={STATE}/containerd.sock", "--namespace=k8s.io"]

_programs = {}


def run(*command, **options):
    """Returns what a command prints. If it fails, so does the test, with all its output."""
    done = subprocess.run(command, capture_output=True, text=True, timeout=300, **options)
    assert done.returncode == 0, f"{command} exited {done.returncode}\n{done.stdout}{done.stderr}"
    return done.stdout


def succeeds(*command):
    return subprocess.run(command, capture_output=True, timeout=60).returncode == 0


def wait_until(condition, what, timeout=90):
    """Polls until `condition()` is true, and returns its value."""
    deadline = time.monotonic() + timeout
    while not (value := condition()):
        for name, program in _programs.items():
            assert program.poll() is None, f"{name} ended: see target/cluster/logs/{name}.log"
        assert time.monotonic() < deadline, f"waited {timeout} s for {what}"
        time.sleep(0.5)
    return value


def kubectl(*arguments, **options):
    return run("kubectl", KUBECONFIG, *arguments, **options)


def helm(*arguments):
    return run("helm", KUBECONFIG, *arguments)


def get(*arguments):
    return json.loads(kubectl("get", "--output=json", *arguments))


def spawn(name, *flags):
    with Path(f"/var/log/{name}.log").open("w") as log:
        _programs[name] = subprocess.Popen([name, *flags], stdout=log, stderr=log)


def start_control_plane():
    token = secrets.token_hex()
    (STATE / "token").write_text(token)
    (STATE / "tokens.csv").write_text(f"{token},admin,admin,system:masters\n")
    run("openssl", "genrsa", "-out", STATE / "accounts.key", "2048")
    spawn(
        "etcd",
        f"--data-dir={STATE}/etcd",
        f"--listen-client-urls={ETCD}",
        f"--advertise-client-urls={ETCD}",
        f"--listen-peer-urls={ETCD_PEERS}",
        f"--initial-advertise-peer-urls={ETCD_PEERS}",
        f"--initial-cluster=default={ETCD_PEERS}",
    )
    spawn(
        "kube-apiserver",
        f"--etcd-servers={ETCD}",
        f"--bind-address={ADDRESS}",
        f"--advertise-address={ADDRESS}",
        f"--cert-dir={STATE}",
        f"--token-auth-file={STATE}/tokens.csv",
        "--authorization-mode=RBAC",
        f"--service-account-issuer=https://{ADDRESS}",
        f"--service-account-key-file={STATE}/accounts.key",
        f"--service-account-signing-key-file={STATE}/accounts.key",
        "--service-cluster-ip-range=10.202.0.0/24",
    )
    wait_until(lambda: succeeds("kubectl", KUBECONFIG, "get", "--raw=/readyz"), "the API server")
    alone = [KUBECONFIG, "--leader-elect=false", "--secure-port=0"]
    spawn("kube-controller-manager", *alone, "--horizontal-pod-autoscaler-sync-period=2s")
    spawn("kube-scheduler", *alone)


def start(image_archives):
    shutil.copytree(Path(__file__).parent / "config", CONFIG)
    spawn("containerd", f"--config={CONFIG}/containerd.toml")
    start_control_plane()
    wait_until(lambda: succeeds(*CTR, "version"), "containerd")
    for archive in image_archives:
        run(*CTR, "images", "import", "--snapshotter=native", archive)
    spawn("kubelet", KUBECONFIG, f"--config={CONFIG}/kubelet.yaml", f"--node-ip={ADDRESS}")
    spawn("kube-proxy", f"--config={CONFIG}/kube-proxy.yaml")
    wait_until(lambda: get("nodes")["items"], "the node to register")
    kubectl("wait", "--for=condition=Ready", "--timeout=90s", "node/node")


def publish_service_names():
    """Stands in for the cluster's DNS: writes what it would answer now to /etc/hosts."""
    lines = ["127.0.0.1 localhost"]
    objects = get("services,endpointslices")["items"]
    for service in (item for item in objects if item["kind"] == "Service"):
        name, addresses = service["metadata"]["name"], service["spec"]["clusterIPs"]
        if addresses == ["None"]:
            addresses = [
                endpoint["addresses"][0]
                for item in objects
                if item["metadata"]["labels"].get("kubernetes.io/service-name") == name
                for endpoint in item["endpoints"] or []
                if endpoint["conditions"]["ready"]
            ]
        lines += [f"{ip} {name}.{service['metadata']['namespace']}.svc" for ip in addresses]
    draft = Path("/etc/hosts.new")
    draft.write_text("\n".join(lines) + "\n")
    draft.replace("/etc/hosts")


@contextmanager
def repeating(*jobs, pause):
    """Calls each job over and over during a `with` block, which fails if one of them does."""
    done = threading.Event()

    def repeat(job):
        job()
        while not done.wait(pause):
            job()

    with ThreadPoolExecutor(len(jobs)) as threads:
        futures = [threads.submit(repeat, job) for job in jobs]
        try:
            yield
        finally:
            done.set()
        for future in futures:
            future.result()
