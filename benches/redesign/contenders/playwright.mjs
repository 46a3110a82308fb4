// Playwright, with the locators that its recorder generates.

import { createRequire } from "node:module";

const { chromium } = createRequire(`${process.env.PEERS}/`)("playwright-core");

let launching;

/** Runs `work` on a page in a context of its own. */
export async function withPage(work) {
  launching ??= chromium.launch({ executablePath: process.env.LEGWORK_CHROMIUM, chromiumSandbox: false });
  const context = await (await launching).newContext();
  try {
    return await work(await context.newPage());
  } finally {
    await context.close();
  }
}

export const closeBrowser = async () => (await launching)?.close();

const METHODS = {
  click: "click",
  check: "check",
  hover: "hover",
  type: "fill",
  press: "press",
  extract: "textContent",
};
const perform = (locator, { action, value }) =>
  locator[METHODS[action]](...(["type", "press"].includes(action) ? [value] : []));

/** Does the steps, asking `describe` about each one's element first. */
export const record = (steps, url, describe) =>
  withPage(async (page) => {
    await page.goto(url);
    const recorded = [];
    for (const step of steps) {
      const locator = page.locator(step.selector).first();
      await locator.waitFor();
      recorded.push(await describe(locator, step));
      await perform(locator, step);
      await page.waitForLoadState();
    }
    return recorded;
  });

/** @type {(stepTimeout: number) => Promise<import("../bench.mjs").Contender>} */
export async function playwright(stepTimeout) {
  return {
    name: "Playwright locators",
    async learn({ steps }, url) {
      // A generated locator for a text names that text, so nobody would read with one.
      const acting = steps.filter((step) => step.action !== "extract");
      const selectors = await record(acting, url, async (locator) => (await locator.normalize())._selector);
      return (address) =>
        withPage(async (page) => {
          await page.goto(address);
          page.setDefaultTimeout(stepTimeout);
          try {
            for (const [at, step] of acting.entries()) await perform(page.locator(selectors[at]), step);
            return { claimsSuccess: true };
          } catch (error) {
            return { claimsSuccess: false, why: error.message };
          } finally {
            await page.waitForTimeout(150);
          }
        });
    },
    close() {},
  };
}
