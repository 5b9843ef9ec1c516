"""The four example clients, each generated, built and run against the real server.

Go and Java are built from Debian's packages, not through go.mod and pom.xml. Debian's grpc-go
needs golang-github-golang-protobuf-1-5-dev: with the default, 1.3, it panics on generated code.
"""

import functools
import json
import os
import shutil
import socket
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import grpc
import pytest
from chessarbiter.v1.play_pb2 import ApplyMoveRequest, NewGameRequest, NewGameResponse
from chessarbiter.v1.rules_pb2 import RULESET_FIDE

from harness import PROTOS, ROOT, free_address, http, run, wait_until

PROTO_PATH = f"-I{ROOT / 'proto'}"
LARGEST_REQUEST = 4 << 20
# Within the examples' deadline, and between the tries that gRPC makes by default at 5 and 9 s.
OUTAGE_SECONDS = 6.3
JARS = """
    grpc-api grpc-context grpc-core grpc-netty grpc-protobuf grpc-protobuf-lite grpc-stub protobuf
    netty-buffer netty-codec netty-codec-http netty-codec-http2 netty-common netty-handler
    netty-handler-proxy netty-resolver netty-transport jctools-core
    guava gson perfmark-api geronimo-annotation-1.3-spec
"""


def build_python(folder):
    outputs = [f"--{kind}_out=." for kind in ("python", "grpc_python", "mypy", "mypy_grpc")]
    run(sys.executable, "-m", "grpc_tools.protoc", PROTO_PATH, *outputs, *PROTOS, cwd=folder)
    run(sys.executable, "-m", "mypy", "--strict", "client.py", cwd=folder)
    return [sys.executable, "client.py"]


def build_typescript(folder):
    for step in (["ci", "--no-audit"], ["run", "generate"], ["run", "build"]):
        run("npm", *step, cwd=folder)
    return ["npm", "start", "--silent", "--"]


def build_go(folder):
    # Debian's libraries live in a GOPATH, where a package's folder must be its import path.
    gopath = folder.parent / "gopath"
    package = gopath / "src/chessarbiter"
    package.parent.mkdir(parents=True)
    package.symlink_to(folder)
    env = os.environ | {
        "GO111MODULE": "off",
        "GOPATH": f"{gopath}:/usr/share/gocode",
        "PWD": str(package),
    }
    for step in (["generate"], ["vet"], ["build", "-o", "client"]):
        run("go", *step, cwd=package, env=env, timeout=300)
    assert run("gofmt", "-l", "main.go", cwd=folder) == ""
    # Debian's grpc-go is from before retries were on by default.
    return ["env", "GRPC_GO_RETRY=on", "./client"]


def build_java(folder):
    plugin = f"--plugin=protoc-gen-grpc-java={shutil.which('grpc_java_plugin')}"
    run("protoc", PROTO_PATH, plugin, "--java_out=.", "--grpc-java_out=.", *PROTOS, cwd=folder)
    classpath = ":".join(["classes", *(f"/usr/share/java/{jar}.jar" for jar in JARS.split())])
    run("javac", "-cp", classpath, "-d", "classes", *folder.rglob("*.java"), cwd=folder)
    return ["java", "-cp", classpath, "Client"]


BUILDS = {
    "python": build_python,
    "typescript": build_typescript,
    "go": build_go,
    "java": build_java,
}


@dataclass
class Example:
    folder: Path
    command: list[str]

    def play(self, target):
        """Runs it, and checks all that it prints."""
        lines = run(*self.command, target, cwd=self.folder).splitlines()
        first, second, refusal, third, mate, ending, error = lines
        played = [first, second, third, mate]
        assert played == ["f3 played", "e5 played", "g4 played", "Qh4# played"]
        assert refusal.startswith("Ke3 refused, REJECTION_REASON_UNREACHABLE_SQUARE: ")
        assert ending == "TERMINATION_CHECKMATE, White has 176 s left"
        assert error.startswith("bad request: game.fen")


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """Gives a function that builds a copy of an example, once."""

    @functools.cache
    def build(language):
        copy = tmp_path_factory.mktemp(language)
        built_by_hand = shutil.ignore_patterns("node_modules", "target", "gen", "game.json")
        shutil.copytree(ROOT / "examples", copy / "examples", ignore=built_by_hand)
        shutil.copytree(ROOT / "proto", copy / "proto")
        folder = copy / "examples" / language
        return Example(folder, BUILDS[language](folder))

    return build


