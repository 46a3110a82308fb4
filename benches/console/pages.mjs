// Each page's time in Chromium, with 100,000 runs stored.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { launch, openPage, visit } from "../../tests/console/browser.mjs";
import { approval, startPortal } from "../../tests/console/portal.mjs";
import { startLegwork, WORKFLOWS } from "../lib/legwork.mjs";
import { median, printTable, QUICK, quantile, spread } from "../lib/measure.mjs";

const RUNS = Number(process.env.RUNS ?? (QUICK ? 5000 : 100_000));
const ROUNDS = QUICK ? 3 : 21;
const GOAL_MILLISECONDS = 100;

/** Teaches, publishes and replays one workflow, and copies that replay. Gives each page with a text that it must show. */
async function seed(legwork, portal) {
  const [task, actions] = approval("CL-2042", "1180.00");
  const workflow = await legwork.learn(await legwork.demonstrate(task, portal.url, actions));
  const path = `${WORKFLOWS}/${workflow.id}`;
  await legwork.call("PATCH", path, { display_name: "Approve a claim", scope: "org" });
  for (const verb of ["approve", "marketplace/publish"]) await legwork.call("POST", `${path}/${verb}`);
  const params = Object.fromEntries(workflow.parameters.map(({ name }, index) => [name, ["CL-2043", "900.00"][index]]));
  const replay = await legwork.invoke(workflow, { params });
  assert.equal(replay.status, "succeeded");
  const batch = await legwork.call("POST", `${path}/batches?wait=60`, [params, params]);

  const database = ["-h", `${legwork.dataDir}/postgres/cluster`, "-U", "legwork", "-d", "postgres"];
  const variables = ["ON_ERROR_STOP=1", `runs=${RUNS}`, `replay=${replay.id}`].flatMap((each) => ["-v", each]);
  execFileSync("psql", [...database, ...variables, "-f", fileURLToPath(new URL("seed.sql", import.meta.url))]);

  const page = `/workflows/${workflow.id}`;
  return [
    ["Runs", "/runs", "Show more"],
    ["Failed runs", "/runs?status=failed", "Show more"],
    ["A run", `/runs/${replay.id}`, "What the agent saw"],
    ["Workflows", "/workflows", (RUNS + 3).toLocaleString("en-US")],
    ["Search", "/workflows?search=approve+a+claim", "Approve a claim"],
    ["Approval queue", "/workflows?view=approval", "Nothing waits"],
    ["A workflow", page, "Run it"],
    ["Its runs", `${page}/runs`, "Show more"],
    ["Its batches", `${page}/batches`, "2 rows"],
    ["Its charts", `${page}/insights`, `${(RUNS / 50).toLocaleString("en-US")} refusals`],
    ["Its versions", `${page}/versions`, "Roll back"],
    ["Its sharing", `${page}/sharing`, "Unpublish"],
    ["Its editor", `${page}/edit`, "Save changes"],
    ["A batch", `/batches/${batch.id}`, "PAY-75591"],
    ["Marketplace", "/marketplace", "Approve a claim"],
    ["A listing", `/marketplace/${workflow.id}`, "What it may do"],
    ["Operator", "/operator", "no_effect"],
    ["Keys", "/settings/keys", "first key"],
    ["Secrets", "/settings/secrets", "No secrets"],
    ["Schedules", "/settings/schedules", "No schedules"],
    ["Webhooks", "/settings/webhooks", "No webhooks"],
  ];
}

/** Milliseconds from a reload until the list of runs is there, with the console's files in the browser's cache. */
async function reload(page) {
  await page.reload();
  await page.locator(".row-link").first().waitFor();
  return page.evaluate(() => window.drawnAt);
}

const [legwork, portal, browser] = await Promise.all([startLegwork(), startPortal(), launch()]);
try {
  const pages = await seed(legwork, portal);
  const faults = [];
  const page = await openPage(browser, legwork.url, faults);
  await page.addInitScript(() => {
    const note = () => {
      if (document.querySelector(".row-link")) window.drawnAt ??= performance.now();
    };
    new MutationObserver(note).observe(document, { childList: true, subtree: true });
  });
  await page.goto(`${legwork.url}/#ticket=${(await legwork.call("POST", "/v1/console/tickets")).ticket}`);
  await page.locator(".row-link").first().waitFor();

  const times = new Map([...pages.map(([name]) => [name, []]), ["Reloading the whole console", []]]);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [name, path, text] of pages) {
      times.get(name).push(await visit(page, path));
      assert.ok((await page.locator("main").innerText()).includes(text), `${name} does not show "${text}"`);
    }
  }
  await visit(page, "/runs");
  for (let round = 0; round < ROUNDS; round++) times.get("Reloading the whole console").push(await reload(page));
  assert.deepEqual(faults, []);

  printTable(
    `From the click until the page is laid out (screenshots follow), with ${RUNS.toLocaleString("en-US")} runs stored`,
    ["Page", "Median ms (quartiles)", "Slowest ms", `Median / ${GOAL_MILLISECONDS} ms`],
    [...times].map(([name, all]) => [
      name,
      spread(all),
      quantile(all, 1).toFixed(1),
      (median(all) / GOAL_MILLISECONDS).toFixed(2),
    ]),
  );
} finally {
  portal.stop();
  await Promise.all([browser.close(), legwork.stop()]);
}
