#!/usr/bin/env bash
# TodoMVC's builds, from npm.
set -euo pipefail
home=${LEGWORK_CACHE:-$HOME/.cache/legwork}/todomvc
[ -d "$home/package/examples" ] && exit
mkdir -p "$home"
cd "$home"
tar -xzf "$(npm pack --silent todomvc@0.1.1)" --one-top-level=unpacking
mv unpacking/package package
