// Times contenders in turns, and checks every run.

import { createRequire } from "node:module";
import { setTimeout as sleep } from "node:timers/promises";
import { median, printTable, QUICK, spread, timed } from "../lib/measure.mjs";

export const load = createRequire(`${process.env.PEERS}/`);
export const VIEWPORT = { width: 1280, height: 720 };

const WARM_UP_ROUNDS = 2;
/** Lets a contender's clearing up end before the next one's clock starts. */
const PAUSE_MS = 300;

export const launchPlaywright = () =>
  load("playwright-core").chromium.launch({ executablePath: process.env.LEGWORK_CHROMIUM });

/**
 * @typedef {object} Contender
 * @property {string} name
 * @property {(round: number) => Promise<unknown>} run May give a function that clears up, off the clock.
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
    for (const [index, { name, run, rounds }] of contenders.entries()) {
      if (rounds !== undefined && (round < 0 || round >= rounds)) continue;
      await prepare?.();
      await sleep(PAUSE_MS);
      let clearUp;
      const took = await timed(async () => {
        clearUp = await run(round);
      });
      // The page's own report may still be on its way.
      if (!(await isDone(round))) await sleep(PAUSE_MS);
      if (!(await isDone(round))) {
        if (index === 0) throw new Error(`${name} did not do the task`);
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

/** @type {(legwork: any, workflow: any, request: object) => Promise<void>} */
export async function replay(legwork, workflow, request) {
  const run = await legwork.invoke(workflow, request);
  if (run.status !== "succeeded") throw new Error(JSON.stringify(run.error));
}
