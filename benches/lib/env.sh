# Sourced by each benchmark's `run`.
set -euo pipefail
export LEGWORK_CACHE=${LEGWORK_CACHE:-$HOME/.cache/legwork}
export LEGWORK_CHROMIUM=${LEGWORK_CHROMIUM:-$(command -v chromium-headless-shell)}

# Installs pinned npm packages into a folder of the cache, once, and names it in $PEERS.
npm_peers() {
    export PEERS=$LEGWORK_CACHE/bench/$1
    shift
    [ "$(cat "$PEERS/installed" 2>/dev/null)" = "$*" ] && return
    mkdir -p "$PEERS"
    PUPPETEER_SKIP_DOWNLOAD=1 npm install --silent --no-audit --no-fund --prefix "$PEERS" "$@"
    echo "$*" > "$PEERS/installed"
}

# Installs pinned Python packages into an environment in the cache, once, and names its interpreter in $PYTHON.
pip_peers() {
    local home=$LEGWORK_CACHE/bench/$1
    export PYTHON=$home/bin/python
    shift
    [ "$(cat "$home/installed" 2>/dev/null)" = "$*" ] && return
    python3 -m venv "$home"
    "$PYTHON" -m pip install --quiet "$@"
    echo "$*" > "$home/installed"
}
