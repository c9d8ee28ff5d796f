#!/bin/sh
# Run uv, which finds or fetches the Python that .python-version names. If this computer has
# no uv, pip first puts one into the checkout.
set -eu
command -v uv >/dev/null && uv --version >/dev/null 2>&1 && exec uv "$@"

tools=$(pwd)/.tools
if [ ! -x "$tools/bin/uv" ]; then
  # From outside the checkout, or pyenv would refuse to run any Python but the one named there.
  (cd / && "${PYTHON:-python3}" -m pip install --quiet --only-binary :all: --target "$tools" uv)
fi
exec "$tools/bin/uv" "$@"
