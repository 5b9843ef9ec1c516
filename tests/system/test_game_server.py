"""examples/game-server in front of the real arbiter, one concern at a time."""

import asyncio
import json
import random
import re
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, contextmanager

import grpc
import pytest
from chessarbiter.v1 import pgn_pb2, service_pb2_grpc

from game_bots import (
    EXAMPLE,
    ONGOING,
    Connection,
    Site,
    action_message,
    final_pgn,
    move_message,
    new_game,
    post,
    premove_message,
    read_pgn,
    seconds,
)
from harness import free_address

LONG = {"initial": "600s"}


@pytest.fixture
def site(tmp_path):
    site = Site(tmp_path)
    yield site
    site.close()


def visit(processes, scenario):
    """Runs the scenario, with a session for each process."""

    async def with_sessions():
        async with asyncio.timeout(60), AsyncExitStack() as stack:
            sessions = [await stack.enter_async_context(each.session()) for each in processes]
            return await scenario(*sessions)

    return asyncio.run(with_sessions())


async def seated(*sessions, control=LONG, lag=0, **options):
    """White connects to the first session's process, and Black to the last one's."""
    game, *tokens = await new_game(sessions[0], control, **options)
    white = await Connection.open(sessions[0], game, tokens[0], lag)
    black = await Connection.open(sessions[-1], game, tokens[1], lag)
    for player in (white, black):
        await player.until("paused", False)
    return game, white, black


async def play(white, black, moves, first_ply=0):
    """Returns the state after each move."""
    states = []
    for ply, move in enumerate(moves.split(), first_ply):
        (white, black)[ply % 2].move(move, ply)
        states.append(await white.until("ply", ply + 1))
        await black.until("ply", ply + 1)
    return states


@contextmanager
def stopped(program):
    program.process.send_signal(signal.SIGSTOP)
    try:
        yield
    finally:
        program.process.send_signal(signal.SIGCONT)


def clocks(state):
    return seconds(state["whiteTimeLeft"]), seconds(state["blackTimeLeft"])


def test_it_has_no_chess_library():
    source = "".join(path.read_text() for path in EXAMPLE.glob("*.py"))
    assert "import" in source
    assert not re.search(r"^\s*(import|from) chess\b", source, re.MULTILINE)


def test_the_timer_waits_for_a_move_that_is_within_its_quota(server, site):
    control = {"initial": "3s", "lagAllowance": {"perMove": "2s"}}

    async def scenario(session):
        _, white, black = await seated(session, control=control, lag=1.8)
        black.lag = 0
        await play(white, black, "e4 e5")
        await asyncio.sleep(1.3)
        white.move("Nf3", 2)  # It arrives a tenth of a second after the base has run out.
        return await white.until("ply", 3)

    state = visit([site.start(server.address)], scenario)
    assert (state["result"], state["moves"]) == ("GAME_RESULT_ONGOING", ["e4", "e5", "Nf3"])


def test_the_pgn_has_what_was_played_and_not_what_was_taken_back(server, arbiter, site):
    names = ['<b>"Ann"\\] {', "بدر"]

    async def scenario(session):
        game, white, black = await seated(session, names=names)
        states = await play(white, black, "e4")
        white.act("BERSERK")
        await white.until("whiteTimeLeft", "300s")
        states += await play(white, black, "c5 Nf3 d6", 1)
        await play(white, black, "h4 h5", 4)
        white.act("OFFER_TAKE_BACK", 6)
        await black.until("takeBackOfferedBy", "COLOR_WHITE")
        black.act("ACCEPT_TAKE_BACK", 6)
        await white.until("ply", 4)
        states += await play(white, black, "d4 cxd4 Nxd4 Nf6 Nc3 a6", 4)
        black.act("RESIGN")
        return states, await final_pgn(session, game)

    states, pgn = visit([site.start(server.address)], scenario)
    nodes = list(read_pgn(pgn).mainline())
    assert " ".join(node.san() for node in nodes) == "e4 c5 Nf3 d6 d4 cxd4 Nxd4 Nf6 Nc3 a6"
    shown = [seconds(s["whiteTimeLeft" if s["ply"] % 2 else "blackTimeLeft"]) for s in states]
    assert [node.clock() for node in nodes] == pytest.approx(shown, abs=0.001)
    (imported,) = arbiter.ImportPgn(pgn_pb2.ImportPgnRequest(pgn=pgn)).games
    assert [imported.tags["White"], imported.tags["Black"]] == names
    assert (imported.tags["ECO"], imported.tags["Result"]) == ("B90", "1-0")
    assert not imported.findings
    assert re.fullmatch(r"20\d\d\.\d\d\.\d\d", imported.tags["Date"])


