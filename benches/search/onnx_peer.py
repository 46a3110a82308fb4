"""The same sentence model on ONNX Runtime.

Reads {"texts", "queries"} as JSON. Prints the seconds that embedding the texts took at its best batch size, and for
each
query the places of its five nearest texts.
"""

import json
import os
import sys
import time

import numpy as np
import onnxruntime
from tokenizers import Tokenizer

FOLDER = os.environ["LEGWORK_EMBEDDING_MODEL"]
tokenizer = Tokenizer.from_file(f"{FOLDER}/tokenizer.json")
tokenizer.enable_truncation(128)
tokenizer.enable_padding()
session = onnxruntime.InferenceSession(f"{FOLDER}/onnx/model_quantized.onnx")


def embed(texts: list[str], batch: int) -> np.ndarray:
    order = sorted(range(len(texts)), key=lambda place: len(texts[place]))
    vectors = np.empty((len(texts), 384), np.float32)
    for start in range(0, len(texts), batch):
        places = order[start : start + batch]
        encodings = tokenizer.encode_batch([texts[place] for place in places])
        ids = np.array([encoding.ids for encoding in encodings])
        mask = np.array([encoding.attention_mask for encoding in encodings])
        states = session.run(None, {"input_ids": ids, "attention_mask": mask, "token_type_ids": np.zeros_like(ids)})[0]
        vectors[places] = (states * mask[..., None]).sum(axis=1)
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


def main() -> None:
    given = json.load(sys.stdin)
    seconds = []
    for batch in (8, 32):
        began = time.perf_counter()
        vectors = embed(given["texts"], batch)
        seconds.append(time.perf_counter() - began)
    nearest = np.argsort(-embed(given["queries"], 8) @ vectors.T)[:, :5]
    json.dump({"seconds": min(seconds), "nearest": nearest.tolist()}, sys.stdout)


if __name__ == "__main__":
    main()
