// SQL on the private Postgres of a running `legwork up`, and the stores that benchmarks fill with it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { approval } from "../../tests/console/portal.mjs";
import { WORKFLOWS } from "./legwork.mjs";

/** @typedef {{workflows: number, runs: number, invocations: number, jobs: number}} Size */

/** @type {Size} */
export const SMALL = { workflows: 200, runs: 200, invocations: 1000, jobs: 1000 };
/** @type {Size} */
export const LARGE = { workflows: 100_000, runs: 100_000, invocations: 1_000_000, jobs: 1_000_000 };

/** @type {(size: Size) => string} */
export const described = (size) =>
  Object.entries(size)
    .map(([table, count]) => `${count.toLocaleString("en-US")} ${table}`)
    .join(", ");

/**
 * Runs SQL as the superuser, and gives its last value as JSON.
 * @type {(legwork: any, input: string, variables?: Record<string, unknown>) => any}
 */
export function sql({ dataDir }, input, variables = {}) {
  const server = ["-h", join(dataDir, "postgres/cluster"), "-p", "5432", "-U", "legwork", "postgres"];
  const set = Object.entries({ ON_ERROR_STOP: 1, ...variables }).map(([name, value]) => `--set=${name}=${value}`);
  const options = { input, encoding: "utf8", maxBuffer: 1 << 28 };
  return JSON.parse(execFileSync("psql", ["-qAtX", ...set, ...server], options) || "null");
}

/**
 * Adds rows that follow the run or workflow `source`, over 90 days or as long as jobs are kept. See `seed/`.
 * @type {(legwork: any, table: keyof Size, source: string, count: number) => void}
 */
export function seed(legwork, table, source, count) {
  const script = ["common", table].map((name) => readFileSync(new URL(`seed/${name}.sql`, import.meta.url), "utf8"));
  sql(legwork, script.join("\n"), { table, source, count, days: table === "jobs" ? 6 : 90 });
}

/** Waits until every job of the kind has succeeded. @type {(legwork: any, kind: string) => Promise<void>} */
export async function drained(legwork, kind) {
  const queue = (await legwork.call("GET", "/v1/queues")).items.find((queue) => queue.kind === kind);
  assert.equal(queue.failed, 0);
  if (queue.depth + queue.delayed + queue.running === 0) return;
  await sleep(Math.min(1000, 20 + queue.depth));
  return drained(legwork, kind);
}

/**
 * Teaches, publishes and replays a workflow on the claims portal, and fills one organization with copies: the worst
 * case for a tenant's queries.
 * @type {(legwork: any, portal: any, size: Size) => Promise<{workflow: any, params: object, replay: any, batch: any}>}
 */
export async function fillStore(legwork, portal, size) {
  const [task, actions] = approval("CL-2042", "1180.00");
  const { id, parameters } = await legwork.learn(await legwork.demonstrate(task, portal.url, actions));
  const path = `${WORKFLOWS}/${id}`;
  await legwork.call("PATCH", path, { display_name: "Approve a claim", scope: "org" });
  await legwork.call("POST", `${path}/approve`);
  const workflow = await legwork.call("POST", `${path}/marketplace/publish`);
  const params = Object.fromEntries(parameters.map(({ name }, index) => [name, ["CL-2043", "900.00"][index]]));
  const replay = await legwork.invoke(workflow, { params });
  const batch = await legwork.call("POST", `${path}/batches?wait=60`, [params, params]);
  assert.deepEqual([replay.status, batch.status], ["succeeded", "succeeded"]);

  seed(legwork, "workflows", id, size.workflows);
  seed(legwork, "runs", replay.id, size.runs);
  seed(legwork, "invocations", id, size.invocations - size.runs);
  seed(legwork, "jobs", id, size.jobs - size.runs);
  sql(legwork, "VACUUM ANALYZE");
  return { workflow, params, replay, batch };
}
