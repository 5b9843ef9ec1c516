"""Each wheel in an environment that has nothing else, run from outside the checkout."""

import os
import re
import shutil
from pathlib import Path

import pytest

from harness import run

HERE = Path(__file__).parent


def python(package):
    return Path(os.environ["ENVIRONMENTS"], package, "bin/python")


@pytest.mark.parametrize("package", ["client", "embedded"])
def test_a_game(package, server, tmp_path):
    address = [server.address] if package == "client" else []
    script = shutil.copy(HERE / "play.py", tmp_path)
    printed = run(python(package), "-I", script, *address, cwd=tmp_path)
    assert printed.split() == ["f3", "e5", "refused", "g4", "Qh4#", "170"]


@pytest.mark.parametrize("package", ["client", "embedded"])
def test_the_readme(package, server, tmp_path):
    readme = (HERE.parent / package / "README.md").read_text()
    code = re.search("```python\n(.*?)```", readme, re.DOTALL)[1]
    code = code.replace("127.0.0.1:50051", server.address)
    assert run(python(package), "-I", "-c", code, cwd=tmp_path) == "Black to move.\n"
