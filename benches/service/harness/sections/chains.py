"""How a chain's cost grows with its calls and with the length of its game."""

from functools import partial

from chessarbiter.v1 import play_pb2 as play
from chessarbiter.v1.batch_pb2 import BatchRequest, Call
from chessarbiter.v1.game_pb2 import COLOR_WHITE, Game
from chessarbiter.v1.rules_pb2 import RULESET_ANALYSIS, Rules

from .. import servers
from ..bench import Bench
from ..errors import BenchError
from ..load import Load, measure
from ..report import duration, heading, mib, table, times
from ..rounds import interleave

# No position of it is ever out of reach, which is the worst case for repetition.
LAP = ["g1f3", "g8f6", "f3g1", "f6g8"]
SHAPES = {"short": (100, 1_000), "long": (1_000, 10_000)}


def run(bench: Bench) -> None:
    heading(
        "Chains",
        "Server CPU for one chain, and what it adds to the server's peak memory. The long chain "
        "has ten times the calls, on a game with ten times the plies.",
    )
    moves = [Call(apply_move=play.ApplyMoveRequest(move=move)) for move in LAP]
    take_back = play.ApplyActionRequest(action=play.PLAYER_ACTION_TAKE_BACK, player=COLOR_WHITE)
    rows = [
        _row(bench, "moves", moves),
        _row(bench, "moves and take-backs", [moves[0], Call(apply_action=take_back)]),
    ]
    table(["Calls", "100 on 1,000 plies", "1,000 on 10,000 plies", "CPU", "Memory"], rows)


def _row(bench: Bench, label: str, pattern: list[Call]) -> list[str]:
    chains = {name: _chain(pattern, *shape) for name, shape in SHAPES.items()}
    with servers.arbiter() as server:
        trials = {
            name: partial(measure, server, Load.grpc("Batch", [chain]), bench.seconds(0.3), 1)
            for name, chain in chains.items()
        }
        rounds = interleave(bench.rounds(11), trials)
    cpu = [duration(sample.cpu_per_move) for sample in rounds.medians().values()]
    memory = ", ".join(mib(_added_mib(chain)) for chain in chains.values())
    return [label, *cpu, times(rounds.cpu_ratio("long", "short")), memory]


def _chain(pattern: list[Call], calls: int, plies: int) -> BatchRequest:
    game = Game(moves=LAP * (plies // len(LAP)), rules=Rules(ruleset=RULESET_ANALYSIS))
    return BatchRequest(game=game, calls=pattern * (calls // len(pattern)), stop_at_rejection=True)


def _added_mib(chain: BatchRequest) -> float:
    with servers.arbiter() as server, server.stub() as stub:
        stub.Batch(BatchRequest(game=Game()))
        before = server.peak_mib()
        if len(stub.Batch(chain).replies) != len(chain.calls):
            raise BenchError("a chain ended early")
        return server.peak_mib() - before
