// 500 lookups behind a login: rows a minute, and CPU time a row.

import { fork } from "node:child_process";
import { once } from "node:events";
import { cpus } from "node:os";
import { members, PASSWORD, planOf, startPortal, teachLookup } from "../lib/lookups.mjs";
import { median, printTable, QUICK, spread, timed } from "../lib/measure.mjs";

const [ROWS, TRIAL_ROWS, ROUNDS] = QUICK ? [30, 8, 1] : [500, 60, 3];
const CONCURRENCIES = [2, 4, 8];

/** Of the whole machine but this process, which is the portal. That counts processes that have ended, too. */
function cpuMilliseconds() {
  const { user, system } = process.cpuUsage();
  return cpus().reduce((sum, { times }) => sum + times.user + times.nice + times.sys, 0) - (user + system) / 1000;
}

/** @param {(members: string[], concurrency: number) => Promise<string[]>} lookUp */
async function measure(lookUp, count, concurrency) {
  const before = cpuMilliseconds();
  const took = await timed(async () => {
    const plans = await lookUp(members(count), concurrency);
    if (plans.join() !== members(count).map(planOf).join()) throw new Error("a row's result is wrong");
  });
  return { perMinute: (count / took) * 60_000, cpu: (cpuMilliseconds() - before) / count };
}

async function bestConcurrency(lookUp) {
  const rates = [];
  for (const concurrency of CONCURRENCIES) {
    await measure(lookUp, 4 * concurrency, concurrency);
    rates.push((await measure(lookUp, TRIAL_ROWS, concurrency)).perMinute);
  }
  return CONCURRENCIES[rates.indexOf(Math.max(...rates))];
}

export async function rows(legwork) {
  const { origin, close } = await startPortal();
  const ours = await teachLookup(legwork, origin);
  const script = fork("rows-playwright.mjs", [origin, PASSWORD]);
  await once(script, "message");
  const playwright = (isolated) => async (members, concurrency) => {
    script.send({ members, concurrency, isolated });
    return (await once(script, "message"))[0];
  };

  const contenders = [
    ["Legwork", ours],
    ["Playwright, a context for each row", playwright(true)],
    ["Playwright, pages reused", playwright(false)],
  ];
  const results = [];
  for (const [name, lookUp] of contenders)
    results.push({ name, lookUp, concurrency: await bestConcurrency(lookUp), rates: [], costs: [] });
  for (let round = 0; round < ROUNDS; round++) {
    for (const { lookUp, concurrency, rates, costs } of results) {
      const { perMinute, cpu } = await measure(lookUp, ROWS, concurrency);
      rates.push(perMinute);
      costs.push(cpu);
    }
  }
  const [own] = results;
  const row = ({ name, concurrency, rates, costs }) => [
    name,
    concurrency,
    spread(rates),
    spread(costs),
    (median(own.rates) / median(rates)).toFixed(2),
    (median(costs) / median(own.costs)).toFixed(2),
  ];
  const header = ["", "at once", "rows a minute", "CPU ms a row", "Legwork's rate, times", "times Legwork's CPU"];
  printTable(`${ROWS} rows behind a login`, header, results.map(row));
  script.disconnect();
  close();
}
