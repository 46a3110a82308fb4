#!/usr/bin/env bash
# Installs the two real applications that the tests teach and replay.
exec "$(dirname "$0")/../../benches/apps/run" --install gitea django-admin
