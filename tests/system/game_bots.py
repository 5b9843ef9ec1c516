"""Starts examples/game-server, and plays on it as a browser would."""

import asyncio
import io
import itertools
import secrets
import shutil
import subprocess
import sys
from contextlib import suppress

import aiohttp
import chess.pgn

from harness import ROOT, accepts, free_address, wait_until

EXAMPLE = ROOT / "examples/game-server"
ONGOING = "GAME_RESULT_ONGOING"

_ids = itertools.count()


class Site:
    """A copy of the example, whose processes share one database."""

    def __init__(self, folder):
        installed = shutil.ignore_patterns(".venv", "node_modules", "*.sqlite*")
        self.folder = shutil.copytree(EXAMPLE, folder / "game-server", ignore=installed)
        (self.folder / "node_modules/cm-chessboard").mkdir(parents=True)
        self.log = folder / "game-server.log"
        self.processes = []

    def start(self, arbiter, *flags):
        address = free_address()
        port = address.split(":")[1]
        command = [sys.executable, "server.py", "--arbiter", arbiter, "--port", port, *flags]
        with self.log.open("a") as log:
            process = subprocess.Popen(command, cwd=self.folder, stderr=log)
        self.processes.append(process)
        wait_until(lambda: process.poll() is not None or accepts(address), "the example")
        assert process.poll() is None, self.log.read_text()
        return GameServer(process, address)

    def close(self):
        for process in self.processes:
            process.kill()
            process.wait()
        assert "Traceback" not in self.log.read_text(), self.log.read_text()


class GameServer:
    """One process of a site."""

    def __init__(self, process, address):
        self.process, self.url = process, f"http://{address}"

    def kill(self):
        self.process.kill()
        self.process.wait()

    def session(self):
        return aiohttp.ClientSession(self.url, connector=aiohttp.TCPConnector(limit=0))


def seconds(duration):
    return float(duration.removesuffix("s"))


def read_pgn(pgn):
    game = chess.pgn.read_game(io.StringIO(pgn))
    assert not game.errors
    return game


def move_message(move, ply):
    return {"id": str(next(_ids)), "move": move, "ply": ply}


def premove_message(move, ply):
    return {"id": str(next(_ids)), "premove": move, "ply": ply}


def action_message(action, ply=None):
    return {"id": str(next(_ids)), "action": f"PLAYER_ACTION_{action}", "ply": ply}


async def post(session, path, **body):
    async with session.post(path, **body) as reply:
        assert reply.status == 200, await reply.text()
        return await reply.json()


async def new_game(session, control, names=("Ann", "Bob"), **wish):
    """Returns the game's id, and the token of each name."""
    game = (await post(session, "/games", json={"timeControl": control} | wish))["game"]
    tokens = [secrets.token_hex() for _ in names]
    for name, token in zip(names, tokens, strict=True):
        await post(session, f"/games/{game}/seats", json={"name": name, "token": token})
    return game, *tokens


async def final_pgn(session, game):
    """Waits for the game to end. Asking does not wake the game, as a connection would."""
    while True:
        with suppress(aiohttp.ClientError):
            async with session.get(f"/games/{game}/pgn") as reply:
                if reply.status != 409:
                    assert reply.status == 200, await reply.text()
                    return await reply.text()
        await asyncio.sleep(0.5)


class Connection:
    """A WebSocket on which all that is sent, pongs too, arrives `lag` seconds late."""

    @classmethod
    async def open(cls, session, game, token="", lag=0):
        socket = await session.ws_connect(f"/games/{game}/socket", autoping=False)
        await socket.send_str(token)
        return cls(socket, lag)

    def __init__(self, socket, lag):
        self.socket, self.lag = socket, lag
        self.states = []  # As they came.
        self.inbox = asyncio.Queue()  # All but the pulses, with the fields of `status` at the top.
        self.tasks = [asyncio.create_task(self._read())]

    async def _read(self):
        async for frame in self.socket:
            if frame.type == aiohttp.WSMsgType.PING:
                self._later(self.socket.pong, frame.data)
            elif frame.type == aiohttp.WSMsgType.TEXT and "pulse" not in (message := frame.json()):
                if "status" in message:
                    self.states.append(message)
                self.inbox.put_nowait(message | message.get("status", {}))
        self.inbox.put_nowait(None)

    def _later(self, send, data):
        async def travel():
            await asyncio.sleep(self.lag)
            with suppress(ConnectionError):
                await send(data)

        self.tasks.append(asyncio.create_task(travel()))

    def send(self, message):
        self._later(self.socket.send_json, message)

    def move(self, move, ply):
        self.send(move_message(move, ply))

    def act(self, action, ply=None):
        self.send(action_message(action, ply))

    async def ask(self, message):
        """Sends a message, and returns its answer."""
        self.send(message)
        return await self.until("id", message["id"])

    async def recorded(self):
        """Waits until all that was sent is recorded: this bad message is refused after it."""
        self.send({})
        await self.until("error")

    async def until(self, key, value=...):
        """The next message that has this key, with this value if one is given."""
        while True:
            message = await self.inbox.get()
            assert message, "the server closed the connection"
            if key in message and value in (..., message[key]):
                return message