def test_a_premove_takes_no_time_and_can_be_withdrawn(server, site):
    async def scenario(session):
        _, white, black = await seated(session)
        await play(white, black, "e4 e5")
        await black.ask(premove_message("b8c6", 2))
        white.move("Nf3", 2)
        assert (await white.until("ply", 4))["blackTimeLeft"] == "600s"

        await black.ask(premove_message("a7a6", 4))
        await black.ask(premove_message("", None))
        assert (await play(white, black, "Bb5 Nf6", 4))[-1]["moves"][-1] == "Nf6"

        await black.ask(premove_message("c6d4", 6))
        white.move("Bxc6", 6)
        assert (await black.until("ply", 7))["view"]["lines"] == []

    visit([site.start(server.address)], scenario)


def test_only_its_owner_hears_of_a_premove(server, site):
    async def scenario(session):
        game, white, black = await seated(session)
        watcher = await Connection.open(session, game)
        await play(white, black, "e4 e5")
        await black.ask(premove_message("b8c6", 2))
        white.act("OFFER_DRAW")
        for each in (white, black, watcher):
            await each.until("drawOfferedBy", "COLOR_WHITE")
        return white.states, black.states, watcher.states

    white, black, watcher = visit([site.start(server.address)], scenario)
    assert black[-1]["view"]["lines"] == [{"moves": ["*", "b8c6"]}]
    for states in (white, watcher):
        assert states[-1].keys() == {"status", "view", "moves", "names", "wish", "seat", "age"}
        assert "b8c6" not in json.dumps(states)


VARIANTS = {
    "STANDARD": "Standard",
    "CRAZYHOUSE": "Crazyhouse",
    "ANTICHESS": "Antichess",
    "ATOMIC": "Atomic",
    "KING_OF_THE_HILL": "King of the Hill",
    "THREE_CHECK": "Three-check",
    "FOG_OF_WAR": "Fog of War",
    "HORDE": "Horde",
    "RACING_KINGS": "Racing Kings",
}


def test_every_variant_with_one_board_is_played_and_exported(server, arbiter, site):
    async def play_at_random(session, variant, chess960):
        game, *players = await seated(session, variant=f"VARIANT_{variant}", chess960=chess960)
        choose = random.Random(variant).choice
        for ply in range(2):
            state = players[ply].states[-1]
            piece = choose(state["status"]["destinations"] or state["view"]["destinations"])
            await play(*players, piece["fromSquare"] + choose(piece["toSquares"]), ply)
        players[0].act("RESIGN")
        last = await players[0].until("winner", "COLOR_BLACK")
        request = pgn_pb2.ImportPgnRequest(pgn=await final_pgn(session, game))
        (imported,) = arbiter.ImportPgn(request).games
        assert (imported.status.fen, imported.status.ply) == (last["fen"], 2), request.pgn
        assert not imported.findings
        name = imported.tags.get("Variant", "Standard")
        assert ("960" in name) == chess960
        assert name.startswith(VARIANTS[variant]) or (variant, name) == ("STANDARD", "Chess960")

    async def scenario(session):
        for variant in VARIANTS:
            await play_at_random(session, variant, chess960=False)
            if variant not in ("HORDE", "RACING_KINGS"):
                await play_at_random(session, variant, chess960=True)

    visit([site.start(server.address)], scenario)


