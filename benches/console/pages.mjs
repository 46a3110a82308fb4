// Each page's time in Chromium, on the large store.

import assert from "node:assert/strict";
import { launch, openPage, visit } from "../../tests/console/browser.mjs";
import { startPortal } from "../../tests/console/portal.mjs";
import { startLegwork } from "../lib/legwork.mjs";
import { median, printTable, QUICK, quantile, spread } from "../lib/measure.mjs";
import { described, fillStore, LARGE, SMALL } from "../lib/store.mjs";

const SIZE = QUICK ? { ...SMALL, runs: 5000, invocations: 5000, jobs: 5000 } : LARGE;
const ROUNDS = QUICK ? 3 : 21;
const GOAL_MILLISECONDS = 100;

/** Each page, with a text that it must show. @type {(filled: any) => string[][]} */
function pagesOf({ workflow, replay, batch }) {
  const page = `/workflows/${workflow.id}`;
  return [
    ["Runs", "/runs", "Show more"],
    ["Failed runs", "/runs?status=failed", "Show more"],
    ["A run", `/runs/${replay.id}`, "What the agent saw"],
    ["Workflows", "/workflows", (SIZE.invocations + 3).toLocaleString("en-US")],
    ["Search", "/workflows?search=approve+a+claim", "Approve a claim"],
    ["Approval queue", "/workflows?view=approval", "of office 1"],
    ["A workflow", page, "Run it"],
    ["Its runs", `${page}/runs`, "Show more"],
    ["Its batches", `${page}/batches`, "2 rows"],
    ["Its charts", `${page}/insights`, `${(SIZE.invocations / 50).toLocaleString("en-US")} refusals`],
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

const [legwork, portal, browser] = await Promise.all([
  startLegwork({ LEGWORK_EMBEDDING_MODEL: "none" }),
  startPortal(),
  launch(),
]);
try {
  const pages = pagesOf(await fillStore(legwork, portal, SIZE));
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
    `From the click until the page is laid out (screenshots follow), on a store of ${described(SIZE)}`,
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
