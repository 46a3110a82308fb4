# Sourced. Builds both SDKs from the committed document into $SDKS, unless they are there, and names $PYTHON.
source ../../tests/setup/clients.sh
export SDKS=$LEGWORK_CACHE/bench/service-sdks
stamp=$(find ../../openapi -type f | sort | xargs cat | cksum)
if [ "$(cat "$SDKS/stamp" 2>/dev/null)" != "$stamp" ]; then
    rm -rf "$SDKS"
    for language in python typescript; do
        "../../openapi/$language/build" "$PWD/../../openapi/openapi.json" "$SDKS/dist" > /dev/null
    done
    "$PYTHON" -m pip install --quiet --no-index --no-deps --target "$SDKS/python" "$SDKS"/dist/*.whl
    npm install --silent --offline --no-audit --no-fund --prefix "$SDKS" "$SDKS"/dist/*.tgz
    echo "$stamp" > "$SDKS/stamp"
fi
