"""What a move costs this process in CPU: the embedded arbiter beside python-chess.

Both play whole games, and after each move know whether the game is over and have a dict of where
each piece can go. python-chess keeps its board and has no clock. The arbiter is given a trimmed
game with a clock and the time of the move.
"""

import argparse
import itertools
import statistics
import time
from collections.abc import Callable, Iterator
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path

import chess
import chess.pgn
from chess_arbiter import proto
from chess_arbiter_embedded import embed

START = datetime(2025, 5, 1, tzinfo=UTC)
THINKING = timedelta(seconds=1.5)
RULESETS = {
    "house": proto.RULESET_HOUSE,
    "Lichess": proto.RULESET_LICHESS,
    "FIDE": proto.RULESET_FIDE,
}
TARGET = 0.75

Moves = list[str]
# Empty once the game is over.
Destinations = dict[str, list[str]]
Player = Callable[[Moves], Iterator[Destinations]]


def with_python_chess(moves: Moves) -> Iterator[Destinations]:
    board, names = chess.Board(), chess.SQUARE_NAMES
    for move in moves:
        board.push_uci(move)
        destinations: Destinations = {}
        if not board.outcome():
            for legal in board.legal_moves:
                destinations.setdefault(names[legal.from_square], []).append(names[legal.to_square])
        yield destinations


def with_arbiter(ruleset: proto.Ruleset.ValueType, moves: Moves) -> Iterator[Destinations]:
    arbiter, now = embed(), START
    game = arbiter.new_game(
        rules={"ruleset": ruleset},
        time_control={"initial": timedelta(minutes=3), "increment": timedelta(seconds=2)},
        trim_history=True,
        now=now,
    ).game
    for move in moves:
        now += THINKING
        reply = arbiter.apply_move(
            game=game, move=move, now=now, move_detail=proto.MOVE_DETAIL_DESTINATIONS
        )
        game = reply.game
        yield {it.from_square: it.to_squares[:] for it in reply.status.destinations}


def read_games(path: Path, limit: int) -> Iterator[Moves]:
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        for game in itertools.islice(iter(lambda: chess.pgn.read_game(file), None), limit):
            yield [move.uci() for move in game.mainline_moves()]


def agreed_part(moves: Moves, arbiters: list[Player]) -> Moves:
    """A game up to where any of the rules end it. Until then, all must list the same moves."""

    def pairs(destinations: Destinations) -> set[str]:
        return {origin + target for origin, targets in destinations.items() for target in targets}

    # The arbiter also lets a king castle onto its rook.
    castling = {"e1g1": "e1h1", "e1c1": "e1a1", "e8g8": "e8h8", "e8c8": "e8a8"}
    plies = zip(with_python_chess(moves), *(play(moves) for play in arbiters), strict=True)
    for ply, answers in enumerate(plies):
        if not all(answers):
            return moves[: ply + 1]
        theirs, *ours = map(pairs, answers)
        onto_rook = {castling[move] for move in theirs & castling.keys()}
        if not all(theirs <= listed <= theirs | onto_rook for listed in ours):
            raise SystemExit(f"the legal moves differ after {' '.join(moves[: ply + 1])}")
    return moves


def cpu_seconds(play: Player, games: list[Moves]) -> float:
    before = time.process_time()
    for moves in games:
        for _ in play(moves):
            pass
    return time.process_time() - before


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pgn", type=Path, help="games of standard chess, from the usual start")
    parser.add_argument("--games", type=int, default=50)
    parser.add_argument("--rounds", type=int, default=11)
    options = parser.parse_args()

    arbiters: dict[str, Player] = {
        f"embedded, {name} rules": partial(with_arbiter, ruleset)
        for name, ruleset in RULESETS.items()
    }
    games = [agreed_part(it, [*arbiters.values()]) for it in read_games(options.pgn, options.games)]
    if not (count := sum(map(len, games))):
        parser.error(f"{options.pgn} has no moves")
    rival = "python-chess, on a board that it keeps"
    players = {rival: with_python_chess, **arbiters}
    rounds = [
        {name: cpu_seconds(play, games) for name, play in players.items()}
        for _ in range(options.rounds)
    ]

    print(f"{count} moves of {len(games)} games; medians of {len(rounds)} interleaved rounds.")
    print(f"A ratio is taken within each round, and the target is at most {TARGET}.\n")
    print("| Caller | CPU for a move | Ratio | Lowest and highest |\n|---|---|---|---|")
    for name in players:
        micros = statistics.median(spent[name] for spent in rounds) / count * 1e6
        ratios = [spent[name] / spent[rival] for spent in rounds]
        spread = f"{min(ratios):.2f} to {max(ratios):.2f}"
        print(f"| {name} | {micros:.1f} µs | {statistics.median(ratios):.2f} | {spread} |")


if __name__ == "__main__":
    main()
