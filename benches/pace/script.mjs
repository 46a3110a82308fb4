// The script that a developer would write: the task's own selectors, one sign-in, and no wait but for open requests.

import { EventEmitter, once } from "node:events";
import { createRequire } from "node:module";
import { judge } from "../apps/judge.mjs";
import { ACTIONS, selectorOf } from "../apps/playwright.mjs";

/** @typedef {import("../apps/lib/types.mjs").Application} Application */
/** @typedef {import("../apps/lib/types.mjs").Instance} Instance */
/** @typedef {import("../apps/lib/types.mjs").Task} Task */
/** @typedef {import("../apps/lib/types.mjs").Step} Step */

const { chromium } = createRequire(`${process.env.PEERS}/`)("playwright-core");
const STEP_MS = 4000;
const SIGN_IN_MS = 30_000;
const SENDS_NOTHING = ["type", "extract", "hover", "dialog"];

/** The steps of signing in, and those of the task. @type {(steps: Step[]) => [Step[], Step[]]} */
function split(steps) {
  const end = steps.findIndex(([, , value]) => value === "{{password}}") + 2;
  return [steps.slice(0, end), steps.slice(end)];
}

/** @type {(browser: any, app: Instance, storageState?: object) => Promise<any>} */
async function openTab(browser, app, storageState) {
  const context = await browser.newContext({ storageState });
  const [page, open, news] = [await context.newPage(), new Set(), new EventEmitter()];
  const end = (request) => open.delete(request) && open.size === 0 && news.emit("idle");
  page.on("request", (request) => ["document", "fetch", "xhr"].includes(request.resourceType()) && open.add(request));
  page.on("requestfinished", end).on("requestfailed", end);
  page.on("dialog", (dialog) => dialog.accept());
  async function answered() {
    // One trip to the page, so that the request that the action began is known.
    await page.evaluate("0").catch(() => {});
    // What is still open then is a long poll.
    if (open.size > 0) await once(news, "idle", { signal: AbortSignal.timeout(STEP_MS) }).catch(() => open.clear());
    await page.waitForLoadState();
  }
  /** @type {(steps: Step[], options: {loads: boolean, patience?: number}) => Promise<import("../apps/judge.mjs").Report>} */
  async function perform(steps, { loads, patience = STEP_MS }) {
    const output = {};
    const fill = (text) => text.replace(/\{\{(\w+)\}\}/g, (_, name) => output[name] ?? app.password);
    page.setDefaultTimeout(patience);
    try {
      if (loads) await page.goto(app.url, { timeout: SIGN_IN_MS });
      for (const [action, target, value] of steps) {
        const all = target && page.locator(selectorOf(target));
        const locator = all && (action === "select" ? all : all.filter({ visible: true })).first();
        const result = await ACTIONS[action](locator, typeof value === "string" ? fill(value) : value, page);
        if (action === "extract") output[value] = result;
        if (!SENDS_NOTHING.includes(action)) await answered();
      }
      return { hasFailed: false, output };
    } catch (error) {
      return { hasFailed: true, output, error: error.message };
    }
  }
  return { context, page, perform };
}

/** @param {{url: string, requests: number}} [link] */
export async function startScript(link) {
  const proxy = link && { server: link.url, bypass: "<-loopback>" };
  const browser = await chromium.launch({
    executablePath: process.env.LEGWORK_CHROMIUM,
    chromiumSandbox: false,
    proxy,
  });

  /**
   * Gives each row that the script did right, with its time and its requests; and the times of single runs.
   * @type {(app: Instance, task: Task, rows: object[], application: Application) => Promise<{rows: any[], singles: number[]}>}
   */
  async function time(app, task, rows, { isSinglePage, tidyUp }) {
    const tab = await openTab(browser, app);
    const [signIn, demonstration] = split(task.steps(task.demo));
    await tab.perform([...signIn, ...demonstration], { loads: true, patience: SIGN_IN_MS });
    const saved = await tab.context.storageState();
    const [done, singles] = [[], []];
    let loads = !isSinglePage;
    for (const values of rows) {
      const [, steps] = split(task.steps(values));
      const before = link?.requests ?? 0;
      const attempt = async () => {
        if (loads && isSinglePage) await tab.page.goto("about:blank");
        return tab.perform([...(tidyUp?.(steps) ?? []), ...steps], { loads });
      };
      const { verdict, isMissing, seconds } = await judge(app, task, values, attempt);
      if (verdict === "right" && !isMissing) done.push({ values, seconds, requests: (link?.requests ?? 0) - before });
      // Where its steps fail on what the last row left, it loads the application each time.
      else loads ||= !tidyUp;
    }
    await tab.context.close();
    for (const { values } of task.read ? done.slice(0, 4) : []) {
      const { verdict, seconds } = await judge(app, task, values, async () => {
        const fresh = await openTab(browser, app, saved);
        return fresh.perform(split(task.steps(values))[1], { loads: true }).finally(() => void fresh.context.close());
      });
      if (verdict === "right") singles.push(seconds);
    }
    return { rows: done, singles };
  }
  return { time, stop: () => browser.close() };
}
