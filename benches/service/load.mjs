// One process under load: its start, its idle cost, large batches, many submitters and many waiting clients.

import assert from "node:assert/strict";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { startLegwork, WORKFLOWS } from "../lib/legwork.mjs";
import { cpuMilliseconds, median, megabytes, printTable, QUICK, spread, timed } from "../lib/measure.mjs";
import { sql } from "../lib/store.mjs";

const SCALE = QUICK ? 0.1 : 1;
const IDLE_SECONDS = 5;
const SUBMITTERS = 32;
const PORTAL = "https://portal.example/";

const folder = await mkdtemp(join(tmpdir(), "legwork-bench-"));
const settings = { LEGWORK_EMBEDDING_MODEL: "none", LEGWORK_QUEUED_RUN_LIMIT: "1000000" };
await (await startLegwork(settings, folder)).stop();
let legwork;
const starting = await timed(async () => (legwork = await startLegwork(settings, folder)));
const figures = [["Second start, until it listens", `${starting.toFixed(0)} ms`]];
const { call, pid } = legwork;

async function idle() {
  await sleep(2000);
  const before = await cpuMilliseconds(pid);
  await sleep(IDLE_SECONDS * 1000);
  const share = ((await cpuMilliseconds(pid)) - before) / IDLE_SECONDS / 10;
  figures.push(["Idle", `${await megabytes(pid, "VmRSS")} MB, ${share.toFixed(1)}% of a core`]);
}

/** Gives the runs of its last round. @type {(name: string, path: string, body: object) => Promise<any[]>} */
async function submissions(name, path, body) {
  const queued = () => sql(legwork, "SELECT count(*) FROM job_queue WHERE kind = 'agent_run'");
  const rates = [];
  let runs;
  for (let round = 0; round < 5; round++) {
    const before = queued();
    runs = [];
    const submit = async () => {
      while (runs.length < 4000 * SCALE) runs.push(await call("POST", path, body));
    };
    const took = await timed(() => Promise.all(Array.from({ length: SUBMITTERS }, submit)));
    assert(runs.every((run) => run.status === "queued"));
    assert.equal(queued() - before, runs.length);
    rates.push((runs.length / took) * 1000);
  }
  figures.push([`${name} from ${SUBMITTERS} clients`, `${spread(rates)} a second`]);
  return runs;
}

/** @type {(runs: any[]) => Promise<void>} */
async function waitingClients(runs) {
  const watched = runs.slice(0, 2000 * SCALE);
  const waiting = watched.map((run) => call("GET", `/v1/runs/${run.id}?wait=60`));
  await sleep(4000);
  const times = [];
  for (let count = 0; count < 200; count++) times.push(await timed(() => call("GET", `/v1/runs/${runs.at(-1).id}`)));
  for (const run of watched) await call("POST", `/v1/jobs/${run.job_id}/cancel`);
  for (const run of await Promise.all(waiting)) assert.equal(run.status, "cancelled");
  figures.push([
    `Reading a run while ${watched.length} clients wait`,
    `${median(times).toFixed(1)} ms; all were woken`,
  ]);
}

/** Notes the time of `work`, and the most memory that the server held meanwhile. @type {(name: string, work: () => Promise<any>) => Promise<any>} */
async function weighed(name, work) {
  await writeFile(`/proc/${pid}/clear_refs`, "5");
  const before = await megabytes(pid, "VmRSS");
  let answer;
  const took = await timed(async () => (answer = await work()));
  figures.push([name, `${took.toFixed(0)} ms; from ${before} MB to ${await megabytes(pid, "VmHWM")} at most`]);
  return answer;
}

/** @type {(workflow: any) => Promise<void>} */
async function batches(workflow) {
  let batch;
  for (const count of [1000, 10_000, 100_000 * SCALE]) {
    const rows = Array.from({ length: count }, (_, index) => ({
      zip: `${10_000 + (index % 90_000)}`,
      note: `Row ${index}`,
    }));
    const accept = () => call("POST", `${WORKFLOWS}/${workflow.id}/batches`, rows);
    batch = await weighed(`Accepting a batch of ${count} rows`, accept);
    assert.deepEqual([batch.total, batch.failed], [count, 0]);
  }
  const path = `/v1/batches/${batch.id}`;
  const last = `Row ${batch.total - 1}`;
  for (const [format, text] of Object.entries({ json: last, csv: last, xlsx: "sheet1.xml" })) {
    const { bytes } = await weighed(`Its results as ${format}`, () =>
      legwork.send("GET", `${path}/results?format=${format}`),
    );
    assert(bytes.includes(text));
  }
  assert.equal((await weighed("Cancelling it", () => call("POST", `${path}/cancel`))).cancelled, batch.total);
  assert.equal((await weighed("Resuming it", () => call("POST", `${path}/resume`))).retried, batch.total);
}

await idle();
// No run starts, so no page is visited.
await call("POST", "/v1/queues/agent_run/pause");
const workflow = await call("POST", WORKFLOWS, {
  name: "look_up",
  parameters: [{ name: "zip", pattern: "^\\d{5}$" }],
  actions: [{ action_type: "navigate", value: `${PORTAL}?zip={{zip}}` }],
});
const runs = await submissions("Submissions", "/v1/runs", { task: "Look up 90210", url: PORTAL });
await submissions("Invocations", `${WORKFLOWS}/${workflow.id}/invoke`, { params: { zip: "90210" } });
await batches(workflow);
await waitingClients(runs);
printTable("One process", ["", "Measured"], figures);

await legwork.stop();
await rm(folder, { recursive: true });
process.exit();
