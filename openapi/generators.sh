# Sourced. Installs the pinned generators once, and names their folders in $PYTHON_TOOLS and $NODE_TOOLS.
source "$(dirname "${BASH_SOURCE[0]}")/../benches/lib/env.sh"
pip_peers sdk-python openapi-python-client==0.29.1 ruff==0.17.8 build==1.6.1 setuptools==84.2.1
PYTHON_TOOLS=$(dirname "$PYTHON")
# The generator's last release that runs on Node 20.
npm_peers sdk-typescript @hey-api/openapi-ts@0.95.0 typescript@5.9.3
NODE_TOOLS=$PEERS/node_modules/.bin
