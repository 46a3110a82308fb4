#!/usr/bin/env bash
# Installs Qdrant's Python package, on which tests/parts/qdrant_stand_in.py runs.
set -euo pipefail
home="${LEGWORK_CACHE:-$HOME/.cache/legwork}/qdrant"
packages=(qdrant-client==1.21.0 grpcio==1.86.1 protobuf==7.37.1 numpy==2.4.6)
[ "$(cat "$home/stamp" 2>/dev/null)" = "${packages[*]}" ] && exit 0

python3 -m venv --clear "$home"
"$home/bin/pip" install --quiet --no-compile "${packages[@]}"
echo "${packages[*]}" > "$home/stamp"
