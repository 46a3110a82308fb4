#!/usr/bin/env bash
# Installs the SDKs' generators, and the official MCP client beside the Python SDK's dependencies.
set -euo pipefail
source "$(dirname "${BASH_SOURCE[0]}")/../../openapi/generators.sh"
pip_peers clients mcp==2.4.1 httpx==0.28.1 attrs==26.2.0
