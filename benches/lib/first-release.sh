# Builds release 0.1.0, once, and names its binary in $FIRST_RELEASE.
commit=2153b79
export FIRST_RELEASE=$LEGWORK_CACHE/bench/$commit/legwork
if [ ! -x "$FIRST_RELEASE" ]; then
    folder=$(dirname "$FIRST_RELEASE")
    mkdir -p "$folder/source"
    git -C "$(dirname "$0")/../.." archive $commit | tar -x -C "$folder/source"
    # Sharing the target folder saves building the libraries again, and replaces the binary in it.
    cp "$LEGWORK_BINARY" "$folder/current"
    trap 'mv "$folder/current" "$LEGWORK_BINARY"' EXIT
    target=${CARGO_TARGET_DIR:-$LEGWORK_CACHE/target}
    (cd "$folder/source" && cargo build --locked --release --target-dir "$target")
    cp "$target/release/legwork" "$FIRST_RELEASE"
    mv "$folder/current" "$LEGWORK_BINARY"
    trap - EXIT
fi