def test_what_the_fog_hides_reaches_nobody_until_the_game_is_over(server, site):
    async def heard_by_the_others(session, moves, tries):
        game, white, black = await seated(session, variant="VARIANT_FOG_OF_WAR")
        watcher = await Connection.open(session, game)
        await play(white, black, moves)
        for message in tries:
            await black.ask(message)
        async with session.get(f"/games/{game}/pgn") as reply:
            assert reply.status == 409
        white.act("RESIGN")
        heard = []
        for who in (white, watcher):
            assert (await who.until("winner", "COLOR_BLACK"))["moves"] == moves.split()
            texts = [json.dumps(s | {"age": 0}) for s in who.states[:-1] if s["status"]["ply"]]
            heard.append({re.sub(r'"[\d.]+s"|"20[\d:.TZ-]+"', "", text) for text in texts})
        assert moves.split()[-1] in await final_pgn(session, game)
        return heard

    async def scenario(session):
        tries = [premove_message("b8c6", 4), move_message("e5", 4)]
        one = await heard_by_the_others(session, "e3 h6 h3 b6", [])
        return one, await heard_by_the_others(session, "e3 Nf6 h3 g6", tries)

    one, other = visit([site.start(server.address)], scenario)
    assert [len(states) for states in one] == [4, 4]
    assert one == other


def test_a_token_gets_one_seat(server, site):
    async def scenario(*sessions):
        game, token = await new_game(sessions[0], LONG, names=["Ann"])
        path, body = f"/games/{game}/seats", {"name": "Ann", "token": token}
        seats = await asyncio.gather(*[post(each, path, json=body) for each in sessions * 2])
        seats.append(await post(sessions[1], path, json=body | {"token": "b" * 16}))
        assert [each["seat"] for each in seats] == ["COLOR_WHITE"] * 4 + ["COLOR_BLACK"]

    visit([site.start(server.address), site.start(server.address)], scenario)


def test_visitors_get_only_what_is_theirs(server, site):
    async def refusal(request):
        async with request as reply:
            return reply.status, await reply.text()

    async def scenario(session):
        game, white, _ = await seated(session)
        other, token = await new_game(session, LONG, names=["Cy"])
        watcher = await Connection.open(session, game, token)
        state = await watcher.until("seat", "COLOR_UNSPECIFIED")
        watcher.move("e4", 0)
        assert "player" in (await watcher.until("error"))["error"]

        changes = [{"ply": -1}, {"ply": 2**40}, {"move": "e" * 65}, {"move": 1}]
        changes += [{"id": "x" * 65}, {"id": None}]
        actions = [action_message(name, 0) for name in ("PAUSE", "TAKE_BACK")]
        for text in [
            "e4",
            "[]",
            *map(json.dumps, actions + [move_message("e4", 0) | it for it in changes]),
        ]:
            await white.socket.send_str(text)
            await white.until("error")
        white.move("e4", 0)
        assert (await watcher.until("ply", 1))["names"] == state["names"] == ["Ann", "Bob"]

        lone = await Connection.open(session, other, token)
        for message in (move_message("e4", 0), action_message("RESIGN")):
            assert "no opponent" in (await lone.ask(message))["error"]

        def sit(game, name, token="t" * 16):
            return session.post(f"/games/{game}/seats", json={"name": name, "token": token})

        for request, status, words in [
            (sit(game, "Di"), 400, "no free seat"),
            (sit(other, "D\0i"), 400, "control character"),
            (sit(other, " "), 400, "1 to 40"),
            (sit(other, "Di", token=""), 400, "16 to 64"),
            (sit(other, None), 400, "a name"),
            (session.post("/games", json={"timeControl": {"initial": "-1s"}}), 400, "initial"),
            (session.post("/games", json={"minutes": 3}), 400, "minutes"),
            (session.post("/games", json={"untimed": True}), 400, "untimed"),
            (session.post("/games", json={"variant": "VARIANT_BUGHOUSE"}), 400, "one board"),
            (session.get(f"/games/{game}/pgn"), 409, "not over"),
            (session.get("/games/none/pgn"), 404, "no such game"),
        ]:
            got, text = await refusal(request)
            assert (got, words in text) == (status, True), text

    visit([site.start(server.address)], scenario)


