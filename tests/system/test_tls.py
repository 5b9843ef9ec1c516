"""TLS and mutual TLS, with certificates from OpenSSL and clients that are not rustls."""

import http.client
import shutil
import ssl

import grpc
import pytest
from chessarbiter.v1.play_pb2 import NewGameRequest
from chessarbiter.v1.service_pb2_grpc import ArbiterServiceStub

from harness import BINARY, run, wait_until


@pytest.fixture
def issue(tmp_path):
    """Makes a certificate and its key: an authority, or one that an authority has signed."""

    def issue(name, authority=None):
        cert, key = tmp_path / f"{name}.crt", tmp_path / f"{name}.key"
        command = ["openssl", "req", "-x509", "-newkey", "ec", "-nodes", "-subj", f"/CN={name}"]
        command += ["-pkeyopt", "ec_paramgen_curve:P-256", "-out", cert, "-keyout", key]
        if authority:
            command += ["-CA", authority[0], "-CAkey", authority[1]]
            command += ["-addext", "subjectAltName=IP:127.0.0.1"]
            command += ["-addext", "basicConstraints=CA:FALSE"]
        run(*command)
        return cert, key

    return issue


def over_grpc(server, authority, identity=None):
    pair = (identity[1].read_bytes(), identity[0].read_bytes()) if identity else ()
    credentials = grpc.ssl_channel_credentials(authority[0].read_bytes(), *pair)
    with grpc.secure_channel(server.address, credentials) as channel:
        try:
            return (
                ArbiterServiceStub(channel).NewGame(NewGameRequest(), timeout=20).HasField("game")
            )
        except grpc.RpcError as error:
            if error.code() != grpc.StatusCode.UNAVAILABLE:
                raise
            return False


def over_rest(server, authority, identity=None):
    context = ssl.create_default_context(cafile=authority[0])
    if identity:
        context.load_cert_chain(*identity)
    connection = http.client.HTTPSConnection(server.address, context=context, timeout=20)
    try:
        connection.request("POST", "/v1/new-game", "{}")
        return connection.getresponse().status == 200
    except (ssl.SSLError, ConnectionError):
        return False
    finally:
        connection.close()


@pytest.mark.parametrize("served", [over_grpc, over_rest])
def test_mutual_tls_serves_only_clients_of_its_authority(start_server, issue, served):
    ours, theirs = issue("ours"), issue("theirs")
    cert, key = issue("server", ours)
    server = start_server("--tls-cert", cert, "--tls-key", key, "--tls-client-ca", ours[0])
    assert served(server, ours, issue("backend", ours))
    assert not served(server, ours)
    assert not served(server, ours, issue("stranger", theirs))
    run(BINARY, "healthcheck", "--ops-listen", server.ops_address)


def test_a_renewed_certificate_is_used_without_a_restart(start_server, issue):
    old, new = issue("old"), issue("new")
    cert, key = issue("server", old)
    server = start_server("--tls-cert", cert, "--tls-key", key)
    assert over_grpc(server, old)
    assert not over_rest(server, new)

    for renewed, in_use in zip(issue("renewed", new), (cert, key), strict=True):
        shutil.copy(renewed, in_use)
    wait_until(lambda: over_rest(server, new), "the new certificate")
