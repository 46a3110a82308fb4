#!/usr/bin/env bash
# Installs SeaweedFS, the S3 server of the tests.
source "$(dirname "$0")/../../benches/lib/env.sh"
conda_program "$LEGWORK_CACHE/seaweedfs" seaweedfs=4.18
