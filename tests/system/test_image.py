"""The Dockerfile's last stage, built around the server under test and run by buildah.

That binary must be statically linked, and buildah's chroot isolation needs root.
"""

import json
import os
import shutil
import signal
from pathlib import Path

import pytest

from harness import BINARY, ROOT, free_address, http, run


@pytest.fixture(scope="module")
def buildah(tmp_path_factory):
    """The command, with a store of its own that holds the image `arbiter`."""
    folder = tmp_path_factory.mktemp("image")
    command = [
        "buildah",
        f"--root={folder}/root",
        f"--runroot={folder}/run",
        "--storage-driver=vfs",
    ]

    # In place of the build stage, the files that it leaves.
    built = folder / "build"
    (built / "src").mkdir(parents=True)
    shutil.copy(BINARY, built / "chess-arbiter")
    shutil.copy(ROOT / "LICENSE", built / "src")
    dockerfile = (ROOT / "deploy/Dockerfile").read_text()
    (folder / "Dockerfile").write_text(dockerfile[dockerfile.index("FROM scratch") :])
    options = ["--isolation=chroot", "--format=docker", f"--build-context=build={built}"]
    run(*command, "build", *options, "--tag=arbiter", f"--file={folder}/Dockerfile", built)
    return command


def last_descendant(pid):
    tasks = Path(f"/proc/{pid}/task").iterdir()
    children = [child for task in tasks for child in (task / "children").read_text().split()]
    return last_descendant(int(children[0])) if children else pid


def test_the_image_serves_as_non_root_passes_its_health_check_and_drains(buildah, start_server):
    image = json.loads(run(*buildah, "inspect", "--type=image", "arbiter"))["Docker"]["config"]
    container = run(*buildah, "from", "--pull-never", "arbiter").strip()
    files = Path(run(*buildah, "mount", container).strip()).iterdir()
    assert sorted(file.name for file in files) == ["LICENSE", "chess-arbiter"]

    addresses = [f"--env=ARBITER_{name}={free_address()}" for name in ("LISTEN", "OPS_LISTEN")]
    inside = [*buildah, "run", "--isolation=chroot", *addresses, container, "--"]
    health_check = [*inside, *image["Healthcheck"]["Test"][1:]]
    server = start_server("--drain-delay=0s", command=[*inside, *image["Entrypoint"]])
    pid = last_descendant(server.process.pid)
    try:
        assert "\nUid:\t65532\t" in Path(f"/proc/{pid}/status").read_text()
        status, reply = http(f"{server.url}/v1/apply-move", {"game": {}, "move": "e4"})
        assert (status, json.loads(reply)["game"]["moves"]) == (200, ["e2e4"])
        run(*health_check)
    finally:
        os.kill(pid, signal.SIGTERM)
    assert server.process.wait(timeout=30) == 0
    with pytest.raises(AssertionError, match="exited 1"):
        run(*health_check)


def test_compose_and_haproxy_accept_their_files():
    compose = run(
        "docker-compose", "--file", ROOT / "deploy/compose.yaml", "config", "--format=json"
    )
    arbiter = json.loads(compose)["services"]["arbiter"]
    assert Path(arbiter["build"]["context"], arbiter["build"]["dockerfile"]).is_file()
    run("haproxy", "-c", "-f", ROOT / "deploy/haproxy.cfg")
