# SPDX-License-Identifier: Apache-2.0
"""Which processes are alive, and which players are there. Callers hold the transaction.

None of it needs the arbiter, so a player who returns during an outage is there at once.
"""

import secrets

from chess_arbiter.proto import Color

from chain import OUTAGE_SECONDS, Wait
from database import Database
from store import Store

# How long a game waits for a player whose process has died. After that they are merely away.
RECONNECT_SECONDS = 5
# A shorter absence, such as a reload, is not shown.
BLINK_SECONDS = 1.5


class Presence:
    def __init__(self, database: Database, store: Store, leave_seconds: float) -> None:
        self._db, self._store, self._leave_seconds = database, store, leave_seconds
        self._process = secrets.token_hex(8)

    def connect(self, game_id: str, seat: Color.ValueType) -> int:
        insert = "INSERT INTO connections (game, seat, process) VALUES (?, ?, ?) RETURNING id"
        return int(self._db.value(insert, game_id, seat, self._process))

    def disconnect(self, connection: int, now: float) -> None:
        delete = "DELETE FROM connections WHERE id = ? RETURNING game, seat"
        for game_id, seat in self._db.run(delete, connection):
            update = "UPDATE seats SET left_at = ? WHERE game = ? AND seat = ?"
            self._db.run(update, now, game_id, seat)

    def leaver(self, game_id: str, now: float) -> Color.ValueType | None:
        """The player who has been away for too long, if there is one."""
        time, seat = self.first_to_leave(game_id)
        return seat if time <= now else None

    def first_to_leave(self, game_id: str) -> tuple[float, Color.ValueType]:
        """The earliest time at which a player can have been away for too long, and who that is."""
        last_seen, seat = self._last_seen(game_id)[0]
        return last_seen + self._leave_seconds, seat

    def away(self, game_id: str, now: float) -> dict[str, float]:
        """The seconds that each absent player has left to return in."""
        return {
            Color.Name(seat): last_seen + self._leave_seconds - now
            for last_seen, seat in self._last_seen(game_id)
            if now - last_seen > BLINK_SECONDS
        }

    def _last_seen(self, game_id: str) -> list[tuple[float, Color.ValueType]]:
        return self._db.run(
            """SELECT max(left_at, coalesce(max(heartbeat), 0)) AS last_seen, seat
               FROM seats LEFT JOIN connections USING (game, seat)
                          LEFT JOIN processes ON processes.id = process
               WHERE game = ? GROUP BY seat ORDER BY last_seen""",
            game_id,
        )

    def beat(self, now: float) -> None:
        """Says that this process is alive, and notes the waits that silent ones have caused."""
        silence = Wait(self._db.value("SELECT max(heartbeat) FROM processes") or now, now)
        if silence.is_outage:
            self._excuse_everyone(silence)
        # This process may itself have been silent, so its heartbeat comes last.
        self._excuse_the_cut_off(now)
        self._db.run("INSERT INTO processes VALUES (?, ?)", self._process, now)

    def _excuse_everyone(self, silence: Wait) -> None:
        """No process ran, so that time counts against no clock, player or process."""
        seconds = silence.until - silence.since
        self._db.run("UPDATE processes SET heartbeat = heartbeat + ?", seconds)
        for (game_id,) in self._db.run("SELECT id FROM games WHERE due IS NOT NULL"):
            self._store.add_wait(game_id, silence)
            update = "UPDATE seats SET left_at = min(left_at + ?, ?) WHERE game = ?"
            self._db.run(update, seconds, silence.until, game_id)

    def _excuse_the_cut_off(self, now: float) -> None:
        """A game waits for a player who was last seen by a process that has fallen silent."""
        cut_off = self._db.run(
            """SELECT game, max(heartbeat) AS last_beat
               FROM seats JOIN connections USING (game, seat)
                          JOIN processes ON processes.id = process
               WHERE game IN (
                   SELECT game FROM processes CROSS JOIN connections ON process = processes.id
                   WHERE heartbeat BETWEEN ?1 AND ?2
               )
               GROUP BY game, seat HAVING last_beat BETWEEN ?1 AND ?2""",
            now - RECONNECT_SECONDS,
            now - OUTAGE_SECONDS,
        )
        for game_id, last_beat in cut_off:
            self._store.add_wait(game_id, Wait(last_beat, now))
