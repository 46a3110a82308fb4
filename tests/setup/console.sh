#!/usr/bin/env bash
# Installs what drives the console, checks its accessibility, and signs it in.
set -euo pipefail
source "$(dirname "$0")/../../benches/lib/env.sh"
npm_peers console playwright-core@1.66.1 axe-core@4.14.1 oidc-provider@9.16.1
