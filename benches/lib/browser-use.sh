# Installs browser-use, and keeps it off the network and its log short.
pip_peers browser-use browser-use==0.13.14
export ANONYMIZED_TELEMETRY=false BROWSER_USE_VERSION_CHECK=false BROWSER_USE_LOGGING_LEVEL=result
export BROWSER_USE_CONFIG_DIR=$LEGWORK_CACHE/bench/browser-use/config
