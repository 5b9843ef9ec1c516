"""The four example clients, each generated, built and run against the real server.

Go and Java are built from Debian's packages, not through go.mod and pom.xml. Debian's grpc-go
needs golang-github-golang-protobuf-1-5-dev: with the default, 1.3, it panics on generated code.
"""

import os
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor

import grpc
import pytest

from harness import PROTOS, ROOT, run

PROTO_PATH = f"-I{ROOT / 'proto'}"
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


@pytest.fixture(scope="module", params=BUILDS)
def example(request, tmp_path_factory):
    """Builds a copy of an example, and gives a function that runs it and returns its lines."""
    copy = tmp_path_factory.mktemp(request.param)
    built_by_hand = shutil.ignore_patterns("node_modules", "target")
    shutil.copytree(ROOT / "examples", copy / "examples", ignore=built_by_hand)
    shutil.copytree(ROOT / "proto", copy / "proto")
    folder = copy / "examples" / request.param
    command = BUILDS[request.param](folder)
    return lambda target: run(*command, target, cwd=folder).splitlines()


class FlakyRelay(grpc.GenericRpcHandler):
    """Sheds each call's first attempt, and passes a retry on to the real server."""

    def __init__(self, upstream):
        self.upstream = upstream
        self.seconds_allowed = []

    def service(self, details):
        def relay(request, context):
            if "grpc-previous-rpc-attempts" not in dict(details.invocation_metadata):
                self.seconds_allowed.append(context.time_remaining())
                context.abort(grpc.StatusCode.UNAVAILABLE, "shed")
            try:
                return self.upstream.unary_unary(details.method)(request, timeout=10)
            except grpc.RpcError as error:
                context.abort(error.code(), error.details())

        return grpc.unary_unary_rpc_method_handler(relay)


def assert_whole_game(lines):
    first, second, refusal, third, mate, ending, error = lines
    assert [first, second, third, mate] == ["f3 played", "e5 played", "g4 played", "Qh4# played"]
    assert refusal.startswith("Ke3 refused, REJECTION_REASON_UNREACHABLE_SQUARE: ")
    assert ending == "TERMINATION_CHECKMATE, White has 174 s left"
    assert error.startswith("bad request: game.fen")


def test_it_plays_a_game_and_handles_a_rejection_and_an_error(example, server):
    assert_whole_game(example(server.address))


def test_it_retries_and_sets_a_deadline(example, server):
    with grpc.insecure_channel(server.address) as upstream, ThreadPoolExecutor(2) as threads:
        relay = FlakyRelay(upstream)
        front = grpc.server(threads, handlers=[relay])
        port = front.add_insecure_port("127.0.0.1:0")
        front.start()
        try:
            assert_whole_game(example(f"127.0.0.1:{port}"))
        finally:
            front.stop(None).wait()
    assert len(relay.seconds_allowed) == 7
    assert max(relay.seconds_allowed) < 11
