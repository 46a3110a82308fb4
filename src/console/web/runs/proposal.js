// "Save as workflow": what was learned from a run, for review before it is saved.

import { call, describe, get, post, WORKFLOWS } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { reason } from "../lib/format.js";
import { go } from "../lib/router.js";
import { link, toast } from "../ui/buttons.js";
import { empty, notice, pageHead } from "../ui/parts.js";
import { editor } from "../editor/form.js";

/** @param {Visit} visit */
export async function proposalPage({ id, signal }) {
  const body = h(
    "div",
    "stack",
    h(
      "div",
      "card",
      empty("Learning from the run", "Values become parameters, and each step learns its element and its effect."),
    ),
  );
  review(id, signal).then(
    (content) => fill(body, content),
    (error) => fill(body, notice("bad", "No workflow can be learned", h("p", {}, reason(error)))),
  );
  const about = "This is what Legwork learned. Nothing is saved until you say so.";
  return [pageHead("Save as workflow", { back: ["Run", `/runs/${id}`], about }), body];
}

/** @type {(runId: string, signal: AbortSignal) => Promise<Child>} */
async function review(runId, signal) {
  /** @type {Job} */
  let job = await post(`${WORKFLOWS}/synthesize-from-run/${runId}`, {}, { wait: 20 });
  while (["queued", "running", "retrying"].includes(job.status) && !signal.aborted)
    job = await get(`/v1/jobs/${job.id}`, { wait: 20 });
  if (job.status !== "succeeded") throw new Error(job.errors.at(-1)?.message ?? "its job was cancelled");
  const proposal = /** @type {Definition} */ (job.result);
  /** @type {Run} */
  const run = await get(`/v1/runs/${runId}`);
  /** @type {Workflow | null} */
  const extended = run.offers_branch ? await get(`${WORKFLOWS}/${run.workflow_id}`) : null;
  /** @param {object} reviewed */
  async function save(reviewed) {
    const workflow = await (extended
      ? call("PATCH", `${WORKFLOWS}/${extended.id}`, { body: reviewed, revision: extended.revision })
      : post(WORKFLOWS, { ...reviewed, source_run_id: runId }));
    toast("The workflow is saved.");
    go(`/workflows/${workflow.id}`);
  }
  const draft = { ...proposal, scope: extended?.scope ?? "user", steps: await describe(proposal.actions) };
  const doubts = /** @type {{ doubts: { message: string }[] }} */ (job.result).doubts;
  return [
    doubts.length > 0 && notice("warn", "Check before you save", ...doubts.map((doubt) => h("p", {}, doubt.message))),
    editor(draft, "Save workflow", save, link("Discard", `/runs/${runId}`, "button")),
  ];
}
