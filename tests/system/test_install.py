"""`cargo install` gives a binary that needs nothing from the repository."""

import json
import tarfile

import pytest

from harness import ROOT, http, run

# A debug build in the usual folder finds its dependencies already compiled.
CARGO_OPTIONS = ["--locked", "--target-dir", ROOT / "target"]


def from_the_package(folder):
    run("cargo", "package", "--no-verify", "--allow-dirty", "--target-dir", folder, cwd=ROOT)
    (crate,) = folder.glob("package/*.crate")
    with tarfile.open(crate) as archive:
        archive.extractall(folder, filter="data")
    return ["--path", folder / crate.stem]


def from_git(_folder):
    commit = run("git", "rev-parse", "HEAD", cwd=ROOT).strip()
    return ["--git", ROOT.as_uri(), "--rev", commit, "chess-arbiter"]


@pytest.mark.parametrize("source", [from_the_package, from_git])
def test_the_installed_binary_serves_a_game_from_another_folder(source, start_server, tmp_path):
    install = ["cargo", "install", "--debug", "--root", tmp_path / "installed", *CARGO_OPTIONS]
    run(*install, *source(tmp_path), cwd=tmp_path, timeout=900)
    server = start_server(command=["env", "-C", "/", tmp_path / "installed/bin/chess-arbiter"])

    reply = json.loads(http(f"{server.url}/v1/new-game", {})[1])
    for move in ["f3", "e5", "g4", "Qh4"]:
        request = {"game": reply["game"], "move": move, "elapsed": "1s"}
        reply = json.loads(http(f"{server.url}/v1/apply-move", request)[1])
    assert reply["status"]["termination"] == "TERMINATION_CHECKMATE"
    assert "<html" in http(server.url)[1]
