// Cases for the operations on jobs, queues and stores.

import { drained } from "../../lib/store.mjs";
import { inBrowser, pageOf, pageWith } from "../cases.mjs";

const of = (run) => ({ path: { job_id: run.job_id } });
const IN_STEP = { neo4j: { missing: 0, stale: 0, orphaned: 0 } };

/** The same list for an operator, who sees every organization's jobs, and for an admin. */
const lists = (name, query, expected, prepare = () => {}) => ({
  [`list_jobs: ${name}`]: async (scene) => {
    await prepare(scene);
    return [{ query }, expected];
  },
  [`list_jobs: ${name}, for an admin`]: async (scene) => {
    await prepare(scene);
    return [{ query, token: (await scene.make.key({ role: "admin" })).key }, expected];
  },
});

/** @type {Record<string, import("../cases.mjs").Case>} */
export default {
  list_jobs: () => [{}, { items: { length: 50 } }],
  ...lists("of a rare kind", { kind: "synthesis" }, pageOf({ kind: "synthesis" })),
  ...lists("failed", { status: "failed" }, pageOf({ status: "failed" })),
  ...lists("retrying", { status: "retrying" }, { items: [] }),
  ...lists("cancelled", { status: "cancelled" }, pageOf({ status: "cancelled" }), ({ make }) => make.cancelledBatch()),
  ...lists("queued", { status: "queued" }, pageOf({ status: "queued" }), ({ make }) => make.queuedRun()),
  "list_jobs: for a member who has none": async ({ make }) => [
    { token: (await make.key({ user_id: crypto.randomUUID() })).key },
    { items: [] },
  ],
  get_job: ({ replay }) => [of(replay), { status: "succeeded" }],
  async delete_job({ make, gone }) {
    const run = await make.failedRun();
    return [of(run), gone(`/v1/jobs/${run.job_id}`)];
  },
  retry_job: async ({ make }) => [{ ...of(await make.failedRun()), body: {} }, { status: "queued" }],
  async retry_jobs({ make }) {
    const since = (await make.failedRun()).created_at;
    return [{ body: { kind: "agent_run", since } }, { retried: 1, skipped: 0 }];
  },
  cancel_job: async ({ make }) => [of(await make.queuedRun()), { status: "cancelled" }],
  list_queues: () => [{}, pageWith("paused", true)],
  pause_queue: () => [{ path: { kind: "schedule" } }, { paused: true }],
  resume_queue: () => [{ path: { kind: "schedule" } }, { paused: false }],
  get_metrics: () => [{}, /legwork_queue_paused\{kind="agent_run"\} 1/],
  get_consistency: (scene) => drained(scene, "graph_sync").then(() => [{}, IN_STEP]),
  repair_consistency: (scene) => drained(scene, "graph_sync").then(() => [{}, IN_STEP]),
  "list_jobs: running": inBrowser(async ({ make, cancel }) => {
    const run = await make.waitingRun();
    return [{ query: { status: "running" } }, pageWith("id", run.job_id), () => cancel(run)];
  }),
};
