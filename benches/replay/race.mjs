// Times contenders in turns, and checks every run.

import { createRequire } from "node:module";
import { setTimeout as sleep } from "node:timers/promises";
import { WORKFLOWS } from "../lib/legwork.mjs";
import { median, printTable, QUICK, spread, timed } from "../lib/measure.mjs";

export const load = createRequire(`${process.env.PEERS}/`);
export const VIEWPORT = { width: 1280, height: 720 };

const WARM_UP_ROUNDS = 3;
/** Lets a contender's clearing up end before the next one's clock starts. */
const PAUSE_MS = 300;

export const launchPlaywright = () =>
  load("playwright-core").chromium.launch({ executablePath: process.env.LEGWORK_CHROMIUM });

/**
 * @typedef {object} Contender
 * @property {string} name
 * @property {(round: number) => Promise<unknown>} run May give a function that clears up, off the clock.
 * @property {() => Promise<unknown>} [prepare] Runs off the clock, before each round.
 * @property {number} [rounds] For a slow one: how many rounds it takes part in, with no warm-up.
 */

/**
 * The first contender is Legwork.
 * @param {string} title
 * @param {Contender[]} contenders
 * @param {{prepare?: () => Promise<unknown>, isDone: (round: number) => Promise<boolean> | boolean}} judge
 */
export async function race(title, contenders, { prepare, isDone }) {
  const [times, missed] = [contenders.map(() => []), contenders.map(() => 0)];
  for (let round = -WARM_UP_ROUNDS; round < (QUICK ? 3 : 11); round++) {
    for (const [index, contender] of contenders.entries()) {
      const { name, run, rounds } = contender;
      if (rounds !== undefined && (round < 0 || round >= rounds)) continue;
      await Promise.all([prepare?.(), contender.prepare?.()]);
      await sleep(PAUSE_MS);
      let clearUp;
      const took = await timed(async () => {
        clearUp = await run(round);
      });
      // The page's own report may still be on its way.
      if (!(await isDone(round))) await sleep(PAUSE_MS);
      if (!(await isDone(round))) {
        if (name.startsWith("Legwork")) throw new Error(`${name} did not do the task`);
        missed[index]++;
      }
      if (typeof clearUp === "function") await clearUp();
      if (round >= 0) times[index].push(took);
    }
  }
  const row = ({ name }, index) => [
    name,
    spread(times[index]),
    (median(times[index]) / median(times[0])).toFixed(2),
    missed[index],
  ];
  printTable(title, ["", "ms, median (quartiles)", "times Legwork's", "runs with a wrong result"], contenders.map(row));
}

/**
 * Legwork with a workflow that it has not run lately, so in a new context.
 * @param {any} legwork
 * @param {any} workflow
 * @param {(workflow: any, round: number) => Promise<unknown>} run
 * @returns {Contender}
 */
export function firstRun(legwork, { parameters, actions, origins }, run) {
  let copy;
  const prepare = async () => {
    copy = await legwork.call("POST", WORKFLOWS, { name: `copy_${Date.now()}`, parameters, actions, origins });
  };
  return { name: "Legwork, a workflow's first run", prepare, run: (round) => run(copy, round) };
}

/**
 * A hand-written script, in a new context for each run and on one page that all runs share.
 * @param {any} browser
 * @param {object} options Of a context.
 * @param {(page: any, round: number) => Promise<unknown>} script
 * @returns {Promise<Contender[]>}
 */
export async function playwrightScript(browser, options, script) {
  const open = () => browser.newPage({ viewport: VIEWPORT, ...options });
  const shared = await open();
  async function isolated(round) {
    const page = await open();
    await script(page, round);
    return () => page.close();
  }
  async function reusing(round) {
    await script(shared, round);
    return () => shared.goto("about:blank");
  }
  return [
    { name: "Playwright, a new context", run: isolated },
    { name: "Playwright, one page reused", run: reusing },
  ];
}

/** @type {(legwork: any, workflow: any, request: object) => Promise<void>} */
export async function replay(legwork, workflow, request) {
  const run = await legwork.invoke(workflow, request);
  if (run.status !== "succeeded") throw new Error(JSON.stringify(run.error));
}
