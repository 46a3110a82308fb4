// Reading a workflow and its stats over HTTP as the tables grow, beside summing the invocations for each request.

import assert from "node:assert/strict";
import { startLegwork, WORKFLOWS } from "../lib/legwork.mjs";
import { median, printTable, QUICK, spread, timed } from "../lib/measure.mjs";
import { seed, sql } from "../lib/store.mjs";

const SIZES = QUICK
  ? [{ workflows: 1_000, invocations: 10_000 }]
  : [
      { workflows: 1_000, invocations: 10_000 },
      { workflows: 100_000, invocations: 1_000_000 },
    ];
const SAMPLES = QUICK ? 50 : 500;
const USERS = 50;

const DEFINITION = {
  name: "look_up_customer",
  description: "Looks up a customer's plan by ZIP code",
  parameters: [{ name: "zip", pattern: "^\\d{5}$" }],
  actions: [
    { action_type: "navigate", value: "https://portal.example/" },
    { action_type: "type", target: "#zip", value: "{{zip}}", elements: [{ role: "textbox", name: "ZIP" }] },
    { action_type: "click", target: "#search", elements: [{ role: "button", name: "Search" }] },
    { action_type: "extract", target: "#plan", value: "plan", elements: [{ role: "text", label: "Plan" }] },
  ],
};

/** Postgres's own time for the totals alone, summed from the invocations. @type {(legwork: any, id: string) => number} */
function summed(legwork, id) {
  const plan = sql(
    legwork,
    `EXPLAIN (ANALYZE, TIMING OFF, FORMAT JSON)
     SELECT count(*), count(*) FILTER (WHERE success), count(*) FILTER (WHERE NOT success), max(created_at),
            count(DISTINCT user_id)
     FROM invocations WHERE workflow_id = '${id}'`,
  );
  return plan[0]["Execution Time"];
}

const rows = [];
for (const size of SIZES) {
  const legwork = await startLegwork({ LEGWORK_EMBEDDING_MODEL: "none" });
  const { id } = await legwork.call("POST", WORKFLOWS, DEFINITION);
  seed(legwork, "workflows", id, size.workflows - 1);
  seed(legwork, "invocations", id, size.invocations);
  sql(legwork, "VACUUM ANALYZE");

  /** @type {(path: string, check: (answer: any) => void) => Promise<number[]>} */
  async function measure(path, check) {
    const times = [];
    for (let sample = 0; sample < SAMPLES; sample++) {
      let answer;
      times.push(await timed(async () => (answer = await legwork.call("GET", WORKFLOWS + path))));
      check(answer);
    }
    return times;
  }
  const read = await measure(`/${id}`, (workflow) => assert.equal(workflow.use_count, size.invocations));
  const list = await measure("?limit=50", (page) => assert.equal(page.items.length, 50));
  const stats = await measure(`/${id}/stats`, ({ success_rate, unique_users, steps, days }) =>
    assert.deepEqual(
      [success_rate, unique_users, steps[0].refusals, days.length >= 89],
      [0.98, USERS, size.invocations / 50, true],
    ),
  );
  const plain = median([1, 2, 3].map(() => summed(legwork, id)));
  const ratio = `${(plain / median(stats)).toFixed(1)}x`;
  rows.push([size.workflows, size.invocations, spread(read), spread(list), spread(stats), plain.toFixed(1), ratio]);
  await legwork.stop();
}
printTable(
  "Catalog, in ms: median (quartiles). Goals: read under 2, stats under 20.",
  ["Workflows", "Invocations", "Read one", "List 50", "Stats", "Plain SQL aggregate", "Stats faster by"],
  rows,
);
