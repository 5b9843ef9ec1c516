# SPDX-License-Identifier: Apache-2.0
"""Turns all that has happened in a game since its last ruling into one chain of calls."""

from dataclasses import dataclass

from chess_arbiter import AsyncArbiter, proto

# A shorter wait is credited only if a move was played in it. Were every wait credited, a player
# could stop their own clock by sending one message after another.
OUTAGE_SECONDS = 0.25
# Every chain ends with this, which asks for all that the page draws.
VERDICT = proto.Call(
    adjudicate=proto.AdjudicateRequest(
        move_detail=proto.MOVE_DETAIL_DESTINATIONS,
        include_actions=True,
        include_history=True,
        include_premoves=True,
    )
)


@dataclass(frozen=True)
class Arrival:
    """A move or an action, as the store recorded it."""

    seat: proto.Color.ValueType  # COLOR_UNSPECIFIED for the site's own.
    id: str  # Chosen by its sender.
    time: float
    call: proto.Call


@dataclass(frozen=True)
class Wait:
    """A time in which the site held the game up. It is charged to nobody."""

    since: float
    until: float

    @property
    def is_outage(self) -> bool:
        return self.until - self.since > OUTAGE_SECONDS


@dataclass(frozen=True)
class StoredGame:
    game: proto.Game
    verdict: proto.AdjudicateResponse
    verdict_time: float  # The moment whose clocks the verdict shows.
    version: int = 0


@dataclass(frozen=True)
class Backlog:
    """A game and all that awaits a ruling, as read in one transaction at the time `present`."""

    game_id: str
    stored: StoredGame
    arrivals: list[Arrival]
    waits: list[Wait]
    leaver: proto.Color.ValueType | None  # A player who has been away for too long.
    present: float

    def wait_until(self, time: float, first_move: Arrival | None) -> Wait | None:
        """What is credited, by then, of the wait for this ruling."""
        if self.arrivals and (wait := Wait(self.arrivals[0].time, time)).is_outage:
            return wait
        return Wait(first_move.time, time) if first_move else None


@dataclass(frozen=True)
class Link:
    """One call of a chain."""

    call: proto.Call
    arrival: Arrival | None = None


@dataclass(frozen=True)
class Ruling:
    """A backlog's chain, and the arbiter's answer."""

    backlog: Backlog
    chain: list[Link]
    response: proto.BatchResponse

    @property
    def answers(self) -> list[tuple[Arrival, proto.Reply]]:
        pairs = zip(self.chain, self.response.replies, strict=False)  # An error ends a chain.
        return [(link.arrival, reply) for link, reply in pairs if link.arrival]

    @property
    def first_move(self) -> Arrival | None:
        """The first arrival that changed the board, as a late premove or a take-back can too."""
        ply = self.backlog.stored.verdict.status.ply
        for arrival, reply in self.answers:
            if not reply.HasField("error") and response_in(reply).status.ply != ply:
                return arrival
        return None


async def ask(arbiter: AsyncArbiter, backlog: Backlog) -> Ruling:
    """Only the arbiter knows which move is played. So guess, and if that was wrong, ask again."""

    async def send(first_move: Arrival | None) -> Ruling:
        chain = build_chain(backlog, first_move)
        calls = [link.call for link in chain]
        return Ruling(backlog, chain, await arbiter.batch(game=backlog.stored.game, calls=calls))

    guess = next((each for each in backlog.arrivals if each.call.HasField("apply_move")), None)
    ruling = await send(guess)
    return ruling if ruling.first_move is guess else await send(ruling.first_move)


def build_chain(backlog: Backlog, first_move: Arrival | None) -> list[Link]:
    """Each arrival at its own time, the waits credited in between, and a verdict at the present."""
    waits = list(backlog.waits)
    if unanswered := backlog.wait_until(backlog.present, first_move):
        waits.append(unanswered)

    chain = []
    for time in sorted({each.time for each in backlog.arrivals} | {each.until for each in waits}):
        # The arbiter counts credits that overlap once.
        if starts := [wait.since for wait in waits if wait.since < time <= wait.until]:
            chain.append(Link(credit(Wait(min(starts), time))))
        chain += [Link(at(time, each.call), each) for each in backlog.arrivals if each.time == time]

    if backlog.leaver:
        abandon = action(proto.PLAYER_ACTION_ABANDON)
        abandon.apply_action.player = backlog.leaver
        chain.append(Link(at(backlog.present, abandon)))
    return [*chain, Link(at(backlog.present, VERDICT))]


def action(kind: proto.PlayerAction.ValueType) -> proto.Call:
    return proto.Call(apply_action=proto.ApplyActionRequest(action=kind))


def credit(wait: Wait) -> proto.Call:
    call = action(proto.PLAYER_ACTION_CREDIT_OUTAGE)
    call.apply_action.amount.FromMicroseconds(microseconds(wait.until) - microseconds(wait.since))
    return at(wait.until, call)


def at(time: float, call: proto.Call) -> proto.Call:
    """A copy of the call, with that time as its `now`."""
    timed = proto.Call()
    timed.CopyFrom(call)
    getattr(timed, str(timed.WhichOneof("request"))).now.FromMicroseconds(microseconds(time))
    return timed


def response_in(reply: proto.Reply) -> proto.ApplyMoveResponse | proto.ApplyActionResponse:
    return reply.apply_move if reply.HasField("apply_move") else reply.apply_action


def microseconds(seconds: float) -> int:
    return round(seconds * 1_000_000)
