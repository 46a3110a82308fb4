#!/usr/bin/env bash
# Installs Qdrant's Python package, on which tests/parts/qdrant_stand_in.py runs.
source "$(dirname "$0")/../../benches/lib/env.sh"
pip_peers qdrant --no-compile qdrant-client==1.21.0 grpcio==1.86.1 protobuf==7.37.1 numpy==2.4.6
