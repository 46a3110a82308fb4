import { execFileSync } from "node:child_process";
import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { startLegwork, WORKFLOWS } from "../lib/legwork.mjs";
import { median, printTable, QUICK, timed } from "../lib/measure.mjs";

const SCALE = QUICK ? 0.1 : 1;
const IDLE_SECONDS = 10;
const SUBMITTERS = 32;

const folder = await mkdtemp(join(tmpdir(), "legwork-bench-"));
const settings = { LEGWORK_EMBEDDING_MODEL: "none", LEGWORK_QUEUED_RUN_LIMIT: "1000000" };
await (await startLegwork(settings, folder)).stop();
let legwork;
const figures = [
  [
    "Second start, until it listens",
    `${(await timed(async () => (legwork = await startLegwork(settings, folder)))).toFixed(0)} ms`,
  ],
];
const { call, pid } = legwork;

const megabytes = async (field) =>
  Math.round(Number((await readFile(`/proc/${pid}/status`, "utf8")).match(`${field}:\\s+(\\d+)`)[1]) / 1024);
const cpuTicks = async () =>
  (await readFile(`/proc/${pid}/stat`, "utf8"))
    .split(" ")
    .slice(13, 15)
    .reduce((sum, ticks) => sum + Number(ticks), 0);
await sleep(2000);
const ticks = await cpuTicks();
await sleep(IDLE_SECONDS * 1000);
figures.push([
  "Idle",
  `${await megabytes("VmRSS")} MB, ${(((await cpuTicks()) - ticks) / IDLE_SECONDS).toFixed(1)}% of a core`,
]);

// No run starts, so no page is visited.
await call("POST", "/v1/queues/agent_run/pause");
const url = "https://portal.example/";
const actions = [{ action_type: "navigate", value: `${url}?zip={{zip}}` }];
const workflow = await call("POST", WORKFLOWS, {
  name: "look_up",
  parameters: [{ name: "zip", pattern: "^\\d{5}$" }],
  actions,
});
let batch;
for (const count of [1000, 10_000, 100_000 * SCALE]) {
  const rows = Array.from({ length: count }, (_, index) => ({
    zip: String(10_000 + (index % 90_000)),
    note: `Row ${index}`,
  }));
  const took = await timed(async () => (batch = await call("POST", `${WORKFLOWS}/${workflow.id}/batches`, rows)));
  if (batch.total !== count || batch.failed > 0) throw new Error(JSON.stringify(batch));
  figures.push([
    `Accepting a batch of ${count} rows`,
    `${took.toFixed(0)} ms; ${await megabytes("VmHWM")} MB at most so far`,
  ]);
}

const runs = [];
async function submit() {
  while (runs.length < 10_000 * SCALE) runs.push(await call("POST", "/v1/runs", { task: "Look up 90210", url }));
}
const submitting = await timed(() => Promise.all(Array.from({ length: SUBMITTERS }, submit)));
figures.push([`Submissions from ${SUBMITTERS} clients`, `${((runs.length / submitting) * 1000).toFixed(0)} a second`]);

const watched = runs.slice(0, 2000 * SCALE);
const waiting = watched.map((run) => call("GET", `/v1/runs/${run.id}?wait=60`));
await sleep(4000);
const meanwhile = [];
for (let count = 0; count < 200; count++) meanwhile.push(await timed(() => call("GET", `/v1/runs/${runs.at(-1).id}`)));
for (const run of watched) await call("POST", `/v1/jobs/${run.job_id}/cancel`);
if ((await Promise.all(waiting)).some((run) => run.status !== "cancelled"))
  throw new Error("a waiting client was not woken");
figures.push([
  `Reading a run while ${watched.length} clients wait`,
  `${median(meanwhile).toFixed(1)} ms; all were woken`,
]);
printTable("One process", ["", "Measured"], figures);

const sql = `INSERT INTO jobs (id, organization_id, user_id, priority, kind, status, max_attempts, payload, finished_at)
  SELECT new_uuid_v7(), organization_id, user_id, 0, 'embedding', 'succeeded', 1, '{}', now()
  FROM api_keys, generate_series(1, ${900_000 * SCALE}); ANALYZE`;
execFileSync("psql", ["-q", "-h", join(folder, "postgres/cluster"), "-U", "legwork", "postgres", "-c", sql]);
const ids = { run_id: runs[0].id, job_id: runs[0].job_id, batch_id: batch.id, id: workflow.id, version: 1 };
const { paths } = await call("GET", "/openapi.json");
const reads = Object.keys(paths)
  .filter((path) => paths[path].get)
  .map((path) => path.replace(/\{(\w+)\}/g, (slot, name) => ids[name] ?? slot));
const filtered = [
  "/v1/runs?status=failed",
  "/v1/jobs?status=failed",
  "/v1/jobs?kind=synthesis",
  "/v1/jobs?status=running",
  `/v1/batches/${batch.id}/results?limit=100`,
];
const times = [];
for (const path of [...reads.filter((path) => !path.includes("{")), ...filtered]) {
  const read = () => fetch(legwork.url + path, { headers: { authorization: `Bearer ${legwork.token}` } });
  if (!(await read()).ok) continue;
  const took = [];
  for (let count = 0; count < 5; count++) took.push(await timed(async () => (await read()).arrayBuffer()));
  times.push([path.replace(/[0-9a-f-]{36}/, "{id}"), median(took)]);
}
const slowest = times
  .toSorted((a, b) => b[1] - a[1])
  .slice(0, 12)
  .map(([path, took]) => [path, took.toFixed(1)]);
printTable(
  `The slowest of ${times.length} reads, with ${121_000 * SCALE} runs and ${1_000_000 * SCALE} jobs`,
  ["GET", "ms"],
  slowest,
);

await legwork.stop();
await rm(folder, { recursive: true });
process.exit();
