"""Builds the cluster's images from local files, as archives that containerd imports."""

import re
import shutil
import subprocess
import tempfile
from pathlib import Path

from node import run

BUILDAH = ["buildah", "--root=/run/buildah/root", "--runroot=/run/buildah/run"]
BUILDAH += ["--storage-driver=vfs"]


def build(name, dockerfile, files):
    """`files` maps paths in the context, which is also the stage "build", to their sources."""
    folder = Path(tempfile.mkdtemp())
    context, archive = folder / "context", folder / "image.tar"
    for path, source in files.items():
        (context / path).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(source, context / path)
    (folder / "Dockerfile").write_text(dockerfile)
    options = ["--isolation=chroot", "--format=docker", f"--build-context=build={context}"]
    options += ["--pull-never", f"--tag={name}", f"--file={folder}/Dockerfile"]
    run(*BUILDAH, "build", *options, context)
    run(*BUILDAH, "push", name, f"docker-archive:{archive}:{name}")
    return archive


def arbiter(tag, tree, binary):
    """The last stage of that tree's Dockerfile, with any libraries that the binary links to."""
    dockerfile = (tree / "deploy/Dockerfile").read_text()
    dockerfile = dockerfile[dockerfile.index("FROM scratch") :]
    files = {"chess-arbiter": binary, "src/LICENSE": tree / "LICENSE"}
    linked = subprocess.run(["ldd", binary], capture_output=True, text=True).stdout
    if libraries := re.findall(r"(/\S+) \(0x", linked):
        files |= {f"libraries{library}": library for library in libraries}
        dockerfile += "COPY libraries /\n"
    return build(f"localhost/chess-arbiter:{tag}", dockerfile, files)


def pause():
    """The process that holds a pod's namespaces."""
    dockerfile = 'FROM scratch\nCOPY pause /\nENTRYPOINT ["/pause", "-P"]\n'
    return build("localhost/pause:test", dockerfile, {"pause": "/usr/bin/catatonit"})
