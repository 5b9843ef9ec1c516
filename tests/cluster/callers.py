"""The ways in which a backend reaches the service. Each caller takes and returns messages."""

import http.client

import grpc
from chessarbiter.v1 import play_pb2
from chessarbiter.v1.service_pb2_grpc import ArbiterServiceStub
from google.protobuf import json_format

from release import ROOT

SERVICE = "chess-arbiter.games.svc:50051"
HEADLESS = "chess-arbiter-headless.games.svc:50051"
DEADLINE_SECONDS = 10
ROUTES = {
    "NewGame": "/v1/new-game",
    "ListLegalMoves": "/v1/legal-moves",
    "ApplyMove": "/v1/apply-move",
    "ApplyAction": "/v1/apply-action",
    "Adjudicate": "/v1/adjudicate",
}


class Grpc:
    """One channel to the plain Service, with no retry policy."""

    protocol = "grpc"

    def __init__(self, target=SERVICE, options=()):
        own_connections = ("grpc.use_local_subchannel_pool", 1)
        self.channel = grpc.insecure_channel(f"dns:///{target}", [own_connections, *options])
        self.stub = ArbiterServiceStub(self.channel)

    def call(self, rpc, request):
        return getattr(self.stub, rpc)(request, timeout=DEADLINE_SECONDS)

    def close(self):
        self.channel.close()


class BalancingGrpc(Grpc):
    """The manual's channel to the headless Service. It keeps addresses for 30 s, as Go's does."""

    def __init__(self):
        config = (ROOT / "examples/service-config.json").read_text()
        super().__init__(HEADLESS, [("grpc.service_config", config)])


class Rest:
    """One HTTP/1.1 connection to the plain Service, kept while the server allows. No retries."""

    protocol = "rest"

    def __init__(self):
        self.connection = http.client.HTTPConnection(SERVICE, timeout=DEADLINE_SECONDS)

    def call(self, rpc, request):
        self.connection.request("POST", ROUTES[rpc], json_format.MessageToJson(request).encode())
        reply = self.connection.getresponse()
        body = reply.read()
        assert reply.status == 200, body
        message = getattr(play_pb2, f"{rpc}Response")()
        return json_format.Parse(body, message, ignore_unknown_fields=True)

    def close(self):
        self.connection.close()


class UnpooledRest(Rest):
    """A new connection for each call, so that a game goes back and forth between releases."""

    def call(self, rpc, request):
        try:
            return super().call(rpc, request)
        finally:
            self.close()


CALLERS = [Grpc, BalancingGrpc, Rest, UnpooledRest]
