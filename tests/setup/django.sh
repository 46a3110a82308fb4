#!/usr/bin/env bash
# Installs Django, whose admin the browser tests drive.
set -euo pipefail
package="Django==5.2.7"
home="${LEGWORK_CACHE:-$HOME/.cache/legwork}/django"
[ "$(cat "$home/stamp" 2>/dev/null)" = "$package" ] && exit 0

python3 -m venv --clear "$home"
"$home/bin/pip" install --quiet --disable-pip-version-check "$package"
echo "$package" > "$home/stamp"
