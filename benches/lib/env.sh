# Sourced by the installer, the benchmarks, the linters and the tests' setup.
set -euo pipefail
export LEGWORK_CACHE=${LEGWORK_CACHE:-$HOME/.cache/legwork}
# .ci/install links here the programs that the system lacks, or has too old.
export PATH=$LEGWORK_CACHE/bin:$PATH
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

# Installs conda-forge's micromamba into the cache with rattler, the conda client that pip can install.
# It runs in a subshell, so that the caller keeps its $PYTHON.
install_micromamba() (
    case $(uname -m) in
        x86_64) sha256=8761c382127e6363bd9e0a2451aa3ef90d071a79133f736e2f759a3bf13040dd ;;
        aarch64) sha256=e705ffeed90ce0659eb546e4b1e1028c9eaf0bc9cc854867b19ac5ce0ba5852f ;;
        *) echo "Install micromamba, and run this again." >&2; exit 1 ;;
    esac
    pip_peers rattler py-rattler==0.28.0
    "$PYTHON" - "micromamba==2.9.0[sha256=$sha256]" "$LEGWORK_CACHE/micromamba" << 'END'
import asyncio, sys
from rattler import VirtualPackage, install, solve

records = asyncio.run(solve(["conda-forge"], [sys.argv[1]], virtual_packages=VirtualPackage.detect()))
asyncio.run(install(records, sys.argv[2]))
END
    mkdir -p "$LEGWORK_CACHE/bin"
    ln -sf "$LEGWORK_CACHE/micromamba/bin/micromamba" "$LEGWORK_CACHE/bin"
)

# Installs a pinned conda-forge package under a prefix, once.
conda_program() {
    local prefix=$1 package=$2
    [ "$(cat "$prefix/stamp" 2>/dev/null)" = "$package" ] && return
    command -v micromamba > /dev/null || install_micromamba
    rm -rf "$prefix"
    micromamba create --quiet --yes --prefix "$prefix" --channel conda-forge "$package"
    echo "$package" > "$prefix/stamp"
}
