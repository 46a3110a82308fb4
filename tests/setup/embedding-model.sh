#!/usr/bin/env bash
# Fetches the default sentence model once, so that no test server downloads it.
set -euo pipefail
home="${LEGWORK_CACHE:-$HOME/.cache/legwork}/all-MiniLM-L6-v2"
for file in tokenizer.json onnx/model_quantized.onnx; do
    [ -f "$home/$file" ] && continue
    curl --fail --silent --show-error --location --retry 3 --create-dirs --output "$home/$file.part" \
        "${HF_ENDPOINT:-https://huggingface.co}/Xenova/all-MiniLM-L6-v2/resolve/main/$file"
    mv "$home/$file.part" "$home/$file"
done
