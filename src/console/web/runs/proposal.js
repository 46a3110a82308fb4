// "Save as workflow": what was learned from a run, for review before it is saved.

import { call, describe, get, post, queryString, WORKFLOWS } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { reason, slotted } from "../lib/format.js";
import { go } from "../lib/router.js";
import { button, link, toast } from "../ui/buttons.js";
import { card, empty, facts, muted, notice, pageHead } from "../ui/parts.js";
import { posts } from "../workflows/actions.js";
import { editor } from "../editor/form.js";

/** @param {Visit} visit */
export async function proposalPage({ id, query, signal }) {
  const body = h(
    "div",
    "stack",
    h(
      "div",
      "card",
      empty("Learning from the run", "Values become parameters, and each step learns its element and its effect."),
    ),
  );
  review(id, query.get("workflow_id"), signal).then(
    (content) => fill(body, content),
    (error) => fill(body, notice("bad", "No workflow can be learned", h("p", {}, reason(error)))),
  );
  const about = "This is what Legwork learned. Nothing is saved until you say so.";
  return [pageHead("Save as workflow", { back: ["Run", `/runs/${id}`], about }), body];
}

/** @type {(runId: string, caseOf: string | null, signal: AbortSignal) => Promise<Child>} */
async function review(runId, caseOf, signal) {
  /** @type {Job} */
  let job = await post(`${WORKFLOWS}/synthesize-from-run/${runId}`, { workflow_id: caseOf ?? undefined }, { wait: 20 });
  while (["queued", "running", "retrying"].includes(job.status) && !signal.aborted)
    job = await get(`/v1/jobs/${job.id}`, { wait: 20 });
  if (job.status !== "succeeded") throw new Error(job.errors.at(-1)?.message ?? "its job was cancelled");
  const proposal = /** @type {Definition} */ (job.result);
  /** @type {Run} */
  const run = await get(`/v1/runs/${runId}`);
  const extendedId = run.offers_branch ? run.workflow_id : caseOf;
  /** @type {Workflow | null} */
  const extended = extendedId ? await get(`${WORKFLOWS}/${extendedId}`) : null;
  let next = "";
  /** @param {object} reviewed */
  async function save(reviewed) {
    const workflow = await (extended
      ? call("PATCH", `${WORKFLOWS}/${extended.id}`, { body: reviewed, revision: extended.revision })
      : post(WORKFLOWS, { ...reviewed, source_run_id: runId }));
    toast("The workflow is saved.");
    go(`/workflows/${workflow.id}${queryString({ next })}`);
  }
  const name = extended ? proposal.name : await freeName(proposal.name);
  const draft = { ...proposal, name, scope: extended?.scope ?? "user", steps: await describe(proposal.actions) };
  const doubts = /** @type {{ doubts: { message: string }[] }} */ (job.result).doubts;
  /** @type {(title: string, step: string) => Child} */
  const saveAnd = (title, step) =>
    button(title, () => {
      next = step;
      form.requestSubmit();
    });
  const form = editor(draft, "Save workflow", save, [
    saveAnd("Save and try other values", "try"),
    saveAnd("Save and teach another case", "teach"),
    link("Discard", `/runs/${runId}`, "button quiet"),
  ]);
  return [
    doubts.length > 0 && notice("warn", "Check before you save", ...doubts.map((doubt) => h("p", {}, doubt.message))),
    inPlainWords(draft),
    form,
  ];
}

/** @param {string} wanted */
async function freeName(wanted) {
  for (let copy = 1; ; copy++) {
    const name = copy === 1 ? wanted : `${wanted.slice(0, 60)}_${copy}`;
    if (!(await get(WORKFLOWS, { name })).items.length) return name;
  }
}

/** @param {Definition & { steps: string[] }} draft */
function inPlainWords({ parameters, actions, steps }) {
  /** @type {(texts: string[], none: string) => Child} */
  const lines = (texts, none) => (texts.length ? texts.map((text) => h("p", {}, slotted(text))) : none);
  const varying = parameters.filter(({ secret }) => !secret).map(({ name }) => `{{${name}}}`);
  const saving = steps.filter((_, step) => actions[step].expect?.writes && actions[step].only_if !== "signed_out");
  const asking = steps.filter((_, step) => posts(actions[step]) && !actions[step].expect?.writes);
  const reading = steps.filter((_, step) => actions[step].action_type === "extract");
  const summary = facts([
    [
      "Differs each time",
      lines(varying.length ? [varying.join(", ")] : [], "Nothing. Every run does exactly the same."),
    ],
    ["Saves in the portal", lines(saving, "Nothing.")],
    [
      "Only asks",
      asking.length > 0 && [
        lines(asking, ""),
        muted("If one of these does save, tick “It saves something” at its step."),
      ],
    ],
    ["Reads", lines(reading, "Nothing.")],
  ]);
  return card("What it does", summary);
}
