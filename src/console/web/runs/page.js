// One run, followed live until it ends.

import { call, describe, download, get, post, send } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { count, when } from "../lib/format.js";
import { pause, region } from "../lib/live.js";
import { me } from "../lib/session.js";
import { watchRun } from "../live/watching.js";
import { button, link } from "../ui/buttons.js";
import { changed, confirmButton } from "../ui/dialogs.js";
import { badge, pageHead } from "../ui/parts.js";
import { filmstrip } from "./filmstrip.js";
import { results, trouble } from "./outcome.js";
import { stuckStep } from "./takeover.js";
import { DRIVERS, hasEnded, runTitle, timeTaken } from "./words.js";

/** @param {Visit} visit */
export async function runPage({ id, signal }) {
  const path = `/v1/runs/${id}`;
  let title = "";
  const top = region((/** @type {Run} */ run) => [head(run, title), trouble(run)]);
  const bottom = region(results);
  const strip = filmstrip(signal, async (action) => {
    await post(`${path}/actions`, action);
    await update();
  });
  /** @type {Frame[]} */
  let frames = [];
  let updating = Promise.resolve(false);

  /** @returns {Promise<boolean>} */
  async function load() {
    /** @type {Run} */
    const run = await get(path);
    // The newest step may still change, and a secret that was learned late is taken out of earlier ones at the end.
    const kept = hasEnded(run) || run.status === "queued" ? [] : frames.slice(0, -1);
    const [fresh, named, stuck_step] = await Promise.all([
      framesAfter(path, kept.at(-1)?.number),
      runTitle(run),
      stuckStep(run),
    ]);
    // If it moved on between the two answers, its controls would be drawn over another state's screenshot.
    if (run.status === "waiting" && JSON.stringify(run) !== JSON.stringify(await get(path))) return load();
    [frames, title] = [[...kept, ...fresh], named];
    top.show(run);
    strip.show({ ...run, stuck_step }, frames);
    bottom.show(run);
    return hasEnded(run);
  }

  /** One at a time, so that an older answer never covers a newer one. Says whether the run has ended. */
  function update() {
    updating = updating.then(load, load);
    return updating;
  }

  if (!(await update())) follow(path, signal, update);
  return [top.element, bottom.element, strip.element];
}

/** @type {(path: string, cursor?: number | string) => Promise<Frame[]>} */
async function framesAfter(path, cursor) {
  /** @type {Page<Step>} */
  const { items, next_cursor } = await get(`${path}/steps`, { cursor, limit: 200 });
  const words = (await describe(items.flatMap((step) => step.action ?? []))).values();
  const frames = items.map((step) => ({ ...step, words: (step.action && words.next().value) || "" }));
  return next_cursor ? [...frames, ...(await framesAfter(path, next_cursor))] : frames;
}

/** Calls `update` whenever the run's event stream says anything. @type {(path: string, signal: AbortSignal, update: () => Promise<boolean>) => Promise<void>} */
async function follow(path, signal, update) {
  while (!signal.aborted) {
    try {
      const events = (await send("GET", `${path}/events`, { signal })).body?.getReader();
      while (events && !(await events.read()).done) await update();
      if (await update()) return;
    } catch {
      // The connection broke, and is made again.
    }
    await pause();
  }
}

/** @type {(run: Run, title: string) => Child} */
function head(run, title) {
  const path = `/v1/runs/${run.id}`;
  const workflow = run.workflow_id && `/workflows/${run.workflow_id}`;
  const isReplay = run.driver === "workflow";
  const version = run.workflow_version ? `, version ${run.workflow_version}` : "";
  const about = [
    run.subject,
    run.driver && (isReplay && workflow ? link(`Workflow${version}`, workflow) : DRIVERS[run.driver]),
    when(run.created_at),
    timeTaken(run),
    count(run.model_calls, "model call"),
  ];
  const hasEvidence = hasEnded(run) && !run.evidence_erased;
  const erase = () => changed(call("DELETE", `${path}/evidence`), "The evidence is erased.");
  const teaches = run.status === "succeeded" && hasEvidence && !workflow && run.user_id === me.user_id;
  const isRecording = run.driver === "recording";
  const isStuck = isReplay && run.status === "waiting";
  const buttons = [
    !hasEnded(run) && !isRecording && !isStuck && button("Watch", () => watchRun(run.id)),
    isStuck &&
      run.last_error?.code !== "element_wanted" &&
      link("Use the page yourself", `/runs/${run.id}/use`, "button"),
    !hasEnded(run) &&
      isRecording &&
      run.user_id === me.user_id &&
      link("Go on teaching", `/runs/${run.id}/teach`, "button primary"),
    !hasEnded(run) && button("Cancel run", () => changed(post(`${path}/cancel`), "The run is told to stop.")),
    hasEvidence &&
      confirmButton(
        "Erase",
        "Erase this run's evidence?",
        "Its task, steps, screenshots and output go for good.",
        erase,
        "quiet",
      ),
    hasEvidence && button("Download", () => download(`${path}/dataset`, `run-${run.id}.zip`)),
    workflow && !isReplay && link("Open its workflow", workflow, "button primary"),
    run.offers_branch &&
      run.user_id === me.user_id &&
      link("Add as a branch", `/runs/${run.id}/save`, "button primary"),
    teaches && link("Save as workflow", `/runs/${run.id}/save`, "button primary"),
  ];
  const badges = [h("span", { role: "status" }, badge(run.status)), run.outcome && badge(run.outcome)];
  return pageHead(title, {
    back: ["Runs", "/runs"],
    badges,
    about: about.map((fact) => fact && h("span", "fact", fact)),
    buttons,
  });
}
