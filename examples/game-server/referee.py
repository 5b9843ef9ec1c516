# SPDX-License-Identifier: Apache-2.0
"""Rules on the games that are due: reads a backlog, sends it as one chain, stores the answer.

Every process runs this loop over all the games, so a game and its timer belong to none of them.
"""

import asyncio
import logging
from contextlib import suppress

from chessarbiter.v1.batch_pb2 import BatchRequest, BatchResponse, Reply
from chessarbiter.v1.error_pb2 import CallError
from chessarbiter.v1.status_pb2 import REJECTION_REASON_DUPLICATE, GameStatus
from google.protobuf.json_format import MessageToDict
from grpc import StatusCode
from grpc.aio import AioRpcError

from arbiter import DEADLINE_SECONDS, Arbiter
from chain import Arrival, Backlog, Link, build_chain
from database import Database
from news import News
from presence import Presence
from store import Store, StoredGame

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
        arbiter: Arbiter,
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
                for backlog in self._claim_due_games():
                    rulings.create_task(self._rule(backlog))
                self._news.deliver()
                with suppress(TimeoutError):
                    async with asyncio.timeout(POLL_SECONDS):
                        await self._woken.wait()

    def _claim_due_games(self) -> list[Backlog]:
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
        is_running = stored.status.HasField("flag_in")
        return Backlog(
            game_id=game_id,
            game=stored.game,
            version=stored.version,
            arrivals=self._store.arrivals(game_id),
            waits=self._store.waits(game_id),
            leaver=self._presence.leaver(game_id, now) if is_running else None,
            present=now,
        )

    async def _rule(self, backlog: Backlog) -> None:
        """If this fails, the game is still due, and some process builds its chain anew."""
        chain = build_chain(backlog)
        request = BatchRequest(game=backlog.game, calls=[link.call for link in chain])
        try:
            response = await self._arbiter.Batch(request, timeout=DEADLINE_SECONDS)
        except AioRpcError as failure:
            logging.warning("no ruling on %s yet: %s", backlog.game_id, failure.details())
        else:
            with self._db.transaction() as now:
                if response.replies[-1].HasField("error"):
                    failed = chain[len(response.replies) - 1]
                    self._handle_error(backlog.game_id, failed, response.replies[-1].error, now)
                else:
                    self._store_ruling(backlog, chain, response, now)
            self._news.deliver()
        self._under_way.remove(backlog.game_id)
        self.wake()

    def _handle_error(self, game_id: str, failed: Link, error: CallError, now: float) -> None:
        """Drops an arrival that can never be ruled on, so that it does not block the rest."""
        if not failed.arrival or error.code not in LASTING_ERRORS:
            logging.warning("no ruling on %s yet: %s", game_id, error.message)
        elif self._store.remove_arrival(failed.arrival):
            self._news.tell(game_id, failed.arrival.seat, {"error": error.message})
            self._store.claim(game_id, until=now)

    def _store_ruling(
        self, backlog: Backlog, chain: list[Link], response: BatchResponse, now: float
    ) -> None:
        game_id, status = backlog.game_id, response.replies[-1].adjudicate.status
        if backlog.leaver and backlog.leaver != self._presence.leaver(game_id, now):
            return  # The player came back while the arbiter was being asked.

        # The players could not see this ruling until now. The next chain credits that wait.
        wait = backlog.wait_until(now)
        has_move = any(reply.apply_move.HasField("move") for reply in response.replies)
        is_credited = has_move or wait.is_outage
        status_time = now if is_credited else backlog.present

        ruling = StoredGame(response.game, status, status_time, backlog.version)
        if not self._store.swap(game_id, ruling):
            return  # Another process was first.
        self._store.remove_waits(game_id, ended_by=backlog.present)
        if is_credited:
            self._store.add_wait(game_id, wait)
        for link, reply in zip(chain, response.replies, strict=True):
            if link.arrival:
                self._settle(game_id, link.arrival, reply)
        if response.game != backlog.game:
            self._news.announce(game_id)
        self._store.release_premoves(game_id, status.ply, now)
        self._store.set_timer(game_id, self._next_due(game_id, status, status_time))
        self._store.claim(game_id, until=now)

    def _settle(self, game_id: str, arrival: Arrival, reply: Reply) -> None:
        self._store.remove_arrival(arrival)
        answer = reply.apply_move if reply.HasField("apply_move") else reply.apply_action
        if answer.HasField("rejection"):
            # The first copy of a duplicate has had its answer.
            if arrival.seat and answer.rejection.reason != REJECTION_REASON_DUPLICATE:
                rejection = MessageToDict(answer.rejection)
                self._news.tell(game_id, arrival.seat, {"rejection": rejection})
        elif reply.HasField("apply_move"):
            self._store.log_move(game_id, reply.apply_move.move.san, answer.status)
        else:
            self._store.cut_log(game_id, answer.status.ply)

    def _next_due(self, game_id: str, status: GameStatus, status_time: float) -> float | None:
        """A timer that fires early does no harm, so nothing need move it when a player returns."""
        if arrivals := self._store.arrivals(game_id):
            return arrivals[0].time
        if not status.HasField("flag_in"):
            return None
        flag_time = status_time + status.flag_in.ToTimedelta().total_seconds()
        leave_time, _ = self._presence.first_to_leave(game_id)
        return min(flag_time, leave_time)
