// A person at the console: what they do, and the checks that every page must pass.

import assert from "node:assert/strict";
import { openPage, peer, visit } from "./browser.mjs";

/** Would show an image and raise a dialog if it were ever read as markup. */
export const HOSTILE = `<img src=x onerror=alert(1)><b class=injected>"'&amp;`;

export async function newUser(browser, origin) {
  const faults = [];
  const page = await openPage(browser, origin, faults);
  await page.addInitScript(peer("axe-core").source);
  /** An open dialog, or else the page. */
  const front = () => page.locator("dialog[open], body:not(:has(dialog[open]))").last();
  const field = (label) => front().getByLabel(label, { exact: true });
  const press = (name, role = "button") => front().getByRole(role, { name, exact: true }).first().click();
  const see = (text) => page.getByText(text).filter({ visible: true }).first().waitFor();

  async function violations(options) {
    const { violations } = await page.evaluate((given) => axe.run({ resultTypes: ["violations"], ...given }), options);
    const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
    return serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
  }

  /** For a person to look through, with `SCREENSHOTS` set to a folder. */
  async function photograph() {
    for (const colorScheme of ["dark", "light"]) {
      await page.emulateMedia({ colorScheme });
      await page.screenshot({ path: `${process.env.SCREENSHOTS}/${Date.now()}-${colorScheme}.png`, fullPage: true });
    }
  }

  /** The page as it stands is accessible, wide and light as well as narrow and dark, and holds no foreign markup. */
  async function audit() {
    await page.locator("main[aria-busy=true], [aria-disabled=true]").first().waitFor({ state: "detached" });
    assert.deepEqual(await violations(), [], page.url());
    const wide = page.viewportSize();
    if (process.env.SCREENSHOTS) await photograph();
    await Promise.all([page.emulateMedia({ colorScheme: "dark" }), page.setViewportSize({ width: 380, height: 900 })]);
    assert.deepEqual(await violations({ runOnly: ["color-contrast"] }), [], page.url());
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), `${page.url()} overflows`);
    await Promise.all([page.emulateMedia({ colorScheme: "light" }), page.setViewportSize(wide)]);
    assert.equal(await page.locator("img[src=x], .injected").count(), 0);
    assert.deepEqual(faults, []);
  }

  /** Fills the fields by their labels, and presses a button. */
  async function submit(values, verb) {
    for (const [label, value] of Object.entries(values)) await field(label).fill(value);
    await press(verb);
  }

  /** Presses a button, and its twin in the dialog that asks again. */
  async function confirm(verb) {
    await press(verb);
    await page.getByRole("dialog").getByRole("button", { name: verb, exact: true }).click();
    await page.getByRole("dialog").waitFor({ state: "detached" });
  }

  /** The id in the address, once the page is one of this section's. */
  async function arriveAt(section) {
    await page.waitForURL(new RegExp(`#/${section}/[\\da-f-]+$`));
    return page.url().split("/").at(-1);
  }

  const seeStatus = (status) => page.locator(".page-head .badge", { hasText: status }).waitFor();
  return { page, field, press, see, seeStatus, audit, submit, confirm, arriveAt, open: (path) => visit(page, path) };
}
