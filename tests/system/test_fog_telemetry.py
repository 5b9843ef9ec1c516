"""What fog of war hides from the players is not in the server's logs or traces either."""

import json
import re

from harness import http
from test_telemetry import collector  # noqa: F401 (a fixture)

SECRETS = re.compile(r"(?:[pnbrqkPNBRQK1-8]{1,8}/){7}|g1f3|Nf3|b8c6|Nc6|Qh5")


def test_logs_and_traces_hold_no_position_or_move(collector, start_server):  # noqa: F811
    flags = [f"--otlp-endpoint={collector.endpoint}", "--trace-sample-ratio=1", "--drain-delay=0s"]
    server = start_server("--log-level=debug", *flags)
    start = {"variant": "VARIANT_FOG_OF_WAR", "moves": ["g1f3"]}
    status, reply = http(f"{server.url}/v1/apply-move", {"game": start, "move": "Nc6"})
    assert status == 200
    game = json.loads(reply)["game"]
    assert http(f"{server.url}/v1/apply-move", {"game": game, "move": "Qh5"})[0] == 200
    for broken in ({"fen": game["initialFen"]}, {"moves": ["g1f3", "g1f3"]}):
        status, error = http(f"{server.url}/v1/adjudicate", {"game": game | broken})
        # The caller, who has the game anyway, is told.
        assert status == 400
        assert SECRETS.search(error)
    server.stop()

    log = server.log.read_text()
    assert log.count("INVALID_ARGUMENT") == 2
    assert len(collector.spans) == 4
    assert not SECRETS.findall(log + str(collector.spans))
