# SPDX-License-Identifier: Apache-2.0
"""The SQLite file that the processes share, and the only clock that a game is timed by."""

import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

SCHEMA = Path(__file__).parent / "schema.sql"


class Database:
    def __init__(self, path: str, clock: Callable[[], float] = time.time) -> None:
        self.clock = clock
        self._connection = sqlite3.connect(path, isolation_level=None, timeout=60)
        self._connection.executescript(SCHEMA.read_text())

    @contextmanager
    def transaction(self) -> Iterator[float]:
        """Takes the write lock, and then gives the time. Never await inside it.

        So whoever reads a game at some time sees all that arrived before that time.
        """
        with self._connection:
            self._connection.execute("BEGIN IMMEDIATE")
            yield self.clock()

    def run(self, statement: str, *values: object) -> list[Any]:
        """The rows that a statement returns."""
        return self._connection.execute(statement, values).fetchall()

    def value(self, statement: str, *values: object) -> Any:
        """The first value that a statement returns, or None."""
        rows = self.run(statement, *values)
        return rows[0][0] if rows else None
