#!/bin/sh
# A wheel and an install from git must each run outside the checkout, with their resources.
set -eu
checkout=$(pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
pip="$checkout/.venv/bin/python -m pip --quiet"

$pip wheel --no-deps --wheel-dir "$scratch" .
$pip install --no-deps --target "$scratch/wheel" "$scratch"/*.whl
$pip install --no-deps --target "$scratch/git" "git+file://$checkout"
cd "$scratch"
for install in wheel git; do
  export PYTHONPATH="$scratch/$install"
  "$checkout/.venv/bin/python" -c "from explorer.paths import RESOURCES; print(RESOURCES)" |
    grep "/$install/explorer/resources"
  "$install/bin/gnn-explorer" info karate | grep "34 nodes"
done
