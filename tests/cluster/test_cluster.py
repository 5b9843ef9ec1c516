"""The life of one release, in order."""

import http.client
import json
import os
import signal
import ssl
from contextlib import closing

import pytest
from chessarbiter.v1.play_pb2 import ListLegalMovesRequest

from callers import BalancingGrpc, Grpc, Rest
from games import live_games
from node import helm, kubectl, run, wait_until
from release import NAME, install, is_routed, pods, settled, upgrade


def assert_calls_reach(replicas):
    """By an RPC that the live games do not use, so that the pods' counts are this check's alone."""
    rpc, request = "ListLegalMoves", ListLegalMovesRequest(game={})
    # The plain Service picks a pod at random for each connection.
    for kind, connections, calls in [(Grpc, 80, 1), (Rest, 80, 1), (BalancingGrpc, 1, 200)]:
        before = [pod.calls(rpc, kind.protocol) for pod in replicas]
        for _ in range(connections):
            with closing(kind()) as caller:
                for _ in range(calls):
                    caller.call(rpc, request)
        after = [pod.calls(rpc, kind.protocol) for pod in replicas]
        shares = [now - then for now, then in zip(after, before, strict=True)]
        assert min(shares) > 0, (kind, shares)
        assert sum(shares) == connections * calls, (kind, shares)


def test_the_last_release_installs():
    install("old")
    assert_calls_reach(settled(2, "old"))


def test_an_upgrade_loses_nothing():
    with live_games():
        upgrade()
        assert_calls_reach(settled(2, "new"))


def test_the_namespace_refuses_a_pod_that_is_not_restricted():
    with pytest.raises(AssertionError, match='violates PodSecurity "restricted'):
        kubectl("run", "careless", "--image=localhost/pause:test", "--dry-run=server")


def test_the_kernel_holds_the_server_to_the_charts_security_context_and_limits():
    for pod in settled(2, "new"):
        lines = (pod.process() / "status").read_text().splitlines()
        status = {name: values for name, *values in map(str.split, lines)}
        assert status["Uid:"] == status["Gid:"] == ["65532"] * 4
        assert status["CapBnd:"] == ["0" * 16]
        assert status["NoNewPrivs:"] == ["1"]
        assert status["Seccomp:"] == ["2"]
        assert os.statvfs(pod.process() / "root").f_flag & os.ST_RDONLY
        assert int((pod.cgroup("memory") / "memory.limit_in_bytes").read_text()) == 1280 << 20
        assert int((pod.cgroup("cpu") / "cpu.cfs_quota_us").read_text()) == 200_000


def test_scaling_up_loses_nothing():
    with live_games():
        upgrade("--set=replicas=4")
        assert_calls_reach(settled(4, "new"))


def test_a_deleted_pod_exits_cleanly_and_loses_nothing():
    victim = pods()[0]

    def set_finalizers(names):
        patch = json.dumps({"metadata": {"finalizers": names}})
        kubectl("patch", "pod", victim.name, "--type=merge", "--patch", patch)

    def ending():
        (pod,) = (pod for pod in pods() if pod.name == victim.name)
        return pod.container["state"].get("terminated")

    # It keeps the pod's record until its exit code is read.
    set_finalizers(["chess-arbiter.test/exit-code"])
    with live_games():
        kubectl("delete", "pod", victim.name, "--wait=false")
        assert wait_until(ending, "the pod to end")["exitCode"] == 0
        set_finalizers([])
        assert_calls_reach(settled(4, "new"))


def test_scaling_down_loses_nothing():
    with live_games():
        upgrade("--set=replicas=2,autoscaling.maxReplicas=2")
        assert_calls_reach(settled(2, "new"))


def test_a_frozen_pod_leaves_the_service_until_it_thaws():
    frozen = settled(2, "new")[0]
    pid = int(frozen.process().name)
    os.kill(pid, signal.SIGSTOP)
    wait_until(lambda: not is_routed(frozen), "the readiness probe to fail")
    os.kill(pid, signal.SIGCONT)
    assert_calls_reach(settled(2, "new"))


def test_a_rollback_loses_nothing():
    with live_games():
        helm("rollback", NAME, "1")
        assert_calls_reach(settled(2, "old"))


@pytest.mark.parametrize("user", ["65532", "none"])
def test_a_pod_can_read_its_certificates_and_its_locale(user, tmp_path):
    name = f"{NAME}-{user}"
    host, key, certificate = f"{name}.games.svc", tmp_path / "tls.key", tmp_path / "tls.crt"
    request = ["openssl", "req", "-x509", "-newkey", "rsa:2048", "-noenc", "-subj", "/CN=test"]
    request += ["-addext", f"subjectAltName=DNS:{host}", "-addext", "basicConstraints=CA:false"]
    run(*request, "-config", "/dev/null", "-keyout", key, "-out", certificate)
    files = [f"--from-file={file}" for file in (key, certificate, f"ca.crt={certificate}")]
    kubectl("create", "secret", "generic", name, *files)
    kubectl("create", "configmap", name, "--from-literal=it.ftl=turn-to-move = Si gioca.")
    values = f"tls.secretName={name},tls.clientCaSecretName={name},localesConfigMap={name}"
    install("new", f"--set={values},userId={user},replicas=1", name=name)
    settled(1, "new", name)

    context = ssl.create_default_context(cafile=certificate)
    context.load_cert_chain(certificate, key)
    with closing(http.client.HTTPSConnection(host, 50051, timeout=10, context=context)) as client:
        client.request("POST", "/v1/new-game", json.dumps({"languageCode": "it"}))
        assert json.load(client.getresponse())["status"]["message"] == "Si gioca."
