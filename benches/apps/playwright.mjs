// Playwright, with the locators that its recorder generates and each case's values in place of the demonstration's.

import { setTimeout as sleep } from "node:timers/promises";
import { closeBrowser, withPage } from "../redesign/contenders/playwright.mjs";
import { judge } from "./judge.mjs";
import { substitute } from "./parameters.mjs";

// As long as Legwork waits for a step.
const STEP_MS = 10_000;
const QUIET_MS = 300;

/** A target in Playwright's spelling. @param {string} target */
export function selectorOf(target) {
  const [, kind, rest] = /^(xpath|text|aria)\/(.*)$/s.exec(target) ?? [];
  if (kind !== "aria") return kind ? `${kind}=${rest}` : target;
  const [, name, role] = /^(.*?)(?:\[role="?(\w+)"?\])?$/s.exec(rest);
  const roles = role ? [role] : ["button", "link", "textbox", "combobox", "checkbox", "tab", "menuitem", "option"];
  const [first, ...others] = roles.map((one) => `internal:role=${one}[name=${JSON.stringify(name)}s]`);
  return [first, ...others.map((other) => `internal:or=${JSON.stringify(other)}`)].join(" >> ");
}

/** The demonstration's element, in whichever frame has it, and a visible one if there is one. */
async function find(page, target) {
  for (const deadline = Date.now() + STEP_MS; Date.now() < deadline; await sleep(100)) {
    const all = page.frames().map((frame) => frame.locator(selectorOf(target)));
    for (const locator of [...all.map((one) => one.filter({ visible: true })), ...all])
      if (await locator.count().catch(() => 0)) return locator.first();
  }
  throw new Error(`nothing matches ${target}`);
}

async function read(locator) {
  const held = await locator.evaluate((element) => {
    if (element.matches("select")) return element.selectedOptions[0]?.label ?? "";
    return element.matches("input, textarea") ? element.value : null;
  });
  return held ?? (await locator.allInnerTexts()).join(" ").replace(/\s+/g, " ").trim();
}

async function select(locator, label, page) {
  if (await locator.evaluate((element) => element.matches("select")))
    return locator.selectOption(
      [label].flat().map((one) => ({ label: one })),
      { force: true },
    );
  await locator.click();
  await page.getByText(label, { exact: true }).filter({ visible: true }).last().click();
}

/** @type {Record<string, (locator: any, value: any, page: any) => unknown>} */
export const ACTIONS = {
  navigate: (_, url, page) => page.goto(url),
  back: (_, __, page) => page.goBack(),
  click: (locator) => locator.click(),
  double_click: (locator) => locator.dblclick(),
  right_click: (locator) => locator.click({ button: "right" }),
  hover: (locator) => locator.hover(),
  check: (locator) => locator.check(),
  uncheck: (locator) => locator.uncheck(),
  type: (locator, text) => locator.fill(String(text)),
  press: (locator, key, page) => (locator ?? page.keyboard).press(key),
  select,
  scroll: (_, way, page) => page.mouse.wheel(0, { up: -600, down: 600, top: -1e6, bottom: 1e6 }[way]),
  drag: async (locator, target, page) => locator.dragTo(await find(page, target)),
  wait: (locator, text, page) => (locator ?? page).getByText(text).first().waitFor(),
  assert: (...given) => ACTIONS.wait(...given),
  extract: read,
  // Both are done by `perform`, as they happen.
  dialog() {},
  switch_tab() {},
};

/** Gives a wait for the context's requests to end, which spares the recording the races that a person would fix. */
function watchRequests(context) {
  const open = new Set();
  let changed = 0;
  const note = (change) => (request) => {
    // Others, such as a shared worker's script, are never reported as finished.
    if (!["document", "fetch", "xhr"].includes(request.resourceType())) return;
    open[change](request);
    changed = Date.now();
  };
  context.on("request", note("add")).on("requestfinished", note("delete")).on("requestfailed", note("delete"));
  return async () => {
    const began = Date.now();
    while (Date.now() - began < STEP_MS / 2 && (open.size > 0 || Date.now() - Math.max(began, changed) < QUIET_MS))
      await sleep(25);
    // What is still open is a long poll.
    open.clear();
    await Promise.allSettled(context.pages().map((page) => page.waitForLoadState()));
  };
}

/** Does the steps on the elements that `locate` gives. @returns {Promise<import("./judge.mjs").Report>} */
const perform = (app, steps, locate) =>
  withPage(async (first) => {
    const context = first.context();
    const quiet = watchRequests(context);
    const output = {};
    const fill = (text) => text.replace(/\{\{(\w+)\}\}/g, (_, name) => output[name] ?? app.password);
    let at = 0;
    context.setDefaultTimeout(STEP_MS);
    context.on("dialog", (dialog) => {
      const [next, , answer] = steps[at + 1] ?? [];
      (next === "dialog" && answer !== "dismiss" ? dialog.accept(answer) : dialog.dismiss()).catch(() => {});
    });
    try {
      await first.goto(app.url, { timeout: 3 * STEP_MS });
      await quiet();
      for (; at < steps.length; at++) {
        const [action, target, value] = steps[at];
        const page = context.pages().at(-1);
        const locator = target ? await locate(page, at) : null;
        const result = await ACTIONS[action](locator, typeof value === "string" ? fill(value) : value, page);
        if (action === "extract") output[value] = result;
        await quiet();
      }
      return { hasFailed: false, output };
    } catch (error) {
      await quiet();
      return { hasFailed: true, output, error: `step ${at + 1}: ${error.message}` };
    }
  });

/** The steps, with a generated selector for each target that has a usable one. */
async function record(app, task) {
  const steps = task.steps(task.demo);
  const generated = [];
  const { verdict, why } = await judge(app, task, task.demo, () =>
    perform(app, steps, async (page, at) => {
      const [action, target] = steps[at];
      const locator = await find(page, target);
      const selector = (await locator.normalize())._selector;
      // A locator that names the text to be read is of no use, so the demonstration's own target stands in.
      const text = action === "extract" ? (await read(locator)).slice(0, 12) : "";
      if (!(text && selector.includes(text))) generated[at] = selector;
      return locator;
    }),
  );
  if (verdict !== "right") throw new Error(`the recording did not do the task: ${why}`);
  return { steps, generated };
}

/** It has no branch, and no loop: that is a demonstration that reads one name twice. @param {import("./lib/types.mjs").Task} task */
export function isStraight(task) {
  const names = task.steps(task.demo).flatMap(([action, , name]) => (action === "extract" ? [name] : []));
  return !task.otherDemos && new Set(names).size === names.length;
}

const quoted = (value) => JSON.stringify(String(value)).slice(1, -1);

/** @returns {Promise<import("./bench.mjs").Contender>} */
export async function playwright() {
  return {
    name: "Playwright",
    takes: isStraight,
    async learn(app, task, notes) {
      const { steps, generated } = await record(app, task);
      notes.selectors = generated;
      return (instance, values) => {
        const inSelector = (selector) => substitute(selector, task.demo, values, quoted);
        const inValue = (text) =>
          substitute(text, task.demo, values).replace(new URL(app.url).origin, new URL(instance.url).origin);
        const own = steps.map(([action, target, value]) => [
          action,
          target,
          typeof value === "string" && action !== "extract" ? inValue(value) : value,
        ]);
        return perform(instance, own, (page, at) =>
          generated[at] ? page.locator(inSelector(generated[at])) : find(page, inSelector(steps[at][1])),
        );
      };
    },
    close() {},
  };
}

export { closeBrowser };
