"""What the sections share: how long to measure, and the requests to measure with."""

import json
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from chessarbiter.v1.batch_pb2 import BatchRequest, Call
from chessarbiter.v1.play_pb2 import ApplyMoveRequest
from chessarbiter.v1.rules_pb2 import RULESET_FIDE, RULESET_HOUSE
from chessarbiter.v1.status_pb2 import MOVE_DETAIL_DESTINATIONS, MOVE_DETAIL_FULL, MOVE_DETAIL_UCI
from google.protobuf.json_format import MessageToDict

from . import crazyhouse, games, recast, servers
from .errors import BenchError
from .games import MIDGAME_PLIES
from .load import Load

LONG_GAMES = 8

LOAD_NAMES = ["health", "none", "uci", "full", "batch", "rest-http1", "rest-h2c", "house", "fide"]
LOAD_NAMES += ["trimmed-40", "trimmed-160", "rest-trimmed"]
LOAD_NAMES += ["destinations", "crazyhouse", "fog", "bughouse"]


@dataclass
class Bench:
    pgn: Path
    quick: bool
    # The server that plays the games, if not the one in $ARBITER_BIN.
    binary: str | None = None

    def server(self) -> AbstractContextManager[servers.Server]:
        return servers.baseline(self.binary) if self.binary else servers.arbiter()

    def rounds(self, full: int) -> int:
        return 1 if self.quick else full

    def seconds(self, full: float) -> float:
        return 0.1 if self.quick else full

    @cached_property
    def records(self) -> list[games.Record]:
        records = games.read_records(self.pgn, limit=20 if self.quick else 500)
        if not records:
            raise BenchError(f"{self.pgn} holds no game")
        return records

    @cached_property
    def midgame(self) -> list[ApplyMoveRequest]:
        """Moves of timed house games whose histories average 40 plies."""
        with self.server() as server:
            played = games.play(server, self.records, RULESET_HOUSE, MIDGAME_PLIES.stop)
        long_enough = [game for game in played if len(game) == MIDGAME_PLIES.stop]
        if not long_enough:
            raise BenchError(f"{self.pgn} holds no game of {MIDGAME_PLIES.stop} plies")
        return games.shuffled(game[ply] for game in long_enough for ply in MIDGAME_PLIES)

    @cached_property
    def midgame_uci(self) -> list[ApplyMoveRequest]:
        return games.with_detail(self.midgame, MOVE_DETAIL_UCI)

    @cached_property
    def house_games(self) -> list[list[ApplyMoveRequest]]:
        with self.server() as server:
            return games.play(server, self.records, RULESET_HOUSE)

    @cached_property
    def trimmed_games(self) -> list[list[ApplyMoveRequest]]:
        with self.server() as server:
            return games.play(server, self.records, RULESET_HOUSE, trim=True)

    @cached_property
    def house_and_fide(self) -> tuple[list[ApplyMoveRequest], list[ApplyMoveRequest]]:
        """Every ply that both rulesets allow, in the same order under each."""
        with self.server() as server:
            fide_games = games.play(server, self.records, RULESET_FIDE)
        both = list(zip(self.house_games, fide_games, strict=True))
        return (
            games.shuffled(move for house, fide in both for move in house[: len(fide)]),
            games.shuffled(move for house, fide in both for move in fide[: len(house)]),
        )

    def load(self, name: str) -> Load:
        """The load called `name` in `LOAD_NAMES`."""
        match name:
            case "health":
                return Load.health()
            case "none":
                return Load.grpc("ApplyMove", self.midgame)
            case "uci":
                return Load.grpc("ApplyMove", self.midgame_uci)
            case "full":
                return Load.grpc("ApplyMove", games.with_detail(self.midgame, MOVE_DETAIL_FULL))
            case "trimmed-40" | "trimmed-160":
                return Load.grpc("ApplyMove", self.trimmed(int(name.removeprefix("trimmed-"))))
            case "destinations":
                return _with_destinations(self.midgame)
            case "crazyhouse":
                return _with_destinations(crazyhouse.midgame())
            case "fog":
                return _with_destinations(recast.in_fog(self.midgame))
            case "bughouse":
                return _with_destinations(recast.in_bughouse(self.midgame))
            case "rest-trimmed":
                return self.rest_load("http1", self.trimmed(40))
            case "batch":
                return self.batch_load(100)
            case "rest-http1" | "rest-h2c":
                return self.rest_load(name.removeprefix("rest-"), self.midgame_uci)
            case "house":
                return Load.grpc("ApplyMove", self.house_and_fide[0])
            case "fide":
                return Load.grpc("ApplyMove", self.house_and_fide[1])
        raise BenchError(f"there is no load called {name}")

    def trimmed(self, ply: int) -> list[ApplyMoveRequest]:
        """Moves of trimmed games, within a tenth of `ply`, that ask for destinations."""
        ply = min(ply, max(map(len, self.trimmed_games)))
        moves = (
            move for game in self.trimmed_games for move in game[ply * 9 // 10 : ply * 11 // 10 + 1]
        )
        return games.with_detail(games.shuffled(moves), MOVE_DETAIL_DESTINATIONS)

    def rest_load(self, protocol: str, moves: list[ApplyMoveRequest]) -> Load:
        """Each game is spelt as the server writes it, and so as a caller stores it."""
        requests = [MessageToDict(move) for move in moves]
        with self.server() as server:
            for request in requests:
                request["game"] = server.post("legal-moves", {"game": request["game"]})["game"]
        bodies = [json.dumps(request, separators=(",", ":")).encode() for request in requests]
        return Load(protocol, "/v1/apply-move", bodies)

    def batch_load(self, size: int) -> Load:
        batches = games.batches(self.midgame_uci, size)
        _require_played(batches)
        return Load.grpc("Batch", batches, moves_per_call=size)

    def history_load(self, plies: int) -> Load:
        """Moves that each complete a game of `plies`, a multiple of four."""
        # Without a capture the knights' prelude would have ended the game by the fifty-move rule.
        fitting = [
            request
            for request in self.midgame_uci
            if request.expected_ply == 39 and _men(request.game.fen) < 32
        ]
        if not fitting:
            raise BenchError(f"{self.pgn} holds no game with a capture in its first 39 plies")
        requests = [games.lengthened(request, plies) for request in fitting[:LONG_GAMES]]
        _require_played([BatchRequest(calls=[Call(apply_move=request)]) for request in requests])
        return Load.grpc("ApplyMove", requests)


def _with_destinations(moves: list[ApplyMoveRequest]) -> Load:
    return Load.grpc("ApplyMove", games.with_detail(moves, MOVE_DETAIL_DESTINATIONS))


def _men(fen: str) -> int:
    return sum(map(str.isalpha, fen.split()[0]))


def _require_played(batches: list[BatchRequest]) -> None:
    with servers.arbiter() as server:
        for batch in batches:
            games.require_played(server, batch)
