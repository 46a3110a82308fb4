#!/usr/bin/env bash
# Fetches the default sentence models once, so that no test server downloads them.
set -euo pipefail

fetch() {
    local repository=$1 home="${LEGWORK_CACHE:-$HOME/.cache/legwork}/${1#*/}"
    shift
    for file in "$@"; do
        [ -f "$home/$file" ] && continue
        curl --fail --silent --show-error --location --retry 3 --create-dirs --output "$home/$file.part" \
            "${HF_ENDPOINT:-https://huggingface.co}/$repository/resolve/main/$file"
        mv "$home/$file.part" "$home/$file"
    done
}

fetch Xenova/all-MiniLM-L6-v2 tokenizer.json onnx/model_quantized.onnx
fetch sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2 tokenizer.json config.json model.safetensors
