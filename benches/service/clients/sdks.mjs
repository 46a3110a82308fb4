// The operations through the generated SDKs, each timed in its own language. One case for each is enough here.

import { spawn } from "node:child_process";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { clocked } from "../cases.mjs";
import { CASES, operations } from "../operations/index.mjs";

const cases = Object.fromEntries(Object.entries(CASES).filter(([name]) => !name.includes(":")));

/** @type {(scene: any) => Promise<import("../cases.mjs").Client>} */
export async function typescriptSdk(scene) {
  const { connect } = await import(join(process.env.SDKS, "node_modules/legwork-client/dist/index.js"));
  const sdk = connect(scene.url, scene.token);
  /** Reads a file or a stream of events to its end. */
  async function whole(answer) {
    if (answer instanceof Blob) return Buffer.from(await answer.arrayBuffer()).toString("latin1");
    if (!answer?.stream) return answer;
    let events = "";
    for await (const event of answer.stream) events += JSON.stringify(event);
    return events;
  }
  return {
    name: "TypeScript SDK",
    offered: Object.keys(await operations(scene)),
    cases,
    call(name, { body, ...request }) {
      const method = name.replace(/_(.)/g, (_, letter) => letter.toUpperCase());
      const options = { ...request, body: typeof body === "string" ? new Blob([body]) : body };
      return clocked(async () => whole(await sdk[method](options)));
    },
  };
}

/** @type {(scene: any) => Promise<import("../cases.mjs").Client>} */
export async function pythonSdk(scene) {
  const env = { LEGWORK_URL: scene.url, LEGWORK_TOKEN: scene.token, PYTHONPATH: join(process.env.SDKS, "python") };
  const script = fileURLToPath(new URL("python_sdk.py", import.meta.url));
  const python = spawn(process.env.PYTHON, [script], { env, stdio: ["pipe", "pipe", "inherit"] });
  const lines = createInterface(python.stdout)[Symbol.asyncIterator]();
  return {
    name: "Python SDK",
    offered: Object.keys(await operations(scene)),
    cases,
    async call(name, request) {
      python.stdin.write(`${JSON.stringify({ name, ...request })}\n`);
      const { error, ...timed } = JSON.parse((await lines.next()).value);
      if (error) throw new Error(error);
      return timed;
    },
    close: () => python.stdin.end(),
  };
}
