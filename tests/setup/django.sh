#!/usr/bin/env bash
# Installs Django, whose admin the browser tests drive.
source "$(dirname "$0")/../../benches/lib/env.sh"
pip_peers django-5.2.7 Django==5.2.7
