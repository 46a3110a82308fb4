#!/usr/bin/env bash
# Installs SeaweedFS, the S3 server of the tests.
set -euo pipefail
home="${LEGWORK_CACHE:-$HOME/.cache/legwork}/seaweedfs"
package=seaweedfs=4.18
[ "$(cat "$home/stamp" 2>/dev/null)" = "$package" ] && exit 0
if ! command -v micromamba > /dev/null; then
    echo "The tests install SeaweedFS with micromamba, which is missing. See https://mamba.readthedocs.io" >&2
    exit 1
fi

rm -rf "$home"
micromamba create --quiet --yes --prefix "$home" --channel conda-forge "$package"
echo "$package" > "$home/stamp"
