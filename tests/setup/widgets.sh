#!/usr/bin/env bash
# Installs the widget libraries that the browser tests drive.
source "$(dirname "$0")/../../benches/lib/env.sh"
npm_peers widgets --ignore-scripts --save-exact \
    @shoelace-style/shoelace@2.20.1 bootstrap@5.3.8 flatpickr@4.6.13 imask@7.6.1 jquery@3.7.1 quill@2.0.3 \
    react@18.3.1 react-dom@18.3.1 select2@4.0.13 sortablejs@1.15.6
