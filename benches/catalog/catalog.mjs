// Reading a workflow and its stats over HTTP as the tables grow, beside summing the invocations for each request.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { startLegwork, WORKFLOWS } from "../lib/legwork.mjs";
import { median, printTable, QUICK, spread, timed } from "../lib/measure.mjs";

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

/** @type {(dataDir: string, sql: string) => string} */
function psql(dataDir, sql) {
  const server = ["-h", join(dataDir, "postgres/cluster"), "-p", "5432", "-U", "legwork", "postgres"];
  return execFileSync("psql", ["-XqAt", "-v", "ON_ERROR_STOP=1", ...server], { input: sql }).toString();
}

/**
 * The worst case: one organization has every workflow, and one workflow has a year of invocations.
 * The copies skip the triggers that index them for search, which is not measured here.
 * @type {(id: string, size: {workflows: number, invocations: number}) => string}
 */
const fill = (id, { workflows, invocations }) => `
  SET session_replication_role = replica;
  INSERT INTO workflows (id, organization_id, created_by_user_id, definition, scope, visibility)
  SELECT gen_random_uuid(), organization_id, created_by_user_id, definition || jsonb_build_object('name', 'copy_' || n),
         scope, visibility
  FROM workflows, generate_series(2, ${workflows}) n;
  RESET session_replication_role;
  INSERT INTO invocations (id, organization_id, workflow_id, version, user_id, success, refused_step, created_at)
  SELECT lpad(to_hex(n), 32, '0')::uuid, organization_id, id, 1, md5((n % ${USERS})::text)::uuid, n % 10 > 0,
         CASE WHEN n % 10 = 0 THEN 3 END, now() - n % 365 * interval '1 day'
  FROM workflows, generate_series(1, ${invocations}) n WHERE id = '${id}';
  VACUUM ANALYZE;`;

/** Postgres's own time for the totals alone, summed from the invocations. @type {(dataDir: string, id: string) => number} */
function summed(dataDir, id) {
  const plan = psql(
    dataDir,
    `EXPLAIN (ANALYZE, TIMING OFF, FORMAT JSON)
     SELECT count(*), count(*) FILTER (WHERE success), count(*) FILTER (WHERE NOT success), max(created_at),
            count(DISTINCT user_id)
     FROM invocations WHERE workflow_id = '${id}'`,
  );
  return JSON.parse(plan)[0]["Execution Time"];
}

const rows = [];
for (const size of SIZES) {
  const legwork = await startLegwork({ LEGWORK_EMBEDDING_MODEL: "none" });
  const { id } = await legwork.call("POST", WORKFLOWS, DEFINITION);
  psql(legwork.dataDir, fill(id, size));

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
      [success_rate, unique_users, steps[0].refusals, days.length],
      [0.9, USERS, size.invocations / 10, 90],
    ),
  );
  const plain = median([1, 2, 3].map(() => summed(legwork.dataDir, id)));
  const ratio = `${(plain / median(stats)).toFixed(1)}x`;
  rows.push([size.workflows, size.invocations, spread(read), spread(list), spread(stats), plain.toFixed(1), ratio]);
  await legwork.stop();
}
printTable(
  "Catalog, in ms: median (quartiles). Goals: read under 2, stats under 20.",
  ["Workflows", "Invocations", "Read one", "List 50", "Stats", "Plain SQL aggregate", "Stats faster by"],
  rows,
);