@pytest.fixture(params=BUILDS)
def example(request, built):
    return built(request.param)


class Relay(grpc.GenericRpcHandler):
    """Passes calls on to the real server, and keeps their requests."""

    def __init__(self, upstream):
        self.upstream = upstream
        self.requests = []

    def service(self, details):
        def relay(request, context):
            self.requests.append(request)
            try:
                return self.answer(details.method, request, context)
            except grpc.RpcError as error:
                context.abort(error.code(), error.details())

        return grpc.unary_unary_rpc_method_handler(relay)

    def answer(self, method, request, context):
        return self.upstream.unary_unary(method)(request, timeout=10)


class FlakyRelay(Relay):
    """Sheds each call's first attempt."""

    def __init__(self, upstream):
        super().__init__(upstream)
        self.seconds_allowed = []

    def answer(self, method, request, context):
        if "grpc-previous-rpc-attempts" not in dict(context.invocation_metadata()):
            self.seconds_allowed.append(context.time_remaining())
            context.abort(grpc.StatusCode.UNAVAILABLE, "shed")
        return super().answer(method, request, context)


class PaddingRelay(FlakyRelay):
    """Also pads the new game, so that the first move is a request of almost the largest size."""

    def answer(self, method, request, context):
        if method.endswith("/NewGame"):
            reply = NewGameResponse.FromString(super().answer(method, request, context))
            reply.game.fen += " " * (LARGEST_REQUEST - 1024)
            return reply.SerializeToString()
        move = ApplyMoveRequest.FromString(request)
        move.game.fen = move.game.fen.rstrip()
        return super().answer(method, move.SerializeToString(), context)


@pytest.fixture
def play_through(example, server):
    """Gives a function that runs the example through a kind of relay, and returns the relay."""

    def play(kind):
        with grpc.insecure_channel(server.address) as upstream, ThreadPoolExecutor(2) as threads:
            relay = kind(upstream)
            front = grpc.server(threads, handlers=[relay])
            port = front.add_insecure_port("127.0.0.1:0")
            front.start()
            try:
                example.play(f"127.0.0.1:{port}")
            finally:
                front.stop(None).wait()
        return relay

    return play


def test_it_plays_a_game_and_handles_a_rejection_and_an_error(example, server):
    example.play(server.address)


def test_it_retries_sets_a_deadline_and_names_its_ruleset(play_through):
    relay = play_through(FlakyRelay)
    assert len(relay.seconds_allowed) == 7
    assert max(relay.seconds_allowed) < 11
    assert NewGameRequest.FromString(relay.requests[0]).rules.ruleset == RULESET_FIDE


def test_it_retries_the_largest_request(play_through):
    relay = play_through(PaddingRelay)
    assert sum(len(request) > LARGEST_REQUEST - 1024 for request in relay.requests) == 2


def test_it_uses_two_replicas_given_by_address(example, start_server):
    replicas = [start_server(), start_server()]
    target = "ipv4:" + ",".join(replica.address for replica in replicas)

    # A whole game can be over before the second connection is ready.
    def both_have_served():
        example.play(target)
        return all(replica.metric("arbiter_calls_total") for replica in replicas)

    wait_until(both_have_served, "calls to reach both replicas")
    replicas[0].kill()
    example.play(target)


def test_it_is_answered_within_a_second_of_the_end_of_an_outage(example, start_server):
    address = free_address()
    host, port = address.split(":")
    with ThreadPoolExecutor(1) as threads:
        # The outage counts from the first try to connect, however long the client takes to start.
        with socket.create_server((host, int(port))) as doorbell:
            playing = threads.submit(example.play, address)
            doorbell.settimeout(60)
            doorbell.accept()[0].close()
        time.sleep(OUTAGE_SECONDS)
        server = start_server("--listen", address)
        returned = time.monotonic()
        wait_until(lambda: server.metric("arbiter_calls_total"), "the first call")
        delay = time.monotonic() - returned
        playing.result()
    print(f"answered after {delay:.2f} s")
    assert delay < 1


def test_rest_accepts_the_json_that_typescript_stores(built, server):
    example = built("typescript")
    example.play(server.address)
    stored = json.loads((example.folder / "game.json").read_text())
    status, reply = http(f"{server.url}/v1/adjudicate", {"game": stored})
    assert status == 200, reply
    game = json.loads(reply)["game"]
    assert game["moves"] == ["f2f3", "e7e5", "g2g4", "d8h4"]
    assert game["clock"]["whiteRemaining"] == "176s"
