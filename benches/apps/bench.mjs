// Teaches each task of each application once, and replays it on other values.

import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { judgeCases } from "./judge.mjs";
import { legwork } from "./legwork.mjs";
import { choose, withInstance } from "./lib/instances.mjs";
import { printSummary, printTask, recordFirstSight } from "./report.mjs";

/**
 * @typedef {import("./lib/types.mjs").Instance} Instance
 * @typedef {import("./lib/types.mjs").Task} Task
 * @typedef {(app: Instance, values: object) => Promise<import("./judge.mjs").Report>} Replayer
 * @typedef {object} Contender
 * @property {string} name
 * @property {(task: Task) => boolean} takes
 * @property {(app: Instance, task: Task, notes: any) => Promise<Replayer>} learn Throws if it cannot be taught.
 * @property {() => unknown} close
 */

const { DUMP, FIRST_SIGHT, NO_PEER, STRICT } = process.env;

async function dump(name, notes) {
  await mkdir(DUMP, { recursive: true });
  await writeFile(join(DUMP, `${name}.json`), JSON.stringify(notes, null, 2));
}

/** The contender's results on the application, and on its next release. @param {Contender} contender */
async function compete(contender, { name, application, only }) {
  const results = { tasks: {}, redesign: {}, leaks: 0 };
  const lessons = new Map();

  async function teach(app, task) {
    const notes = { runs: [] };
    const replay = await contender.learn(app, task, notes).catch((error) => {
      notes.untaught = error.message;
    });
    results.leaks += notes.leaks?.length ?? 0;
    lessons.set(task.name, { replay, notes });
  }

  async function round(kind, app) {
    const tasks = application.tasks(app);
    const unknown = only?.find((wanted) => !tasks.some((task) => task.name === wanted));
    if (unknown) throw new Error(`${name} has no task ${unknown}`);
    for (const task of tasks.filter((one) => (only?.includes(one.name) ?? true) && contender.takes(one))) {
      if (kind === "tasks") await teach(app, task);
      const { replay, notes } = lessons.get(task.name);
      const cases = replay
        ? await judgeCases(app, task, (values) => replay(app, values))
        : task.cases.map((values) => ({ values, verdict: "untaught" }));
      results[kind][task.name] = cases;
      notes[kind] = cases;
      const title = `${contender.name} ${name}:${task.name}`;
      printTask(...(kind === "tasks" ? [title, cases, notes] : [`${title}, redesign`, cases]));
      if (DUMP) await dump(`${name}.${task.name}.${contender.name.toLowerCase()}`, notes);
    }
  }

  const [taught, next] = application.releases ?? [];
  try {
    await withInstance(application, taught, (app) => round("tasks", app));
    if (next) await withInstance(application, next, (app) => round("redesign", app));
  } finally {
    await contender.close();
  }
  return results;
}

/** @returns {Promise<import("./report.mjs").Line[]>} */
async function measure(choice, peerModule) {
  const { about, language, releases } = choice.application;
  const own = await compete(await legwork(), choice);
  const peer = peerModule && (await compete(await peerModule.playwright(), choice));
  const line = (kind, text) => ({ name: choice.name, kind, about: text, own: own[kind], peer: peer?.[kind] });
  const first = { ...line("tasks", `${about} (${language})`), leaks: own.leaks };
  return releases ? [first, line("redesign", releases.join(" to "))] : [first];
}

const onlyInstalls = process.argv[2] === "--install";
const chosen = await choose(process.argv.slice(onlyInstalls ? 3 : 2));
for (const { application } of chosen) await application.install();
if (!onlyInstalls) {
  const peerModule = NO_PEER ? undefined : await import("./playwright.mjs");
  const lines = [];
  for (const choice of chosen)
    for (const line of await measure(choice, peerModule)) {
      lines.push(line);
      if (FIRST_SIGHT) await recordFirstSight(line, FIRST_SIGHT === "seen");
    }
  await peerModule?.closeBrowser();
  await printSummary(lines);
  const verdicts = lines.flatMap(({ own }) => Object.values(own).flat()).map(({ verdict }) => verdict);
  process.exitCode = verdicts.some((verdict) => (STRICT ? verdict !== "right" : verdict === "wrong")) ? 1 : 0;
}