def test_a_message_that_is_sent_again_counts_once_and_an_id_is_its_senders_own(server, site):
    async def scenario(*sessions):
        _, white, black = await seated(*sessions)
        await play(white, black, "e4 e5 Nf3 Nc6")
        offer = action_message("OFFER_TAKE_BACK")
        white.send(offer)
        await black.until("takeBackOfferedBy", "COLOR_WHITE")
        black.send(action_message("DECLINE_TAKE_BACK") | {"id": offer["id"]})
        await black.until("takeBackOfferedBy", "COLOR_UNSPECIFIED")
        white.send(offer)
        await white.recorded()
        black.act("ACCEPT_TAKE_BACK")
        assert "NO_" in (await black.until("rejection"))["rejection"]["reason"]

    visit([site.start(server.address), site.start(server.address)], scenario)


def test_a_stream_of_messages_does_not_stop_the_senders_clock(server, site):
    async def scenario(session):
        _, white, black = await seated(session)
        await play(white, black, "e4 e5")
        start = time.monotonic()
        while time.monotonic() - start < 2:
            white.move("Ke3", 2)
            await white.until("rejection")
        return (await play(white, black, "Nf3", 2))[0]

    white_left, _ = clocks(visit([site.start(server.address)], scenario))
    assert white_left < 598.5


def test_a_wait_for_the_arbiter_is_charged_to_nobody_and_a_bad_arrival_blocks_nothing(
    start_server, site
):
    replica = start_server()

    async def scenario(*sessions):
        _, white, black = await seated(*sessions)
        await play(white, black, "e4 e5")
        with stopped(replica):
            black.move("e" * 65, 2)
            await black.recorded()
            white.move("Nf3", 2)
            await asyncio.sleep(3)
        assert "move" in (await black.until("error"))["error"]
        await black.until("ply", 3)
        return (await play(white, black, "Nc6", 3))[0]

    state = visit([site.start(replica.address), site.start(replica.address)], scenario)
    assert min(clocks(state)) > 599


def test_a_flood_during_an_outage_is_refused_and_the_game_goes_on(start_server, site):
    replica = start_server()

    async def scenario(session):
        _, white, black = await seated(session)
        with stopped(replica):
            for _ in range(600):
                await black.socket.send_json(move_message("e5", 0))
            assert "Too many" in (await black.until("error"))["error"]
            white.move("e4", 0)
        await white.until("ply", 1)

    visit([site.start(replica.address)], scenario)


@pytest.mark.parametrize("seconds_away", [0.5, 3], ids=["within the limit", "past the limit"])
def test_a_player_who_returns_during_an_outage_has_not_left(start_server, site, seconds_away):
    replica = start_server()

    async def scenario(first, second):
        game, *tokens = await new_game(first, LONG)
        white, black = [await Connection.open(first, game, token) for token in tokens]
        await play(white, black, "e4 e5")
        with stopped(replica):
            await black.socket.close()
            await asyncio.sleep(seconds_away)
            black = await Connection.open(second, game, tokens[1])
            await black.until("ply", 2)
            await asyncio.sleep(3.5 - seconds_away)
        await asyncio.sleep(1)
        white.move("Nf3", 2)
        state = await white.until("ply")
        assert state["result"] == ONGOING
        await black.socket.close()
        assert (await white.until("winner", "COLOR_WHITE"))["moves"] == ["e4", "e5", "Nf3"]

    visit([site.start(replica.address, "--leave-seconds", "2") for _ in range(2)], scenario)


