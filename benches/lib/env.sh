# Sourced by the benchmarks, the linters and the tests' setup.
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

# Installs a pinned conda-forge package under a prefix, once.
conda_program() {
    local prefix=$1 package=$2 PATH=$PATH:$HOME/.local/bin
    [ "$(cat "$prefix/stamp" 2>/dev/null)" = "$package" ] && return
    if ! command -v micromamba > /dev/null; then
        echo "$package is installed with micromamba, one program that needs no root. Install it, and run this again:" >&2
        echo '    "${SHELL}" <(curl -L micro.mamba.pm/install.sh)' >&2
        exit 1
    fi
    rm -rf "$prefix"
    micromamba create --quiet --yes --prefix "$prefix" --channel conda-forge "$package"
    echo "$package" > "$prefix/stamp"
}
