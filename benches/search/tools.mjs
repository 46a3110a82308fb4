// ONNX Runtime, as a peer.

import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";

/** @type {(texts: string[], queries: string[]) => {seconds: number, nearest: number[][]}} */
export function onnxRuntime(texts, queries) {
  const script = fileURLToPath(new URL("onnx_peer.py", import.meta.url));
  const input = JSON.stringify({ texts, queries });
  return JSON.parse(execFileSync(process.env.PYTHON ?? "python3", [script], { input, encoding: "utf8" }));
}
