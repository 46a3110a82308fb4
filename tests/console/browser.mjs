// A Chromium for the console, from the packages that tests/setup/console.sh installs.

import { execSync } from "node:child_process";
import { createRequire } from "node:module";

export const peer = createRequire(`${process.env.PEERS}/`);

/** Long enough for a busy machine; a passing test never waits it out. */
const PATIENCE = 90_000;

export function launch() {
  const found = () => execSync("command -v chromium-headless-shell || command -v chromium").toString().trim();
  return peer("playwright-core").chromium.launch({ executablePath: process.env.LEGWORK_CHROMIUM ?? found() });
}

/** A page of its own profile. Whatever it should never do is added to `faults`. */
export async function openPage(browser, origin, faults) {
  const page = await browser.newPage({ viewport: { width: 1360, height: 900 } });
  page.setDefaultTimeout(PATIENCE);
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("dialog", (dialog) => faults.push(`a native dialog: ${dialog.message()}`) && dialog.dismiss());
  page.on("console", (message) => /Content Security|Trusted/.test(message.text()) && faults.push(message.text()));
  page.on("request", (request) => new URL(request.url()).origin === origin || faults.push(request.url()));
  return page;
}

/** Goes to a page of the console, and gives the milliseconds until it is laid out. */
export const visit = (page, path) =>
  page.evaluate(async (hash) => {
    const main = document.querySelector("main");
    const began = performance.now();
    await new Promise((resolve) => {
      addEventListener("hashchange", resolve, { once: true });
      if (location.hash === hash) dispatchEvent(new HashChangeEvent("hashchange"));
      else location.hash = hash;
    });
    await new Promise((resolve) => {
      const check = () => main.ariaBusy === "false" && resolve(watcher.disconnect());
      const watcher = new MutationObserver(check);
      watcher.observe(main, { attributes: true });
      check();
    });
    main.getBoundingClientRect();
    return performance.now() - began;
  }, `#${path}`);
