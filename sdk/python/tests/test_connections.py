"""A client with no settings, while real servers come and go."""

import itertools
import signal
import socket
import time
from concurrent.futures import ThreadPoolExecutor

import grpc
import pytest
from chess_arbiter import ArbiterError, TimedOut, Tls, Unavailable, connect

from harness import free_address, run, wait_until


def move(arbiter):
    assert arbiter.apply_move(game={}, move="e4").move.uci == "e2e4"


def moves_at(server):
    return server.metric("arbiter_calls_total", rpc="ApplyMove")


@pytest.fixture
def replicas(dial, start_server):
    """A client that has reached both of two servers, and the servers."""
    servers = start_server(), start_server()
    client = dial("ipv4:" + ",".join(server.address for server in servers))
    wait_until(lambda: move(client) or all(map(moves_at, servers)), "a call to each")
    return client, servers


def test_calls_are_spread(replicas):
    client, servers = replicas
    before = [moves_at(server) for server in servers]
    for _ in range(20):
        move(client)
    assert [moves_at(server) - 10 for server in servers] == before


@pytest.mark.parametrize("fate", [signal.SIGTERM, signal.SIGKILL, signal.SIGSTOP], ids=repr)
def test_no_call_fails_with_a_replica(replicas, fate):
    client, servers = replicas
    servers[0].process.send_signal(fate)
    for _ in range(20):
        move(client)


def test_a_call_waits_for_the_service(dial, start_server):
    first = start_server(f"--listen={free_address()}")
    client = dial(first.address, timeout=60)
    move(client)
    first.kill()
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(move, client)
        time.sleep(0.5)
        assert not waiting.done()
        start_server(f"--listen={first.address}")
        waiting.result()


def test_tries_to_connect_do_not_grow_rare():
    with socket.create_server(("127.0.0.1", 0)) as door, ThreadPoolExecutor() as pool:
        door.settimeout(30)
        with connect(f"127.0.0.1:{door.getsockname()[1]}", timeout=60) as client:
            pool.submit(move, client)
            tries = []
            for _ in range(10):
                door.accept()[0].close()
                tries.append(time.monotonic())
    # With gRPC's own backoff, each of these gaps would be over four seconds.
    assert min(later - earlier for earlier, later in itertools.pairwise(tries[-4:])) < 0.5


def test_an_absent_service_is_an_error_that_says_so(dial):
    with pytest.raises(TimedOut, match="refused") as raised:
        move(dial(free_address(), timeout=0.5))
    assert isinstance(raised.value, Unavailable)


@pytest.mark.parametrize(
    ("code", "failures", "attempts"),
    [("UNAVAILABLE", 2, 3), ("UNAVAILABLE", 9, 5), ("INTERNAL", 9, 1)],
)
def test_only_overload_is_retried_and_a_large_request_too(dial, code, failures, attempts):
    seen = []

    def answer(request, context):
        seen.append(request)
        if len(seen) <= failures:
            context.abort(grpc.StatusCode[code], "not now")
        return b""

    methods = {"ImportPgn": grpc.unary_unary_rpc_method_handler(answer)}
    handler = grpc.method_handlers_generic_handler("chessarbiter.v1.ArbiterService", methods)
    flaky = grpc.server(ThreadPoolExecutor(), [handler])
    client = dial(f"127.0.0.1:{flaky.add_insecure_port('127.0.0.1:0')}")
    flaky.start()
    try:
        client.import_pgn(pgn=" " * (3 << 20))
        failure = None
    except ArbiterError as error:
        failure = error.code.name, error.cause
    finally:
        flaky.stop(0)
    assert len(seen) == attempts
    assert failure == (None if attempts > failures else (code, "not now"))


@pytest.mark.parametrize("form", ["http://{}", "http://{}/", " {}\n", "dns:///{}", "ipv4:{}"])
def test_forms_of_target(dial, server, form):
    move(dial(form.format(server.address)))


def test_a_proxy_for_the_web_is_not_used(server, monkeypatch):
    monkeypatch.setenv("http_proxy", f"http://{free_address()}")
    monkeypatch.delenv("no_proxy", raising=False)
    with connect(server.address) as client:
        move(client)


@pytest.mark.parametrize("target", ["", "http://127.0.0.1:1/v1", "127.0.0.1:1,127.0.0.1:2"])
def test_a_bad_target_is_refused_at_once(dial, target):
    with pytest.raises(ValueError, match="target: "):
        dial(target)


def test_contradictory_tls_is_refused_at_once(dial):
    with pytest.raises(ValueError, match="not encrypted"):
        dial("http://127.0.0.1:1", tls=Tls())
    with pytest.raises(ValueError, match="together"):
        Tls(cert="me.pem")


def test_tls(dial, start_server, tmp_path):
    def issue(name, *signing):
        cert, key = tmp_path / f"{name}.crt", tmp_path / f"{name}.key"
        command = ["openssl", "req", "-x509", "-newkey", "ec", "-nodes", "-subj", f"/CN={name}"]
        command += ["-pkeyopt", "ec_paramgen_curve:P-256", "-out", cert, "-keyout", key]
        run(*command, *signing)
        return cert, key

    ca, ca_key = issue("ca")
    signed = ["-CA", ca, "-CAkey", ca_key, "-addext", "basicConstraints=CA:FALSE"]
    cert, key = issue("peer", *signed, "-addext", "subjectAltName=IP:127.0.0.1,DNS:arbiter.test")
    flags = f"--tls-cert={cert}", f"--tls-key={key}"
    plain, mutual = start_server(*flags), start_server(*flags, f"--tls-client-ca={ca}")

    move(dial(f"https://{plain.address}", tls=Tls(ca=ca)))
    move(dial(f"ipv4:{plain.address},{free_address()}", tls=Tls(ca=ca)))
    move(dial(mutual.address, tls=Tls(ca=ca, cert=cert, key=key, server_name="arbiter.test")))
    for target, tls, cause in [
        (f"https://{plain.address}", None, "CERTIFICATE_VERIFY_FAILED"),
        (plain.address, Tls(ca=ca, server_name="other.test"), "(?i)hostname|peer name"),
        (mutual.address, Tls(ca=ca), None),
    ]:
        with pytest.raises(Unavailable, match=cause):
            move(dial(target, tls=tls, timeout=0.5))
