#!/bin/sh
# A wheel and an install from git must each run outside the checkout, with their resources.
set -eu
checkout=$(pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
uv="sh scripts/uv.sh --quiet"
install="$uv pip install --python .venv/bin/python --no-deps"

$uv build --wheel --out-dir "$scratch"
$install --target "$scratch/wheel" "$scratch"/*.whl
$install --target "$scratch/git" "git+file://$checkout"
cd "$scratch"
for install in wheel git; do
  export PYTHONPATH="$scratch/$install"
  "$checkout/.venv/bin/python" -c "from explorer.paths import RESOURCES; print(RESOURCES)" |
    grep "/$install/explorer/resources"
  "$install/bin/gnn-explorer" info karate | grep "34 nodes"
done
