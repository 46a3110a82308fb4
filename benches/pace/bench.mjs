// Each task's rows, by a script and then as a batch, on a fresh instance each. Every row is judged.

import { judge, verdictOf } from "../apps/judge.mjs";
import { legwork, reportOf } from "../apps/legwork.mjs";
import { choose, withInstance } from "../apps/lib/instances.mjs";
import { parametersOf } from "../apps/parameters.mjs";
import { isStraight } from "../apps/playwright.mjs";
import { WORKFLOWS } from "../lib/legwork.mjs";
import { median, printTable } from "../lib/measure.mjs";
import { startLink } from "./link.mjs";
import { startScript } from "./script.mjs";

/** @typedef {import("../apps/lib/types.mjs").Instance} Instance */
/** @typedef {import("../apps/lib/types.mjs").Task} Task */

/** Both tools sign in, fill their caches and learn in these. */
const FIRST_ROWS = 2;
/** A task that only reads can take its values again. */
const TURNS_OF_A_READ = 2;

/** The task's cases whose record exists, and one whose does not. @type {(app: Instance, task: Task) => Promise<{found: object[], missing?: object}>} */
async function casesOf(app, task) {
  const state = await app.state();
  const exists = (values) => (task.read ? task.read(state, values) : task.change(state, values) !== false);
  const [found, missing] = [[], []];
  for (const values of task.cases) (exists(values) ? found : missing).push(values);
  return { found: task.read ? Array(TURNS_OF_A_READ).fill(found).flat() : found, missing: missing[0] };
}

/** The seconds from each row's end to the next one's. Throws unless all are right. */
async function timeBatch(server, app, task, workflow, rows) {
  const before = await app.state();
  const body = rows.map(parametersOf(workflow, task, app.user));
  let batch = await server.call("POST", `${WORKFLOWS}/${workflow.id}/batches?concurrency=1&wait=60`, body);
  while (batch.status === "running") batch = await server.call("GET", `/v1/batches/${batch.id}?wait=60`);
  const { items } = await server.call("GET", `/v1/batches/${batch.id}/results`);
  const runs = await Promise.all(items.map(({ run_id }) => server.call("GET", `/v1/runs/${run_id}`)));
  const [wanted, after] = [structuredClone(before), await app.state()];
  const truths = rows.map((values) =>
    task.read ? task.read(before, values) : task.change(wanted, values) !== false && {},
  );
  for (const [at, run] of runs.entries()) {
    const [verdict, why] = verdictOf({ before, wanted, after, truth: truths[at] }, reportOf(run));
    if (verdict === "wrong" && runs.every(({ status }) => status === "succeeded")) process.exitCode = 1;
    if (verdict !== "right") throw new Error(`row ${at + 1} is ${verdict}: ${why}`);
  }
  const ends = [batch.created_at, ...runs.map((run) => run.ended_at)].map(Date.parse);
  return runs.map((_, at) => (ends[at + 1] - ends[at]) / 1000);
}

async function timeLegwork(contender, link, app, task, peer) {
  const notes = { runs: [] };
  const replay = await contender.learn(app, task, notes);
  const values = peer.rows.map((row) => row.values);
  const before = link?.requests ?? 0;
  const rows = await timeBatch(contender.server, app, task, notes.workflow, values);
  const requests = ((link?.requests ?? 0) - before) / rows.length;
  const { missing } = await casesOf(app, task);
  const results = [];
  for (const each of task.read ? [...values.slice(0, 4), ...(missing ? [missing] : [])] : [])
    results.push(await judge(app, task, each, () => replay(app, each)));
  const seconds = (isMissing) =>
    results.filter((it) => it.verdict === "right" && it.isMissing === isMissing).map((it) => it.seconds);
  return { rows, requests, singles: seconds(false), missing: seconds(true)[0] };
}

/** A line for each task. */
async function measure({ name, application, only }, link) {
  const tasksOf = (app) =>
    application.tasks(app).filter((task) => isStraight(task) && (only?.includes(task.name) ?? true));
  const [release] = application.releases ?? [];
  const [peers, lines] = [new Map(), []];
  const script = await startScript(link);
  await withInstance(application, release, async (app) => {
    for (const task of tasksOf(app))
      peers.set(task.name, await script.time(app, task, (await casesOf(app, task)).found, application));
  });
  await script.stop();
  const contender = await legwork(link && { LEGWORK_PROXY_URL: link.url });
  await withInstance(application, release, async (app) => {
    for (const task of tasksOf(app)) {
      const [title, peer] = [`${name}:${task.name}`, peers.get(task.name)];
      try {
        if (peer.rows.length <= FIRST_ROWS) throw new Error(`the script did only ${peer.rows.length} rows right`);
        lines.push({ title, peer, own: await timeLegwork(contender, link, app, task, peer) });
      } catch (error) {
        console.log(`${title} is not timed: ${error.message.slice(0, 200)}`);
      }
    }
  });
  await contender.close();
  return lines;
}

function report(lines, delay) {
  const ms = (seconds) => (seconds ? (seconds * 1000).toFixed(0) : "");
  const figures = lines.map(({ title, peer, own }) => {
    const later = peer.rows.slice(FIRST_ROWS);
    const [ours, theirs] = [median(own.rows.slice(FIRST_ROWS)), median(later.map((row) => row.seconds))];
    const [single, theirSingle] = [median(own.singles), median(peer.singles)];
    const requests = delay ? `${own.requests.toFixed(0)}, ${median(later.map((row) => row.requests))}` : "";
    const ratios = [theirs / ours, theirSingle / single, theirSingle / own.rows[0]];
    const [ofRow, ofSingle, ofFirst] = ratios.map((ratio) => (ratio ? ratio.toFixed(2) : ""));
    const cells = [
      title,
      ms(ours),
      ms(theirs),
      ofRow,
      requests,
      ms(single),
      ms(theirSingle),
      ofSingle,
      ms(own.rows[0]),
      ofFirst,
      ms(own.missing),
    ];
    return { ratios, cells };
  });
  const [rows, singles, firsts] = [0, 1, 2].map((at) => {
    const logs = figures.flatMap(({ ratios }) => (ratios[at] ? [Math.log(ratios[at])] : []));
    return Math.exp(logs.reduce((sum, log) => sum + log, 0) / logs.length).toFixed(2);
  });
  printTable(
    `In ms, with ${delay} added to each round trip. Legwork's requests are a mean that includes its first rows.`,
    [
      ...["Task", "A row", "The script's", "Ratio", "Requests", "An invoke", "A new context", "Ratio"],
      ...["The first run", "Ratio", "A missing record"],
    ],
    [...figures.map(({ cells }) => cells), ["Geometric mean", "", "", rows, "", "", "", singles, "", firsts, ""]],
  );
}

const chosen = await choose(process.argv.slice(2));
for (const { application } of chosen) await application.install();
for (const delay of (process.env.DELAYS ?? "0 50").split(" ").map(Number)) {
  const link = delay ? await startLink(delay) : undefined;
  const lines = [];
  for (const choice of chosen) lines.push(...(await measure(choice, link)));
  report(lines, delay);
  link?.stop();
}
