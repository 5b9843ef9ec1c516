# shellcheck shell=bash
# Sourced by the scripts beside it. Puts uv on PATH, and keeps what they build under target/.
export CARGO_TARGET_DIR=$PWD/../../target/sdk-python UV_SYSTEM_CERTS=1 PYTHONDONTWRITEBYTECODE=1
UV_PYTHON=$(command -v python3)
export UV_PYTHON PATH=$CARGO_TARGET_DIR/uv/bin:$PATH
[[ -x $CARGO_TARGET_DIR/uv/bin/uv ]] ||
    python3 -m pip install --quiet --disable-pip-version-check --root-user-action ignore \
        --target "$CARGO_TARGET_DIR/uv" uv==0.13.15

# Makes an empty environment outside the checkout, and installs into it. Usage: environment NAME ARG...
environment() {
    uv venv --quiet "$scratch/$1"
    uv pip install --quiet --python "$scratch/$1" "${@:2}"
}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
