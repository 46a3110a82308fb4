// Each reader opens a page, reads it `rounds` times, and says how many of its buttons it saw.

import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { timed } from "../lib/measure.mjs";

/** @typedef {{times: number[], buttons: number, length: number}} Readings */
/** @typedef {(url: string, rounds: number) => Promise<Readings>} Reader */

const { PEERS = "", PERCEIVE = "", PYTHON = "", LEGWORK_CHROMIUM = "", FULL_CHROMIUM } = process.env;
const installed = (/** @type {string} */ path) => join(PEERS, "node_modules", path);

/** @type {(program: string, values: string[], settings?: object) => Promise<string>} */
async function output(program, values, settings = {}) {
  const options = { env: { ...process.env, ...settings }, maxBuffer: 1 << 28 };
  return (await promisify(execFile)(program, values, options)).stdout;
}

/** @type {(rounds: number, read: () => Promise<string>) => Promise<Readings>} */
async function repeat(rounds, read) {
  const times = [];
  let text = "";
  while (times.length < rounds) times.push(await timed(async () => (text = await read())));
  return { times, buttons: text.match(/button:? "?Delete/g)?.length ?? 0, length: text.length };
}

/** @type {Reader} */
export async function legwork(url, rounds) {
  const [program, ...values] = PERCEIVE.split(" ");
  return JSON.parse(await output(program, [...values, url, String(rounds)], { LEGWORK_ALLOW_HOSTS: "127.0.0.1" }));
}

/** @type {Record<string, Reader>} */
export const peers = {
  async "Playwright's aria snapshot"(url, rounds) {
    const { chromium } = await import(installed("playwright-core/index.mjs"));
    const browser = await chromium.launch({ executablePath: LEGWORK_CHROMIUM });
    try {
      const page = await browser.newPage();
      await page.goto(url);
      return await repeat(rounds, () => page.locator("body").ariaSnapshot());
    } finally {
      await browser.close();
    }
  },

  async "agent-browser"(url, rounds) {
    const program = installed(`agent-browser/bin/agent-browser-${process.platform}-${process.arch}`);
    const settings = {
      AGENT_BROWSER_SESSION: `legwork-bench-${process.pid}`,
      AGENT_BROWSER_EXECUTABLE_PATH: LEGWORK_CHROMIUM,
      AGENT_BROWSER_ARGS: "--no-sandbox",
    };
    try {
      await output(program, ["open", url], settings);
      return await repeat(rounds, () => output(program, ["snapshot"], settings));
    } finally {
      await output(program, ["close"], settings);
    }
  },

  async Stagehand(url, rounds) {
    const { localBrowser, Stagehand } = await import(installed("@browserbasehq/stagehand/dist/index.mjs"));
    // It works through an extension, which the headless shell cannot load.
    const browser = await localBrowser.launch({
      executablePath: FULL_CHROMIUM,
      headless: true,
      chromiumSandbox: false,
    });
    try {
      await Stagehand.create({ browser, logging: { level: "off" } });
      const [page] = await browser.context.pages();
      await page.goto(url);
      return await repeat(rounds, async () => (await page.snapshot()).formattedTree);
    } finally {
      await browser.close();
    }
  },

  async "browser-use"(url, rounds) {
    const printed = await output(PYTHON, ["with_browser_use.py", url, String(rounds)]);
    return JSON.parse(printed.trim().split("\n").at(-1) ?? "");
  },
};
