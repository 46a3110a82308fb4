// A person at the console: what they do, and the checks that every page must pass.

import assert from "node:assert/strict";
import { connect } from "../../benches/lib/legwork.mjs";
import { launch, openPage, peer, visit } from "./browser.mjs";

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

  /** Clicks in the live view, at a place in the portal's own pixels. */
  async function clickLive(x, y) {
    const canvas = page.locator("canvas[data-drawn]");
    const scale = (await canvas.boundingBox()).width / 1280;
    await canvas.click({ position: { x: x * scale, y: y * scale } });
  }

  /** Clicks an element on a waiting run's screenshot and acts on it, and waits for the run's next state. */
  async function takeOver(spot, value) {
    const spots = page.locator(".view").getByTitle(spot);
    await spots.first().waitFor();
    const controls = spots.and(page.locator(":not(.text)"));
    await ((await controls.count()) ? controls : spots).first().click();
    const form = await page.locator(".stage form").elementHandle();
    await submit(value ? { Value: value } : {}, "Do it");
    await form.waitForElementState("hidden");
    await seeStatus(/Waiting|Succeeded/);
  }

  const seeStatus = (status) => page.locator(".page-head .badge", { hasText: status }).waitFor();
  return {
    page,
    field,
    press,
    see,
    seeStatus,
    audit,
    submit,
    confirm,
    arriveAt,
    clickLive,
    takeOver,
    open: (path) => visit(page, path),
  };
}

export const textFile = (name, text) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });

/** Signs the owner in, and takes the journeys in order. */
export async function travel(journeys, world = {}) {
  const { CONSOLE_LINK, OWNER_KEY } = process.env;
  const { origin } = new URL(CONSOLE_LINK);
  const browser = await launch();
  const user = await newUser(browser, origin);
  Object.assign(world, { user, owner: connect(origin, OWNER_KEY) });
  try {
    await user.page.goto(CONSOLE_LINK);
    await user.see("No runs yet");
    for (const journey of journeys) await journey(world);
  } catch (error) {
    console.error(error, `The page says:\n${await user.page.locator("body").innerText()}`);
    process.exitCode = 1;
  }
  await browser.close();
  process.exit();
}
