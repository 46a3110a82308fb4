// One demonstration for each tool, then a replay on every redesign. Counts right, refused and wrong apart.

import { printTable, QUICK } from "../lib/measure.mjs";
import { legwork } from "./contenders/legwork.mjs";
import { closeBrowser, playwright } from "./contenders/playwright.mjs";
import { puppeteer } from "./contenders/puppeteer.mjs";
import { browserUse, openAdapt } from "./contenders/python.mjs";
import { healTime } from "./heal-time.mjs";
import { django } from "./suites/django.mjs";
import { generated } from "./suites/generated.mjs";
import { todomvc } from "./suites/todomvc.mjs";

/**
 * @typedef {{isDone: boolean, isHarmed: boolean, seen: unknown}} Judgement What the page or server received.
 * @typedef {{url: string, judge: (output?: any) => Promise<Judgement>}} Visit
 * @typedef {{name: string, isPossible: boolean, open: (given: Record<string, string>) => Promise<Visit>}} Scene
 * @typedef {(url: string) => Promise<{claimsSuccess: boolean, output?: any, why?: unknown}>} Replayer
 * @typedef {object} Contender
 * @property {string} name
 * @property {boolean} [takesNewValues] The others replay the values that they recorded, which is easier.
 * @property {boolean} [isSlow] It gets a sample of a large suite.
 * @property {(task: any, url: string) => Promise<Replayer>} learn
 * @property {() => unknown} close
 */

const STEP_TIMEOUT = Number(process.env.STEP_TIMEOUT_MS ?? 2000);
const SLOW_CASES = Number(process.env.SLOW_CASES ?? (QUICK ? 1 : 60));
const SUITES = { todomvc, django, generated };
const CONTENDERS = { legwork, playwright, puppeteer, "browser-use": browserUse, openadapt: openAdapt };

/** A wrong action, or a success that did not happen, is wrong whatever else the tool did. */
function verdictOf(scene, { claimsSuccess }, { isDone, isHarmed }) {
  if (isHarmed || (claimsSuccess && !isDone)) return "wrong";
  return claimsSuccess || !scene.isPossible ? "right" : "refused";
}

/** The verdict on each scene that the contender was given. @param {Contender} contender */
async function compete(contender, { tasks, concurrency = 1 }) {
  const verdicts = new Map();
  for (const task of tasks) {
    const [recorded, fresh] = task.values;
    const steps = task.steps.map((step) => ({ ...step, value: step.value ?? recorded[step.parameter] }));
    const demonstration = await task.demonstrated.open(recorded);
    const replay = await contender.learn({ ...task, steps }, demonstration.url).catch((error) => error);
    if (replay instanceof Error || !(await demonstration.judge()).isDone) {
      console.log(
        `${contender.name} could not record "${task.name}", so it is left out: ${replay.message ?? "the task was not done"}`,
      );
      continue;
    }
    const scenes = contender.isSlow ? task.scenes.slice(0, Math.ceil(SLOW_CASES / tasks.length)) : task.scenes;
    const waiting = scenes.values();
    const work = async () => {
      for (const scene of waiting) {
        const visit = await scene.open(contender.takesNewValues ? fresh : recorded);
        const report = await replay(visit.url);
        const judgement = await visit.judge(report.output);
        const verdict = verdictOf(scene, report, judgement);
        verdicts.set(scene, verdict);
        if (verdict !== "right" && process.env.VERBOSE)
          console.log(contender.name, task.name, scene.name, verdict, JSON.stringify(judgement.seen), report.why);
      }
    };
    await Promise.all(Array.from({ length: contender.isSlow ? 1 : concurrency }, work));
  }
  return verdicts;
}

function tally(name, verdicts, own) {
  const scenes = [...verdicts.keys()];
  const count = (of, verdict, among = scenes) => among.filter((scene) => of.get(scene) === verdict).length;
  const [possible, impossible] = [true, false].map((wanted) => scenes.filter((scene) => scene.isPossible === wanted));
  const failures = (of) => scenes.length - count(of, "right");
  const done = count(verdicts, "right", possible);
  return [
    name,
    `${done} of ${possible.length} (${((100 * done) / (possible.length || 1)).toFixed(1)}%)`,
    `${count(verdicts, "right", impossible)} of ${impossible.length}`,
    count(verdicts, "refused"),
    count(verdicts, "wrong"),
    `${failures(own)} : ${failures(verdicts)}`,
  ];
}

const chosen = (all, names) =>
  Object.entries(all)
    .filter(([name]) => !names?.length || names.includes(name))
    .map(([, one]) => one);

for (const openSuite of chosen(SUITES, process.argv.slice(2))) {
  const suite = await openSuite();
  const results = [];
  for (const start of chosen(CONTENDERS, process.env.TOOLS?.split(","))) {
    const contender = await start(STEP_TIMEOUT);
    try {
      results.push([contender.name, await compete(contender, suite)]);
    } finally {
      await contender.close();
    }
  }
  suite.close();
  const header = [
    "Tool",
    "Done right",
    "Rightly refused",
    "Refused",
    "Wrong",
    `Failures, ${results[0][0]} : tool, same cases`,
  ];
  printTable(
    suite.title,
    header,
    results.map(([name, verdicts]) => tally(name, verdicts, results[0][1])),
  );
}
await closeBrowser();
if (process.argv.length === 2 || process.argv.includes("heal-time")) await healTime();
