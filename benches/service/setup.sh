# shellcheck shell=bash
# Shared by `run` and `lint`: installs the pinned dependencies and generated code into target/bench.

here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
root=$(cd "$here/../.." && pwd)
build=$root/target/bench

# is_stale STAMP SOURCE...: whether STAMP is missing or older than a source.
is_stale() {
    [[ ! -e $1 || -n $(find "${@:2}" -type f -newer "$1") ]]
}

install_python() {
    is_stale "$build/generated/stamp" "$here/requirements.txt" "$root/proto" || return 0
    python3 -m venv "$build/venv"
    "$build/venv/bin/python" -m pip install --quiet --disable-pip-version-check \
        --requirement "$here/requirements.txt"
    rm -rf "$build/generated"
    mkdir "$build/generated"
    PATH=$build/venv/bin:$PATH python -m grpc_tools.protoc --proto_path="$root/proto" \
        --{python,grpc_python}_out="$build/generated" \
        --{mypy,mypy_grpc}_out=quiet:"$build/generated" \
        "$root"/proto/chessarbiter/v1/*.proto
    touch "$build/generated/stamp"
}

install_node() {
    is_stale "$build/chess-js/stamp" "$here/rivals/chess-js" "$root/proto" || return 0
    rm -rf "$build/chess-js"
    mkdir -p "$build/chess-js"
    cp -R "$here/rivals/chess-js/." "$root/proto" "$build/chess-js"
    (
        cd "$build/chess-js" &&
            npm ci --ignore-scripts --no-audit --no-fund --loglevel=error &&
            npm run --silent build
    ) >&2
    touch "$build/chess-js/stamp"
}
