// The catalog's speed with every workflow in one organization, on the embedded index.
//
// Workflows and invocations are seeded in SQL. The first 3,000 workflows have texts of their own; the rest repeat those,
// as forks do, so that the large catalog is indexed in minutes. Queries and edits are never served from a cache.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { startLegwork, WORKFLOWS } from "../lib/legwork.mjs";
import { printTable, QUICK, spread, timed } from "../lib/measure.mjs";
import { drained, seed, sql } from "../lib/store.mjs";
import { nearNeighbours } from "./sets.mjs";
import { onnxRuntime } from "./tools.mjs";

const SIZES = QUICK ? [200] : [1000, 100_000];
const INVOCATIONS = QUICK ? 10_000 : 1_000_000;
const ROUNDS = QUICK ? 10 : 200;
const DISTINCT_TEXTS = 3000;
/** Descriptions, each with a query that shares no word with it. */
const EDITS = [
  ["Adopt a puppy", "rescue dog"],
  ["Tune a violin", "stringed musical instrument"],
];

const { workflows, queries } = nearNeighbours();
const legwork = await startLegwork({ LEGWORK_REPAIR_INTERVAL: "86400" });
const actions = [{ action_type: "navigate", value: "https://portal.example.com/" }];
const probe = await legwork.call("POST", WORKFLOWS, { name: "chore", actions });
await drained(legwork, "embedding");

/** Trailing underscores keep names unique and leave the embedded text as it is. */
function seedWorkflows(from, to) {
  sql(
    legwork,
    `INSERT INTO workflows (id, organization_id, created_by_user_id, scope, visibility, definition)
     SELECT gen_random_uuid(), organization_id, created_by_user_id, 'org', 'approved', definition || jsonb_build_object(
         'name', (model ->> 'name') || '_' || n % ${DISTINCT_TEXTS} || repeat('_', n / ${DISTINCT_TEXTS}),
         'description', model -> 'description',
         'skill_prompt', 'Use it when someone at the branch office asks to ' || (model ->> 'description'),
         'portal', (model ->> 'portal') || n % 97)
     FROM workflows, generate_series(${from}, ${to - 1}) n,
         LATERAL (SELECT $$${JSON.stringify(workflows)}$$::jsonb -> (n % ${DISTINCT_TEXTS} % ${workflows.length})) m (model)
     WHERE id = '${probe.id}'`,
  );
}

/** The index builds its search graph in the background, and is done when the server stops using the processor. */
async function idle() {
  const used = () => execFileSync("ps", ["-o", "time=", "-p", String(legwork.pid)], { encoding: "utf8" });
  for (let before; before !== used(); await sleep(6000)) before = used();
}

async function measure(work) {
  const times = [];
  for (let round = 0; round < ROUNDS; round++) times.push(await timed(() => work(round)));
  return spread(times);
}

async function search(query) {
  const found = await legwork.call("POST", `${WORKFLOWS}/search`, { query });
  assert.equal(found.keywords_only, false);
  return found.items;
}

async function editUntilFound(round) {
  const [description, query] = EDITS[round % EDITS.length];
  const edit = { description: `${description} (${Date.now() % 100_000})` };
  await legwork.call("PATCH", `${WORKFLOWS}/${probe.id}`, edit);
  const began = performance.now();
  while (!(await search(query)).some((item) => item.id === probe.id)) assert(performance.now() - began < 10_000);
}

async function compareReindexing(count) {
  const seconds = sql(
    legwork,
    "SELECT extract(epoch FROM max(finished_at) - min(created_at)) FROM jobs WHERE kind = 'embedding' AND priority = 1",
  );
  const peer = onnxRuntime(sql(legwork, "SELECT jsonb_agg(summary) FROM cards WHERE name <> 'chore'"), []).seconds;
  printTable(
    "Re-indexing, in workflows a second (goal: a ratio of 1)",
    ["Legwork, from job to index", "ONNX Runtime, embedding alone", "Ratio"],
    [[Math.round(count / seconds), Math.round(count / peer), (peer / seconds).toFixed(2)]],
  );
}

const rows = [];
for (const [step, size] of SIZES.entries()) {
  const from = SIZES[step - 1] ?? 1;
  seedWorkflows(from, size);
  assert.equal((await legwork.call("POST", "/v1/consistency/repair")).qdrant.missing, size - from);
  await drained(legwork, "embedding");
  assert.deepEqual((await legwork.call("GET", "/v1/consistency")).qdrant, { missing: 0, stale: 0, orphaned: 0 });
  if (step === 0) {
    await compareReindexing(size - from);
    seed(legwork, "invocations", probe.id, INVOCATIONS);
  }
  sql(legwork, "VACUUM ANALYZE");
  await idle();

  const ids = sql(
    legwork,
    `SELECT jsonb_agg(id) FROM (SELECT id FROM workflows ORDER BY random() LIMIT ${ROUNDS}) chosen`,
  );
  const described = (round) => queries[round % queries.length].query;
  let answered = 0;
  rows.push([
    size,
    await measure(async (round) =>
      assert.equal((await legwork.call("GET", `${WORKFLOWS}/${ids[round]}`)).id, ids[round]),
    ),
    await measure(async (round) => {
      answered += Math.sign((await search(described(round))).length);
    }),
    await measure(editUntilFound),
    await measure(async () =>
      assert.equal((await legwork.call("GET", `${WORKFLOWS}/${probe.id}/stats`)).use_count, INVOCATIONS),
    ),
  ]);
  assert(answered >= 0.9 * ROUNDS, `only ${answered} of ${ROUNDS} searches found something`);
}
await legwork.stop();

printTable(
  "Milliseconds through HTTP: the median, and the quartiles",
  [
    "Workflows",
    "Read one (goal: 2)",
    "Search (15)",
    "Edit to found by meaning (100)",
    `Stats, ${INVOCATIONS} invocations (20)`,
  ],
  rows,
);
