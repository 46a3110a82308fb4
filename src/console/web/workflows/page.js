// One workflow, with a tab for each side of it.

import { call, get, WORKFLOWS } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { count, slotted, titleOf, when } from "../lib/format.js";
import { go } from "../lib/router.js";
import { startTeaching } from "../live/teaching.js";
import { isAdmin, me } from "../lib/session.js";
import { sharingTab } from "../marketplace/sharing.js";
import { runsTable } from "../runs/list.js";
import { schedulesCard, schedulesOf } from "../settings/schedules.js";
import { button, link, toast } from "../ui/buttons.js";
import { formDialog } from "../ui/dialogs.js";
import { actions, badge, card, chips, empty, facts, muted, notice, pageHead, tabs } from "../ui/parts.js";
import { batchesTab } from "./batch.js";
import { editPage } from "../editor/page.js";
import { insightsTab } from "./insights.js";
import { invokeForm } from "./invoke.js";
import { relatedTab } from "./related.js";
import { change, isUsable, mayChange, stateBadges, verdictButtons } from "./state.js";
import { powers, stepList } from "./summary.js";
import { rememberTitle } from "./titles.js";
import { changesToApprove, versionsTab } from "./versions.js";

/** @type {[key: string, title: string, draw: (workflow: Workflow, visit: Visit) => Child | Promise<Child>][]} */
const TABS = [
  ["", "Overview", overviewTab],
  ["runs", "Runs", runsTab],
  ["batches", "Batches", batchesTab],
  ["schedules", "Schedules", (workflow, { signal }) => schedulesCard(signal, workflow)],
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
  const [update, changes, content] = await Promise.all([
    key !== "sharing" && updateNotice(workflow),
    workflow.visibility === "pending_approval" && changesToApprove(workflow),
    draw(workflow, visit),
  ]);
  if (visit.query.get("next") === "teach") {
    history.replaceState(null, "", `#${path}`);
    startTeaching(workflow);
  }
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
        changes,
        actions(verdictButtons(workflow)),
      ),
    workflow.visibility === "rejected" &&
      notice(
        "bad",
        "Rejected",
        h("p", {}, workflow.rejection_reason),
        h("p", {}, "An edit sends it for approval again."),
      ),
    update,
    tabs(
      "Workflow",
      TABS.map(([key, title]) => [key, title]),
      key,
      (key) => (key ? `${path}/${key}` : path),
    ),
    content,
  ];
}

/** @type {(workflow: Workflow) => Promise<Child>} */
async function updateNotice({ id, marketplace_source_workflow_id }) {
  if (!marketplace_source_workflow_id || !(await get(`${WORKFLOWS}/${id}/upstream`)).update_available) return null;
  return notice(
    "info",
    "Its publisher has an update",
    actions(link("Review it", `/workflows/${id}/sharing`, "button")),
  );
}

/** @type {(workflow: Workflow) => Child} */
function buttons(workflow) {
  async function remove() {
    await call("DELETE", `${WORKFLOWS}/${workflow.id}`, { revision: workflow.revision });
    toast("The workflow is deleted.");
    go("/workflows");
  }
  async function askToRemove() {
    const scheduled = (await schedulesOf(workflow.id)).length;
    const schedules = scheduled ? ` ${count(scheduled, "schedule")} will stop.` : "";
    const consequence = muted(`It can no longer be run.${schedules} Its past runs stay.`);
    formDialog("Delete this workflow?", consequence, "Delete", remove, "danger");
  }
  return [
    button("Delete", askToRemove, "quiet"),
    workflow.enabled
      ? button("Disable", () => change(workflow, "disable", "Disabled."))
      : button("Enable", () => change(workflow, "enable", "Enabled.")),
    button("Teach another case", () => startTeaching(workflow)),
    link("Edit", `/workflows/${workflow.id}/edit`, "button"),
  ];
}

/** @type {(workflow: Workflow, visit: Visit) => Promise<Child>} */
async function overviewTab(workflow, { query }) {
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
    ? await invokeForm(workflow, query.get("next") === "try")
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
