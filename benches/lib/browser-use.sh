# Installs browser-use, and keeps it off the network and its log short.
pip_peers browser-use browser-use==0.13.14
export ANONYMIZED_TELEMETRY=false BROWSER_USE_VERSION_CHECK=false BROWSER_USE_LOGGING_LEVEL=result
export BROWSER_USE_CONFIG_DIR=$LEGWORK_CACHE/bench/browser-use/config
# It ends only the process that it started, so it must be given the browser itself and not Debian's wrapper script.
BROWSER_USE_CHROMIUM=/usr/lib/chromium/$(basename "$LEGWORK_CHROMIUM")
[ -x "$BROWSER_USE_CHROMIUM" ] || BROWSER_USE_CHROMIUM=$LEGWORK_CHROMIUM
export BROWSER_USE_CHROMIUM
