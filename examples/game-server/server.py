# SPDX-License-Identifier: Apache-2.0
"""A chess site with no chess in it. Any number of these processes can share one database."""

import argparse
import asyncio
from pathlib import Path

from aiohttp import typedefs, web
from chess_arbiter import BadRequest, Unavailable, connect_async
from google.protobuf.json_format import ParseError

from database import Database
from lobby import Lobby
from news import News
from presence import Presence
from referee import Referee
from routes import Routes
from store import NoSuchGame, Store

HERE = Path(__file__).parent


async def index(_: web.Request) -> web.FileResponse:
    return web.FileResponse(HERE / "page/index.html")


@web.middleware
async def explain_errors(request: web.Request, handler: typedefs.Handler) -> web.StreamResponse:
    try:
        return await handler(request)
    except NoSuchGame:
        raise web.HTTPNotFound(text="There is no such game.") from None
    except (BadRequest, ParseError, ValueError) as error:
        raise web.HTTPBadRequest(text=str(error)) from None
    except Unavailable:
        raise web.HTTPServiceUnavailable(text="The arbiter is away. Try again.") from None


def application(routes: Routes) -> web.Application:
    app = web.Application(middlewares=[explain_errors])
    app.router.add_get("/", index)
    app.router.add_static("/page", HERE / "page")
    app.router.add_static("/board", HERE / "node_modules/cm-chessboard")
    app.router.add_post("/games", routes.create)
    app.router.add_post("/games/{game}/seats", routes.sit)
    app.router.add_get("/games/{game}/socket", routes.visit)
    app.router.add_get("/games/{game}/pgn", routes.pgn)
    return app


async def serve(options: argparse.Namespace) -> None:
    arbiter = connect_async(options.arbiter, timeout=5)
    database = Database(options.database)
    store = Store(database)
    presence = Presence(database, store, options.leave_seconds)
    news = News(database, store)
    referee = Referee(database, store, presence, news, arbiter)
    lobby = Lobby(database, store, news, arbiter, options.first_move_seconds)
    routes = Routes(database, store, presence, news, lobby, referee, arbiter)

    runner = web.AppRunner(application(routes))
    await runner.setup()
    await web.TCPSite(runner, options.host, options.port).start()
    print(f"Open http://{options.host}:{runner.addresses[0][1]}", flush=True)
    await referee.run()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--arbiter", default="127.0.0.1:50051")
    parser.add_argument("--host", default="127.0.0.1")
    parser.add_argument("--port", type=int, default=8080)
    parser.add_argument("--database", default="games.sqlite")
    parser.add_argument("--first-move-seconds", type=int, default=30)
    parser.add_argument("--leave-seconds", type=int, default=60)
    asyncio.run(serve(parser.parse_args()))
