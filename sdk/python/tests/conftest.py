"""Fixtures for tests of the installed wheels, against the real server ($ARBITER_BIN)."""

import asyncio

import pytest
from chess_arbiter import connect, connect_async
from chess_arbiter_embedded import embed, embed_async

from harness import Server


@pytest.fixture
def start_server(tmp_path):
    started = []

    def start(*flags):
        started.append(Server(tmp_path / f"server-{len(started)}.log", *flags))
        return started[-1]

    yield start
    for server in started:
        server.kill()


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("server") / "server.log", "--call-timeout=5m")
    yield server
    server.kill()


class Blocking:
    """Lets one test serve the asyncio forms too."""

    def __init__(self, arbiter, runner):
        self.arbiter, self.runner = arbiter, runner

    def __getattr__(self, name):
        call = getattr(self.arbiter, name)
        return lambda *request, **fields: self.runner.run(call(*request, **fields))


@pytest.fixture(scope="session")
def runner():
    with asyncio.Runner() as runner:
        yield runner


@pytest.fixture(params=["blocking", "asyncio"])
def dial(request, runner):
    """`connect`, in each of its forms."""
    clients = []

    def dial(target, **options):
        if request.param == "blocking":
            clients.append(connect(target, **options))
        else:
            clients.append(Blocking(connect_async(target, **options), runner))
        return clients[-1]

    yield dial
    for client in clients:
        client.close()


@pytest.fixture(scope="session")
def arbiters(server, runner):
    forms = {
        "client": connect(server.address, timeout=300),
        "async client": Blocking(connect_async(server.address, timeout=300), runner),
        "embedded": embed(),
        "async embedded": Blocking(embed_async(), runner),
    }
    yield forms
    forms["client"].close()
    forms["async client"].close()


@pytest.fixture(params=["client", "async client", "embedded", "async embedded"])
def arbiter(request, arbiters):
    return arbiters[request.param]
