#!/usr/bin/env bash
# Installs Ollama and a 135M-parameter model, enough to prove the wire formats. The model is called `smol`.
source "$(dirname "$0")/../../benches/lib/env.sh"
home=$LEGWORK_CACHE/ollama-0.24.0
[ -f "$home/ready" ] && exit

rm -rf "$home"
mkdir -p "$home/source"
conda_program "$home/env" 'ollama=0.24.0=cpu*'

source="${HF_ENDPOINT:-https://huggingface.co}/HuggingFaceTB/SmolLM2-135M-Instruct/resolve/main"
for file in config.json model.safetensors tokenizer.json tokenizer_config.json special_tokens_map.json; do
  curl --fail --silent --show-error --location --retry 3 --output "$home/source/$file" "$source/$file"
done
printf 'FROM .\nPARAMETER temperature 0\nPARAMETER num_ctx 1024\nPARAMETER num_thread 1\n' >"$home/source/Modelfile"

port=$(python3 -c 'import socket; s = socket.socket(); s.bind(("127.0.0.1", 0)); print(s.getsockname()[1])')
export HOME="$home" OLLAMA_MODELS="$home/models" OLLAMA_HOST="127.0.0.1:$port" OLLAMA_NO_CLOUD=1
"$home/env/bin/ollama" serve >"$home/setup.log" 2>&1 &
trap 'kill $!' EXIT
curl --fail --silent --retry 60 --retry-delay 1 --retry-connrefused --output /dev/null "http://$OLLAMA_HOST"
"$home/env/bin/ollama" create smol --file "$home/source/Modelfile" >>"$home/setup.log" 2>&1
rm -r "$home/source"
touch "$home/ready"
