"""schemathesis makes requests from /openapi.json, fitting and not, and checks every reply by it."""

import json
import sys
from xml.etree import ElementTree

from harness import http, run

CHECKS = [
    "not_a_server_error",
    "status_code_conformance",
    "content_type_conformance",
    "response_schema_conformance",
]


def test_no_reply_is_a_5xx_or_outside_the_document(start_server, tmp_path):
    server = start_server()
    document = f"{server.url}/openapi.json"
    report = tmp_path / "report.xml"
    run(
        *(sys.executable, "-m", "schemathesis.cli", "run", document),
        f"--checks={','.join(CHECKS)}",
        "--phases=examples,coverage,fuzzing",
        "--max-examples=25",
        "--seed=1",
        "--suppress-health-check=all",
        f"--report-junit-path={report}",
        cwd=tmp_path,
        timeout=300,
    )
    paths = json.loads(http(document)[1])["paths"]
    tested = {case.get("name").split()[1] for case in ElementTree.parse(report).iter("testcase")}
    assert tested == set(paths)
