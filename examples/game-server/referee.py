# SPDX-License-Identifier: Apache-2.0
"""Rules on the games that are due: reads a backlog, sends it as one chain, stores the answer.

Every process runs this loop over all the games, so a game and its timer belong to none of them.
"""

import asyncio
import logging
from contextlib import suppress

from chess_arbiter import ArbiterError, AsyncArbiter, proto
from google.protobuf.json_format import MessageToDict
from grpc import StatusCode

from chain import Arrival, Backlog, Ruling, StoredGame, ask, response_in
from database import Database
from news import News
from presence import Presence
from store import Message, Store

# How often a process looks for timers and for the other processes' news.
POLL_SECONDS = 0.02
# The others leave a game alone for this long. That only saves work: `Store.swap` keeps it right.
CLAIM_SECONDS = 0.5
# A call that gets one of these would get it again. After any other error, it is sent again.
LASTING_ERRORS = {
    code.value[0]
    for code in (StatusCode.INVALID_ARGUMENT, StatusCode.OUT_OF_RANGE, StatusCode.INTERNAL)
}


class Referee:
    def __init__(
        self,
        database: Database,
        store: Store,
        presence: Presence,
        news: News,
        arbiter: AsyncArbiter,
    ) -> None:
        self._db, self._store, self._presence = database, store, presence
        self._news, self._arbiter = news, arbiter
        self._woken = asyncio.Event()
        self._under_way: set[str] = set()

    def wake(self) -> None:
        """Spares what this process has just written the wait for the next poll."""
        self._woken.set()

    async def run(self) -> None:
        async with asyncio.TaskGroup() as rulings:
            while True:
                self._woken.clear()
                for backlog in self.claim_due_games():
                    rulings.create_task(self.rule(backlog))
                self._news.deliver()
                with suppress(TimeoutError):
                    async with asyncio.timeout(POLL_SECONDS):
                        await self._woken.wait()

    def claim_due_games(self) -> list[Backlog]:
        with self._db.transaction() as now:
            # This comes first, so that no flag falls in a wait that is not yet noted.
            self._presence.beat(now)
            due = [game_id for game_id in self._store.due(now) if game_id not in self._under_way]
            self._under_way.update(due)
            for game_id in due:
                self._store.claim(game_id, until=now + CLAIM_SECONDS)
            return [self._read_backlog(game_id, now) for game_id in due]

    def _read_backlog(self, game_id: str, now: float) -> Backlog:
        stored = self._store.load(game_id)
        is_running = stored.verdict.status.HasField("flag_in")
        return Backlog(
            game_id=game_id,
            stored=stored,
            arrivals=self._store.arrivals(game_id),
            waits=self._store.waits(game_id),
            leaver=self._presence.leaver(game_id, now) if is_running else None,
            present=now,
        )

    async def rule(self, backlog: Backlog) -> None:
        """If this fails, the game is still due, and some process builds its chain anew."""
        try:
            ruling = await ask(self._arbiter, backlog)
        except ArbiterError as error:
            logging.warning("no ruling on %s yet: %s", backlog.game_id, error)
        else:
            with self._db.transaction() as now:
                if ruling.response.replies[-1].HasField("error"):
                    self._handle_error(ruling, now)
                else:
                    self._store_ruling(ruling, now)
            self._news.deliver()
        self._under_way.remove(backlog.game_id)
        self.wake()

    def _handle_error(self, ruling: Ruling, now: float) -> None:
        """Refuses an arrival that can never be ruled on, so that it does not block the rest."""
        game_id, replies = ruling.backlog.game_id, ruling.response.replies
        arrival, error = ruling.chain[len(replies) - 1].arrival, replies[-1].error
        if arrival and error.code in LASTING_ERRORS:
            self._answer(game_id, arrival, {"error": error.message})
            self._store.claim(game_id, until=now)
        else:
            logging.warning("no ruling on %s yet: %s", game_id, error.message)

    def _store_ruling(self, ruling: Ruling, now: float) -> None:
        backlog, game_id = ruling.backlog, ruling.backlog.game_id
        if backlog.leaver and backlog.leaver != self._presence.leaver(game_id, now):
            return  # The player came back while the arbiter was being asked.

        # The players could not see this ruling until now. The next chain credits that wait.
        wait = backlog.wait_until(now, ruling.first_move)
        stored = StoredGame(
            game=ruling.response.game,
            verdict=ruling.response.replies[-1].adjudicate,
            verdict_time=now if wait else backlog.present,
            version=backlog.stored.version,
        )
        if not self._store.swap(game_id, stored):
            return  # Another process was first.
        self._store.remove_waits(game_id, ended_by=backlog.present)
        if wait:
            self._store.add_wait(game_id, wait)

        self._announce_changes(backlog, stored)
        for arrival, reply in ruling.answers:
            rejection = MessageToDict(response_in(reply).rejection)
            self._answer(game_id, arrival, {"rejection": rejection} if rejection else {})
        self._store.set_timer(game_id, self._next_due(game_id, stored))
        self._store.claim(game_id, until=now)

    def _announce_changes(self, backlog: Backlog, stored: StoredGame) -> None:
        """A message with nothing new would betray a premove, or a try at a move in the fog."""
        game_id, old, new = backlog.game_id, backlog.stored.verdict, stored.verdict
        # After a long wait that the last verdict did not show, the pages' clocks need setting.
        waits = [*backlog.waits, *self._store.waits(game_id)]
        was_held = any(it.is_outage and it.until > backlog.stored.verdict_time for it in waits)
        if was_held or without_clocks(old.status) != without_clocks(new.status):
            self._news.announce(game_id)
            return
        if old.views.white != new.views.white:
            self._news.announce(game_id, proto.COLOR_WHITE)
        if old.views.black != new.views.black:
            self._news.announce(game_id, proto.COLOR_BLACK)

    def _answer(self, game_id: str, arrival: Arrival, refusal: Message) -> None:
        answer = {"id": arrival.id} | refusal
        if self._store.settle(game_id, arrival, answer) and arrival.seat:
            self._news.tell(game_id, arrival.seat, answer)

    def _next_due(self, game_id: str, stored: StoredGame) -> float | None:
        """A timer that fires early does no harm, so nothing need move it when a player returns."""
        if arrivals := self._store.arrivals(game_id):
            return arrivals[0].time
        status = stored.verdict.status
        if not status.HasField("flag_in"):
            return None
        flag_time = stored.verdict_time + status.flag_in.ToTimedelta().total_seconds()
        leave_time, _ = self._presence.first_to_leave(game_id)
        return min(flag_time, leave_time)


def without_clocks(status: proto.GameStatus) -> proto.GameStatus:
    rest = proto.GameStatus()
    rest.CopyFrom(status)
    for field in ("white_time_left", "black_time_left", "delay_left", "flag_in", "flag_time"):
        rest.ClearField(field)
    return rest
