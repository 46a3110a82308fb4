// Every endpoint, SDK call, command and MCP tool, on a small store and on a large one. Every answer is checked, and
// whatever the server or the binary offers without a case here fails the run.

import assert from "node:assert/strict";
import { QUICK } from "../lib/measure.mjs";
import { LARGE, SMALL } from "../lib/store.mjs";
import { expect } from "./cases.mjs";
import { commandLine } from "./clients/command-line.mjs";
import { http } from "./clients/http.mjs";
import { mcp } from "./clients/mcp.mjs";
import { pythonSdk, typescriptSdk } from "./clients/sdks.mjs";
import { report } from "./report.mjs";
import { openScene } from "./scene.mjs";

const SIZES = {
  small: SMALL,
  large: QUICK ? { workflows: 2000, runs: 2000, invocations: 20_000, jobs: 20_000 } : LARGE,
};
const MATCH = new RegExp(process.env.MATCH ?? "");
/** Two wait for an identity provider, whose time is not ours, and `benches/live` times the live view. */
const UNTIMED = ["start_openid_sign_in", "finish_openid_sign_in", "watch_run", "send_live_input", "finish_recording"];
const ROUNDS = QUICK ? 1 : 6;
/** A case gets no third round after this long, its preparation included, and no second after ten times that. */
const MILLISECONDS_A_CASE = 200;

/** @type {(scene: any, client: import("./cases.mjs").Client, name: string) => Promise<number[]>} */
async function measure(scene, client, name) {
  const prepare = client.cases[name];
  await scene.letRunsStart(prepare.inBrowser ?? false);
  const times = [];
  const began = performance.now();
  while (times.length < ROUNDS && performance.now() - began < MILLISECONDS_A_CASE * (times.length < 2 ? 10 : 1)) {
    const [request, expected, cleanUp] = await prepare(scene);
    const { answer, took } = await client.call(name, request);
    await expect(answer, expected);
    await cleanUp?.(answer);
    times.push(took);
  }
  // The first round warms the caches.
  return times.length > 1 ? times.slice(1) : times;
}

/** @type {import("./report.mjs").Timing[]} */
const timings = [];
for (const [store, size] of Object.entries(SIZES)) {
  const scene = await openScene(store, size);
  try {
    for (const open of [http, typescriptSdk, pythonSdk, commandLine, mcp]) {
      const client = await open(scene);
      const names = Object.keys(client.cases);
      const untimed = client.offered.filter((offer) => !names.some((name) => name.split(": ")[0] === offer));
      assert.deepEqual(
        untimed.filter((offer) => !UNTIMED.includes(offer)),
        [],
        `${client.name} has calls without a case`,
      );
      for (const name of names.filter((name) => MATCH.test(`${client.name} ${name}`))) {
        const times = await measure(scene, client, name).catch((error) => {
          console.error(`${client.name}, ${name}, on the ${store} store: ${error.message}`);
          process.exitCode = 1;
        });
        if (times) timings.push({ client: client.name, name, store, times });
      }
      client.close?.();
    }
  } finally {
    await scene.close();
  }
}
report(timings, SIZES.large);
process.exit();
