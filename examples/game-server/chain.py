# SPDX-License-Identifier: Apache-2.0
"""Turns all that has happened in a game since its last ruling into one chain of calls."""

from dataclasses import dataclass

from chessarbiter.v1 import play_pb2 as play
from chessarbiter.v1.batch_pb2 import Call
from chessarbiter.v1.game_pb2 import Color, Game
from chessarbiter.v1.status_pb2 import MOVE_DETAIL_DESTINATIONS

# A shorter wait is credited only if a move was played in it. Were every wait credited, a player
# could stop their own clock by sending one message after another.
OUTAGE_SECONDS = 0.25


@dataclass(frozen=True)
class Arrival:
    """A move or an action, as the store recorded it."""

    id: int
    seat: Color.ValueType  # COLOR_UNSPECIFIED for the site's own.
    time: float
    call: Call


@dataclass(frozen=True)
class Wait:
    """A time in which the site held the game up. It is charged to nobody."""

    since: float
    until: float

    @property
    def is_outage(self) -> bool:
        return self.until - self.since > OUTAGE_SECONDS


@dataclass(frozen=True)
class Backlog:
    """A game and all that awaits a ruling, as read in one transaction at the time `present`."""

    game_id: str
    game: Game
    version: int
    arrivals: list[Arrival]
    waits: list[Wait]
    leaver: Color.ValueType | None  # A player who has been away for too long.
    present: float

    def wait_until(self, time: float) -> Wait:
        """How long the first arrival has waited for its answer by then."""
        return Wait(self.arrivals[0].time if self.arrivals else time, time)


@dataclass(frozen=True)
class Link:
    """One call of a chain."""

    call: Call
    arrival: Arrival | None = None


def build_chain(backlog: Backlog) -> list[Link]:
    """Each arrival at its own time, the waits credited in between, and a verdict at the present."""
    waits = list(backlog.waits)
    if (unanswered := backlog.wait_until(backlog.present)).is_outage:
        waits.append(unanswered)

    chain = []
    for time in sorted({each.time for each in backlog.arrivals} | {each.until for each in waits}):
        # The arbiter counts credits that overlap once.
        if starts := [wait.since for wait in waits if wait.since < time <= wait.until]:
            chain.append(Link(credit(Wait(min(starts), time))))
        chain += [Link(at(time, each.call), each) for each in backlog.arrivals if each.time == time]

    if backlog.leaver:
        abandon = play.ApplyActionRequest(action=play.PLAYER_ACTION_ABANDON, player=backlog.leaver)
        chain.append(Link(at(backlog.present, Call(apply_action=abandon))))
    verdict = play.AdjudicateRequest(move_detail=MOVE_DETAIL_DESTINATIONS, include_actions=True)
    return [*chain, Link(at(backlog.present, Call(adjudicate=verdict)))]


def credit(wait: Wait) -> Call:
    action = play.ApplyActionRequest(action=play.PLAYER_ACTION_CREDIT_OUTAGE)
    action.amount.FromMicroseconds(microseconds(wait.until) - microseconds(wait.since))
    return at(wait.until, Call(apply_action=action))


def at(time: float, call: Call) -> Call:
    """A copy of the call, with that time as its `now`."""
    timed = Call()
    timed.CopyFrom(call)
    getattr(timed, str(timed.WhichOneof("request"))).now.FromMicroseconds(microseconds(time))
    return timed


def microseconds(seconds: float) -> int:
    return round(seconds * 1_000_000)
