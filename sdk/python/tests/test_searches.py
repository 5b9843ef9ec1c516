"""Searches that need the deep stack and take real time."""

import asyncio
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from chess_arbiter import TimedOut, proto
from chess_arbiter_embedded import embed, embed_async

HARD = "BbK1kb2/b1p1p1p1/1pP1P1P1/1P6/8/1B6/1b6/1B6 b - -"
# The same with the colours changed. A process remembers its searches, so each test needs its own.
FLIPPED = "1b6/1B6/1b6/8/1p6/1Pp1p1p1/B1P1P1P1/bBk1KB2 w - -"
FLAG_FALL = {
    "fen": HARD,
    "rules": {"ruleset": "RULESET_FIDE"},
    "clock": {"white_remaining": {"seconds": 60}, "black_remaining": {}},
}


def test_a_hard_verdict_is_the_servers_and_other_threads_run_meanwhile(arbiters):
    replies, started = [], threading.Event()

    def search():
        started.set()
        replies.append(embed().adjudicate(game=FLAG_FALL))

    # With so long an interval, this thread gets the GIL back only if the search gives it up.
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        thread = threading.Thread(target=search)
        thread.start()
        started.wait()
        assert embed().apply_move(game={}, move="e4").move.uci == "e2e4"
        assert not replies
    finally:
        sys.setswitchinterval(interval)
    wanted = arbiters["client"].adjudicate(game=FLAG_FALL)
    thread.join()
    assert replies == [wanted]
    assert wanted.status.result == proto.GAME_RESULT_WHITE_WINS


def test_a_hard_helpmate_is_the_servers_and_the_loop_runs_meanwhile(arbiters):
    request = proto.AnalyzeWinnabilityRequest(game={"fen": FLIPPED}, player="COLOR_BLACK")

    async def search():
        arbiter = embed_async()
        slow = asyncio.create_task(arbiter.analyze_winnability(request))
        await arbiter.apply_move(game={}, move="e4")
        assert not slow.done()
        return await slow

    with ThreadPoolExecutor() as pool:
        wanted = pool.submit(arbiters["client"].analyze_winnability, request)
        assert asyncio.run(search()) == wanted.result()
    assert wanted.result().helpmate


def test_a_deadline_ends_a_search(dial, start_server):
    with pytest.raises(TimedOut):
        dial(start_server().address, timeout=0.05).adjudicate(game=FLAG_FALL)
