#!/bin/sh
# On Debian and Ubuntu, install the system libraries that Qt links and that are missing.
set -eu
command -v dpkg-query >/dev/null && command -v apt-get >/dev/null || exit 0

wanted="libegl1 libgl1 libglib2.0-0 libdbus-1-3 libfontconfig1 libx11-6 libxkbcommon0
fonts-dejavu-core libxcb-cursor0 libxcb-icccm4 libxcb-image0 libxcb-keysyms1 libxcb-randr0
libxcb-render-util0 libxcb-shape0 libxcb-xkb1 libxkbcommon-x11-0
libwayland-client0 libwayland-cursor0 libwayland-egl1"
# scripts/uv.sh needs uv or pip, and Debian's own Python comes without pip.
(cd / && { uv --version || "${PYTHON:-python3}" -m pip --version; }) >/dev/null 2>&1 ||
  wanted="$wanted python3-pip"

missing=
for package in $wanted; do
  # Newer releases add t64 to some names.
  dpkg-query -W -f '${db:Status-Status}\n' "$package" "${package}t64" 2>/dev/null |
    grep -qx installed || missing="$missing $package"
done
[ -n "$missing" ] || exit 0

echo "GNN Explorer needs these system packages, and will now install them with apt-get:$missing"
as_root=$([ "$(id -u)" = 0 ] || echo sudo)
$as_root apt-get update -qq
$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing
