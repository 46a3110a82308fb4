// Puppeteer Replay. Chrome's Recorder cannot be scripted, so its selectors are built here by its rules: accessible
// name, CSS path, XPath, shadow-piercing path, text.

import { createRequire } from "node:module";
import { setTimeout as sleep } from "node:timers/promises";
import { record } from "./playwright.mjs";

const load = createRequire(`${process.env.PEERS}/`);

/** Runs in the page. */
function pathsOf(element) {
  const [css, xpath] = [[], []];
  for (let node = element; node; node = node.parentElement) {
    if (node.id)
      return {
        css: [`#${CSS.escape(node.id)}`, ...css].join(" > "),
        xpath: [`//*[@id="${node.id}"]`, ...xpath].join("/"),
      };
    const peers = [...(node.parentElement?.children ?? [])].filter((peer) => peer.localName === node.localName);
    const own = [...node.classList].find((name) =>
      peers.every((peer) => peer === node || !peer.classList.contains(name)),
    );
    const place = peers.indexOf(node) + 1;
    css.unshift(node.localName + (peers.length < 2 ? "" : own ? `.${CSS.escape(own)}` : `:nth-of-type(${place})`));
    xpath.unshift(node.localName + (peers.length < 2 ? "" : `[${place}]`));
  }
  return { css: css.join(" > "), xpath: `/${xpath.join("/")}` };
}

async function describe(locator, { action, value }) {
  const { css, xpath } = await locator.evaluate(pathsOf);
  const [, role, name] = /^- (\w+) "(.+?)"/.exec(await locator.ariaSnapshot()) ?? [];
  const text = (await locator.textContent()).trim();
  const isUnique = async (others) => (await others.count()) === 1;
  const selectors = [
    name && (await isUnique(locator.page().getByRole(role, { name, exact: true }))) && `aria/${name}`,
    css,
    `xpath/${xpath}`,
    `pierce/${css}`,
    text && (await isUnique(locator.page().getByText(text))) && `text/${text}`,
  ]
    .filter(Boolean)
    .map((selector) => [selector]);
  const { width, height } = await locator.boundingBox();
  const click = [{ type: "click", selectors, offsetX: width / 2, offsetY: height / 2 }];
  const press = ["keyDown", "keyUp"].map((type) => ({ type, key: value }));
  return {
    click,
    check: click,
    press,
    hover: [{ type: "hover", selectors }],
    type: [{ type: "change", selectors, value }],
    extract: [],
  }[action];
}

/** @type {(stepTimeout: number) => Promise<import("../bench.mjs").Contender>} */
export async function puppeteer(timeout) {
  const { createRunner, PuppeteerRunnerExtension } = load("@puppeteer/replay");
  const browser = await load("puppeteer-core").launch({
    executablePath: process.env.LEGWORK_CHROMIUM,
    headless: "shell",
    args: ["--no-sandbox"],
    defaultViewport: { width: 1280, height: 720 },
  });
  return {
    name: "Puppeteer Replay",
    async learn(task, url) {
      const steps = (await record(task.steps, url, describe)).flat();
      return async (address) => {
        const context = await browser.createBrowserContext();
        try {
          const page = await context.newPage();
          await page.goto(address);
          const runner = await createRunner(
            { title: task.name, timeout, steps },
            new PuppeteerRunnerExtension(browser, page, { timeout }),
          );
          return { claimsSuccess: await runner.run() };
        } catch (error) {
          return { claimsSuccess: false, why: error.message };
        } finally {
          await sleep(150);
          await context.close();
        }
      };
    },
    close: () => browser.close(),
  };
}
