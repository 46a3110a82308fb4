// Teaches each task once through the `caller` driver, then submits only the instruction of other seeds.
// The page's own reward judges each: right, wrong, or refused (the run failed and the episode is still open).

import { startLegwork, WORKFLOWS } from "../lib/legwork.mjs";
import { printTable, QUICK } from "../lib/measure.mjs";
import { startSite } from "./site.mjs";

const SETS = {
  "MiniWoB++, the 20 main tasks": `login-user enter-text enter-password enter-date choose-list click-button click-link
    click-option click-checkboxes click-tab click-dialog-2 click-collapsible email-inbox-forward email-inbox-delete
    social-media read-table copy-paste multi-orderings login-user-popup form-sequence-3`,
  "MiniWoB++, 17 further tasks": `choose-date-easy click-button-sequence click-checkboxes-large click-dialog
    click-scroll-list click-test-2 copy-paste-2 email-inbox-important email-inbox-reply enter-text-dynamic enter-time
    focus-text-2 form-sequence-2 multi-layouts scroll-text-2 social-media-all unicode-test`,
};
const SEEDS = Number(process.env.SEEDS ?? (QUICK ? 1 : 20));
const FIRST_SEED = Number(process.env.FIRST_SEED ?? 1000);
const VERDICTS = ["right", "refused", "wrong"];

const site = await startSite(process.env.MINIWOB ?? "");
const legwork = await startLegwork({ LEGWORK_STEP_TIMEOUT: process.env.LEGWORK_STEP_TIMEOUT ?? "3" });

/** The first seed that shows the whole task, and the seeds after it, as their pages report them. @param {string} task */
async function lookAtSeeds(task) {
  let run;
  const seeds = [];
  for (let seed = FIRST_SEED; seeds.length <= SEEDS; seed++) {
    const episode = site.episode(task, seed, seeds.length === 0);
    run = run
      ? await legwork.act(run, { action_type: "navigate", value: episode.url })
      : await legwork.submit({ task: "Look", url: episode.url, driver: "caller", screenshots: "on_failure" });
    if (!episode.instruction) throw new Error(`${episode.url} did not report`);
    if (seeds.length > 0 || episode.solution) seeds.push({ seed, ...episode });
  }
  await legwork.act(run, { action_type: "finish" });
  return seeds;
}

/** @type {(task: string) => Promise<string[]>} */
async function verdicts(task) {
  const [taught, ...others] = await lookAtSeeds(task);
  const lesson = site.episode(task, taught.seed);
  const demonstration = await legwork.demonstrate(taught.instruction, lesson.url, taught.solution);
  if (lesson.reward !== 1) throw new Error(`the demonstration of ${task} earned ${lesson.reward}`);
  const workflow = await legwork.learn(demonstration);
  if (process.env.SHOW_WORKFLOWS) console.error(JSON.stringify([workflow.instruction, workflow.actions]));
  const found = [];
  for (const { seed, instruction } of others) {
    const episode = site.episode(task, seed);
    const run = await legwork.submit({ task: instruction, url: episode.url, screenshots: "on_failure" });
    const isOpen = episode.reward === undefined && run.status !== "succeeded";
    const verdict = isOpen ? "refused" : episode.reward === 1 && run.status === "succeeded" ? "right" : "wrong";
    const outcome = `reward ${episode.reward}, run ${run.status}: ${run.error?.message ?? ""}`;
    if (verdict !== "right") console.error(`${task} ${seed} ${verdict}: ${instruction} (${outcome})`);
    found.push(verdict);
  }
  // Several tasks share their wording and their origin.
  await legwork.call("DELETE", `${WORKFLOWS}/${workflow.id}`);
  return found;
}

const wanted = process.argv.slice(2);
for (const [title, names] of Object.entries(SETS)) {
  const results = [];
  for (const task of names.split(/\s+/).filter((name) => wanted.length === 0 || wanted.includes(name))) {
    const found = await verdicts(task).catch((error) => {
      console.error(`${task} could not be taught: ${error.message}`);
      process.exitCode = 1;
      return Array(SEEDS).fill("refused");
    });
    results.push({ task, found });
  }
  if (results.length === 0) continue;
  results.push({ task: "All", found: results.flatMap(({ found }) => found) });
  const rows = results.map(({ task, found }) => {
    const counts = VERDICTS.map((verdict) => found.filter((one) => one === verdict).length);
    return [task, ...counts, `${((100 * counts[0]) / found.length).toFixed(1)}%`];
  });
  printTable(title, ["Task", "Right", "Refused", "Wrong", "Share right"], rows);
}
await legwork.stop();
site.stop();
