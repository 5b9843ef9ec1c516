# shellcheck shell=bash
# Sourced by the scripts beside it. Puts uv on PATH, and keeps what they build under target/.
export CARGO_TARGET_DIR=$PWD/../../target/sdk-python UV_SYSTEM_CERTS=1 PYTHONDONTWRITEBYTECODE=1
export UV_PYTHON=$CARGO_TARGET_DIR/uv/bin/python PATH=$CARGO_TARGET_DIR/uv/bin:$PATH
if [[ ! -x $CARGO_TARGET_DIR/uv/bin/uv ]]; then
    python3 -m venv "$CARGO_TARGET_DIR/uv"
    "$CARGO_TARGET_DIR/uv/bin/pip" install --quiet --disable-pip-version-check uv==0.13.15
fi

# Makes an empty environment outside the checkout, and installs into it. Usage: environment NAME ARG...
environment() {
    uv venv --quiet "$scratch/$1"
    uv pip install --quiet --python "$scratch/$1" "${@:2}"
}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
