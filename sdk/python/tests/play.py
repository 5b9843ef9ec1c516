"""Plays a timed game: through the service at an address, or with none on the embedded arbiter."""

import sys
from datetime import timedelta

from chess_arbiter import Arbiter, connect


def play(arbiter: Arbiter) -> None:
    game = arbiter.new_game(time_control={"initial": timedelta(minutes=3)}).game
    for move in ["f3", "e5", "Ke3", "g4", "Qh4"]:
        reply = arbiter.apply_move(game=game, move=move, elapsed=timedelta(seconds=5))
        game = reply.game
        print("refused" if reply.HasField("rejection") else reply.move.san)
    print(reply.status.white_time_left.seconds)


if len(sys.argv) > 1:
    play(connect(sys.argv[1]))
else:
    from chess_arbiter_embedded import embed

    play(embed())
