// One workflow, with a tab for each side of it.

import { call, get, WORKFLOWS } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { slotted, titleOf, when } from "../lib/format.js";
import { go } from "../lib/router.js";
import { startTeaching } from "../live/teaching.js";
import { isAdmin, me } from "../lib/session.js";
import { sharingTab } from "../marketplace/sharing.js";
import { runsTable } from "../runs/list.js";
import { button, link, toast } from "../ui/buttons.js";
import { confirmButton } from "../ui/dialogs.js";
import { actions, badge, card, chips, empty, facts, notice, pageHead, tabs } from "../ui/parts.js";
import { batchesTab } from "./batch.js";
import { editPage } from "../editor/page.js";
import { insightsTab } from "./insights.js";
import { invokeForm } from "./invoke.js";
import { relatedTab } from "./related.js";
import { change, isUsable, mayChange, stateBadges, verdictButtons } from "./state.js";
import { powers, stepList } from "./summary.js";
import { rememberTitle } from "./titles.js";
import { versionsTab } from "./versions.js";

/** @type {[key: string, title: string, draw: (workflow: Workflow, visit: Visit) => Child | Promise<Child>][]} */
const TABS = [
  ["", "Overview", overviewTab],
  ["runs", "Runs", runsTab],
  ["batches", "Batches", batchesTab],
  ["insights", "Insights", insightsTab],
  ["versions", "Versions", versionsTab],
  ["related", "Related", relatedTab],
  ["sharing", "Sharing", sharingTab],
];

/** @param {Visit} visit */
export async function workflowPage(visit) {
  /** @type {Workflow} */
  const workflow = await get(`${WORKFLOWS}/${visit.id}`);
  rememberTitle(workflow);
  const path = `/workflows/${workflow.id}`;
  if (visit.tab === "edit") return editPage(workflow, path);
  const [key, , draw] = TABS.find(([key]) => key === visit.tab) ?? TABS[0];
  const badges = [badge(`version ${workflow.current_version}`), stateBadges(workflow)];
  return [
    pageHead(titleOf(workflow), {
      back: ["Workflows", "/workflows"],
      badges,
      about: workflow.description,
      buttons: mayChange(workflow) && buttons(workflow),
    }),
    workflow.visibility === "pending_approval" &&
      notice(
        "warn",
        "Waiting for approval",
        h("p", {}, "It runs once an admin has approved it."),
        actions(verdictButtons(workflow)),
      ),
    workflow.visibility === "rejected" &&
      notice(
        "bad",
        "Rejected",
        h("p", {}, workflow.rejection_reason),
        h("p", {}, "An edit sends it for approval again."),
      ),
    tabs(
      "Workflow",
      TABS.map(([key, title]) => [key, title]),
      key,
      (key) => (key ? `${path}/${key}` : path),
    ),
    await draw(workflow, visit),
  ];
}

/** @type {(workflow: Workflow) => Child} */
function buttons(workflow) {
  async function remove() {
    await call("DELETE", `${WORKFLOWS}/${workflow.id}`, { revision: workflow.revision });
    toast("The workflow is deleted.");
    go("/workflows");
  }
  return [
    confirmButton("Delete", "Delete this workflow?", "It can no longer be run. Its past runs stay.", remove, "quiet"),
    workflow.enabled
      ? button("Disable", () => change(workflow, "disable", "Disabled."))
      : button("Enable", () => change(workflow, "enable", "Enabled.")),
    button("Teach another case", () => startTeaching(workflow)),
    link("Edit", `/workflows/${workflow.id}/edit`, "button"),
  ];
}

/** @type {(workflow: Workflow) => Child} */
function overviewTab(workflow) {
  const seesSource = isAdmin() || workflow.created_by_user_id === me.user_id;
  const about = facts([
    ["Name", h("code", {}, workflow.name)],
    ["Instruction", workflow.instruction && slotted(workflow.instruction)],
    ["For agents", workflow.skill_prompt],
    ["Portal", workflow.portal],
    ["Tags", chips(workflow.tags)],
    ["Author", workflow.created_by_name],
    [workflow.visibility === "rejected" ? "Rejected by" : "Approved by", workflow.reviewed_by_name],
    ["Changed", when(workflow.updated_at)],
    ["Learned from", seesSource && workflow.source_run_id && link("This run", `/runs/${workflow.source_run_id}`)],
  ]);
  const run = isUsable(workflow)
    ? invokeForm(workflow)
    : empty("It cannot run now", "A workflow runs when it is enabled and approved.");
  return h(
    "div",
    "columns",
    h("div", "stack", card("Steps", stepList(workflow.steps)), card("About", about)),
    h("div", "stack", card("Run it", run), card("What it may do", powers(workflow))),
  );
}

/** @type {(workflow: Workflow, visit: Visit) => Promise<Child>} */
async function runsTab({ id }, { signal }) {
  return h(
    "div",
    "card",
    await runsTable({ workflow_id: id }, signal, empty("No runs yet", "Run it from the overview, or upload a batch.")),
  );
}
