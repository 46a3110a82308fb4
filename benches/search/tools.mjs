// The private Postgres of a running `legwork up`, and ONNX Runtime.

import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

/** Runs SQL as the superuser, and gives its last value as JSON. @type {(legwork: any, input: string) => any} */
export function sql({ dataDir }, input) {
  const socket = join(dataDir, "postgres/cluster");
  const options = ["-qAtX", "-v", "ON_ERROR_STOP=1", "-h", socket, "-p", "5432", "-U", "legwork", "postgres"];
  return JSON.parse(execFileSync("psql", options, { input, encoding: "utf8", maxBuffer: 1 << 28 }) || "null");
}

/** Waits until every embedding job has succeeded. @type {(legwork: any) => Promise<void>} */
export async function indexed(legwork) {
  const open = "SELECT to_json(EXISTS (SELECT FROM jobs WHERE kind = 'embedding' AND status <> 'succeeded'))";
  while (sql(legwork, open)) await sleep(1000);
}

/** @type {(texts: string[], queries: string[]) => {seconds: number, nearest: number[][]}} */
export function onnxRuntime(texts, queries) {
  const script = fileURLToPath(new URL("onnx_peer.py", import.meta.url));
  const input = JSON.stringify({ texts, queries });
  return JSON.parse(execFileSync(process.env.PYTHON ?? "python3", [script], { input, encoding: "utf8" }));
}
