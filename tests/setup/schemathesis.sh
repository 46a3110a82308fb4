#!/usr/bin/env bash
# Installs schemathesis, which tests the API against its OpenAPI document.
set -euo pipefail
package="schemathesis==4.32.5"
home="${LEGWORK_CACHE:-$HOME/.cache/legwork}/schemathesis"
[ "$(cat "$home/stamp" 2>/dev/null)" = "$package" ] && exit 0

python3 -m venv --clear "$home"
"$home/bin/pip" install --quiet --disable-pip-version-check "$package"
echo "$package" > "$home/stamp"
