"""For mypy alone. Under --strict, an `ignore` that hides no error is itself an error."""

from datetime import timedelta
from typing import assert_type

from chess_arbiter import Arbiter, AsyncArbiter, connect, connect_async, proto
from chess_arbiter_embedded import embed, embed_async

blocking: list[Arbiter] = [connect(), embed()]
awaited: list[AsyncArbiter] = [connect_async(), embed_async()]


async def calls(arbiter: Arbiter, later: AsyncArbiter) -> None:
    game = arbiter.new_game(rules={"ruleset": "RULESET_FIDE"}).game
    reply = arbiter.apply_move(game=game, player=proto.COLOR_WHITE, elapsed=timedelta(seconds=1))
    assert_type(reply.status.message, str)
    assert_type(await later.batch(calls=[{"apply_move": {"move": "e4"}}]), proto.BatchResponse)

    arbiter.apply_move(mvoe="e4")  # type: ignore[call-arg]
    arbiter.apply_move(elapsed=5)  # type: ignore[arg-type]
    arbiter.apply_move(player="WHITE")  # type: ignore[arg-type]
    arbiter.apply_move(player=proto.RULESET_FIDE)  # type: ignore[arg-type]
    arbiter.apply_move(proto.NewGameRequest())  # type: ignore[arg-type]
    arbiter.new_game(rules={"rulset": "RULESET_FIDE"})  # type: ignore[arg-type]