def test_a_crash_of_the_only_process_loses_no_recorded_move_and_no_time(start_server, site):
    replica = start_server()
    flags = [replica.address, "--first-move-seconds", "3", "--leave-seconds", "5"]
    process = site.start(*flags)

    async def scenario(session):
        unplayed, *_ = await new_game(session, LONG)
        games = [await new_game(session, {"initial": "3s"}) for _ in range(2)]
        for game, *tokens in games:
            white, black = [await Connection.open(session, game, token) for token in tokens]
            await play(white, black, "e4 e5")
        with stopped(replica):
            white.move("Nf3", 2)
            await white.recorded()
            process.kill()
        await asyncio.sleep(6)

        async with (await asyncio.to_thread(site.start, *flags)).session() as session:
            await asyncio.sleep(1)
            states = []
            for (game, *tokens), ply in zip(games, (2, 3), strict=True):
                white, black = [await Connection.open(session, game, token) for token in tokens]
                states += await play(white, black, ["Nf3", "Nc6"][ply - 2], ply)
            return states, await final_pgn(session, unplayed)

    states, unplayed = visit([process], scenario)
    assert [state["moves"][2:] for state in states] == [["Nf3"], ["Nf3", "Nc6"]]
    assert min(min(clocks(state)) for state in states) > 2
    assert read_pgn(unplayed).headers["TerminationDetails"].startswith("no show")


def test_a_game_outlives_one_of_two_replicas(start_server, site):
    replicas = [start_server(), start_server()]

    async def scenario(session):
        _, white, black = await seated(session)
        await play(white, black, "e4 e5 Nf3 Nc6")
        assert all(replica.metric("arbiter_calls_total") for replica in replicas)
        replicas[0].kill()
        await play(white, black, "Bb5 a6 Ba4 Nf6", 4)

    visit([site.start("ipv4:" + ",".join(replica.address for replica in replicas))], scenario)


def test_a_move_is_answered_within_a_second_of_the_end_of_a_long_outage(start_server, site):
    flags = ["--listen", free_address()]
    replica = start_server(*flags)

    async def scenario(session):
        _, white, black = await seated(session, control={"initial": "3s"})
        await play(white, black, "e4 e5")
        replica.kill()
        white.move("Nf3", 2)
        # Two deadlines, and between the tries that gRPC makes by default at 9 and 16 s.
        await asyncio.sleep(11.5)
        await asyncio.to_thread(start_server, *flags)
        returned = time.monotonic()
        state = await black.until("ply", 3)
        return state, time.monotonic() - returned

    state, delay = visit([site.start(replica.address)], scenario)
    print(f"answered after {delay:.2f} s")
    assert delay < 1
    assert state["result"] == ONGOING
    assert min(clocks(state)) > 2


def test_an_arrival_whose_call_is_shed_inside_the_chain_is_sent_again(arbiter, site):
    shed = []

    class Relay(service_pb2_grpc.ArbiterServiceServicer):
        def NewGame(self, request, context):
            return arbiter.NewGame(request)

        def Batch(self, request, context):
            response = arbiter.Batch(request)
            for index, call in enumerate(request.calls):
                if call.HasField("apply_move") and not shed:
                    shed.append(call.apply_move.move)
                    del response.replies[index:]
                    response.replies.add().error.code = grpc.StatusCode.UNAVAILABLE.value[0]
            return response

    async def scenario(session):
        _, white, black = await seated(session)
        return (await play(white, black, "e4"))[0]

    with ThreadPoolExecutor(1) as threads:
        relay = grpc.server(threads)
        service_pb2_grpc.add_ArbiterServiceServicer_to_server(Relay(), relay)
        port = relay.add_insecure_port("127.0.0.1:0")
        relay.start()
        try:
            state = visit([site.start(f"127.0.0.1:{port}")], scenario)
        finally:
            relay.stop(None).wait()
    assert state["moves"] == shed == ["e4"]
